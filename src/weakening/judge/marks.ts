import { type Change, textOf } from "../../change/model";
import type { UnitPair } from "../align/compare";
import { nodesOf } from "../code/compare";
import { implies } from "../code/condition";
import { print } from "../code/print";
import { type Code, negation } from "../code/tree";
import { groupBy, memoized } from "../collections";
import { remove, replace, revert, wholeFile } from "../edits/revert";
import type { TextEdit } from "../finding";
import { type Guard, type Mark, rowsOf, type Unit } from "../model/model";
import { shareIn, termsOf, wordsOf } from "../model/words";
import type { Side } from "../repository";
import { encloses } from "../source";
import type { Evidence } from "./verdicts";
import type { Reason } from "./wording";

/** When something is not checked. Absent conditions always hold. */
export type Lapse = Pick<Mark, "when" | "meaning">;

export const lapseOf = ({ when, meaning }: Guard): Lapse => ({
  when: when && negation(when),
  meaning: meaning && negation(meaning),
});

const meaningOf = ({ when, meaning = when }: Lapse) => meaning;

/** The one order of conditions: how one more way to go unchecked compares with those that there were. */
export function compareConditions(before: Lapse[], after: Lapse[], added: Lapse): "covered" | "wider" | "different" {
  const isCovered = (lapse: Lapse, by: Lapse[]) =>
    implies(meaningOf(lapse), by.map(meaningOf)) ||
    implies(
      lapse.when,
      by.map(({ when }) => when),
    );
  const [old, meaning] = [before.map(meaningOf), meaningOf(added)];
  const keepsAll = (conditions: (Code | undefined)[]) => old.every((each) => implies(each, conditions));
  // The condition reads the same, but a constant in it holds more often now.
  if (isCovered(added, before)) return !implies(meaning, old) && keepsAll(after.map(meaningOf)) ? "wider" : "covered";
  const isInverted = before.some(({ when }) => when && implies(negation(when), [added.when]));
  return isInverted || before.every((lapse) => isCovered(lapse, after)) ? "wider" : "different";
}

export const excuses = (marks: Mark[]) =>
  marks.filter(({ kind, when }) => kind === "skip" || kind === "expect-failure" || (kind === "swallow" && when));

/** The ways in which a whole test went unchecked: its marks, and the conditions around all of its checks. */
function lapsesOf({ marks, checks }: Unit): Lapse[] {
  const [last, ...others] = checks.filter(({ incidental }) => !incidental).reverse();
  const shared = last?.guards.filter((guard) => others.every(({ guards }) => guards.includes(guard))) ?? [];
  return [...excuses(marks), ...shared.map(lapseOf)];
}

export interface Marked {
  pair: UnitPair;
  mark: Mark;
  doubt?: Reason;
}

/** The mark of some kind that lets a test go unchecked where it was checked before. */
export function newMark(pair: UnitPair, kind: Mark["kind"], evidence: Evidence): Marked[] {
  const hadRow = ({ row }: Mark) =>
    !row || rowsOf(pair.before).some((each) => shareIn(wordsOf(row), wordsOf(print(each))) === 1);
  const [before, after] = [lapsesOf(pair.before), lapsesOf(pair.after)];
  const found = pair.marks.after
    .filter((mark) => mark.kind === kind && hadRow(mark))
    .slice(0, 50)
    .map((mark) => ({ mark, order: compareConditions(before, after, mark) }))
    .filter(({ order }) => order !== "covered");
  const { mark, order } =
    found.find((each) => !each.mark.when) ?? found.find((each) => each.order === "wider") ?? found[0] ?? {};
  return mark
    ? [{ pair, mark, doubt: order === "different" ? "incomparable" : doubtAboutCondition(mark, pair, evidence) }]
    : [];
}

