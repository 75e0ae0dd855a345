import { lazy } from "../code/lower";
import { groupBy, memoized } from "../collections";
import { isTidying, logs } from "../model/flow";
import type { Call, Check } from "../model/model";
import { shareIn, wordsOf } from "../model/words";
import { MOST_COMPARED, statementOf, wasMadeOn } from "./checks";
import type { UnitPair } from "./compare";
import { contentOf } from "./units";

const FEWEST_IN_A_MIGRATION = 3;
const STUB = /^allow|mock|stub|patch|spy|^when$|^andReturn|^will|^then(?:Return|Throw)/i;

const COLLECTS = /^(?:push|append|add|put|insert)$/i;

const calleeOf = ({ receiver, name }: Call) => (receiver ? `${receiver}.${name}` : name);

const mayCheck = ({ isStatement, swallowed, name, receiver }: Call) =>
  isStatement &&
  !swallowed &&
  !logs(name, receiver) &&
  !isTidying(name) &&
  !STUB.test(name) &&
  !COLLECTS.test(name) &&
  receiver !== "allow";

/**
 * Names the function that may now make the checks which a test lost: one that is given what they were about, and
 * whose own checks cannot be counted; or one that many tests began to call as they lost theirs.
 */
export function takersAmong(pairs: UnitPair[]): (pair: UnitPair) => string | undefined {
  const newCalls = lazy(() => groupBy(pairs.filter(({ lost }) => lost.length > 0).flatMap(newCallees), (name) => name));
  return (pair) => {
    const opened = groupBy([...pair.gained, ...pair.checks.map(([, after]) => after)], ({ via }) => via);
    const old = groupBy(pair.before.calls, calleeOf);
    const lost = pair.lost.slice(0, MOST_COMPARED);
    const takes = ([callee, calls]: [string, [Call, ...Call[]]]) => {
      const [{ name, helper, receiver, args }] = calls;
      const [earlier, itsChecks] = [old.get(callee), opened.get(name)];
      if (earlier) return helper?.checks.length !== 0 && isGivenMore(calls, earlier, lost);
      if ((helper && !itsChecks) || lost.some((check) => wasMadeOn(check, calls[0]))) return false;
      // A new step such as `resetCache()` is given nothing to check.
      const hasMatter = itsChecks !== undefined || receiver !== undefined || args.length > 0;
      const isMigration = hasMatter && (newCalls().get(callee)?.length ?? 0) >= FEWEST_IN_A_MIGRATION;
      const isUncounted = itsChecks?.some(({ repeated, strength }) => repeated === true || !strength) ?? true;
      return isMigration || (isUncounted && isGivenMore(calls, [], lost));
    };
    return [...groupBy(pair.after.calls.filter(mayCheck), calleeOf)].slice(0, MOST_COMPARED).find(takes)?.[0];
  };
}

function newCallees({ before, after }: UnitPair): string[] {
  const known = new Set(before.calls.map(calleeOf));
  return [...new Set(after.calls.filter(mayCheck).map(calleeOf))].filter((callee) => !known.has(callee));
}

/** Whether a function is now given the expected value of a lost check, or in further calls its subject. */
function isGivenMore(calls: Call[], earlier: Call[], lost: Check[]): boolean {
  // What stands in a callback is read anyway.
  const argumentsOf = (each: Call[]) => each.flatMap(({ args }) => args.filter((arg) => !arg.startsWith("{")));
  const [args, oldArgs] = [argumentsOf(calls), argumentsOf(earlier)];
  const [words, oldWords] = [wordsOf(args.join(" ")), wordsOf(oldArgs.join(" "))];
  const isGiven = (text: string, least: number) => {
    const share = shareIn(wordsOf(text), words);
    return (
      (share >= least && shareIn(wordsOf(text), oldWords) < share) || (args.includes(text) && !oldArgs.includes(text))
    );
  };
  const grew = calls.length > earlier.length;
  return lost.some(
    ({ value = "", subject, origin }) => isGiven(value, 1) || (grew && (isGiven(subject, 0.5) || isGiven(origin, 0.5))),
  );
}

/**
 * Tells whether a check left several tests that all gained one and the same word. That is a search and replace, and
 * the new spelling is one that is not known.
 */
export function respellingsAmong(pairs: UnitPair[]): (check: Check) => boolean {
  const losers = lazy(() =>
    groupBy(
      pairs.flatMap((pair) => [...new Set(pair.lost.map(statementOf))].map((statement) => ({ pair, statement }))),
      ({ statement }) => statement,
    ),
  );
  const sharesAWord = memoized((losses: { pair: UnitPair }[]) => {
    const gained = groupBy(
      losses.flatMap(({ pair }) => gainedWords(pair)),
      (word) => word,
    );
    const least = Math.max(FEWEST_IN_A_MIGRATION, losses.length * 0.8);
    return [...gained.values()].some(({ length }) => length >= least);
  });
  return (check) => sharesAWord(losers().get(statementOf(check)) ?? []);
}

// What a known check says is compared already, and a check that became a log line or a stub was not respelled.
const gainedWords = memoized(({ before, after }: UnitPair) => {
  const checked = wordsOf(after.checks.map(({ subject, expected = "" }) => `${subject} ${expected}`).join(" "));
  const words = [...contentOf(after)].filter((word) => !contentOf(before).has(word) && !checked.has(word));
  return words.some((word) => logs(word) || STUB.test(word)) ? [] : words;
});
