import { count } from "../../text/format";
import { groupBy, memoized } from "../collections";
import { Gaps } from "../edits/reinsert";
import { putBack, remove, replace } from "../edits/revert";
import type { Finding } from "../finding";
import { type Commented, findCommented } from "../match/commented";
import type { UnitPair } from "../match/compare";
import { standInsFor } from "../match/stand-ins";
import { contentOf } from "../match/units";
import { twinsAmong } from "../match/twins";
import { canFail, isEnforced, nameOf, rowsOf, type Sides, type Unit } from "../model/model";
import { shareIn } from "../model/words";
import { lostRows } from "./rows";
import { describe, describeAll, type Evidence, finding, quote, type Rule } from "./rule";

export const testRemoved: Rule = (evidence) => {
  const hasTwin = twinsAmong(evidence.files);
  const gone = evidence.unpaired.filter(
    (unit) => isRunningTest(unit) && !hasTwin(unit) && !evidence.successors.hasTest(unit),
  );
  const hidden = undiscovered(gone, evidence);
  const commented = gone
    .filter((test) => !hidden.has(test))
    .map((test) => ({ test, place: test.sides.deleted ? undefined : findCommented(test) }));
  return [
    ...hidden.values(),
    ...commentedOut(commented.flatMap(({ test, place }) => (place ? [{ test, place }] : []))),
    ...removed(
      commented.flatMap(({ test, place }) => (place ? [] : [test])),
      evidence,
    ),
    ...evidence.pairs.flatMap((pair) => [...lostRows(pair, evidence), ...deletedScript(pair, evidence)]),
  ];
};

