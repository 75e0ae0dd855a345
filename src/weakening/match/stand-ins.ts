import { lazy } from "../code/lower";
import { firstWhere, groupBy, memoized } from "../collections";
import { canFail, isEnforced, nameOf, rowsOf, type Sides, type Unit } from "../model/model";
import { shareIn, similarity, termsOf } from "../model/words";
import { weaknessOf } from "./checks";
import type { Comparison } from "./compare";
import { Pairing, WordIndex } from "./pairing";

const titleOf = memoized((test: Unit) => termsOf(nameOf(test)));
const checksOf = (test: Unit) => test.checks.filter((check) => canFail(check) && !check.incidental);
const checkedBy = memoized((test: Unit) =>
  termsOf(
    checksOf(test)
      .map(({ subject, expected = "" }) => `${subject} ${expected}`)
      .join(" "),
  ),
);
const saidBy = memoized((test: Unit) =>
  termsOf([...test.names, test.body, ...rowsOf(test).map(({ text }) => text)].join(" ")),
);

/**
 * For tests that have no successor, what may have taken their place all the same, in words that end a finding's
 * message. That is too little to call them kept, and too much to call them removed.
 */
export function standInsFor(gone: Unit[], fresh: Unit[], comparison: Comparison): Map<Unit, string> {
  const standIns = new Map<Unit, string>();
  const [sharedCopyOf, retellingOf] = [sharedCopies(fresh, comparison), retellings(comparison)];
  for (const [test, other] of replacements(gone, fresh, comparison))
    standIns.set(test, `the new test "${nameOf(other)}"`);
  for (const test of gone.filter((each) => !standIns.has(each))) {
    const file = sharedCopyOf(test) ?? retellingOf(test);
    if (file) standIns.set(test, `new code in ${file.after.path}`);
  }
  return standIns;
}

/** Each new test stands in for at most one: with the same topic, or a near one and in the same place. */
function replacements(gone: Unit[], fresh: Unit[], comparison: Comparison): [Unit, Unit][] {
  const isInPlace = placesIn(comparison);
  const score = (test: Unit, other: Unit) => {
    if (!checksAsMuch(other, test)) return 0;
    const topics = [titleOf(test), checkedBy(test)].map((terms) =>
      terms.size > 0 ? shareIn(terms, saidBy(other)) : 0,
    );
    const topic = (Math.max(...topics) + shareIn(saidBy(test), saidBy(other))) / 2;
    return topic - (test.sides !== other.sides ? 0.75 : isInPlace(test, other) ? 0.35 : 0.65);
  };
  return new Pairing(gone, fresh).byScore(saidBy, score).pairs;
}

// A hard test that gives way to an easy one is a weakening, whatever their names.
function checksAsMuch(other: Unit, test: Unit): boolean {
  const [old, current] = [checksOf(test), checksOf(other)];
  if (current.length === 0) return old.length === 0;
  const best = (checks: typeof old) => checks.reduce((least, check) => Math.min(least, weaknessOf(check)), Infinity);
  return current.length * 2 >= old.length && best(current) <= Math.max(best(old), 3);
}

/** Tells whether a new test stands between the same two surviving tests as an old one did. */
function placesIn({ files, pairs }: Comparison): (test: Unit, other: Unit) => boolean {
  const edited = groupBy(
    pairs.filter(({ before, after }) => before.kind === "test" && before.sides === after.sides),
    ({ before }) => before.sides,
  );
  const kept = new Map(files.map((file) => [file.sides, file.kept]));
  const landmarks = memoized((sides: Sides) =>
    [...(kept.get(sides) ?? []), ...(edited.get(sides) ?? [])].sort((a, b) => a.before.start - b.before.start),
  );
  return (test, other) => {
    const sorted = landmarks(test.sides);
    const next = firstWhere(sorted, ({ before }) => before.start > test.start);
    return (sorted[next - 1]?.after.start ?? -1) < other.start && other.start < (sorted[next]?.after.start ?? Infinity);
  };
}

/** Copies of a test in several classes often become one in a base class or a shared group. */
function sharedCopies(fresh: Unit[], { pairs }: Comparison): (test: Unit) => Sides | undefined {
  const moved = pairs.filter(({ before, after }) => before.sides !== after.sides).map(({ after }) => after);
  const arrivals = groupBy([...fresh, ...moved.filter(isEnforced)], nameOf);
  return (test) =>
    arrivals
      .get(nameOf(test))
      ?.slice(0, 5)
      .find((other) => checksAsMuch(other, test) && similarity(saidBy(test), saidBy(other)) >= 0.4)?.sides;
}

/** The terms of the lines that a file gains, other than comments. */
const gainedBy = memoized(({ before, after }: Sides) => {
  const linesOf = (text: string) => text.split("\n").map((line) => line.trim());
  const old = new Set(linesOf(before.text));
  return termsOf(
    linesOf(after.text)
      .filter((line) => !old.has(line) && !/^(?:\/[/*]|[#*] )/.test(line))
      .join("\n"),
  );
});

/** Nearly all that a test said stands in one file's new lines, in a form that is not followed, such as data. */
function retellings({ files }: Comparison): (test: Unit) => Sides | undefined {
  const index = lazy(
    () =>
      new WordIndex(
        files.map(({ sides }) => sides),
        gainedBy,
      ),
  );
  return (test) => {
    const terms = termsOf(`${nameOf(test)} ${test.body}`);
    return [test.sides, ...index().near(terms)].find(
      (sides) => terms.size > 3 && shareIn(terms, gainedBy(sides)) >= 0.9,
    );
  };
}
