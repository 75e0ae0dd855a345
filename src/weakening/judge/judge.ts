import type { Change } from "../../change/model";
import type { Comparison, UnitPair } from "../align/compare";
import { mayBeAnotherTest } from "../align/units";
import { resultIn } from "../code/chain";
import { nodesOf } from "../code/compare";
import { lazy } from "../code/lower";
import { printAll } from "../code/print";
import { firstWhere, groupBy, memoized } from "../collections";
import { languageOf } from "../languages/registry";
import { isRunningTest, nameOf, type Step, type Unit } from "../model/model";
import type { RepositoryFiles } from "../repository";
import { folderOf } from "../resolve/paths";
import { encloses, type Source, type Span } from "../source";
import type { Verdict } from "../verdict";
import { Additions } from "./additions";
import { altered, isAlteration } from "./alterations";
import { judgeChecks } from "./checks";
import { isTestData, judgeDataFile } from "./data-files";
import { judgeFocus } from "./focus";
import { judgeGuards } from "./guards";
import { judgeLostChecks } from "./lost-checks";
import { outOfReach, unloaded } from "./moved-files";
import { Production } from "./production";
import { judgeRemovedTests } from "./removed-tests";
import { judgeRows } from "./rows";
import { judgeSkips } from "./skips";
import { judgeSteps } from "./steps";
import { judgeFailureMarks, judgeSwallowed } from "./swallowed";
import { judgeTiming } from "./timing";
import { type Evidence, verdict } from "./verdicts";
import { describe } from "./wording";

/** Gives every edit to test code and test data its outcome. */
export function judge(comparison: Comparison, change: Change, repository: RepositoryFiles): Verdict[] {
  const evidence = gather(comparison, change, repository);
  const acrossUnits = [judgeRemovedTests, judgeSkips, judgeFocus, judgeFailureMarks, outOfReach, unloaded].flatMap(
    (each) => each(evidence),
  );
  const spokenFor = groupBy(acrossUnits, ({ after }) => after?.source);
  const isSpokenFor = (unit: Unit) =>
    spokenFor
      .get(unit.source)
      ?.some(
        ({ after, removal }) => after && !removal && encloses(unit.kind === "suite" ? unit.title : unit, after),
      ) === true;
  const verdicts = [
    ...acrossUnits,
    ...comparison.pairs.flatMap((pair) => judgePair(pair, evidence, isSpokenFor(pair.after))),
    ...comparison.added
      .filter((unit) => unit.kind === "test" && unit.size === 0 && !isSpokenFor(unit))
      .map((unit) => verdict({ outcome: "kept", message: `${describe(unit)} is new`, unit, at: unit.title })),
    ...change.files.filter(isTestData).map((file) => judgeDataFile(file, evidence)),
  ];
  return oneForEachPlace(verdicts);
}

function gather(comparison: Comparison, change: Change, repository: RepositoryFiles): Evidence {
  const onlyTests = new Set(comparison.files.filter((file) => file.onlyTests).map(({ sides }) => sides.after.path));
  const units = groupBy(
    comparison.files.flatMap(({ before, after }) => [...before, ...after]),
    ({ source }) => source,
  );
  const readIn = memoized((source: Source) =>
    (units.get(source) ?? []).flatMap(spansReadBy).sort((a, b) => a.start - b.start),
  );
  const addsTests = comparison.added.some(({ kind }) => kind === "test");
  const deciding = lazy(() => new Set(comparison.pairs.flatMap(({ after }) => helpersReadBy(after))));
  return {
    ...comparison,
    change,
    production: new Production(change, onlyTests),
    additions: new Additions(comparison, change),
    isReadByChecks: (step, { source }) => {
      const spans = readIn(source);
      const next = firstWhere(spans, ({ start }) => start >= step.start);
      return (
        !step.via &&
        !step.isLoop &&
        step.code.kind !== "if" &&
        [spans[next - 1], spans[next]].some((span) => span && (encloses(step, span) || encloses(span, step)))
      );
    },
    decides: ({ code, via }, unit) =>
      code.kind === "exit" && !!code.value && !via && unit.kind === "helper" && deciding().has(nameOf(unit)),
    hadTestsIn: (path) =>
      !addsTests ||
      [...repository.paths("before")].some(
        (other) => other.startsWith(folderOf(path)) && languageOf(other)?.collects(other),
      ),
  };
}

