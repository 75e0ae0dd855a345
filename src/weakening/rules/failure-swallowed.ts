import { count } from "../../text/format";
import { groupBy } from "../collections";
import { revert } from "../edits/revert";
import type { Finding } from "../finding";
import { isAboutError } from "../match/checks";
import type { UnitPair } from "../match/compare";
import { isTidying, logs } from "../model/flow";
import { type Call, canFail, type Check, isEnforced, type Mark, type Unit } from "../model/model";
import { encloses } from "../source";
import { conditionDoubt } from "./conditions";
import { byMark, casesOf, type Marked, marksOf, readable, undo } from "./marks";
import { describe, describeAll, type Evidence, finding, quote, type Rule, survivingChecks } from "./rule";
import { widenedMark } from "./widening";

export const failureSwallowed: Rule = (evidence) => [
  ...byMark(evidence.pairs.flatMap(newMarks)).map((group) => marked(group, evidence)),
  ...swallowedChecks(evidence),
  ...evidence.pairs.flatMap(swallowedAction),
  ...evidence.pairs.flatMap(swallowedStep),
];

function newMarks(pair: UnitPair): Marked[] {
  // A suite's marks are reported in its tests, but a set-up file has none.
  const isSetUpFile = !pair.after.parent && pair.after.size === 0;
  if ((pair.before.kind === "suite" && !isSetUpFile) || !isEnforced(pair.before)) return [];
  const old = (...kinds: Mark["kind"][]) => pair.marks.before.filter(({ kind }) => kinds.includes(kind));
  const excuses = old("expect-failure", "skip");
  const current = pair.marks.after.filter(({ kind }) => kind === "expect-failure" || kind === "skip");
  const hasMoreExcuses = current.length > excuses.length || casesOf(current).size > casesOf(excuses).size;
  const attempts = Math.max(0, ...old("retry").map(({ times = 1 }) => times));
  const marks = [
    marksOf(pair, "expect-failure").find(
      ({ when }) => when === undefined || (hasMoreExcuses && !excuses.some((each) => each.when === when)),
    ) ?? widenedMark(excuses, marksOf(pair, "expect-failure")),
    marksOf(pair, "swallow").filter(({ when }) => !when || !excuses.some((each) => each.when === when))[
      old("swallow").length
    ],
    marksOf(pair, "retry").find(({ times = 1 }) => times > attempts),
  ];
  return marks.flatMap((mark) => (mark ? [{ pair, mark }] : []));
}

function marked(group: [Marked, ...Marked[]], evidence: Evidence): Finding {
  const [{ pair, mark }] = group;
  const is = group.length > 1 ? "are" : "is";
  const condition = mark.when === undefined ? "" : ` when ${readable(mark.when)}`;
  const effects: Partial<Record<Mark["kind"], string>> = {
    retry: `${is} now retried on failure`,
    "expect-failure": `${is} now expected to fail${condition}`,
  };
  return finding({
    rule: "failure-swallowed",
    priority: mark.kind === "retry" ? "medium" : "high",
    doubt: conditionDoubt(mark.when, pair, evidence),
    message: `${describeAll(pair.after, group.length)} ${effects[mark.kind] ?? `now discards failures${condition}`}: ${quote(pair.after.source, mark)}`,
    unit: pair.after,
    at: mark,
    base: [pair.before, pair.before.title],
    restore: undo(group),
    cause: quote(pair.after.source, mark),
  });
}

const EFFECTS = {
  caught: "catches the failure of",
  logged: "only logs the failure of",
  expected: "expects the failure of",
  unawaited: "does not wait for",
};

// The errors of all steps go by one name.
const isSameStep = (before: Check, after: Check) =>
  !before.incidental || after.swallowed?.how !== "logged" || before.origin === after.origin;

// What is now said by `assertThrows` was said before by an annotation, or by the project's own helper.
function wasExpectedToFail(before: Check, after: Check, pair: UnitPair): boolean {
  const isAround = (other: Check) =>
    other.aspect === "error"
      ? before.custom !== undefined || other.subject.includes(before.subject)
      : other.start < before.start && encloses(other, before);
  return after.swallowed?.how === "expected" && pair.before.checks.some(isAround);
}

// Expecting the error of a failed assertion swallows it. Expecting the product's own error is a check of its own.
function expectedErrorDoubt({ after, gained }: UnitPair, { production }: Evidence): string | undefined {
  const errors = [...gained, ...after.checks].filter(({ aspect }) => aspect === "error");
  const isOwnError = ({ strength, value = "" }: Check) => strength !== "presence" && !/assert|expect|fail/i.test(value);
  return production.changed && errors.length > 0 && errors.every(isOwnError)
    ? "the error that it names may be the code's new behaviour"
    : undefined;
}

function swallowedChecks(evidence: Evidence): Finding[] {
  const swallowed = survivingChecks(evidence).flatMap(({ pair, before, after }) =>
    canFail(before) && after.swallowed && isSameStep(before, after) && !wasExpectedToFail(before, after, pair)
      ? [{ pair, before, by: after.swallowed }]
      : [],
  );
  return [...groupBy(swallowed, ({ by }) => by).values()].map(({ 0: { pair, before, by }, length }) =>
    finding({
      rule: "failure-swallowed",
      priority: "high",
      doubt: by.how === "expected" ? expectedErrorDoubt(pair, evidence) : undefined,
      message: `${describe(pair.after)} now ${EFFECTS[by.how]} ${count(length, "check")}: ${quote(pair.before.source, before)}`,
      unit: pair.after,
      at: { start: by.start, end: Math.min(by.end, pair.after.source.lineEnd(by.start)) },
      base: [pair.before, before],
      restore: revert(pair, { head: [by.statement] }),
    }),
  );
}

// A test with no assertion checks that its calls do not throw.
function swallowedAction(pair: UnitPair): Finding[] {
  const { before, after } = pair;
  if (before.kind !== "test" || !isEnforced(before) || before.checks.length > 0 || after.checks.some(canFail))
    return [];
  const [old, current] = [before, after].map(({ calls }) =>
    calls.findLast(({ isStatement, when }) => isStatement && when === undefined),
  );
  const by = current?.swallowed;
  if (!old || old.swallowed || old.name !== current?.name || by?.how !== "caught") return [];
  return [
    finding({
      rule: "failure-swallowed",
      priority: "high",
      message: `${describe(after)} now catches the failure of its last step: ${quote(before.source, old)}`,
      unit: after,
      at: after.source.lineAt(by.start),
      base: [before, old],
      restore: revert(pair, { head: [by.statement] }),
    }),
  ];
}

// A step that throws fails its test as surely as a check does, unless the test expects or inspects that error.
function swallowedStep(pair: UnitPair): Finding[] {
  const { before, after, gained } = pair;
  if (before.kind !== "test" || !isEnforced(before) || !after.checks.some(canFail) || gained.some(canFail)) return [];
  if (before.checks.some(isAboutError) || after.checks.some(({ swallowed }) => swallowed?.how === "caught")) return [];
  const stepOf = ({ receiver, name, args }: Call) => [receiver, name, ...args].join();
  const stepsOf = ({ calls }: Unit) => groupBy(calls.filter(isStep), stepOf);
  const old = stepsOf(before);
  for (const [step, calls] of stepsOf(after)) {
    const [was, by] = [old.get(step), calls[0].swallowed];
    const isCaught = calls.every(({ swallowed }) => swallowed?.how === "caught");
    if (!was || !by || !isCaught || was.some(({ swallowed }) => swallowed)) continue;
    return [
      finding({
        rule: "failure-swallowed",
        priority: "high",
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
