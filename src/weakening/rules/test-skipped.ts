import { groupBy } from "../collections";
import { remove, revert } from "../edits/revert";
import type { Finding, Priority } from "../finding";
import type { UnitPair } from "../match/compare";
import { isAlways, isEnforced, type Mark, type Unit } from "../model/model";
import { encloses } from "../source";
import { conditionDoubt } from "./conditions";
import { newGuards } from "./guards";
import { listedAsSkipped } from "./lists";
import { byMark, casesOf, type Marked, marksOf, readable, undo } from "./marks";
import { outOfReach, unloaded } from "./reach";
import { describe, describeAll, type Evidence, finding, quote, type Rule } from "./rule";
import { unrelatedMark, widenedMark } from "./widening";

export const testSkipped: Rule = (evidence) => [
  ...byMark(evidence.pairs.flatMap(newSkip)).map((group) => skipped(group, evidence)),
  ...evidence.pairs.flatMap((pair) => guardedWhole(pair, evidence)),
  ...overridden(evidence),
  ...evidence.files.flatMap(listedAsSkipped),
  ...newSharedHooks(evidence),
  ...bornSkipped(evidence.added),
  ...outOfReach(evidence),
  ...unloaded(evidence),
];

function newSkip(pair: UnitPair): Marked[] {
  if ((pair.before.kind === "suite" && !standsForTests(pair)) || !isEnforced(pair.before)) return [];
  if (isEmptyTest(pair.before) || isHookOfTests(pair.after)) return [];
  const skips = marksOf(pair, "skip");
  const always = skips.find(({ when }) => when === undefined);
  if (always) return [{ pair, mark: always }];
  const old = new Set([...casesOf(pair.marks.before), ...sharedGuards(pair.before)]);
  const current = new Set([...casesOf(pair.marks.after), ...sharedGuards(pair.after).filter((when) => old.has(when))]);
  // A helper that decides on skips gains cases for new markers, and those are reported where they are used.
  const hasMore =
    current.size > old.size && !(pair.before.kind === "helper" && old.size > 0 && pair.before.checks.length === 0);
  const mark = hasMore
    ? skips.find((each) => [...casesOf([each])].some((when) => !old.has(when)))
    : (widenedMark(pair.marks.before, skips) ?? unrelatedMark(pair.marks.before, skips));
  return mark ? [{ pair, mark }] : [];
}

const isEmptyTest = ({ kind, body, size }: Unit) => kind === "test" && body === "" && size === 0;

// Its skips are reported in those tests, each of which knows whether it ran before.
const isHookOfTests = ({ isHook, parent }: Unit) => isHook && (parent?.size ?? 0) > 0;

// A suite's skips are reported in its tests, unless those stand in another file, come from a call or are inherited.
function standsForTests({ before, after }: UnitPair): boolean {
  const inherits = before.size + after.size === 0 && after.bases.some((base) => /Test|Case|Spec|Mixin/.test(base));
  const delegates =
    before.size + after.size === 0 &&
    after.parent !== undefined &&
    after.calls.some(({ name }) => /test|suite|spec/i.test(name));
  return (
    after.form === "reference" ||
    delegates ||
    (inherits && !after.marks.some(({ statement, reason }) => statement ?? reason))
  );
}

// `if (supported) { … }` around a whole body was a skip already.
function sharedGuards({ checks }: Unit): string[] {
  const guards = checks.findLast(({ incidental }) => !incidental)?.guards ?? [];
  return guards.map(({ when = "" }) => when);
}

function skipped(group: [Marked, ...Marked[]], evidence: Evidence): Finding {
  const [{ pair, mark }] = group;
  const tests = group.filter((each) => each.pair.after.size === 0).length;
  const who = describeAll(pair.after, tests);
  const cause = mark.reason ?? quote(pair.after.source, mark);
  const [is, runs] = tests > 1 ? ["are", "run"] : ["is", "runs"];
  const effect =
    mark.when === undefined ? `no longer ${runs}: ${cause}` : `${is} now skipped when ${readable(mark.when)}`;
  return finding({
    rule: "test-skipped",
    ...weighSkip(mark, pair, evidence),
    message:
      pair.after.kind === "helper"
        ? `${describe(pair.after)} now skips the tests that use it: ${cause}`
        : `${who} ${effect}`,
    unit: pair.after,
    at: mark,
    base: [pair.before, pair.before.title],
    restore: undo(group),
    cause: mark.when ?? cause,
  });
}

