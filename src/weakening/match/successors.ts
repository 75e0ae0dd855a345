import { lazy } from "../code/lower";
import { memoized } from "../collections";
import { canFail, type Check, isEnforced, rowsOf, tellingChecks, type Unit } from "../model/model";
import { shareIn, similarity, wordsOf } from "../model/words";
import { checksOf, isOtherField, statementOf, weaknessOf, wordsOfCheck } from "./checks";
import type { UnitPair } from "./compare";
import type { Helpers } from "./helpers";
import { WordIndex } from "./pairing";
import { contentOf } from "./units";

/** A test or hook of the head side that has something new. */
interface Host {
  unit: Unit;
  /** Its earlier version, if it has one. */
  before?: Unit;
  gained: Check[];
}

const NONE: ReadonlySet<string> = new Set();
const [SURE_SHARE, LIKELY_SHARE] = [0.9, 0.75];

/** Looks for what a test used to check among what the change adds elsewhere: splits, merges and new tables. */
export class Successors {
  private index: WordIndex<Host> | undefined;

  constructor(
    private readonly pairs: UnitPair[],
    private readonly added: Unit[],
    private readonly helpers: Helpers,
  ) {}

  /** Whether another test now makes a check that `owner` lost. */
  hasCheck(check: Check, owner: Unit): boolean {
    return this.hostsOf(check, owner).length > 0;
  }

  /** As `hasCheck`, and that test has the owner's input: it was split from it, or took it in. */
  hasCheckOnItsInput(check: Check, owner: Unit): boolean {
    const input = wordsOf(check.origin);
    return this.hostsOf(check, owner).some(({ unit }) => {
      const words = this.wordsAround(unit);
      const isSplitOrMerged =
        shareIn(contentOf(unit), contentOf(owner)) >= 0.8 || shareIn(contentOf(owner), words) >= 0.8;
      return shareIn(input, words) >= 0.75 && (isSplitOrMerged || unit.kind !== "test" || rowsOf(unit).length > 0);
    });
  }

  /** Whether a new helper makes the very same check, as when a closure or a stub is lifted out of a test. */
  hasInHelper(check: Check): boolean {
    return this.inNewHelpers().has(statementOf(check));
  }

  /** Whether a row that `owner` lost now stands in another test. */
  hasRow(text: string, owner: Unit): boolean {
    if (this.newRows().has(text)) return true;
    const words = wordsOf(text);
    return this.near(owner, words).some((host) => {
      const isNew = !host.before || shareIn(words, contentOf(host.before)) < 1;
      return host.before !== owner && isNew && shareIn(words, contentOf(host.unit)) >= 0.8;
    });
  }

  /** Whether the change adds a test much like this one, as it does when a table is unrolled. */
  hasNewSibling(test: Unit, likeness: number): boolean {
    return this.near(test, NONE).some(
      ({ unit, before }) => !before && similarity(contentOf(test), contentOf(unit)) >= likeness,
    );
  }

  /** Whether a test with no counterpart was merged into another, or split among several. */
  hasTest(test: Unit): boolean {
    if (this.hostOf(test, SURE_SHARE)) return true;
    const checks = tellingChecks(test);
    const found = checks.filter((check) => this.hasCheck(check, test));
    return found.length > 0 && found.length >= checks.length * 0.6;
  }

  /** As `hasTest`, with none of the test's words or checks unaccounted for. */
  hasAllOf(test: Unit): boolean {
    const checks = tellingChecks(test);
    const hasEachCheck = checks.length > 0 && checks.every((check) => this.hasCheckOnItsInput(check, test));
    return hasEachCheck || this.hostOf(test, 1) !== undefined;
  }

  /** A test that grew and now has at least `share` of this one's words. */
  hostOf(test: Unit, share = LIKELY_SHARE): Unit | undefined {
    const words = contentOf(test);
    const takesOver = (host: Host) => {
      const { unit, before } = host;
      const own = new Set([...words].filter((word) => !before || !contentOf(before).has(word)));
      const grew = own.size > 0 || rowsOf(unit).length > 0 || tellingChecks(test).some((check) => makes(host, check));
      const fits = !before || shareIn(own, this.wordsAround(unit)) >= 0.6;
      // Turning tests into rows rewrites more of them than moving does.
      const isNewTable = unit.sides === test.sides && unit.tables.length > (before?.tables.length ?? 0);
      const hasWords = shareIn(words, this.wordsAround(unit)) >= share - (isNewTable ? 0.2 : 0);
      return unit.kind === "test" && grew && fits && hasWords && this.hasRoom(host);
    };
    return this.near(test, NONE).find(takesOver)?.unit;
  }

