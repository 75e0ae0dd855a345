import { count } from "../../text/format";
import { groupBy, memoized } from "../collections";
import type { Gaps } from "../edits/reinsert";
import type { Finding } from "../finding";
import { contentOf } from "../match/units";
import { nameOf, rowsOf, type Sides, type Unit } from "../model/model";
import { shareIn, termsOf } from "../model/words";
import { describeAll, finding } from "./rule";

interface Rewrite {
  tests: [Unit, ...Unit[]];
  added: number;
  /** The new tests are at least as many, and speak of the same things. */
  isCovered: boolean;
}

const FEWEST_IN_A_REWRITE = 3;

const weightOf = memoized((tests: Unit[]) =>
  tests.reduce((total, test) => total + Math.max(1, test.checks.length) * Math.max(1, rowsOf(test).length), 0),
);

const casesIn = memoized((tests: Unit[]) => tests.reduce((total, test) => total + Math.max(1, rowsOf(test).length), 0));

/** The files that lose several tests while their folder gains about as many. Test by test, that would be guesswork. */
export function rewrittenFiles(
  tests: Unit[],
  added: Unit[],
  doubtAbout: (test: Unit) => string | undefined,
): Map<Sides, Rewrite> {
  const folderOf = ({ sides }: Unit) => sides.after.path.replace(/[^/]*$/, "");
  const fresh = groupBy(added, folderOf);
  const wordsIn = memoized(
    (units: Unit[]) =>
      new Set(units.flatMap((unit) => [...termsOf(`${nameOf(unit)} ${unit.body}`), ...contentOf(unit)])),
  );
  const rewrites = new Map<Sides, Rewrite>();
  for (const [sides, group] of groupBy(tests, (test) => test.sides)) {
    const others = fresh.get(folderOf(group[0]));
    if (!others || group.length < FEWEST_IN_A_REWRITE || casesIn(others) * 2 < group.length) continue;
    const isAsLarge = others.length >= group.length || weightOf(others) >= weightOf(group);
    const isCovered =
      (isAsLarge && shareIn(wordsIn(group), wordsIn(others)) >= 0.4) ||
      group.filter(doubtAbout).length * 2 > group.length;
    rewrites.set(sides, { tests: group, added: others.length, isCovered });
  }
  return rewrites;
}

export function rewritten({ tests, added, isCovered }: Rewrite, gaps: Gaps): Finding {
  const [first] = tests;
  const restore = tests.flatMap((test) => gaps.of(test).restore ?? []);
  return finding({
    rule: "test-removed",
    priority: "medium",
    doubt: isCovered ? "they speak of the same things" : undefined,
    message: `${describeAll(first, tests.length)} are removed, and ${count(added, "new test")} nearby could not be matched to them`,
    unit: first,
    at: first.sides.deleted ? first.title : gaps.of(first).line,
    base: [first, first.title],
    restore: restore.length === tests.length ? restore : undefined,
    removal: true,
  });
}
