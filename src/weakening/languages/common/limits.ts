import { vocabulary } from "../../code/chain";
import { print } from "../../code/print";
import { type Code, stringOf } from "../../code/tree";
import type { Mark } from "../../model/model";
import type { Span } from "../../source";
import { skipOnVersions, skipWhen } from "./marks";

const OPPOSITES = vocabulary({ ">=": "<", ">": "<=", "<=": ">", "<": ">=", "==": "!=", "!=": "==" });
const RANGE = /^(?:[a-zA-Z][\w-]* ?)?([<>]=?|[=!]=) ?v?(\d[\w.*-]*)$/;
const VERSION = /^"?v?\d[\w.]*"?$/;

// Names are in lower case, with `_` between their words.
const LOWEST =
  /^(?:since|min(?:imum)?_\w*ver(?:sion)?|\w*_(?:at_least|or_(?:later|newer|higher|above)))$|_min_version$/;
const HIGHEST = /^(?:until|max(?:imum)?_\w*ver(?:sion)?|\w*_or_(?:earlier|older|lower|below))$|_max_version$/;
const LIMITS =
  /^(?:only|needs?|requires?|unless|except|exclude|not_on|run_(?:if|on|only)|enabled?_(?:if|on|for)|if)_|(?:^|_)skip(?:if|unless)?(?:_|$)|_(?:only|required)$/;
const FAULTY =
  /(?:^|_)(?:incompatible|unsupported|broken|disabled|quarantined?|xfails?|known_?fail\w*|fails_(?:on|if|with|in))(?:_|$)|^not_(?:on|for|in|with|py)/;
/** Markers that have such a name or argument for another reason. */
const UNRELATED =
  /param|patch|mock|data$|source$|case$|example|given|values?$|fixture|display|descri|name$|deprecat|expected|with$|(?:read|write|keyword|kw)_?only|^exclude_from|skip_locals|^requires_(?:unreferenced|dynamic|assembly|preview|[sm]ta|thread)|login_required/;

/**
 * The skips of a project's own decorator, attribute or annotation that is defined out of sight, where its name or its
 * arguments say that it limits a test.
 */
export function limitMarks(span: Span, spelled: string, args: Code[], undo?: string): Mark[] {
  const name = spelled.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toLowerCase();
  if (UNRELATED.test(name)) return [];
  const ranges = args.flatMap((arg) => unmetBy(name, arg));
  // Deleting the marker would also take back the limits that it had before.
  if (ranges.length > 0)
    return ranges.flatMap((range) => skipOnVersions(span, spelled, ...range, ranges.length === 1 ? undo : undefined));
  return [LIMITS, FAULTY, LOWEST, HIGHEST].some((names) => names.test(name))
    ? skipWhen(span, `${spelled} decides so`, undo)
    : [];
}

function unmetBy(name: string, arg: Code): [operator: string, version: string][] {
  const [key, value] = arg.kind === "pair" ? [arg.key.toLowerCase(), arg.value] : ["", arg];
  if (value.kind !== "literal") return [];
  if (VERSION.test(print(value))) {
    const isGate = /versions?$/.test(name) || key.includes("version");
    if (LOWEST.test(name) || (isGate && key.startsWith("min"))) return [["<", value.value]];
    return HIGHEST.test(name) || (isGate && key.startsWith("max")) ? [[">", value.value]] : [];
  }
  return (stringOf(value) ?? "").split(/, ?/).flatMap((part) => {
    const [, operator = "", version] = RANGE.exec(part) ?? [];
    // A marker that says "skip" names the versions on which the test does not run.
    const unmet = /skip|exclude|except|disable|ignore/.test(name) ? operator : OPPOSITES.get(operator);
    return version && unmet ? [[unmet, version]] : [];
  });
}
