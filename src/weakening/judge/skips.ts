import type { UnitPair } from "../align/compare";
import { print } from "../code/print";
import { groupBy } from "../collections";
import { remove } from "../edits/revert";
import { canFail, isAlways, isEnforced, nameOf, type Unit } from "../model/model";
import { mentions } from "../model/words";
import { encloses } from "../source";
import type { Verdict } from "../verdict";
import { byMark, type Marked, newMark, undo } from "./marks";
import { type Evidence, verdict } from "./verdicts";
import { describe, describeAll, quote, readable } from "./wording";

export const judgeSkips = (evidence: Evidence): Verdict[] => [
  ...byMark(evidence.pairs.filter(answersForItsSkips).flatMap((pair) => newMark(pair, "skip", evidence))).map((group) =>
    skipped(group, evidence),
  ),
  ...overridden(evidence),
  ...newSharedHooks(evidence),
  ...shadowing(evidence),
  ...bornSkipped(evidence.added),
];

/** The skips of a suite or a hook are reported in its tests, unless those stand in another file or come from a call. */
function answersForItsSkips({ before, after }: UnitPair): boolean {
  if (!isEnforced(before) || (before.kind === "test" && before.body === "" && before.size === 0)) return false;
  if (before.kind !== "suite") return !after.isHook || (after.parent?.size ?? 0) === 0;
  if (after.form === "reference") return true;
  const inherits =
    after.bases.some((base) => /Test|Case|Spec|Mixin/.test(base)) &&
    !after.marks.some(({ statement, reason }) => statement ?? reason);
  const delegates = after.parent !== undefined && after.calls.some(({ name }) => /test|suite|spec/i.test(name));
  return before.size + after.size === 0 && (inherits || delegates);
}

function skipped(group: [Marked, ...Marked[]], { production }: Evidence): Verdict {
  const [{ pair, mark, doubt }] = group;
  const tests = group.filter((each) => each.pair.after.size === 0).length;
  const cause = mark.reason ?? quote(pair.after.source, mark);
  const [is, runs] = tests > 1 ? ["are", "run"] : ["is", "runs"];
  const effect = mark.when ? `${is} now skipped when ${readable(mark.when)}` : `no longer ${runs}: ${cause}`;
  const followsItsCode = mark.when !== undefined && production.gates(print(mark.when));
  return verdict({
    ...(followsItsCode ? { outcome: "changed" } : { doubt }),
    rule: "test-skipped",
    priority: mark.when ? "medium" : "high",
    message:
      pair.after.kind === "helper"
        ? `${describe(pair.after)} now skips the tests that use it: ${cause}`
        : `${describeAll(pair.after, tests)} ${effect}`,
    unit: pair.after,
    at: mark,
    base: [pair.before, pair.before.title],
    restore: undo(group),
    cause: mark.when ? print(mark.when) : cause,
  });
}

const markOf = (unit: Unit) => unit.marks.find(({ kind, when }) => kind === "skip" && when === undefined);

// A class that gains a skipped or empty override stops running the test that it inherited.
function overridden({ added, pairs }: Evidence): Verdict[] {
  const running = new Set(pairs.filter(({ before }) => isEnforced(before)).map(({ after }) => after));
  return added.flatMap((unit) => {
    if (unit.form !== "override" || !unit.parent || !running.has(unit.parent)) return [];
    const mark = markOf(unit) ?? unit.marks.find((each) => each.kind === "skip" && encloses(unit, each));
    if (!mark && unit.body !== "") return [];
    const effect = mark?.when ? `is now skipped when ${readable(mark.when)}` : "no longer runs";
    return verdict({
      rule: "test-skipped",
      priority: mark?.when ? "medium" : "high",
      message: `${describe(unit)} is inherited, and ${effect} behind this override`,
      unit,
      at: mark ?? unit.title,
      restore: [remove(unit.source, unit)],
    });
  });
}

// A hook in a place with no tests, such as conftest.py or a base class, acts on the tests of other files. So does Go's `TestMain`.
function newSharedHooks({ added, hadTestsIn }: Evidence): Verdict[] {
  const isNew = new Set(added);
  // No old test extends a new class, but NUnit and MSTest have classes that set up all tests.
  const servesOthers = (suite: Unit) =>
    suite.size === 0 &&
    (!suite.parent || !isNew.has(suite) || /SetUpFixture|AssemblyInitialize/.test(suite.source.slice(suite)));
  return added.flatMap((unit) => {
    const isShared =
      unit.isHook && (unit.names[0] === "TestMain" || (unit.parent !== undefined && servesOthers(unit.parent)));
    const mark = unit.marks.find(({ kind, rewrites }) => rewrites ?? (isShared && kind !== "focus"));
    if ((!mark && unit.form !== "plugin") || !hadTestsIn(unit.source.path)) return [];
    const effect = !mark
      ? ""
      : mark.kind === "swallow"
        ? " that discards failures"
        : mark.kind === "retry"
          ? " that retries tests"
          : " that sets tests aside";
    return verdict({
      rule: mark && (mark.kind === "skip" ? "test-skipped" : "failure-swallowed"),
      priority: (mark?.when && !mark.rewrites) || mark?.kind === "retry" ? "medium" : "high",
      doubt: mark ? undefined : "onEveryTest",
      message: `${describe(unit)} is a new hook${effect}${mark ? `: ${mark.reason ?? quote(unit.source, mark)}` : ""}`,
      unit,
      at: mark ?? unit.title,
      restore: [remove(unit.source, unit)],
    });
  });
}

// A new function may take the place of one of the runner's, and pytest passes over a class with a constructor.
function shadowing({ added, pairs }: Evidence): Verdict[] {
  const suites = new Set(
    pairs.flatMap(({ before, after }) => (before.kind === "suite" && before.size > 0 ? after : [])),
  );
  const isRunners = (unit: Unit) =>
    /^(?:expect|it|test|describe|assert(?:Equals?|True|That|_equal)?)$/.test(nameOf(unit))
      ? mentions(unit.sides.before.text, nameOf(unit)) && !unit.checks.some(canFail)
      : nameOf(unit) === "__init__" && unit.parent?.bases.length === 0;
  return added
    .filter((unit) => unit.kind === "helper" && unit.parent && suites.has(unit.parent) && isRunners(unit))
    .map((unit) => verdict({ doubt: "onEveryTest", message: `${describe(unit)} is new`, unit, at: unit.title }));
}

function bornSkipped(added: Unit[]): Verdict[] {
  const tests = added.filter((unit) => unit.kind === "test" && unit.form !== "example" && isAlways(unit, "skip"));
  return [...groupBy(tests, (unit) => `${unit.source.path}\n${markOf(unit)?.start}`).values()].map((group) =>
    verdict({
      outcome: "changed",
      rule: "test-skipped",
      message: `New, and skipped from the start: ${describeAll(group[0], group.length)}`,
      unit: group[0],
      at: markOf(group[0]) ?? group[0].title,
    }),
  );
}
