import { chainOf, lastName } from "../code/chain";
import { expand } from "../code/expand";
import { print } from "../code/print";
import type { Scope } from "../code/scope";
import { at, type Code, mapParts, partsOf, stringOf } from "../code/tree";
import { encloses, type Source, type Span, spanOf } from "../source";
import type { Claim } from "./claims";
import { defaultsOf } from "./helpers";
import type { Step, Unit } from "./model";
import type { Nested } from "./nested";

export interface UnreadStep {
  text: string;
  step: () => Step | never[];
}

const HIDDEN = "{…}";

/** What a statement does apart from the checks, marks and tests that were `read` in it. */
export function stepOf(statement: Code, read: Span[], scope: Scope, isConditional = false): Step | undefined {
  const hide = (code: Code): Code =>
    ["function", "class", "try", "loop"].includes(code.kind) || read.some((span) => encloses(span, code))
      ? at(code, { kind: "name", name: HIDDEN })
      : mapParts(code, hide);
  const head = headOf(statement);
  const code = head && hide(head);
  const value = code?.kind === "assign" || code?.kind === "exit" ? code.value : code;
  if (!code || (value && print(value) === HIDDEN)) return undefined;
  const isVariable = code.kind === "assign" && !["member", "call"].includes(code.target.kind);
  const origin = expand(isVariable ? code.value : code, scope);
  // Printing lowers the code while its file is still parsed.
  print(origin);
  return { ...spanOf(statement), code, origin, isLoop: statement.kind === "loop", isConditional };
}

function headOf(code: Code): Code | undefined {
  if (code.kind === "if") return { ...code, consequence: [], alternative: [] };
  if (code.kind !== "loop") return code;
  const { over, counting = [] } = code;
  return over && counting.length > 0 ? at(over, { kind: "other", type: "for", parts: [over, ...counting] }) : over;
}

/** The decorators, attributes, options, base classes and defaults of a declaration, where no mark or table reads them. */
export function markersOf({ code, declaration, isDeclared, context }: Nested, unit: Unit, source: Source): Step[] {
  const read = [...(declaration.marks ?? []), ...(declaration.tables ?? []), ...unit.checks];
  const isRead = (marker: Code) => read.some((span) => span.start < marker.end && marker.start < span.end);
  const isOption = (arg: Code) =>
    arg.kind === "list" || arg.kind === "pair" || (arg.kind === "literal" && arg.type === "number");
  const markers =
    code.kind === "call"
      ? [...(isDeclared ? [] : [code.callee]), ...code.args.slice(1).filter(isOption)]
      : code.kind === "function"
        ? [...code.markers, ...defaultsOf(code, source)]
        : code.kind === "class"
          ? [...code.markers, ...code.bases]
          : [];
  return markers.flatMap((marker) => {
    const step = isRead(marker) ? undefined : stepOf(marker, [], context.scope);
    return step ? { ...step, isMarker: true } : [];
  });
}

export const formOf = (assertion: Code) =>
  chainOf(assertion)
    .map(({ name }) => name)
    .join(".");

/** The arguments of an assertion that none of its claims is about, without its message. Of an unknown one, all. */
export function optionsOf(assertion: Code, claims: Claim[]): Code[] {
  const isKnown = claims.every(({ strength }) => strength);
  const read = claims.flatMap(({ subject, expected, tolerance = [], choices = [] }) => [
    subject,
    expected,
    ...tolerance.map(({ amount }) => (typeof amount === "number" ? undefined : amount)),
    ...choices.flatMap((choice) => [choice.subject, choice.expected]),
  ]);
  const given = chainOf(assertion).flatMap(({ name, args = [] }) => (LABELS.test(name) ? [] : args));
  if (!isKnown) return given.filter(({ kind }) => kind !== "function");
  const unread = given.filter(
    (arg) =>
      arg.kind !== "function" &&
      !read.some((code) => code && arg.start <= code.start && code.end <= arg.end && code !== assertion),
  );
  // What follows a message fills its gaps.
  const message = unread.findIndex(isMessage);
  return (message < 0 ? unread : unread.slice(0, message)).filter(
    (arg) => arg.kind === "pair" || arg.kind === "list" || arg.kind === "literal",
  );
}

const LABELS = /^(?:as|describedAs|withContext|withFailMessage|because|Because)$/;

function isMessage(code: Code): boolean {
  if (code.kind === "pair") return /^(?:msg|message|err_msg|because|reason)$/i.test(code.key);
  if (code.kind === "binary") return partsOf(code).some(isMessage);
  return stringOf(code) !== undefined || /format|sprintf|string|inspect|message|msg/i.test(lastName(code));
}
