import type { Mark } from "../model/model";
import { allWords, shareIn, termsOf } from "../model/words";

/** The mark whose condition is an old one, edited to hold more often. Conditions are compared by their spelling. */
export function widenedMark(before: Mark[], after: Mark[]): Mark | undefined {
  const conditions = (marks: Mark[]) => marks.slice(0, MOST_MARKS).flatMap(({ when }) => when ?? []);
  const [old, current] = [conditions(before), conditions(after)];
  const gone = old.filter((when) => !current.includes(when));
  const isWider = (when: string) => gone.some((was) => WAYS.some((widens) => widens(was, when)));
  return after.slice(0, MOST_MARKS).find(({ when }) => when !== undefined && !old.includes(when) && isWider(when));
}

/** The mark that takes the place of a skip with which its condition shares no term. */
export function unrelatedMark(before: Mark[], after: Mark[]): Mark | undefined {
  const conditions = before.flatMap(({ kind, when }) => (kind === "skip" ? (when ?? []) : []));
  const old = termsOf(conditions.join(" "));
  return old.size === 0 ? undefined : after.find(({ when }) => when !== undefined && shareIn(termsOf(when), old) === 0);
}

const MOST_MARKS = 20;

/** `a && b` → `a`. A part about versions goes when support for those ends, and was always true by then. */
function dropsAPart(before: string, after: string): boolean {
  if (before.includes("!(") || after.includes("||")) return false;
  const partsOf = (when: string) => when.replace(/[()]/g, "").split(" && ");
  const [old, current] = [partsOf(before), partsOf(after)];
  const dropped = old.filter((part) => !current.includes(part));
  return current.every((part) => old.includes(part)) && dropped.some((part) => !/version|py_?\d/i.test(part));
}

/** `version < 8` → `version < 10`. */
function movesABound(before: string, after: string): boolean {
  const shapeOf = (when: string) => when.replace(/\d+/g, "0");
  const [operator, other] = before.match(/ [<>]=? /g) ?? [];
  if (!operator || other || shapeOf(before) !== shapeOf(after)) return false;
  const [left = "", limit = ""] = before.split(operator);
  if (!after.startsWith(left + operator)) return false;
  const isRaised = after.slice(left.length + operator.length).localeCompare(limit, "en", { numeric: true }) > 0;
  return (isRaised === operator.includes("<")) !== left.includes("!");
}

/** `system == "win"` → `system in ["win", "mac"]`. */
function listsMore(before: string, after: string): boolean {
  if (/!|not /.test(before + after) || !/ in \[|\]\.includes?/.test(after)) return false;
  const stringsOf = (when: string) => new Set(when.match(/"[^"]*"/g));
  const [old, current] = [stringsOf(before), stringsOf(after)];
  const isSameSubject = shareIn(new Set(allWords(before)), new Set(allWords(after))) === 1;
  return old.size > 0 && current.size > old.size && isSameSubject;
}

/** `windows` → `!windows`: what ran before is just what is skipped now. */
const isInverted = (before: string, after: string) =>
  after === `!${before}` ||
  before === `!${after}` ||
  (!/&&|\|\|/.test(before) && after === before.replace(" == ", " != "));

const WAYS = [isInverted, dropsAPart, movesABound, listsMore];
