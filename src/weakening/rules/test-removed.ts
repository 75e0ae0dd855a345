import { count } from "../../text/format";
import { groupBy } from "../collections";
import { Gaps } from "../edits/reinsert";
import { putBack, remove, replace, revert, whereItWas } from "../edits/revert";
import type { Finding } from "../finding";
import { type Commented, findCommented } from "../match/commented";
import type { UnitPair } from "../match/compare";
import { contentOf } from "../match/units";
import { canFail, isEnforced, nameOf, rowsOf, type Unit } from "../model/model";
import { shareIn, wordsOf } from "../model/words";
import { describe, describeAll, type Evidence, finding, quote, type Rule } from "./rule";

export const testRemoved: Rule = (evidence) => {
  const gone = evidence.unpaired.filter((unit) => isRunningTest(unit) && !evidence.successors.hasTest(unit));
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
  return [...groupBy(tests, outermost)].map(([unit, group]) => {
    const staying = group.filter((test) => !evidence.production.lost(`${nameOf(test)} ${test.body}`, test));
    const named = staying[0] ?? group[0];
    const gap = unit.sides.deleted ? { line: named.title } : gaps.of(unit);
    const what =
      unit === group[0]
        ? `${describe(unit)} is removed`
        : `${describe(unit)} is ${unit.parent ? "removed" : "deleted"} with ${count(group.length, "test")}, such as ${describe(named)}`;
    const wentWithCode = staying.length <= (group.length - 1) / 2;
    return finding({
      rule: "test-removed",
      priority: wentWithCode ? "low" : "high",
      message: wentWithCode ? `${what}, along with code that it tested` : what,
      unit: unit.parent ? unit : named,
      at: gap.line,
      base: [unit, unit.parent ? unit.title : named.title],
      restore: gap.restore,
      removal: true,
    });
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

function lostRows(pair: UnitPair, { successors, production }: Evidence): Finding[] {
  const { before, after } = pair;
  const [old, current] = [rowsOf(before), rowsOf(after)];
  if (old.length <= current.length || before.kind === "suite" || !isEnforced(before) || !isEnforced(after)) return [];
  if (after.tables.filter(({ rows }) => !rows).length > before.tables.filter(({ rows }) => !rows).length) return [];
  if (after.tables.length < before.tables.length && successors.hasNewSibling(before, 0.6)) return [];
  const staying = new Set(current.map(({ text }) => text));
  const isUnrolled = (text: string) =>
    after.tables.length < before.tables.length && shareIn(wordsOf(text), contentOf(after)) >= 0.5;
  const missing = old.filter(({ text }) => !staying.has(text) && !isUnrolled(text) && !successors.hasRow(text, before));
  const known = new Set(old.map(({ text }) => text));
  const amount = missing.length - current.filter(({ text }) => !known.has(text)).length;
  const [first] = missing;
  if (!first || amount <= 0) return [];

  const position = before.tables.findIndex(({ rows }) => rows?.includes(first));
  const [table, counterpart] = [before.tables[position], after.tables[position]];
  const isSameTable = table && counterpart && before.tables.length === after.tables.length;
  const versions = isSameTable
    ? { before: { ...table, source: before.source }, after: { ...counterpart, source: after.source } }
    : pair;
  // No comment can stand inside a table that is a string, so its finding stays outside.
  const isText = ["`", '"""'].some((quote) => after.source.text.startsWith(quote, versions.after.start));
  return [
    finding({
      rule: "test-removed",
      priority: missing.every(({ text }) => production.lost(text, before)) ? "low" : "high",
      message: `${describe(after)} lost ${count(amount, "table row")}, ${old.length} → ${current.length}: ${quote(before.source, first)}`,
      unit: after,
      at: after.source.lineAt(isText ? versions.after.start : whereItWas(versions, first)),
      base: [before, first],
      restore: revert(versions, { base: missing }),
      removal: true,
    }),
  ];
}
