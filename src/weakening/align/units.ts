import { printAll } from "../code/print";
import { firstWhere, groupBy, memoized } from "../collections";
import type { FileModel } from "../model/file";
import { nameOf, rowsOf, type Sides, type Unit } from "../model/model";
import { similarity, termsOf, wordsOf } from "../model/words";
import { Pairing } from "./pairing";

/** The words of a unit's code and of its table's rows. */
export const contentOf = memoized((unit: Unit) => wordsOf(`${unit.body} ${printAll(rowsOf(unit), " ")}`));

const titleOf = memoized((unit: Unit) => termsOf(nameOf(unit)));

/** Whether two paired tests have so little in common that one may have been deleted and the other added. */
export const mayBeAnotherTest = (before: Unit, after: Unit) =>
  similarity(titleOf(before), titleOf(after)) < 0.5 && similarity(contentOf(before), contentOf(after)) < 0.7;

/** What speaks for two units being two versions of one. They pair if the sum exceeds the least for where they stand. */
const WEIGHTS = { content: 1, title: 0.5, suite: 0.01, helperName: 0.3 };
const LEAST = { sameFile: 0.45, otherFile: 0.7, helper: 0.8 };

function score(before: Unit, after: Unit): number {
  if (before.kind !== after.kind) return 0;
  const content = WEIGHTS.content * similarity(contentOf(before), contentOf(after));
  if (before.kind === "helper")
    return content + WEIGHTS.helperName * Number(nameOf(before) === nameOf(after)) - LEAST.helper;
  const title = WEIGHTS.title * similarity(titleOf(before), titleOf(after)) ** 2;
  const suite = WEIGHTS.suite * Number(before.names.slice(0, -1).join() === after.names.slice(0, -1).join());
  return content + title + suite - (before.sides === after.sides ? LEAST.sameFile : LEAST.otherFile);
}

/** Pairs tests, suites and helpers across the whole change: by name, then by body, then by likeness. */
export function pairUnits(before: Unit[], after: Unit[], files: FileModel[]): Pairing<Unit> {
  const file = (unit: Unit) => `${unit.kind}\n${unit.sides.after.path}`;
  const name = (unit: Unit) => `${file(unit)}\n${unit.names.join("\n")}`;
  const withBody = (key: (unit: Unit) => string) => (unit: Unit) =>
    unit.body ? `${key(unit)}\n${unit.body}` : undefined;
  const pairing = new Pairing(before, after)
    .byKey(withBody(name))
    .byKey(name, { unique: true })
    .byKey(withBody((unit) => `${unit.kind}\n${nameOf(unit)}`))
    .byKey(withBody(file))
    .byKey(withBody((unit) => unit.kind));
  const isInPlace = placesIn(files, pairing.pairs);
  // The tests of one file share many words, so a new title and a half-new body need the old place to make a pair.
  const isStranger = (old: Unit, current: Unit) =>
    old.kind === "test" && mayBeAnotherTest(old, current) && !isInPlace(old, current);
  return pairing
    .byScore(
      (unit) => (unit.kind === "suite" ? [] : [...contentOf(unit), ...titleOf(unit), `\n${nameOf(unit)}`]),
      (old, current) => (isStranger(old, current) ? 0 : score(old, current)),
    )
    .byKey(name);
}

/** Tells whether a new test stands between the same two surviving tests as an old one did. */
function placesIn(files: FileModel[], pairs: [Unit, Unit][]): (test: Unit, other: Unit) => boolean {
  const edited = groupBy(
    pairs.flatMap(([before, after]) =>
      before.kind === "test" && before.sides === after.sides ? { before, after } : [],
    ),
    ({ before }) => before.sides,
  );
  const kept = new Map(files.map((file) => [file.sides, file.kept]));
  const landmarks = memoized((sides: Sides) =>
    [...(kept.get(sides) ?? []), ...(edited.get(sides) ?? [])].sort((a, b) => a.before.start - b.before.start),
  );
  return (test, other) => {
    if (test.sides !== other.sides) return false;
    const sorted = landmarks(test.sides);
    const next = firstWhere(sorted, ({ before }) => before.start > test.start);
    return (sorted[next - 1]?.after.start ?? -1) < other.start && other.start < (sorted[next]?.after.start ?? Infinity);
  };
}