/** A condition costs a test something only if it holds where the test used to run. */
export function doubtAboutCondition(
  lapse: Mark | Guard,
  { before, after }: UnitPair,
  { change }: Evidence,
): Reason | undefined {
  if (!lapse.when) return undefined;
  if ("isGuess" in lapse) return "unknown";
  const known = new Set(caseNames(before));
  const isNewCase = (code: Code) =>
    code.kind === "name" && !known.has(code.name) && caseNames(after).includes(code.name);
  if ([...nodesOf(lapse.when)].some(isNewCase)) return "newCases";
  // A helper that decides on skips gains cases for new markers, and those are reported where they are used.
  if (before.kind === "helper" && before.checks.length === 0 && excuses(before.marks).length > 0) return "newCases";
  if ([...termsOf(print(lapse.when))].some((term) => newInCi(change).has(term))) return "newCases";
  if (wasNeeded(lapse.when, before.source.text)) return "mayNotHaveRun";
  // A question about versions goes when support for those ends, and had one answer by then.
  const versionsIn = ({ marks }: Unit) =>
    marks.flatMap(({ when }) => (when && print(when).match(/version|py_?\d/gi)) ?? []).length;
  if (versionsIn(after) < versionsIn(before)) return "mayNotHaveRun";
  // What gates a file or a class is often said where it is loaded or extended, out of sight.
  const isInOtherSuite = before.names.slice(0, -1).join() !== after.names.slice(0, -1).join();
  const hasMoved =
    before.sides !== after.sides || (isInOtherSuite && after.sides.before.text.includes(after.source.slice(lapse)));
  return hasMoved && !encloses(after, lapse) && !("reason" in lapse) ? "mayNotHaveRun" : undefined;
}

/** It asks for a module or feature that the file imported or used anyway, and so could not do without. */
function wasNeeded(condition: Code, text: string): boolean {
  const [, name] = /^[!(]*(?:feature=")?(\w+)(?:"| == null\)|$)/.exec(print(condition)) ?? [];
  return (
    name !== undefined && new RegExp(`^import ${name}$|\\b${name}::|::${name}\\b|feature = "${name}"`, "m").test(text)
  );
}

/** The terms that the change's CI files gain, such as the name of a platform. */
const newInCi = memoized(({ files }: Change) => {
  const termsOn = (side: Side) =>
    termsOf(
      files
        .flatMap((file) => (file.class === "ci" ? (textOf(file[side]) ?? "") : []))
        .join("\n")
        .replace(/#.*/g, ""),
    );
  const old = termsOn("before");
  return new Set(old.size === 0 ? [] : [...termsOn("after")].filter((term) => !old.has(term) && /[a-z]{3}/.test(term)));
});

const FROM_THE_RUNNER = /^(?:t|self|cls|ctx|context|request|pytestconfig|testInfo|browser(?:Name)?|isMobile|headless)$/;

// A test's own parameter may be a fixture that runs it several times, unless the runner gives it.
const caseNames = ({ parameters, parent }: Unit): string[] => [
  ...parameters.filter((name) => !FROM_THE_RUNNER.test(name)),
  ...(parent ? caseNames(parent) : []),
];

/** A mark on a suite or in a helper applies to many tests, and is reported once. */
export function byMark(marked: Marked[]): [Marked, ...Marked[]][] {
  const groups = groupBy(marked, ({ pair, mark }) => `${pair.after.source.path}\n${mark.via?.name ?? mark.start}`);
  return [...groups.values()].map((group) => group.sort((a, b) => a.pair.after.start - b.pair.after.start));
}

/** The edits that take a mark back, from each test that got it through a call of its own. */
export function undo(group: Marked[]): TextEdit[] | undefined {
  const places = [...groupBy(group, ({ mark }) => mark.start).values()];
  const edits = places.flatMap(([marked]) => undoOne(marked) ?? []);
  return edits.length > 0 ? edits : undefined;
}

function undoOne({ pair, mark }: Marked): TextEdit[] | undefined {
  const { source, sides } = pair.after;
  if (mark.undo !== undefined) return [mark.undo === "" ? remove(source, mark) : replace(source, mark, mark.undo)];
  const head = [mark.statement ?? mark];
  if (encloses(pair.after, mark)) return revert(pair, { head });
  return pair.before.sides === sides ? revert(wholeFile(sides), { head }) : undefined;
}
