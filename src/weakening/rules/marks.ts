import { groupBy } from "../collections";
import { remove, replace, revert, wholeFile } from "../edits/revert";
import type { TextEdit } from "../finding";
import type { UnitPair } from "../match/compare";
import { type Mark, rowsOf } from "../model/model";
import { shareIn, wordsOf } from "../model/words";
import { encloses } from "../source";

export interface Marked {
  pair: UnitPair;
  mark: Mark;
}

/** The marks of one kind on the head side that the pair itself answers for. */
export function marksOf(pair: UnitPair, kind: Mark["kind"]): Mark[] {
  // A helper that starts to skip is reported once, where it does, and not in each test that always called it.
  const isOwn = ({ via }: Mark) => !via || !pair.before.calls.some(({ name }) => name === via);
  const hadRow = ({ row }: Mark) =>
    !row || rowsOf(pair.before).some(({ text }) => shareIn(wordsOf(row), wordsOf(text)) === 1);
  return pair.marks.after.filter((mark) => mark.kind === kind && isOwn(mark) && hadRow(mark));
}

/** Conditions cannot be compared by meaning, so a greater number of them counts. */
export function casesOf(marks: Mark[]): Set<string> {
  const cases = marks
    .filter(({ kind, when }) => kind === "skip" || kind === "expect-failure" || (kind === "swallow" && when))
    .flatMap(({ when = "", via, row = "" }) => (via ?? when + row).split(" || "));
  return new Set(cases.map((when) => when.replace(/[()]/g, "")));
}

/** A mark on a suite or in a helper applies to many tests, and is reported once. */
export function byMark<T extends Marked>(marked: T[]): [T, ...T[]][] {
  const groups = [
    ...groupBy(marked, ({ pair, mark }) => `${pair.after.source.path}\n${mark.via ?? mark.start}`).values(),
  ];
  return groups.map((group) => group.sort((a, b) => a.pair.after.start - b.pair.after.start));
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

/** A printed condition, for reading. */
export function readable(condition: string): string {
  if (condition.startsWith("!!")) return readable(condition.slice(2));
  const text = /^\([^()]*\)$/.test(condition) ? condition.slice(1, -1) : condition;
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}