const spansReadBy = ({ tables, checks }: Unit): Span[] => [
  ...tables.filter(({ rows }) => rows),
  ...checks.flatMap(({ via, bound, tolerance }) => (via ? [] : ((tolerance ?? bound)?.constants ?? []))),
];

function helpersReadBy({ checks, marks }: Unit): string[] {
  const results = checks.map(({ origin }) => resultIn(origin)).filter((code) => code.kind === "call");
  const settings = [...checks.map(({ bound, value }) => bound && value), ...marks.map(({ meaning }) => meaning)];
  return [
    ...results.map(({ callee }) => callee),
    ...settings.flatMap((code) => (code ? [...nodesOf(code)] : [])),
  ].flatMap((code) => (code.kind === "name" && code.label) || []);
}

function judgePair(pair: UnitPair, evidence: Evidence, isSpokenFor: boolean): Verdict[] {
  const { before, after } = pair;
  const found = [
    ...judgeGuards(pair, evidence),
    ...judgeSwallowed(pair, evidence),
    ...judgeChecks(pair, evidence),
    ...judgeLostChecks(pair, evidence),
    ...judgeRows(pair, evidence),
  ];
  // Where a test is in question anyway, the rest of its edits are mostly part of the same matter.
  const isInQuestion = isSpokenFor || found.some((each) => !isAlteration(each) && each.outcome !== "changed");
  const steps = judgeSteps(pair, evidence).filter(
    (each) =>
      !isInQuestion || (!isAlteration(each) && each.outcome === "weakened" && !isSpokenFor && found.length === 0),
  );
  const all = [...found, ...steps, ...(isInQuestion ? [] : judgeTiming(pair, evidence))];
  const verdicts = all.filter((each): each is Verdict => !isAlteration(each));
  const [remainder] = verdicts.filter(({ outcome, rule }) => outcome === "not-judged" && !rule);
  // A test that was renamed and edited looks just like one that was deleted while a neighbour was added.
  const mayBeAnother = isRunningTest(before) && mayBeAnotherTest(before, after);
  const changes = altered(all.filter(isAlteration), before, after, evidence, mayBeAnother ? "anotherTest" : undefined);
  const isCovered =
    remainder &&
    !verdicts.some(({ outcome }) => outcome === "weakened") &&
    !changes.some(({ outcome }) => outcome === "not-judged");
  const result = [
    ...verdicts.filter(({ outcome, rule }) => outcome !== "not-judged" || rule),
    ...(isCovered ? [remainder] : []),
    ...changes,
  ];
  return result.length > 0 || isSpokenFor ? result : kept(pair);
}

function kept(pair: UnitPair): Verdict[] {
  const { before, after, gained, steps } = pair;
  const isMoved = before.sides !== after.sides || before.names.join("\n") !== after.names.join("\n");
  const spelling = (all: Step[]) => printAll(all.map(({ code }) => code));
  const isEdited =
    after.kind === "suite" || after.size > 0
      ? spelling(steps.before) !== spelling(steps.after) || gained.length > 0
      : before.source.slice(before) !== after.source.slice(after);
  if (!isEdited && (!isMoved || after.kind === "suite") && before.tables.length + after.tables.length === 0) return [];
  if (after.sides.deleted || (after.kind === "suite" && !isEdited)) return [];
  const how =
    gained.length > 0
      ? "checks more"
      : before.body === after.body && isMoved
        ? "is renamed or moved"
        : "checks the same";
  return [
    verdict({
      outcome: "kept",
      message: `${describe(after)} ${how}`,
      unit: after,
      at: after.title,
      base: [before, before.title],
    }),
  ];
}

const WEIGHTS = ["kept", "changed", "not-judged", "weakened"];

/** Many tests may share a table or a constant, and one assertion may make many checks. */
function oneForEachPlace(verdicts: Verdict[]): Verdict[] {
  const byPlace = new Map<string, Verdict>();
  for (const found of verdicts) {
    const { after, before, removal, outcome } = found;
    const key = [
      after?.source.path,
      after?.start,
      (removal || !after) && [before?.source.path, before?.start],
      outcome === "kept" && found.message,
    ].join("\n");
    const known = byPlace.get(key);
    if (!known || WEIGHTS.indexOf(outcome) > WEIGHTS.indexOf(known.outcome)) byPlace.set(key, found);
  }
  return [...byPlace.values()];
}
