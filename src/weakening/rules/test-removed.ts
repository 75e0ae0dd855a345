import { count } from "../../text/format";
import { lazy } from "../code/lower";
import { groupBy, memoized } from "../collections";
import { Gaps } from "../edits/reinsert";
import type { Finding } from "../finding";
import { languageOf } from "../languages/registry";
import type { UnitPair } from "../match/compare";
import { standInsFor } from "../match/stand-ins";
import { twinsAmong } from "../match/twins";
import { changesTopic, isAnotherTest } from "../match/units";
import { isRunningTest, nameOf, type Unit } from "../model/model";
import { versionDoubt } from "./dormant";
import { rewritten, rewrittenFiles } from "./rewrites";
import { lostRows } from "./rows";
import { describe, type Evidence, finding, quote, type Rule } from "./rule";
import { switchedOff } from "./switched-off";

export const testRemoved: Rule = (evidence) => {
  const { hasTwin } = twinsAmong(evidence.files);
  const unpaired = evidence.unpaired.filter((unit) => isRunningTest(unit) && !hasTwin(unit));
  const byFate = groupBy(unpaired, (test) => (evidence.successors.hasTest(test) ? "absorbed" : "gone"));
  const rest = switchedOff(byFate.get("gone") ?? [], evidence);
  return [
    ...rest.findings,
    ...removed(rest.removed, evidence),
    ...partlyAbsorbed(byFate.get("absorbed") ?? [], evidence),
    ...evidence.pairs.flatMap((pair) => [
      ...lostRows(pair, evidence),
      ...deletedScript(pair, evidence),
      ...gaveWay(pair, evidence),
    ]),
  ];
};

// The words that a merged test leaves behind may be its layout, or the very case that it was there for.
function partlyAbsorbed(tests: Unit[], evidence: Evidence): Finding[] {
  const { successors, production } = evidence;
  const gaps = lazy(() => new Gaps(evidence));
  return tests
    .filter((test) => !successors.hasAllOf(test) && !production.lost(wordingOf(test), test))
    .map((test) =>
      finding({
        rule: "test-removed",
        priority: "high",
        message: `${describe(test)} is removed`,
        doubt: "other tests gain most of what it had",
        unit: test,
        at: test.sides.deleted ? test.title : gaps().of(test).line,
        base: [test, test.title],
        removal: true,
      }),
    );
}

// A test that was renamed and edited looks just like one that was deleted while a neighbour was added.
function gaveWay({ before, after, lost, checks }: UnitPair, { successors }: Evidence): Finding[] {
  if (lost.length > 0 || !isRunningTest(before) || !isRunningTest(after)) return [];
  const hasNewTopic = changesTopic(before, after);
  if (!hasNewTopic && !isAnotherTest(before, after)) return [];
  const kept = checks.filter(
    ([old, current]) =>
      old.origin === current.origin &&
      (!hasNewTopic || old.value === current.value || old.strength !== current.strength),
  );
  if (before.tables.length > 0 || kept.length >= before.checks.length || successors.hasTest(before)) return [];
  const message = `${describe(before)} gave way to ${describe(after)}, which checks something else`;
  return [
    finding({
      rule: "test-removed",
      priority: "high",
      message,
      doubt: "it may be the same test, renamed and edited",
      unit: after,
      at: after.title,
      base: [before, before.title],
    }),
  ];
}

function removed(tests: Unit[], evidence: Evidence): Finding[] {
  if (tests.length === 0) return [];
  const gaps = new Gaps(evidence);
  const wholes = removedWhole(tests, evidence);
  const outermost = (unit: Unit): Unit =>
    unit.parent && (unit.sides.deleted || wholes.has(unit.parent)) ? outermost(unit.parent) : unit;
  const fresh = evidence.added.filter(isRunningTest);
  const standIns = standInsFor(tests, fresh, evidence, evidence.change);
  const doubtAbout = memoized((test: Unit) => {
    const standIn = standIns.get(test);
    return standIn
      ? `${standIn} may take its place`
      : (evidence.retelling(`${nameOf(test)} ${test.body}`) ?? versionDoubt(test));
  });
  const rewrites = rewrittenFiles(tests, fresh, doubtAbout);
  const single = [
    ...groupBy(
      tests.filter(({ sides }) => !rewrites.has(sides)),
      outermost,
    ),
  ].map(([unit, group]) => {
    const subject = wholes.has(unit) && unit.parent ? subjectOf(unit) : "";
    const unexplained = group.filter((test) => !evidence.production.lost(`${subject} ${wordingOf(test)}`, test));
    const staying = unexplained.filter((test) => !doubtAbout(test));
    const named = staying[0] ?? unexplained[0] ?? group[0];
    const gap = unit.sides.deleted ? { line: named.title } : gaps.of(unit);
    const what =
      unit === group[0]
        ? `${describe(unit)} is removed`
        : `${describe(unit)} is ${unit.parent ? "removed" : "deleted"} with ${count(group.length, "test")}, such as ${describe(named)}`;
    const isFew = ({ length }: Unit[]) => length * 2 < group.length;
    const wentWithCode = isFew(unexplained);
    const doubt = unexplained.map(doubtAbout).find(Boolean);
    return finding({
      rule: "test-removed",
      priority: wentWithCode ? "low" : "high",
      message: wentWithCode ? `${what}, along with code that it tested` : what,
      doubt: !wentWithCode && isFew(staying) ? doubt : undefined,
      unit: unit.parent ? unit : named,
      at: gap.line,
      base: [unit, unit.parent ? unit.title : named.title],
      restore: gap.restore,
      cause: unit.sides.deleted ? "a deleted file" : `${nameOf(unit)} ${unit.body}`,
      removal: true,
    });
  });
  return [...single, ...[...rewrites.values()].map((rewrite) => rewritten(rewrite, gaps))];
}

// A title such as `BeforeSeal_is_called` may be the only place that names what is tested.
const wordingOf = (test: Unit) =>
  [nameOf(test), ...(nameOf(test).match(/[A-Z][a-z\d]+[A-Z][a-zA-Z\d]*/g) ?? []), test.body].join(" ");

// Where a hook makes the object under test, only the suite's title names its class.
const subjectOf = (suite: Unit) => nameOf(suite).replace(/^Test_?|_?(?:Tests?|TestCase|Spec)$/g, "");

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
  if (!languageOf(before.source.path)?.collects(before.source.path)) return [];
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
