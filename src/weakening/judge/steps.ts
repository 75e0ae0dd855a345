import type { UnitPair } from "../align/compare";
import { Pairing } from "../align/pairing";
import { lastName } from "../code/chain";
import {
  type Difference,
  differences,
  holds,
  isSame,
  literalsIn,
  nodesOf,
  valuesToMatch,
  withoutArguments,
} from "../code/compare";
import { implies } from "../code/condition";
import { print } from "../code/print";
import { growth, quantityOf } from "../code/quantity";
import { Scope } from "../code/scope";
import { type Code, stringOf } from "../code/tree";
import { memoized } from "../collections";
import { putBack, revert, whereItWas } from "../edits/revert";
import { isEnforced, rowsOf, type Step, type Unit } from "../model/model";
import { isThrow } from "../model/flow";
import { similarity, wordsOf } from "../model/words";
import { encloses } from "../source";
import type { Verdict } from "../verdict";
import { isInOneRow } from "./additions";
import type { Alteration } from "./alterations";
import { actsOnAll, isInert, isWait, STUBS } from "./inert-steps";
import { leavesOut, narrows } from "./narrowing";
import { judgeNewStep } from "./new-steps";
import type { Production } from "./production";
import { loosenedLimit } from "./ranges";
import { type Evidence, verdict } from "./verdicts";
import { change, describe, quote, showDifference } from "./wording";

/** Whether a constant is replaced or dropped. New arguments and new names only follow a signature. */
export const altersValues = (found: Difference[]) =>
  found.some(({ before, after }) => before && literalsIn(before).some((literal) => !after || !holds(after, literal)));

const wordsOfStep = memoized(({ code }: Step) => wordsOf(print(code).slice(0, 2000)));
function shapeOf({ code }: Step): string | undefined {
  if (code.kind === "literal") return code.type;
  if (code.kind === "exit") return code.how;
  return code.kind === "assign"
    ? print(code.target)
    : code.kind === "call"
      ? print(withoutArguments(code.callee))
      : undefined;
}

function likeness(before: Step, after: Step): number {
  if (before.isMarker !== after.isMarker) return 0;
  return narrows(before.code, after.code) ? 1 : similarity(wordsOfStep(before), wordsOfStep(after)) - 0.4;
}

/** What became of all that is no check, mark or row. This is the remainder: what cannot be explained is not judged. */
export function judgeSteps(pair: UnitPair, evidence: Evidence): (Verdict | Alteration)[] {
  if (!isEnforced(pair.before) || !isEnforced(pair.after) || pair.after.sides.deleted) return [];
  const own = (steps: Step[], unit: Unit) =>
    steps.filter(
      (step) =>
        !evidence.isReadByChecks(step, unit) && !(step.origin.kind === "list" && step.isLoop && unit.tables.length > 0),
    );
  const steps = new Pairing(own(pair.steps.before, pair.before), own(pair.steps.after, pair.after))
    .byKey(({ code }) => print(code))
    .byKey(({ origin }) => print(origin))
    .byKey(shapeOf, { unique: true })
    .byScore(wordsOfStep, likeness);
  return [
    ...steps.pairs.flatMap(([before, after]) => edited(before, after, pair, evidence)),
    ...[...steps.before].flatMap((step) => removed(step, pair, evidence)),
    ...[...steps.after].flatMap((step) => judgeNewStep(step, pair, evidence)),
  ];
}

function edited(
  before: Step,
  after: Step,
  pair: UnitPair,
  { production, decides }: Evidence,
): (Verdict | Alteration)[] {
  if (print(before.code) === print(after.code) || print(before.origin) === print(after.origin)) return [];
  if (
    isCase(after, pair.after, before) ||
    isCase(before, pair.before, after) ||
    isJudgedAsGuard(before.code, after.code, pair.after)
  )
    return [];
  const role = before.code.kind === "assign" ? lastName(before.code.target) : "";
  const [written, meant] = [differences(before.code, after.code), differences(before.origin, after.origin, role)];
  const judged = (
    about: Partial<Parameters<typeof verdict>[0]>,
    message: string,
    at: Difference = { before: before.code, after: after.code, role },
  ) => {
    const [old, current] = after.via || !at.before || !at.after ? [before, after] : [at.before, at.after];
    const restore = putBack({
      before: { ...old, source: pair.before.source },
      after: { ...current, source: pair.after.source },
    });
    return [
      verdict({
        ...about,
        message: `${describe(pair.after)} ${message}`,
        unit: pair.after,
        at: current,
        base: [pair.before, old],
        restore,
      }),
    ];
  };
  const limit = loosenedLimit(written, { inValue: true });
  if (
    limit?.is === "weaker" &&
    pair.checks.every(([old, current]) => old.strength !== "exact" || isSame(old.value, current.value))
  )
    return judged(
      { rule: "tolerance-widened" },
      `${limit.how}: ${showDifference({ ...limit.difference, role: "" })}`,
      limit.difference,
    );
  const listed = written.find((difference) => setsMoreAside(role, difference, pair.after));
  if (listed)
    return judged(
      { rule: "test-skipped", priority: "medium" },
      `leaves out more cases through ${role}: ${showDifference(listed)}`,
    );
  // A bare number among a test's arguments is its time limit.
  const time = written.filter(
    ({ role }) => /time_?out|deadline|^(?:it|test)$/i.test(role) || after.code.kind === "literal",
  );
  const raised = time.find(isTenfold);
  if (raised)
    return judged(
      { outcome: "changed", rule: "expectation-changed" },
      `has a far longer time limit: ${showDifference(raised)}`,
      raised,
    );
  const narrowed = [...written, { before: before.origin, after: after.origin, role: "" }].find(leavesOut);
  if (narrowed) return judged({ doubt: "leavesOut" }, `is set up otherwise: ${showDifference(narrowed)}`, narrowed);
  const rest = meant.filter(({ role, before }) => !isWait(role) || stringOf(before) !== undefined);
  if (
    (limit && limit.is !== "weaker") ||
    time.length === written.length ||
    rest.length === 0 ||
    (isInert(before, pair.before) && isInert(after, pair.after))
  )
    return [];
  const unexplained = written.filter((difference) => after.isMarker ?? !followsASignature(difference, production));
  const isDeciding = decides(after, pair.after) && unexplained.length > 0;
  const doubt = actsOnAll(pair.after) ? "onEveryTest" : isDeciding ? "decides" : undefined;
  if (!doubt && altersValues(rest))
    return [
      { before, after, differences: (altersValues(written) ? written : rest).filter((each) => altersValues([each])) },
    ];
  if (!doubt && production.changed())
    return unexplained.length > 0 ? [{ before, after, differences: unexplained }] : [];
  const difference = change(pair.before.source.slice(before), pair.after.source.slice(after));
  return judged({ doubt: doubt ?? "unexplained" }, `is set up otherwise: ${difference}`);
}