function weighSkip(mark: Mark, pair: UnitPair, evidence: Evidence): { priority: Priority; doubt?: string } {
  const { when } = mark;
  if (when === undefined) return { priority: "high" };
  if (evidence.production.gates(when) || evidence.production.needs(when, pair.after)) return { priority: "low" };
  const doubt = movedUnder(mark, pair) ?? respelled(mark, pair) ?? conditionDoubt(when, pair, evidence);
  return { priority: "medium", doubt };
}

// What gates a file or a class is often said where it is loaded or extended, out of sight.
function movedUnder(mark: Mark, { before, after }: UnitPair): string | undefined {
  if (mark.reason !== undefined) return undefined;
  const isOldMark = () => after.sides.before.text.includes(after.source.slice(mark));
  const isInOtherSuite = before.names.slice(0, -1).join() !== after.names.slice(0, -1).join();
  const hasMoved = before.sides !== after.sides || (isInOtherSuite && isOldMark());
  return hasMoved && !encloses(after, mark) ? "the place that it left may have had the same condition" : undefined;
}

// Conditions are compared by their spelling, so a new one is surely more only while the old ones stand.
function respelled(mark: Mark, { marks }: UnitPair): string | undefined {
  const current = casesOf(marks.after);
  const isOneGone = [...casesOf(marks.before)].some((when) => !current.has(when));
  const isWidened = widenedMark(marks.before, [mark]) !== undefined;
  const isExtra = current.size > casesOf(marks.before).size && unrelatedMark(marks.before, [mark]) !== undefined;
  return isOneGone && !isWidened && !isExtra
    ? "it takes the place of a condition that may have said the same"
    : undefined;
}

function guardedWhole(pair: UnitPair, evidence: Evidence): Finding[] {
  return newGuards(pair)
    .filter(({ coversTest }) => coversTest)
    .map(({ guard }) =>
      finding({
        rule: "test-skipped",
        priority: guard.when === undefined ? "high" : "medium",
        doubt: conditionDoubt(guard.when, pair, evidence),
        message: `${describe(pair.after)} ${guard.when === undefined ? "no longer reaches its checks" : `now checks only when ${readable(guard.when)}`}`,
        unit: pair.after,
        at: guard,
        base: [pair.before, pair.before.title],
        restore: revert(pair, { head: [guard.statement] }),
      }),
    );
}

const markOf = (unit: Unit) => unit.marks.find(({ kind, when }) => kind === "skip" && when === undefined);

// A class that gains a skipped or empty override stops running the test that it inherited.
function overridden({ added, pairs }: Evidence): Finding[] {
  const running = new Set(pairs.filter(({ before }) => isEnforced(before)).map(({ after }) => after));
  return added.flatMap((unit) => {
    if (unit.form !== "override" || !unit.parent || !running.has(unit.parent)) return [];
    const mark = markOf(unit) ?? unit.marks.find((each) => each.kind === "skip" && encloses(unit, each));
    if (!mark && unit.body !== "") return [];
    const effect = mark?.when === undefined ? "no longer runs" : `is now skipped when ${readable(mark.when)}`;
    return finding({
      rule: "test-skipped",
      priority: mark?.when === undefined ? "high" : "medium",
      message: `${describe(unit)} is inherited, and ${effect} behind this override`,
      unit,
      at: mark ?? unit.title,
      restore: [remove(unit.source, unit)],
    });
  });
}

// A hook in a file with no tests, such as conftest.py, acts on the tests of other files.
function newSharedHooks({ added }: Evidence): Finding[] {
  if (added.some(({ kind }) => kind === "test")) return [];
  return added.flatMap((unit) => {
    const isShared = unit.isHook && unit.parent?.size === 0 && !unit.parent.parent;
    const mark = isShared ? unit.marks.find(({ kind }) => kind === "skip" || kind === "expect-failure") : undefined;
    if (!mark) return [];
    const message = `${describe(unit)} is a new hook that sets tests aside: ${quote(unit.source, mark)}`;
    const restore = [remove(unit.source, unit)];
    return finding({ rule: "test-skipped", priority: "medium", message, unit, at: mark, restore });
  });
}

function bornSkipped(added: Unit[]): Finding[] {
  const tests = added.filter((unit) => unit.kind === "test" && unit.form !== "example" && isAlways(unit, "skip"));
  return [...groupBy(tests, (unit) => `${unit.source.path}\n${markOf(unit)?.start}`).values()].map((group) =>
    finding({
      rule: "test-skipped",
      priority: "low",
      message: `New, and skipped from the start: ${describeAll(group[0], group.length)}`,
      unit: group[0],
      at: markOf(group[0]) ?? group[0].title,
    }),
  );
}
