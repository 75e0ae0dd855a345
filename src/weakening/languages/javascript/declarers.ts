import { chainOf, type Link } from "../../code/chain";
import { print, printAll } from "../../code/print";
import type { Scope } from "../../code/scope";
import { stringOf, type Code, type Of } from "../../code/tree";
import type { Declaration } from "../../model/language";
import { mark } from "../../model/marks";
import type { Mark } from "../../model/model";
import { skipWhen } from "../common/marks";

/** The part of a declaration before its arguments, such as `it.skip.each(rows)`. */
export interface Head {
  kind: Declaration["kind"];
  marks: Mark[];
  tables: Code[];
}

const DECLARES = /^(?:it|test|describe)(?:$|if$|[A-Z_])|^[a-z]\w*(?:It|Test|Describe)$/;
const GROUPS = /[dD]escribe|^module$/;
const LIMITS =
  /[sS]kip|If|^(?:it|test|describe)?if$|[uU]nless|Only|^only[A-Z]|Except|[mM]aybe|[cC]onditional|Not[A-Z]|On[A-Z]|[fF]laky|[bB]roken|[dD]isabled|[qQ]uarantine/;
/** Whatever these are given a sentence and a block for, it is not to run them. */
const SETS_ASIDE = /^(?:skip|todo|only|noop|maybe|pending|disabled)$/;

const isTitle = (code: Code | undefined): boolean =>
  stringOf(code) !== undefined || (code?.kind === "binary" && code.operator === "+" && isTitle(code.left));

/** A declaration through a name that is in no table, such as `itIfLinux(…)`, `Suite.skip(…)` or `QUnit[mode](…)`. */
export function unlistedHead({ callee, args }: Of<"call">, scope: Scope): Head | undefined {
  if (!isTitle(args[0]) || args.at(-1)?.kind !== "function") return undefined;
  const links = chainOf(callee);
  const [root, next] = links;
  if (!root || links.length > 3) return undefined;
  const marks = links.flatMap((link, position) => marksOfLink(link, links[position - 1], scope));
  const isQUnit = root.name === "QUnit" && next?.name === "module";
  const isNamed = links.some(({ name }) => (next ? /^(?:it|test|describe)$/ : DECLARES).test(name));
  const isSetAside = links.some(({ name }) => SETS_ASIDE.test(name) || name.startsWith("[")) && marks.length > 0;
  if (!isQUnit && !isSetAside && !(isNamed && (marks.length > 0 || links.length < 2 || !isCallOfTest(links))))
    return undefined;
  return { kind: links.some(({ name }) => GROUPS.test(name)) ? "suite" : "test", marks, tables: [] };
}

// `test.step("…", …)` is a part of a test.
const isCallOfTest = (links: Link[]) => !DECLARES.test(links.at(-1)?.name ?? "");

function marksOfLink({ name, args, code }: Link, previous: Link | undefined, scope: Scope): Mark[] {
  if (name.startsWith("[")) {
    const values = scope.lookUp(name.slice(1, -1)) ?? [];
    return /skip|todo/i.test(name + printAll(values)) ? skipWhen(code, `${name.slice(1, -1)} says so`) : [];
  }
  if (name === "only") return [mark("focus", code, previous && unfocused(previous.code))];
  if (name === "skip" || name === "todo") return [mark("skip", code)];
  if (!LIMITS.test(name) && !SETS_ASIDE.test(name)) return [];
  return skipWhen(code, `${args ? print(code) : name} decides so`);
}

const unfocused = (owner: Code) => (/^[A-Z]\w*$/.test(print(owner)) ? `${print(owner)}.test` : print(owner));

/** QUnit's `module.skip("…")` and `module.only("…")` act on the tests that follow them. */
export function moduleMarks(code: Of<"call">): Mark[] {
  const [, modifier] = /^QUnit\.module\.(skip|todo|only)$/.exec(print(code.callee)) ?? [];
  if (!modifier) return [];
  return modifier === "only"
    ? [mark("focus", code.callee, "QUnit.module")]
    : skipWhen(code.callee, `the module is ${printAll(code.args.slice(0, 1))}`, "QUnit.module");
}