// A test that only holds other tests goes or stays with them, and one that neither calls nor checks did nothing.
function isRunningTest(unit: Unit): boolean {
  if (unit.kind !== "test" || !isEnforced(unit)) return false;
  if (unit.checks.some((check) => canFail(check) && !check.incidental)) return true;
  return unit.size === 0 && unit.body !== "" && !/^(?:return|yield) \[/.test(unit.body);
}

/** Tests that became plain functions, by losing their prefix or their annotation. */
function undiscovered(tests: Unit[], { added }: Evidence): Map<Unit, Finding> {
  const functions = groupBy(
    added.filter(({ kind }) => kind === "helper"),
    ({ body }) => body,
  );
  const findings = new Map<Unit, Finding>();
  for (const test of tests) {
    const unit = functions.get(test.body)?.pop();
    if (!unit) continue;
    const message = `${describe(test)} is now a plain function, which the runner does not discover`;
    const restore = putBack({ before: test, after: unit });
    findings.set(
      test,
      finding({
        rule: "test-skipped",
        priority: "high",
        message,
        unit,
        at: unit.title,
        base: [test, test.title],
        restore,
      }),
    );
  }
  return findings;
}

function commentedOut(tests: { test: Unit; place: Commented }[]): Finding[] {
  const groups = groupBy(tests, ({ test, place }) => `${test.source.path}\n${(place.delimiters?.[0] ?? place).start}`);
  return [...groups.values()].map(({ 0: { test, place }, length }) => {
    const { before, after } = test.sides;
    const isWhole = !test.parent?.parent || !findCommented(test.parent);
    const lines = { start: before.lineStart(test.start), end: before.lineEnd(test.end) };
    return finding({
      rule: "test-skipped",
      priority: "high",
      message: `${describeAll(test, length)} ${length > 1 ? "are" : "is"} commented out`,
      unit: test,
      at: after.lineAt((place.delimiters?.[0] ?? place).start),
      base: [test, test.title],
      restore:
        place.delimiters?.map((each) => remove(after, each)) ??
        (isWhole ? [replace(after, place, before.slice(lines))] : undefined),
    });
  });
}

function removed(tests: Unit[], evidence: Evidence): Finding[] {
  if (tests.length === 0) return [];
  const gaps = new Gaps(evidence);
  const wholes = removedWhole(tests, evidence);
  const outermost = (unit: Unit): Unit =>
    unit.parent && (unit.sides.deleted || wholes.has(unit.parent)) ? outermost(unit.parent) : unit;
  const fresh = evidence.added.filter(isRunningTest);
  const standIns = standInsFor(tests, fresh, evidence);
  const rewrites = rewrittenFiles(tests, fresh, standIns);
  const single = [
    ...groupBy(
      tests.filter(({ sides }) => !rewrites.has(sides)),
      outermost,
    ),
  ].map(([unit, group]) => {
    const excuseFor = (test: Unit) => {
      if (evidence.production.lost(`${nameOf(test)} ${test.body}`, test)) return "along with code that it tested";
      const standIn = standIns.get(test);
      return standIn && `but ${standIn} may take its place`;
    };
    const staying = group.filter((test) => !excuseFor(test));
    const named = staying[0] ?? group[0];
    const gap = unit.sides.deleted ? { line: named.title } : gaps.of(unit);
    const what =
      unit === group[0]
        ? `${describe(unit)} is removed`
        : `${describe(unit)} is ${unit.parent ? "removed" : "deleted"} with ${count(group.length, "test")}, such as ${describe(named)}`;
    const excuse = staying.length <= (group.length - 1) / 2 ? group.map(excuseFor).find(Boolean) : undefined;
    return finding({
      rule: "test-removed",
      priority: excuse ? "low" : "high",
      message: excuse ? `${what}, ${excuse}` : what,
      unit: unit.parent ? unit : named,
      at: gap.line,
      base: [unit, unit.parent ? unit.title : named.title],
      restore: gap.restore,
      removal: true,
    });
  });
  return [...single, ...[...rewrites.values()].map((rewrite) => rewritten(rewrite, gaps))];
}

interface Rewrite {
  tests: [Unit, ...Unit[]];
  added: number;
  /** The new tests are at least as many, and speak of the same things. */
  isCovered: boolean;
}

const FEWEST_IN_A_REWRITE = 3;

const weightOf = memoized((tests: Unit[]) =>
  tests.reduce((total, test) => total + Math.max(1, test.checks.length) * Math.max(1, rowsOf(test).length), 0),
);

/** The files that lose several tests while their folder gains about as many. Test by test, that would be guesswork. */
function rewrittenFiles(tests: Unit[], added: Unit[], standIns: ReadonlyMap<Unit, string>): Map<Sides, Rewrite> {
  const folderOf = ({ sides }: Unit) => sides.after.path.replace(/[^/]*$/, "");
  const fresh = groupBy(added, folderOf);
  const wordsIn = memoized((units: Unit[]) => new Set(units.flatMap((unit) => [...contentOf(unit)])));
  const rewrites = new Map<Sides, Rewrite>();
  for (const [sides, group] of groupBy(tests, (test) => test.sides)) {
    const others = fresh.get(folderOf(group[0]));
    if (!others || group.length < FEWEST_IN_A_REWRITE || others.length * 2 < group.length) continue;
    const isAsLarge = others.length >= group.length || weightOf(others) >= weightOf(group);
    const isCovered =
      (isAsLarge && shareIn(wordsIn(group), wordsIn(others)) >= 0.6) ||
      group.filter((test) => standIns.has(test)).length * 2 > group.length;
    rewrites.set(sides, { tests: group, added: others.length, isCovered });
  }
  return rewrites;
}

function rewritten({ tests, added, isCovered }: Rewrite, gaps: Gaps): Finding {
  const [first] = tests;
  const restore = tests.flatMap((test) => gaps.of(test).restore ?? []);
  return finding({
    rule: "test-removed",
    priority: isCovered ? "low" : "medium",
    message: `${describeAll(first, tests.length)} are removed, and ${count(added, "new test")} nearby could not be matched to them`,
    unit: first,
    at: first.sides.deleted ? first.title : gaps.of(first).line,
    base: [first, first.title],
    restore: restore.length === tests.length ? restore : undefined,
    removal: true,
  });
}

/** The suites of which nothing is left. */
function removedWhole(tests: Unit[], { unpaired }: Evidence): Set<Unit> {
  const gone = new Set(tests);
  const children = groupBy(
    unpaired.filter(({ kind }) => kind !== "helper"),
    ({ parent }) => parent,
  );
  const wholes = new Set<Unit>();
  for (const unit of unpaired.toReversed()) {
    const isLeftOver = (child: Unit) =>
      child.size > 0 ? !wholes.has(child) : isRunningTest(child) && !gone.has(child);
    const held = children.get(unit) ?? [];
    if (unit.kind !== "helper" && held.length === unit.size && !held.some(isLeftOver)) wholes.add(unit);
  }
  return wholes;
}

// A file of bare assertions is itself the test.
function deletedScript({ before, lost }: UnitPair, { production }: Evidence): Finding[] {
  const [first] = lost;
  if (!before.sides.deleted || before.parent || before.size > 0 || !first?.strength) return [];
  return [
    finding({
      rule: "test-removed",
      priority: production.lost(before.source.text, before) ? "low" : "high",
      message: `This file is deleted with ${count(lost.length, "check")}, such as ${quote(before.source, first)}`,
      unit: before,
      at: first,
      base: [before, first],
      removal: true,
    }),
  ];
}
