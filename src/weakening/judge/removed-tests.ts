import { count } from "../../text/format";
import { literalsIn } from "../code/compare";
import { lazy } from "../code/lower";
import { print } from "../code/print";
import { groupBy, memoized } from "../collections";
import { Gaps } from "../edits/reinsert";
import { languageOf } from "../languages/registry";
import {
  canFail,
  isEnforced,
  isRunningTest,
  nameOf,
  rankOf,
  rowsOf,
  type Sides,
  tellingChecks,
  type Unit,
} from "../model/model";
import { Source } from "../source";
import type { Verdict } from "../verdict";
import { inputsOf } from "./additions";
import { switchedOff } from "./switched-off";
import { type Evidence, verdict } from "./verdicts";
import { describe, describeAll, quote, type Reason } from "./wording";

type Fate = "gone" | "lost" | Reason;

/** What became of the tests that have no new version. A test's fate follows from those of its checks. */
export function judgeRemovedTests(evidence: Evidence): Verdict[] {
  const tests = evidence.removed.filter(isRunningTest);
  const hasCopy = copiesIn(evidence);
  const byPresence = groupBy(tests, (test) => hasCopy(test) || isMadeElsewhere(test, evidence));
  const rest = switchedOff(byPresence.get(false) ?? [], evidence);
  const gaps = lazy(() => new Gaps(evidence));
  const placeOf = (unit: Unit) => (unit.sides.deleted ? { line: unit.title } : gaps().of(unit));
  const kept = (byPresence.get(true) ?? []).map((test) =>
    verdict({
      outcome: "kept",
      message: `${describe(test)} is removed, and another test makes its checks`,
      unit: test,
      at: placeOf(test).line,
    }),
  );
  return [
    ...kept,
    ...rest.verdicts,
    ...removed(rest.removed, evidence, placeOf),
    ...removedHooks(evidence, placeOf),
    ...evidence.pairs.flatMap((pair) => deletedScript(pair.before, evidence)),
  ];
}

/** It was split, merged or turned into rows: other tests newly make each of its checks, with all of its input. */
function isMadeElsewhere(test: Unit, { additions, added }: Evidence): boolean {
  const checks = tellingChecks(test);
  const isHelperNow = () => added.some(({ kind, body }) => kind === "helper" && body === test.body);
  if (checks.length === 0)
    return test.steps.length > 0 && !isHelperNow() && test.steps.every(({ origin }) => additions.hasStep(origin));
  const makers = checks.map((check) => additions.holding(check));
  const inputs = [...new Set(makers.flat())].map(inputsOf);
  const isFed = (input: string) => inputs.some((each) => each.has(input));
  const isPrepared = test.steps.every(({ origin }) => additions.hasStep(origin)) || [...inputsOf(test)].every(isFed);
  const isTakenOver = checks.some((check) => additions.making(check).length > 0);
  return (
    isTakenOver &&
    makers.every(({ length }) => length > 0) &&
    isPrepared &&
    rowsOf(test).every((row) => additions.hasRow(row, checks))
  );
}

const MOST_NEIGHBOURS = 200;
const withoutLayout = (text: string) => text.replace(/\s+/g, "");

/** Tells whether a test was a copy of one that stays: in its suite but for its title, or in a second suite of that name. */
function copiesIn({ files }: Evidence): (test: Unit) => boolean {
  const kept = lazy(() =>
    groupBy(
      files.flatMap((file) => file.kept),
      ({ parent }) => parent,
    ),
  );
  const keptBeside = ({ parent }: Unit) => (kept().get(parent) ?? []).slice(0, MOST_NEIGHBOURS);
  const namesakesOf = memoized((suite: Unit): string[] => {
    const { source, parent } = suite;
    if (!parent) return [];
    const head = source.slice({ start: suite.start, end: source.lineEnd(suite.title.end) });
    const namesakes = keptBeside(suite).filter(({ before }) => source.text.startsWith(head, before.start));
    return [...namesakes.map(({ before }) => withoutLayout(source.slice(before))), ...namesakesOf(parent)];
  });
  return (test) => {
    const { source, title, end, parent, tables } = test;
    if (tables.length > 0 || !parent) return false;
    const code = source.slice({ start: title.end, end });
    return (
      (code.includes("\n") && keptBeside(test).some(({ before }) => source.text.endsWith(code, before.end))) ||
      namesakesOf(parent).some((text) => text.includes(withoutLayout(source.slice(test))))
    );
  };
}

