import type { Scope } from "../code/scope";
import { type Span, spanOf } from "../source";
import type { Check, Guard, Table } from "./model";

/** Where in a body a piece of code stands. */
export interface Place {
  scope: Scope;
  /** Every condition around it, as text. */
  conditions: string[];
  /** Those conditions and early exits that leave nothing checked in its stead. */
  guards: Guard[];
  /** The loops around it. */
  tables: Table[];
  branch?: Span;
  swallowed?: Check["swallowed"];
  /** Set where what is caught cannot be the failure of an assertion: the printed code whose errors are. */
  onlyErrorsOf?: string;
  inCallback?: boolean;
  /** It stands in a local function that is used more than once. */
  repeated?: boolean;
}

export const joined = (conditions: string[]) => (conditions.length > 0 ? conditions.join(" && ") : undefined);

/** The place inside a statement that keeps failures from failing the test. `cause` is the part that does it. */
export function swallowing(
  place: Place,
  how: NonNullable<Check["swallowed"]>["how"],
  statement: Span,
  cause = statement,
): Place {
  return { ...place, onlyErrorsOf: undefined, swallowed: { ...spanOf(cause), how, statement: spanOf(statement) } };
}

/** A handler of other errors lets a failed check through, but passes over one whose subject throws. */
export function swallowerOf(
  { subject, origin }: Pick<Check, "subject" | "origin">,
  { swallowed, onlyErrorsOf }: Place,
): Check["swallowed"] {
  if (onlyErrorsOf === undefined) return swallowed;
  const calls = [subject, origin].map((text) => text.slice(0, text.indexOf("(") + 1));
  return calls.some((call) => call !== "" && onlyErrorsOf.includes(call)) ? swallowed : undefined;
}
