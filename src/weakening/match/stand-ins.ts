import { type Change, type ChangedFile, type Content, textOf } from "../../change/model";
import { lazy } from "../code/lower";
import { groupBy, memoized } from "../collections";
import { isEnforced, nameOf, rowsOf, tellingChecks, type Unit } from "../model/model";
import { shareIn, similarity, termsOf, topicOf } from "../model/words";
import { MOST_COMPARED, weaknessOf } from "./checks";
import type { Comparison } from "./compare";
import { heritageAmong } from "./inheritance";
import { Pairing, WordIndex } from "./pairing";
import { placesIn } from "./places";

const titleOf = memoized((test: Unit) => termsOf(nameOf(test)));
const checkedBy = memoized((test: Unit) =>
  termsOf(
    tellingChecks(test)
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
export function standInsFor(gone: Unit[], fresh: Unit[], comparison: Comparison, change: Change): Map<Unit, string> {
  const replaced = new Map(replacements(gone, fresh, comparison));
  const [sharedCopyOf, retellingOf] = [sharedCopies(fresh, comparison), retellings(change)];
  const [tableOf, portOf] = [tablesAmong(fresh, comparison), ports(comparison, change)];
  const mergerOf = mergers(comparison);
  const baseOf = heritageAmong(comparison.pairs, comparison.added);
  const standInFor = (test: Unit) => {
    const other =
      replaced.get(test) ?? comparison.successors.hostOf(test) ?? sharedCopyOf(test) ?? tableOf(test) ?? mergerOf(test);
    if (other) return `"${nameOf(other)}"${other.sides === test.sides ? "" : ` in ${other.source.path}`}`;
    const base = baseOf(test);
    if (base) return `a test of the base class ${base}`;
    const path = retellingOf(test) ?? portOf(test);
    return path && `new code in ${path}`;
  };
  return new Map(
    gone.flatMap((test) => {
      const standIn = standInFor(test);
      return standIn ? [[test, standIn]] : [];
    }),
  );
}

/** Each new test stands in for at most one: with the same topic, or a near one and in the same place. */
function replacements(gone: Unit[], fresh: Unit[], comparison: Comparison): [Unit, Unit][] {
  const isInPlace = placesIn(comparison.files, comparison.pairs);
  const score = (test: Unit, other: Unit) => {
    if (!checksAsMuch(other, test)) return 0;
    const topics = [titleOf(test), checkedBy(test)].map((terms) =>
      terms.size > 0 ? shareIn(terms, saidBy(other)) : 0,
    );
    const topic = (Math.max(...topics) + shareIn(saidBy(test), saidBy(other))) / 2;
    return topic - (isInPlace(test, other) ? 0.45 : 0.7);
  };
  return new Pairing(gone, fresh).byScore(saidBy, score).pairs;
}

// A hard test that gives way to an easy one is a weakening, whatever their names.
function checksAsMuch(other: Unit, test: Unit): boolean {
  const [old, current] = [tellingChecks(test), tellingChecks(other)];
  if (current.length === 0) return old.length === 0;
  const best = (checks: typeof old) => checks.reduce((least, check) => Math.min(least, weaknessOf(check)), Infinity);
  return current.length * 2 >= old.length && best(current) <= Math.max(best(old), 3);
}

/** Copies of a test in several classes often become one in a base class or a shared group. */
function sharedCopies(fresh: Unit[], { pairs }: Comparison): (test: Unit) => Unit | undefined {
  const moved = pairs.filter(({ before, after }) => before.sides !== after.sides).map(({ after }) => after);
  const arrivals = groupBy([...fresh, ...moved.filter(isEnforced)], nameOf);
  return (test) =>
    arrivals
      .get(nameOf(test))
      ?.slice(0, 5)
      .find(
        (other) =>
          checksAsMuch(other, test) && similarity(saidBy(test), saidBy(other)) >= (titleOf(test).size > 2 ? 0.2 : 0.4),
      );
}

/** A test that others were merged into says so: its title gains what set theirs apart. */
function mergers({ pairs }: Comparison): (test: Unit) => Unit | undefined {
  const retitled = groupBy(
    pairs.filter(
      ({ before, after }) => nameOf(before) !== nameOf(after) && before.body !== after.body && isEnforced(after),
    ),
    ({ before }) => before.parent,
  );
  return (test) =>
    retitled
      .get(test.parent)
      ?.slice(0, MOST_COMPARED)
      .find(({ before, after }) => {
        const share = shareIn(titleOf(test), titleOf(after));
        const gainsItsTopic = [...titleOf(test)].some((term) => titleOf(after).has(term) && !titleOf(before).has(term));
        return share >= 0.75 && gainsItsTopic && checksAsMuch(after, test);
      })?.after;
}

/** The strings of a test are what is left of it once it is a row of a table. */
function tablesAmong(fresh: Unit[], { pairs }: Comparison): (test: Unit) => Unit | undefined {
  const inRows = memoized((test: Unit) =>
    termsOf(
      rowsOf(test)
        .map(({ text }) => text)
        .join(" "),
    ),
  );
  const grown = pairs.filter(({ before, after }) => rowsOf(after).length > rowsOf(before).length);
  const index = lazy(() => new WordIndex([...fresh, ...grown.map(({ after }) => after).filter(isEnforced)], inRows));
  return (test) => {
    const terms = termsOf(test.body.match(/"[^"]*"/g)?.join(" ") ?? "");
    return index()
      .near(terms)
      .find((other) => terms.size > 1 && shareIn(terms, inRows(other)) >= 0.8);
  };
}

/** The terms of the lines that a file gains, other than comments. */
const gainedBy = memoized(({ before, after }: ChangedFile) => {
  const linesOf = (side: Content) => (textOf(side) ?? "").split("\n").map((line) => line.trim());
  const old = new Set(linesOf(before));
  return termsOf(
    linesOf(after)
      .filter((line) => !old.has(line) && !/^(?:\/[/*]|[#*] )/.test(line))
      .join("\n"),
  );
});

/** Nearly all that a test said stands in one test file's new lines, in a form that is not followed, such as data. */
function retellings({ files }: Change): (test: Unit) => string | undefined {
  const index = lazy(
    () =>
      new WordIndex(
        files.filter((file) => file.class === "test"),
        gainedBy,
      ),
  );
  return (test) => {
    const terms = termsOf(`${nameOf(test)} ${test.body}`);
    const holds = (file: ChangedFile) => terms.size > 3 && shareIn(terms, gainedBy(file)) >= 0.9;
    return index().near(terms).find(holds)?.path;
  };
}

/** A new test file on the same topic in which no test is recognised: another language, or an unknown framework. */
function ports({ files }: Comparison, change: Change): (test: Unit) => string | undefined {
  const understood = new Set(
    files.filter(({ after }) => after.some(({ kind }) => kind === "test")).map(({ sides }) => sides.after.path),
  );
  const foreign = groupBy(
    change.files.filter((file) => file.class === "test" && file.status === "added" && !understood.has(file.path)),
    ({ path }) => topicOf(path),
  );
  return (test) =>
    foreign
      .get(topicOf(test.source.path))
      ?.slice(0, 5)
      .find((file) => shareIn(saidBy(test), gainedBy(file)) >= 0.3)?.path;
}