function fateOf(test: Unit, suite: Unit, evidence: Evidence): Fate {
  const { production, additions } = evidence;
  const codes = [
    ...test.steps.flatMap(({ code, origin }) => [code, origin]),
    ...test.checks.flatMap(({ origin, value }) => (value ? [origin, value] : origin)),
  ];
  // A title such as `BeforeSeal_is_called`, or that of a suite whose hook makes the object, may alone name the subject.
  const titles = [
    ...(nameOf(test).match(/[A-Za-z][a-z\d]+[A-Z][a-zA-Z\d]*/g) ?? []),
    nameOf(suite).replace(/^Test_?|_?(?:Tests?|TestCase|Spec)$/g, ""),
  ];
  if (production.isGone(codes, test, titles)) return "gone";
  const checks = tellingChecks(test);
  const rank = Math.max(3, Math.min(...checks.map(rankOf)));
  const found = checks.filter((check) => additions.holding(check).length > 0);
  const inputs = test.steps.flatMap(({ origin }) => literalsIn(origin)).filter((input) => print(input).length > 5);
  const isRow = inputs.length > 0 && inputs.every((input) => additions.feeds(input));
  if (
    found.length * 2 > checks.length ||
    isRow ||
    additions.resembles(`${nameOf(test)} ${test.body}`, rank) ||
    inheritsNow(test, evidence)
  )
    return "replaced";
  if (mayBeCopy(test)) return "mayBeCopy";
  return production.changed() && production.mayBeGone(`${nameOf(test)} ${test.body}`) ? "subjectEdited" : "lost";
}

