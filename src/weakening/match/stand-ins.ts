import { type Change, type ChangedFile } from "../../change/model";
import { lazy } from "../code/lower";
import { groupBy, memoized } from "../collections";
import { gainedBy } from "../gains";
import { isEnforced, nameOf, rowsOf, type Unit } from "../model/model";
import { shareIn, similarity, termsOf, topicOf } from "../model/words";
import { MOST_COMPARED } from "./checks";
import type { Comparison } from "./compare";
import { copiesAmong } from "./copies";
import { heritageAmong } from "./inheritance";
import { WordIndex } from "./pairing";
import { checksAsMuch, replacements, reworkedFiles, saidBy, titleOf } from "./replacements";
import { twinsAmong } from "./twins";

/**
 * For tests that have no successor, what may have taken their place all the same, in words that end a finding's
 * message. That is too little to call them kept, and too much to call them removed.
 */
export function standInsFor(gone: Unit[], fresh: Unit[], comparison: Comparison, change: Change): Map<Unit, string> {
  const replaced = replacements(gone, fresh, comparison);
  const [sharedCopyOf, retellingOf] = [sharedCopies(fresh, comparison), retellings(change)];
  const [tableOf, portOf] = [tablesAmong(fresh, comparison), ports(comparison, change)];
  const mergerOf = mergers(comparison);
  const baseOf = heritageAmong(comparison.pairs, comparison.added);
  const [copyOf, reworks] = [copiesAmong(gone, comparison.files), reworkedFiles(gone, fresh, comparison, change)];
  const { hasNamesake } = twinsAmong(comparison.files);
  const standInFor = (test: Unit) => {
    const other =
      replaced.get(test) ?? comparison.successors.hostOf(test) ?? sharedCopyOf(test) ?? tableOf(test) ?? mergerOf(test);
    if (other) return `"${nameOf(other)}"${other.sides === test.sides ? "" : ` in ${other.source.path}`}`;
    const base = baseOf(test);
    if (base) return `a test of the base class ${base}`;
    if (hasNamesake(test)) return "a test of the same title";
    const copy = copyOf(test);
    if (copy) return `a copy of its code in ${copy.after.path}`;
    const path = retellingOf(test) ?? portOf(test) ?? reworks.get(test);
    return path && `new code in ${path}`;
  };
  return new Map(
    gone.flatMap((test) => {
      const standIn = standInFor(test);
      return standIn ? [[test, standIn]] : [];
    }),
  );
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
