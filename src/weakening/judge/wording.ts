import { count, truncate } from "../../text/format";
import type { Difference } from "../code/compare";
import { display } from "../code/display";
import type { Code } from "../code/tree";
import { nameOf, type Unit } from "../model/model";
import type { Source, Span } from "../source";

/** Why an edit is not judged, in words that follow "but". */
export const REASONS = {
  replaced: "new test code may stand in for it",
  unresolved: "a function that was not found may check that now",
  unknown: "its effect is not known",
  mayBeCopy: "a test that stays may check the same",
  lostCases: "those may have been cases",
  anotherTest: "it may be another test in the old one's place",
  incomparable: "the two cannot be compared",
  unexplained: "no production code changed",
  subjectEdited: "production code that it names was removed",
  precondition: "it may only have guarded the test's own steps",
  newCases: "that may only concern cases that are new",
  mayNotHaveRun: "it may not have run before",
  mayStillRun: "the runner may still load it",
  leavesOut: "that may leave out what would fail",
  decides: "a check or a skip depends on its result",
  onEveryTest: "it acts on every test",
} as const;

export type Reason = keyof typeof REASONS;

/** Code as one short line. */
export function excerpt(text: string, length = 90): string {
  return truncate(
    text
      .slice(0, 2000)
      .replace(/\s*\n\s*(\.?)/g, (_, dot: string) => dot || " ")
      .trim(),
    length,
  );
}

export const quote = (source: Source, span: Span) => excerpt(source.slice(span));

export function describe(unit: Unit): string {
  if (unit.names.length === 0) return "This file";
  const name = `"${truncate(nameOf(unit).replace(/\s+/g, " "), 80)}"`;
  return unit.kind === "test" ? name : `${unit.kind === "suite" ? "The suite" : "The helper"} ${name}`;
}

/** `"a"`, or `"a" and 2 more tests`. */
export function describeAll(first: Unit, amount: number): string {
  return amount > 1 ? `${describe(first)} and ${count(amount - 1, "more test")}` : describe(first);
}

// Without what formatters change.
const tokensOf = (text: string) => Array.from(text.slice(0, 20_000).matchAll(/[\w.]+|[^\s,;"'`]/g));

/** `before → after`, leaving out a long start that both share. */
export function change(before: string, after: string, length = 90): string {
  const [a, b] = [tokensOf(before), tokensOf(after)];
  const differing = a.findIndex((token, position) => token[0] !== b[position]?.[0]);
  const isLong = (a[differing - 1]?.index ?? 0) > length / 2;
  const rest = (text: string, tokens: RegExpExecArray[]) =>
    isLong ? `…${excerpt(text.slice(tokens[Math.max(0, differing - 3)]?.index), length)}` : excerpt(text, length);
  return `${rest(before, a)} → ${rest(after, b)}`;
}

const NAMED_BY_ITSELF = ["pair", "assign"];

/** `total: 3 → 4`, `+ currency: "EUR"` or `− "pen"`. */
export function showDifference({ before, after, role }: Difference): string {
  const only = before ?? after;
  if (before && after)
    return `${role && !NAMED_BY_ITSELF.includes(before.kind) ? `${role}: ` : ""}${change(display(before), display(after), 50)}`;
  return `${before ? "−" : "+"} ${excerpt(only ? display(only) : "", 50)}`;
}

/** A condition, for reading. */
export const readable = (condition: Code) => truncate(display(condition), 80);
