import { memoized } from "../collections";
import type { FileModel } from "../model/file";
import { nameOf, rowsOf, type Unit } from "../model/model";
import { allWords, shareIn, similarity, wordsOf } from "../model/words";
import { Pairing } from "./pairing";
import { placesIn } from "./places";

/** The words of a unit's code and of its table's rows. */
export const contentOf = memoized((unit: Unit) =>
  wordsOf([unit.body, ...rowsOf(unit).map(({ text }) => text)].join(" ")),
);

// `testParsesEmpty`, `test_parses_empty` and "parses empty" are one title.
const titleOf = memoized((unit: Unit) => {
  const words = allWords(
    nameOf(unit)
      .replace(/(?<=[a-z\d])(?=[A-Z])|_/g, " ")
      .toLowerCase(),
  );
  return new Set(words.filter((word) => !["test", "should", "it"].includes(word)));
});

export const isRetitled = (before: Unit, after: Unit) => similarity(titleOf(before), titleOf(after)) < 0.7;

/** Whether two paired tests have too little in common to be sure that they are one. */
export const isAnotherTest = (before: Unit, after: Unit) =>
  isRetitled(before, after) && similarity(contentOf(before), contentOf(after)) < 0.7;

/** Whether a test got an unrelated title and lost some of its words, however much set-up it keeps. */
export const changesTopic = (before: Unit, after: Unit) =>
  similarity(titleOf(before), titleOf(after)) < 0.5 && shareIn(contentOf(before), contentOf(after)) < 0.9;

const SAME_FILE = 0.45;
const OTHER_FILE = 0.7;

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
  const isInPlace = placesIn(
    files,
    pairing.pairs.map(([old, current]) => ({ before: old, after: current })),
  );
  return pairing
    .byScore(
      (unit) => (unit.kind === "suite" ? [] : [...contentOf(unit), ...titleOf(unit), `\n${nameOf(unit)}`]),
      (old, current) => (isStranger(old, current) && !isInPlace(old, current) ? 0 : likeness(old, current)),
    )
    .byKey(name);
}

// The tests of one file share many words, so a new title and a half-new body need the old place to make a pair.
const isStranger = (before: Unit, after: Unit) =>
  before.kind === "test" && isAnotherTest(before, after) && similarity(titleOf(before), titleOf(after)) < 0.5;

function likeness(before: Unit, after: Unit): number {
  if (before.kind !== after.kind) return 0;
  const content = similarity(contentOf(before), contentOf(after));
  const title = similarity(titleOf(before), titleOf(after));
  const isNear = before.sides === after.sides;
  if (before.kind === "helper") return (nameOf(before) === nameOf(after) ? content + 0.3 : content) - 0.8;
  const sameSuite = before.names.slice(0, -1).join() === after.names.slice(0, -1).join();
  const score = content + 0.5 * title * title + (sameSuite ? 0.01 : 0);
  return score < (isNear ? SAME_FILE : OTHER_FILE) ? 0 : score + (isNear ? 0.05 : 0);
}
