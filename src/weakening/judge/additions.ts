import { type Change, type ChangedFile, textOf } from "../../change/model";
import { statementOf, wordsOfCheck } from "../align/checks";
import type { Comparison } from "../align/compare";
import { WordIndex } from "../align/pairing";
import { contentOf } from "../align/units";
import { holds, isSame, literalsIn, surplus, valuesToMatch } from "../code/compare";
import { lazy } from "../code/lower";
import { print } from "../code/print";
import type { Code } from "../code/tree";
import { groupBy, memoized } from "../collections";
import { canFail, type Check, isEnforced, rankOf, rowsOf, type Unit } from "../model/model";
import { shareIn, termsOf, wordsOf } from "../model/words";
import { isKept } from "./order";
import { compareClaims } from "./strength";

/** A running test, hook or helper of the head side, with what is new in it. */
interface Growth {
  unit: Unit;
  checks: Check[];
  rows: Code[];
}

const MOST_ALIKE = 20;
/** The share of some code's terms that new test code must exceed to be taken for a possible replacement. */
const LEAST_SHARE = 0.5;
const COMMENT = /^\s*(?:\/\/|\/?\*|#(?!\[))/;

/** What the change adds to the tests, in which to look for what it takes away elsewhere. */
export class Additions {
  constructor(
    private readonly comparison: Comparison,
    private readonly change: Change,
  ) {}

  /** The tests that newly make a check, on the same input: as it was, more strictly, or for a row of a table. */
  making(check: Check): Unit[] {
    const direct = (this.byOrigin().get(print(check.origin)) ?? []).slice(0, MOST_ALIKE);
    const found = direct.filter((each) => isKept(compareClaims(check, each.check))).map(({ unit }) => unit);
    const tabled = this.tables()
      .near(wordsOfCheck(check))
      .filter(({ unit, rows }) => unit.checks.some((general) => isCaseOf(general, rows, check)));
    return [...found, ...tabled.map(({ unit }) => unit)];
  }

  /** The same, or else the tests that gain other checks and made this one already. */
  holding(check: Check): Unit[] {
    const old = (this.oldChecks().get(statementOf(check)) ?? []).map(({ unit }) => unit);
    return [...this.making(check), ...old.slice(0, MOST_ALIKE)];
  }

  /** Whether a test newly makes a check that is spelled the same, whatever it is fed. */
  makesAlike(check: Check): boolean {
    return (this.bySubject().get(print(check.subject)) ?? [])
      .slice(0, MOST_ALIKE)
      .some((each) => isKept(compareClaims(check, each.check)) || rankOf(each.check) <= rankOf(check));
  }

  /** Whether a row now stands in another table, or each check is now written out for it. */
  hasRow(row: Code, checks: Check[]): boolean {
    if (this.rows().has(print(row))) return true;
    const near = this.checks().near(wordsOf(print(row)));
    return checks.length > 0 && checks.every((general) => near.some(({ check }) => isCaseOf(general, [row], check)));
  }

  /** Whether a test newly makes checks through a helper of this name. */
  calls(helper: string): boolean {
    return this.helpers().has(helper);
  }

  /** Whether a constant stands in a new row or check. */
  feeds(input: Code): boolean {
    return this.inputs().has(print(input));
  }

  /** Whether a step is now taken by another unit, such as a hook. */
  hasStep(origin: Code): boolean {
    return this.steps().has(print(origin));
  }

  /** Whether one file's new test code has most of a text's terms, in checks no weaker than a rank. It proves nothing. */
  resembles(text: string, rank: number): boolean {
    const terms = termsOf(text);
    const isLike = ({ path, gained }: { path: string; gained: Set<string> }) =>
      shareIn(terms, gained) > LEAST_SHARE && (this.bestRanks().get(path) ?? 0) <= rank;
    return terms.size > 0 && this.files().near(terms).some(isLike);
  }

  /** Whether the new lines of a file that is not read as tests, such as a feature file, have all of a text's terms. */
  hasDataAbout(text: string): boolean {
    const terms = termsOf(text);
    return (
      terms.size > 0 &&
      this.files()
        .near(terms)
        .some(({ path, gained }) => !this.bestRanks().has(path) && shareIn(terms, gained) === 1)
    );
  }

  private readonly growths = lazy((): Growth[] => {
    const { pairs, added } = this.comparison;
    const edited = pairs.map(({ before, after, checks, gained }) => ({
      unit: after,
      checks: [
        ...gained,
        ...checks.flatMap(([old, current]) => (statementOf(old) === statementOf(current) ? [] : current)),
      ],
      rows: surplus(rowsOf(after), rowsOf(before)),
    }));
    // A new helper counts through the tests that call it.
    const fresh = added
      .filter(({ kind, isHook }) => kind !== "helper" || isHook)
      .map((unit) => ({ unit, checks: unit.checks, rows: rowsOf(unit) }));
    return [...edited, ...fresh]
      .filter(({ unit }) => isEnforced(unit))
      .map((each) => ({ ...each, checks: each.checks.filter(canFail) }));
  });

  private readonly newChecks = lazy(() =>
    this.growths().flatMap(({ unit, checks }) => checks.map((check) => ({ unit, check }))),
  );
  private readonly oldChecks = lazy(() => {
    const grown = this.growths().filter(({ checks }) => checks.length > 0);
    return groupBy(
      grown.flatMap(({ unit }) => unit.checks.filter(canFail).map((check) => ({ unit, check }))),
      ({ check }) => statementOf(check),
    );
  });
  private readonly byOrigin = lazy(() => groupBy(this.newChecks(), ({ check }) => print(check.origin)));
  private readonly helpers = lazy(() => new Set(this.newChecks().map(({ check }) => check.via?.name)));
  private readonly inputs = lazy(
    () =>
      new Set(
        this.growths().flatMap(({ rows, checks }) =>
          [...rows, ...checks.map(({ origin }) => origin)].flatMap(literalsIn).map(print),
        ),
      ),
  );
  private readonly bySubject = lazy(() => groupBy(this.newChecks(), ({ check }) => print(check.subject)));
  private readonly checks = lazy(() => new WordIndex(this.newChecks(), ({ check }) => wordsOfCheck(check)));
  private readonly tables = lazy(
    () =>
      new WordIndex(
        this.growths().filter(({ rows }) => rows.length > 0),
        ({ unit }) => contentOf(unit),
      ),
  );
  private readonly rows = lazy(() => new Set(this.growths().flatMap(({ rows }) => rows.map(print))));

  private readonly steps = lazy(() => {
    const { pairs, added } = this.comparison;
    const key = ({ origin }: Unit["steps"][number]) => print(origin);
    const fresh = [
      ...pairs.flatMap(({ before, after }) => surplus(after.steps, before.steps, key)),
      ...added.flatMap(({ steps }) => steps),
    ];
    return new Set(fresh.filter(({ isMarker }) => !isMarker).map(key));
  });

  /** The strongest new check of each file whose tests were understood. */
  private readonly bestRanks = lazy(() => {
    const ranks = new Map(
      this.comparison.files
        .filter(({ after }) => after.some(({ kind }) => kind === "test"))
        .map(({ sides }) => [sides.after.path, Infinity]),
    );
    for (const { unit, checks, rows } of this.growths()) {
      const best = (rows.length > 0 ? unit.checks : checks).reduce(
        (least, check) => Math.min(least, rankOf(check)),
        Infinity,
      );
      const known = ranks.get(unit.source.path);
      if (known !== undefined) ranks.set(unit.source.path, Math.min(best, known));
    }
    return ranks;
  });

  private readonly files = lazy(() => {
    const withTests = new Set(this.comparison.files.map(({ sides }) => sides.after.path));
    const files = this.change.files.filter((file) => file.class === "test" || withTests.has(file.path));
    return new WordIndex(
      files.map((file) => ({ path: file.path, gained: gainedTerms(file) })),
      ({ gained }) => gained,
    );
  });
}

function gainedTerms({ before, after }: ChangedFile): Set<string> {
  const [old = [], current = []] = [before, after].map((side) =>
    (textOf(side) ?? "").split("\n").map((line) => line.trim()),
  );
  return termsOf(
    surplus(current, old, (line) => line)
      .filter((line) => !COMMENT.test(line))
      .join("\n"),
  );
}

/** Whether a check on a table's variables, made for one of some rows, is a given check on plain values. */
export function isCaseOf(general: Check, rows: Code[], particular: Check): boolean {
  const isSameKind =
    general.aspect === particular.aspect &&
    general.strength === particular.strength &&
    general.negated === particular.negated;
  if (!isSameKind || !canFail(general)) return false;
  const inputs = valuesToMatch(general.origin, particular.origin);
  const outputs =
    general.value && particular.value
      ? valuesToMatch(general.value, particular.value)
      : isSame(general.value, particular.value)
        ? []
        : undefined;
  return !!inputs && !!outputs && isInOneRow([...inputs, ...outputs], rows);
}

export const isInOneRow = (values: Code[], rows: Code[]) =>
  rows.some((row) => values.every((value) => holds(row, value)));

/** The constants that a test feeds to what it checks. */
export const inputsOf = memoized(
  (unit: Unit) =>
    new Set(
      [...unit.steps.map(({ origin }) => origin), ...rowsOf(unit), ...unit.checks.map(({ origin }) => origin)]
        .flatMap(literalsIn)
        .map(print),
    ),
);