  private hostsOf(check: Check, owner: Unit): Host[] {
    return this.near(owner, wordsOfCheck(check)).filter(
      (host) => host.before !== owner && isRelated(owner, host.unit) && makes(host, check),
    );
  }

  // A test that only stands in for its own earlier version cannot stand in for a second one too.
  private hasRoom({ unit, before, gained }: Host): boolean {
    const computed = unit.tables.filter(({ rows }) => !rows).length > (before?.tables.length ?? 0);
    return !before || computed || gained.length > 0 || rowsOf(unit).length > rowsOf(before).length;
  }

  private readonly wordsAround = memoized((unit: Unit) => {
    const bodies = unit.calls.map((call) => this.helpers.calledBy(call)?.body ?? "");
    return new Set([...contentOf(unit), ...wordsOf([...new Set(bodies), ...unit.names].join(" "))]);
  });

  private readonly inNewHelpers = lazy(
    () =>
      new Set(
        this.added.flatMap(({ kind, checks }) => (kind === "helper" ? checks.filter(canFail).map(statementOf) : [])),
      ),
  );

  private readonly newRows = lazy(() => {
    const textsOf = (unit?: Unit) => (unit ? rowsOf(unit).map(({ text }) => text) : []);
    const versions = [...this.pairs, ...this.added.map((after) => ({ before: undefined, after }))];
    return new Set(
      versions
        .filter(({ after }) => isEnforced(after))
        .flatMap(({ before, after }) => {
          const old = new Set(textsOf(before));
          return textsOf(after).filter((text) => !old.has(text));
        }),
    );
  });

  private readonly nearUnit = memoized((unit: Unit) => this.hosts().near(contentOf(unit)));

  private near(owner: Unit, words: ReadonlySet<string>): Host[] {
    return [...new Set([...this.nearUnit(owner), ...this.hosts().near(words)])];
  }

  private hosts(): WordIndex<Host> {
    if (this.index) return this.index;
    const hosts: Host[] = [
      ...this.pairs
        .filter(({ before, after }) => before.body !== after.body || after.tables.length > 0)
        .map(({ before, after, gained }) => ({ unit: after, before, gained })),
      // A new helper counts through the tests that call it.
      ...this.added
        .filter(({ kind, isHook }) => kind !== "helper" || isHook)
        .map((unit) => ({
          unit,
          gained: [...new Set([...unit.checks, ...checksOf(unit, undefined, this.helpers, "after")])],
        })),
    ];
    return (this.index = new WordIndex(
      hosts.filter(({ unit }) => isEnforced(unit)),
      ({ unit }) => this.wordsAround(unit),
    ));
  }
}

function isRelated(owner: Unit, host: Unit): boolean {
  const [old, current] = [contentOf(owner), contentOf(host)];
  return (
    host.kind === "helper" || owner.kind !== "test" || similarity(old, current) >= 0.3 || shareIn(current, old) >= 0.5
  );
}

const gainedWords = memoized(({ gained }: Host) => new WordIndex(gained.filter(canFail), wordsOfCheck));

function makes(host: Host, check: Check): boolean {
  const words = wordsOfCheck(check);
  const isAsGood = (other: Check) => other.aspect === check.aspect && weaknessOf(other) <= weaknessOf(check);
  const isSame = (other: Check) =>
    other.value === check.value && similarity(words, wordsOfCheck(other)) >= 0.6 && !isOtherField(check, other);
  if (
    gainedWords(host)
      .near(words)
      .some((other) => isAsGood(other) && isSame(other))
  )
    return true;
  const hasNewRows = rowsOf(host.unit).length > (host.before ? rowsOf(host.before).length : 0);
  return hasNewRows && shareIn(words, contentOf(host.unit)) >= 0.75;
}
