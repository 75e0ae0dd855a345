import type { Change } from "../../change/model";
import { groupBy, memoized } from "../collections";
import { gainedBy } from "../gains";
import { canFail, type Check, isEnforced, nameOf, rowsOf, tellingChecks, type Unit } from "../model/model";
import { shareIn, similarity, termsOf } from "../model/words";
import { isAboutError, weaknessOf } from "./checks";
import type { Comparison } from "./compare";
import { Pairing, WordIndex } from "./pairing";
import { placesIn } from "./places";

export const titleOf = memoized((test: Unit) => termsOf(nameOf(test)));
export const saidBy = memoized((test: Unit) =>
  termsOf([...test.names, test.body, ...rowsOf(test).map(({ text }) => text)].join(" ")),
);
const checkedBy = memoized((test: Unit) =>
  termsOf(
    tellingChecks(test)
      .map(({ subject, expected = "" }) => `${subject} ${expected}`)
      .join(" "),
  ),
);

const bestOf = (checks: Check[]) => checks.reduce((least, check) => Math.min(least, weaknessOf(check)), Infinity);

// A hard test that gives way to an easy one is a weakening, whatever their names.
const isAsStrong = (best: number, test: Unit) => best <= Math.max(bestOf(tellingChecks(test)), 3);

export function checksAsMuch(other: Unit, test: Unit): boolean {
  const [old, current] = [tellingChecks(test), tellingChecks(other)];
  if (current.length === 0) return old.length === 0;
  const isTurned = current.some(isAboutError) && !old.some(isAboutError);
  return isTurned || (current.length * 2 >= old.length && isAsStrong(bestOf(current), test));
}

// A test of an error gives way to one of success only if that is about the same case: by its title, or its call.
function dropsErrorCase(test: Unit, other: Unit): boolean {
  const errors = tellingChecks(test);
  if (errors.length === 0 || !errors.every(isAboutError) || other.checks.some(isAboutError)) return false;
  return similarity(titleOf(test), titleOf(other)) === 0 && !errors.some(({ subject }) => other.body.includes(subject));
}

/** Each new test stands in for at most one: with the same topic, or a near one and its place or most of its title. */
export function replacements(gone: Unit[], fresh: Unit[], comparison: Comparison): Map<Unit, Unit> {
  const isInPlace = placesIn(comparison.files, comparison.pairs);
  const score = (test: Unit, other: Unit) => {
    if (!checksAsMuch(other, test) || dropsErrorCase(test, other)) return 0;
    const topics = [titleOf(test), checkedBy(test)].map((terms) =>
      terms.size > 0 ? shareIn(terms, saidBy(other)) : 0,
    );
    const topic = (Math.max(...topics) + shareIn(saidBy(test), saidBy(other))) / 2;
    const isNamesake = titleOf(test).size > 1 && similarity(titleOf(test), titleOf(other)) > 0.55;
    return topic - (isInPlace(test, other) || isNamesake ? 0.3 : 0.7);
  };
  return new Map(new Pairing(gone, fresh).byScore(saidBy, score).pairs);
}

interface Growth {
  /** How many tests its new checks and rows could stand in for. */
  room: number;
  best: number;
}

/** A file gains checks as strong as a test's, in lines that have most of its terms and half of its title. */
export function reworkedFiles(
  gone: Unit[],
  fresh: Unit[],
  comparison: Comparison,
  { files }: Change,
): Map<Unit, string> {
  const growths = growthByPath(fresh, comparison);
  const index = new WordIndex(
    files.filter(({ path }) => growths.has(path)),
    gainedBy,
  );
  const hosts = new Map<Unit, string>();
  for (const test of gone) {
    const terms = termsOf(`${nameOf(test)} ${test.body}`);
    for (const file of index.near(terms)) {
      const [growth, gained] = [growths.get(file.path), gainedBy(file)];
      if (!growth?.room || !isAsStrong(growth.best, test)) continue;
      if (shareIn(terms, gained) <= 0.5 || shareIn(titleOf(test), gained) < 0.5) continue;
      growth.room--;
      hosts.set(test, file.path);
      break;
    }
  }
  return hosts;
}

function growthByPath(fresh: Unit[], { pairs }: Comparison): Map<string, Growth> {
  const grown = [
    ...fresh.map((unit) => ({ unit, room: Math.max(1, tellingChecks(unit).length, rowsOf(unit).length) })),
    ...pairs.map(({ before, after, gained }) => ({
      unit: after,
      room: Math.max(gained.filter(canFail).length, rowsOf(after).length - rowsOf(before).length),
    })),
  ].filter(({ unit, room }) => room > 0 && isEnforced(unit));
  return new Map(
    [...groupBy(grown, ({ unit }) => unit.source.path)].map(([path, units]) => [
      path,
      {
        room: units.reduce((total, { room }) => total + room, 0),
        best: bestOf(units.flatMap(({ unit }) => tellingChecks(unit))),
      },
    ]),
  );
}