const SHORTEST_COPY = 60;
const codeIn = memoized(({ text }: Source) => withoutLayout(text.replace(/^[ \t]*(?:\/\/|# ).*/gm, "")));

/** Its code still stands in its file, within another test. */
function mayBeCopy({ source, sides, title, end, tables }: Unit): boolean {
  const code = codeIn(new Source(source.path, source.slice({ start: source.lineEnd(title.end), end }))).replace(
    /(?:[});]|end)+$/,
    "",
  );
  return tables.length === 0 && code.length >= SHORTEST_COPY && codeIn(sides.after).includes(code);
}

// A framework's own base class holds no tests, and neither does an interface such as `IDisposable`.
const HOLDS_NO_TESTS = /^(?:Test|TestCase|Spec|object|\w*_?(?:Unit|Asyncio|Framework)_?TestCase|I[A-Z]\w*)$/;

const classesIn = memoized(({ pairs, added }: Evidence) => ({
  versions: new Map(pairs.map(({ before, after }) => [before, after])),
  grown: new Set(added.flatMap((unit) => (unit.parent && isRunningTest(unit) ? nameOf(unit.parent) : []))),
}));

/** Its class has a new base, or one that gains a test. */
function inheritsNow({ parent }: Unit, evidence: Evidence): boolean {
  const { versions, grown } = classesIn(evidence);
  const bases = (parent && versions.get(parent)?.bases) ?? [];
  return bases.some((base) => !HOLDS_NO_TESTS.test(base) && (!parent?.bases.includes(base) || grown.has(base)));
}

type PlaceOf = (unit: Unit) => ReturnType<Gaps["of"]>;

function removed(tests: Unit[], evidence: Evidence, placeOf: PlaceOf): Verdict[] {
  const wholes = removedWhole(tests, evidence);
  const rewritten = rewrittenFiles(tests, evidence);
  const outermost = (unit: Unit): Unit =>
    unit.parent && (unit.sides.deleted || wholes.has(unit.parent) || rewritten.has(unit.sides))
      ? outermost(unit.parent)
      : unit;
  return [...groupBy(tests, outermost)].map(([unit, group]) => {
    const fates = groupBy(group, (test) => fateOf(test, unit.parent ? unit : test, evidence));
    const [gone = [], lost = []] = [fates.get("gone"), fates.get("lost")];
    // A suite is one matter, and most of its tests tell which.
    const doubt = [...fates.keys()].find((fate): fate is Reason => fate !== "gone" && fate !== "lost");
    const isGone = gone.length * 2 > group.length;
    const [named] = (isGone ? undefined : (fates.get("lost") ?? (doubt && fates.get(doubt)))) ?? group;
    const added = rewritten.get(unit.sides);
    const gap = added
      ? { ...placeOf(named), restore: group.flatMap((test) => placeOf(test).restore ?? []) }
      : placeOf(unit.parent ? unit : unit.sides.deleted ? named : unit);
    const what = added
      ? `${describeAll(named, group.length)} are removed, and ${count(added, "new test")} could not be matched to them`
      : unit === group[0]
        ? `${describe(unit)} is removed`
        : `${describe(unit)} is ${unit.parent ? "removed" : "deleted"} with ${count(group.length, "test")}, such as ${describe(named)}`;
    return verdict({
      outcome: isGone ? "changed" : "weakened",
      doubt:
        !isGone && (added ? lost.length < group.length : lost.length * 2 < group.length)
          ? (doubt ?? "subjectEdited")
          : undefined,
      rule: "test-removed",
      priority: added ? "medium" : "high",
      message: isGone ? `${what}, along with what it tested` : what,
      unit: unit.parent ? unit : named,
      at: gap.line,
      base: [unit, unit.parent ? unit.title : named.title],
      restore: gap.restore,
      cause: unit.sides.deleted ? "a deleted file" : `${nameOf(unit)} ${unit.body}`,
      removal: true,
    });
  });
}

const FEWEST_IN_A_REWRITE = 3;

/** The files that lose several tests and gain about as many, with how many. Test by test, that would be guesswork. */
function rewrittenFiles(tests: Unit[], { added }: Evidence): Map<Sides, number> {
  const fresh = groupBy(added.filter(isRunningTest), ({ sides }) => sides);
  return new Map(
    [...groupBy(tests, ({ sides }) => sides)].flatMap(([sides, { length }]) => {
      const amount = fresh.get(sides)?.length ?? 0;
      return length >= FEWEST_IN_A_REWRITE && amount * 2 >= length ? [[sides, amount] as const] : [];
    }),
  );
}

/** The suites of which nothing is left. */
function removedWhole(tests: Unit[], { removed }: Evidence): Set<Unit> {
  const gone = new Set(tests);
  const children = groupBy(
    removed.filter(({ kind }) => kind !== "helper"),
    ({ parent }) => parent,
  );
  const wholes = new Set<Unit>();
  for (const unit of removed.toReversed()) {
    const isLeftOver = (child: Unit) =>
      child.size > 0 ? !wholes.has(child) : isRunningTest(child) && !gone.has(child);
    const held = children.get(unit) ?? [];
    if (unit.kind !== "helper" && held.length === unit.size && !held.some(isLeftOver)) wholes.add(unit);
  }
  return wholes;
}

/** A hook's checks were made in every test of its suite. */
function removedHooks(evidence: Evidence, placeOf: PlaceOf): Verdict[] {
  const { removed, additions, production } = evidence;
  return removed.flatMap((hook) => {
    if (
      !hook.isHook ||
      !hook.parent ||
      hook.sides.deleted ||
      !isEnforced(hook) ||
      !classesIn(evidence).versions.has(hook.parent)
    )
      return [];
    const check = tellingChecks(hook).find(
      (each) => additions.making(each).length === 0 && !production.isGone([each.origin], hook),
    );
    if (!check) return [];
    const { line, restore } = placeOf(hook);
    const message = `${describe(hook)} is removed with its checks, such as ${quote(hook.source, check)}`;
    const doubt = additions.resembles(print(check.origin), rankOf(check)) ? "replaced" : undefined;
    return verdict({
      rule: "assertion-removed",
      doubt,
      message,
      unit: hook,
      at: line,
      base: [hook, check],
      restore,
      removal: true,
    });
  });
}

// A file of bare assertions is itself the test.
function deletedScript(file: Unit, { production }: Evidence): Verdict[] {
  if (!file.sides.deleted || file.parent || file.size > 0 || !languageOf(file.source.path)?.collects(file.source.path))
    return [];
  const checks = file.checks.filter((check) => canFail(check) && check.strength);
  const [first] = checks;
  if (!first) return [];
  return [
    verdict({
      outcome: production.isGone(
        checks.map(({ origin }) => origin),
        file,
      )
        ? "changed"
        : "weakened",
      rule: "test-removed",
      message: `This file is deleted with ${count(checks.length, "check")}, such as ${quote(file.source, first)}`,
      unit: file,
      at: first,
      removal: true,
    }),
  ];
}
