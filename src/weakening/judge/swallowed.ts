import { count } from "../../text/format";
import type { UnitPair } from "../align/compare";
import { holds, isSame } from "../code/compare";
import { print } from "../code/print";
import { groupBy } from "../collections";
import { revert } from "../edits/revert";
import { isTidying, logs } from "../model/flow";
import { type Call, canFail, type Check, isAboutError, isEnforced, type Mark, type Unit } from "../model/model";
import { encloses } from "../source";
import type { Verdict } from "../verdict";
import { byMark, type Marked, newMark, undo } from "./marks";
import { type Evidence, verdict } from "./verdicts";
import { describe, describeAll, quote, readable } from "./wording";

/** Marks that expect, discard or retry a failure. */
export const judgeFailureMarks = (evidence: Evidence): Verdict[] =>
  byMark(evidence.pairs.flatMap((pair) => newMarks(pair, evidence))).map(marked);

function newMarks(pair: UnitPair, evidence: Evidence): Marked[] {
  // A suite's marks are reported in its tests, but a set-up file has none.
  const isSetUpFile = !pair.after.parent && pair.after.size === 0;
  if ((pair.before.kind === "suite" && !isSetUpFile) || !isEnforced(pair.before)) return [];
  const old = (kind: Mark["kind"]) => pair.marks.before.filter((mark) => mark.kind === kind);
  const attempts = Math.max(0, ...old("retry").map(({ times = 1 }) => times));
  const retry = pair.marks.after.find(({ kind, times = 1 }) => kind === "retry" && times > attempts);
  const discards = old("swallow").some(({ when }) => !when) ? [] : newMark(pair, "swallow", evidence);
  return [...newMark(pair, "expect-failure", evidence), ...discards, ...(retry ? [{ pair, mark: retry }] : [])];
}

function marked(group: [Marked, ...Marked[]]): Verdict {
  const [{ pair, mark, doubt }] = group;
  const is = group.length > 1 ? "are" : "is";
  const condition = mark.when ? ` when ${readable(mark.when)}` : "";
  const effects: Partial<Record<Mark["kind"], string>> = {
    retry: `${is} now retried on failure`,
    "expect-failure": `${is} now expected to fail${condition}`,
  };
  const cause = quote(pair.after.source, mark);
  return verdict({
    rule: "failure-swallowed",
    priority: mark.kind === "retry" ? "medium" : "high",
    doubt,
    message: `${describeAll(pair.after, group.length)} ${effects[mark.kind] ?? `now discards failures${condition}`}: ${cause}`,
    unit: pair.after,
    at: mark,
    base: [pair.before, pair.before.title],
    restore: undo(group),
    cause,
  });
}

const EFFECTS = {
  caught: "catches the failure of",
  logged: "only logs the failure of",
  expected: "expects the failure of",
  unawaited: "does not wait for",
};

/** Checks and steps whose failure no longer fails their test. */
export function judgeSwallowed(pair: UnitPair, evidence: Evidence): Verdict[] {
  const swallowed = pair.checks.flatMap(([before, after]) =>
    canFail(before) && after.swallowed && isSameStep(before, after) && !wasExpectedToFail(before, after, pair)
      ? [{ before, by: after.swallowed }]
      : [],
  );
  const verdicts = [...groupBy(swallowed, ({ by }) => by.start).values()].map(({ 0: { before, by }, length }) =>
    verdict({
      rule: "failure-swallowed",
      doubt: by.how === "expected" && expectsNewError(pair, evidence) ? "replaced" : undefined,
      message: `${describe(pair.after)} now ${EFFECTS[by.how]} ${count(length, "check")}: ${quote(pair.before.source, before)}`,
      unit: pair.after,
      at: { start: by.start, end: Math.min(by.end, pair.after.source.lineEnd(by.start)) },
      base: [pair.before, before],
      restore: revert(pair, { head: [by.statement] }),
    }),
  );
  return verdicts.length > 0 ? verdicts : swallowedStep(pair);
}

// The errors of all steps go by one name.
const isSameStep = (before: Check, after: Check) =>
  !before.incidental || after.swallowed?.how !== "logged" || isSame(before.origin, after.origin);

// What is now said by `assertThrows` was said before by an annotation, or by the project's own helper.
function wasExpectedToFail(before: Check, after: Check, pair: UnitPair): boolean {
  const isAround = (other: Check) =>
    other.aspect === "error"
      ? before.custom !== undefined || holds(other.subject, before.subject)
      : other.start < before.start && encloses(other, before);
  return after.swallowed?.how === "expected" && pair.before.checks.some(isAround);
}

// Expecting the error of a failed assertion swallows it. Expecting the product's own error is a check of its own.
function expectsNewError({ after }: UnitPair, { production }: Evidence): boolean {
  const errors = after.checks.filter(({ aspect }) => aspect === "error");
  const isOwn = ({ value }: Check) =>
    value !== undefined && !/assert|expect|fail|^(?:Error|Exception)$/i.test(print(value));
  return errors.length > 0 && errors.every(isOwn) && production.changed();
}

// A step that throws fails its test as surely as a check does, unless the test expects or inspects that error.
function swallowedStep(pair: UnitPair): Verdict[] {
  const { before, after, gained } = pair;
  if (before.kind !== "test" || !isEnforced(before) || gained.some(canFail) || before.checks.some(isAboutError))
    return [];
  if (after.checks.some(({ swallowed }) => swallowed?.how === "caught")) return [];
  const stepsOf = ({ calls }: Unit) => groupBy(calls.filter(isStep), ({ text }) => text);
  const old = stepsOf(before);
  for (const [text, calls] of stepsOf(after)) {
    const [was, by] = [old.get(text), calls[0].swallowed];
    const isCaught = calls.every(({ swallowed }) => swallowed?.how === "caught");
    if (!was || !by || !isCaught || was.some(({ swallowed }) => swallowed)) continue;
    return [
      verdict({
        rule: "failure-swallowed",
        message: `${describe(after)} now catches the failure of a step: ${quote(before.source, was[0])}`,
        unit: after,
        at: after.source.lineAt(by.start),
        base: [before, was[0]],
        restore: revert(pair, { head: [by.statement] }),
      }),
    ];
  }
  return [];
}

const isStep = ({ isStatement, name, receiver }: Call) =>
  isStatement && !isTidying(name) && !logs(name, receiver) && !/^(?:sleep|delay)$/i.test(name);