/** Something comes or goes, or takes a name that production code gives up or takes up. */
const followsASignature = ({ before, after }: Difference, production: Production) =>
  !before || !after || [before, after].flatMap((code) => [...nodesOf(code)].map(lastName)).some(production.touches);

/** Whether a step on a table's variables is, for one of its rows, a step on plain values. */
function isCase(general: Step, unit: Unit, particular: Step): boolean {
  const values = unit.tables.length > 0 ? valuesToMatch(general.origin, particular.origin) : undefined;
  return values !== undefined && isInOneRow(values, rowsOf(unit));
}

/** A condition that only holds more or less often is judged by what that does to the checks and tests behind it. */
const isJudgedAsGuard = (before: Code, after: Code, { kind, checks }: Unit) =>
  before.kind === "if" &&
  after.kind === "if" &&
  (kind === "suite" || checks.length > 0) &&
  (implies(before.condition, [after.condition]) || implies(after.condition, [before.condition]));

function isTenfold({ before, after }: Difference): boolean {
  const [old, current] = [before, after].map((code) => code && quantityOf(code, new Scope()));
  return !!old && !!current && old.value > 0 && growth(old, current) >= old.value * 9;
}

const SETS_ASIDE =
  /skip|incomplete|xfail|flaky|(?:known|expected)_?fail|collect_ignore|(?:ignored?|excluded?|disabled|broken)_?(?:tests|specs|cases)/i;
const NAMES_TESTS = /tests?(?:$|_?(?:groups|names|files|cases))|cases$|specs$/i;

/** Suites that generate their tests keep them, or the exceptions, in lists that only their names tell from other data. */
function setsMoreAside(name: string, { before, after }: Difference, { source }: Unit): boolean {
  if (SETS_ASIDE.test(name))
    return !before && after !== undefined && (after.kind === "member" || literalsIn(after).some(stringOf));
  const entry = after ? undefined : stringOf(before);
  return (
    entry !== undefined &&
    NAMES_TESTS.test(name) &&
    source.text.split("\n").some((line) => /^\s*(?:\/\/|#)/.test(line) && line.includes(entry))
  );
}

/** Without it, a test may be passed over or end before its checks. */
const RUNS_THE_TEST = /asyncio|anyio|trio|tokio|async_|given|RunWith|inlineCallbacks|gen_test/;

function removed(step: Step, pair: UnitPair, { production, additions }: Evidence): (Verdict | Alteration)[] {
  const { before, after } = pair;
  const isStillThere = (code: Code | undefined) => code !== undefined && holds(code, step.origin);
  const isInlined =
    after.steps.some(({ origin }) => isStillThere(origin)) ||
    after.checks.some(({ origin, value }) => isStillThere(origin) || isStillThere(value));
  const isFlow = step.code.kind === "if" || (step.code.kind === "exit" && !step.code.value);
  const wasRead = pair.before.checks.some((check) => !check.via && encloses(check, step));
  // A value that nothing uses any more decided nothing that is not judged where it was used.
  const isUnused =
    step.code.kind === "assign" &&
    step.code.target.kind === "name" &&
    (before.kind === "suite" || step.code.value.kind !== "call");
  const isRow = after.steps.slice(0, 200).some((general) => isCase(general, after, step));
  if (
    isInert(step, before) ||
    isRow ||
    isInlined ||
    isFlow ||
    wasRead ||
    isUnused ||
    (!step.isMarker && additions.hasStep(step.origin))
  )
    return [];
  const at = after.source.lineAt(whereItWas(pair, step));
  if (production.changed() && !actsOnAll(after) && !(step.isMarker && RUNS_THE_TEST.test(print(step.code)))) {
    const isAction =
      after.kind === "test" &&
      step.code.kind === "call" &&
      !step.isMarker &&
      !step.via &&
      !STUBS.test(lastName(step.code));
    return isAction || isThrow(step.code)
      ? [{ before: step, after: at, differences: [{ before: step.code, role: "" }] }]
      : [];
  }
  const message = `${describe(after)} lost ${step.isMarker ? "a marker" : "a step"}: ${quote(before.source, step)}`;
  return [
    verdict({
      doubt: "unexplained",
      message,
      unit: after,
      at,
      base: [before, step],
      restore: revert(pair, { base: [step] }),
      removal: true,
    }),
  ];
}
