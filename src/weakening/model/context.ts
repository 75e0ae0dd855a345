import { print } from "../code/print";
import type { Scope } from "../code/scope";
import type { Code } from "../code/tree";
import { type Span, spanOf } from "../source";
import type { Check, Guard, Table } from "./model";

/** Where in a body a piece of code stands. */
export interface Context {
  scope: Scope;
  /** Every condition around it. */
  conditions: Code[];
  /** Those conditions and early exits that leave nothing checked in its stead. */
  guards: Guard[];
  /** The loops around it. */
  tables: Table[];
  branch?: Span;
  swallowed?: Check["swallowed"];
  /** Set where what is caught cannot be the failure of an assertion: the printed code whose errors are. */
  onlyErrorsOf?: string;
  inCallback?: boolean;
  wrappers?: string[];
  /** It stands in a local function that is used more than once. */
  repeated?: boolean;
}

/** The context inside a statement that keeps failures from failing the test. `cause` is the part that does it. */
export function swallowing(
  context: Context,
  how: NonNullable<Check["swallowed"]>["how"],
  statement: Span,
  cause = statement,
): Context {
  return { ...context, onlyErrorsOf: undefined, swallowed: { ...spanOf(cause), how, statement: spanOf(statement) } };
}

/** A handler of other errors lets a failed check through, but passes over one whose subject throws. */
export function swallowerOf(
  { subject, origin }: Pick<Check, "subject" | "origin">,
  { swallowed, onlyErrorsOf }: Context,
): Check["swallowed"] {
  if (onlyErrorsOf === undefined) return swallowed;
  const calls = [subject, origin].map(print).map((text) => text.slice(0, text.indexOf("(") + 1));
  return calls.some((call) => call !== "" && onlyErrorsOf.includes(call)) ? swallowed : undefined;
}
