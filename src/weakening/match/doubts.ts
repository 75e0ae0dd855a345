import { lazy } from "../code/lower";
import { groupBy, memoized } from "../collections";
import { logs } from "../model/flow";
import { type Call, canFail, type Check, nameOf } from "../model/model";
import { mentions, shareIn, soundsLikeAssertion, wordsOf } from "../model/words";
import { isAboutError, isWithin, MOST_COMPARED, weaknessOf } from "./checks";
import type { UnitPair } from "./compare";
import { contentOf, isAnotherTest } from "./units";

/** Why a check that seems lost may not be, in words that end a finding's message. */
export type Doubt = (check: Check) => string | undefined;

const FEWEST_IN_A_MIGRATION = 3;

/** What the comparison can neither confirm nor rule out. Such a loss is reported, but low. */
export function doubtsAmong(pairs: UnitPair[]): (pair: UnitPair) => Doubt {
  const takers = lazy(() => groupBy(pairs.filter(({ lost }) => lost.length > 0).flatMap(newCallees), calleeOf));
  const isMigratedTo = (call: Call) => (takers().get(calleeOf(call))?.length ?? 0) >= FEWEST_IN_A_MIGRATION;
  return memoized((pair) => {
    const doubts = [
      handedOver(pair, isMigratedTo),
      rewritten(pair),
      restated(pair),
      leftWithItsCase(pair),
      setUp(pair),
      narrowing(pair),
    ];
    return (check) => doubts.map((doubt) => doubt(check)).find(Boolean);
  });
}

const calleeOf = ({ receiver, name }: Call) => (receiver ? `${receiver}.${name}` : name);
const STUB = /^allow|mock|stub|patch|spy|^when\b|^andReturn|^will|^then(?:Return|Throw)/i;
const mayCheck = (call: Call) =>
  call.isStatement &&
  !call.swallowed &&
  !logs(call.name, call.receiver) &&
  !STUB.test(call.name) &&
  call.receiver !== "allow";

/** One call of each function that the test did not call before. */
function newCallees({ before, after }: UnitPair): Call[] {
  const known = new Set(before.calls.map(calleeOf));
  const calls = after.calls.filter((call) => mayCheck(call) && !known.has(calleeOf(call)));
  return [...groupBy(calls, calleeOf).values()].map(([first]) => first);
}

/** The test now gives what it checked to a function whose checks cannot be counted, or that many tests moved to. */
function handedOver(pair: UnitPair, isMigratedTo: (call: Call) => boolean): Doubt {
  const opened = groupBy([...pair.gained, ...pair.checks.map(([, after]) => after)], ({ via }) => via);
  const hidesChecks = ({ name, helper }: Call) =>
    opened.get(name)?.some(({ repeated, strength }) => repeated === true || !strength) ?? !helper;
  const [old, current] = [groupBy(pair.before.calls, calleeOf), groupBy(pair.after.calls.filter(mayCheck), calleeOf)];
  const given = (calls: Call[] = []) =>
    wordsOf(calls.flatMap(({ args }) => args.filter((arg) => !arg.startsWith("{"))).join(" "));
  const lost = pair.lost.slice(0, MOST_COMPARED);

  const taker = [...current].slice(0, MOST_COMPARED).find(([callee, calls]) => {
    const [call, was, is] = [calls[0], given(old.get(callee)), given(calls)];
    const isGiven = (text = "", share = 1) => {
      const words = wordsOf(text);
      return shareIn(words, is) >= share && shareIn(words, was) < shareIn(words, is);
    };
    if (old.has(callee)) {
      const isUncounted = call.helper ? call.helper.checks.length > 0 : true;
      const grew = calls.length > (old.get(callee)?.length ?? 0);
      return isUncounted && lost.some(({ value, origin }) => isGiven(value) || (grew && isGiven(origin, 0.5)));
    }
    if (isMigratedTo(call) && (opened.has(call.name) || !call.helper)) return true;
    return (
      hidesChecks(call) &&
      lost.some(({ value, subject, origin }) => isGiven(value) || isGiven(subject, 0.5) || isGiven(origin, 0.5))
    );
  });
  return () => taker && `${taker[0]}(…) may check that now`;
}

/** Too little of the test is left to follow its checks one by one. */
function rewritten({ before, after, gained, isWrittenAnew }: UnitPair): Doubt {
  const isAnother = isAnotherTest(before, after) && gained.some(isTelling);
  return () => (isWrittenAnew || isAnother ? "the test was rewritten" : undefined);
}

const isTelling = (check: Check) => canFail(check) && !check.incidental && check.strength !== "presence";

/** New checks that are no weaker speak of the same subject or value, or of a result where an error was expected. */
function restated({ gained, checks }: UnitPair): Doubt {
  const reworded = checks.filter(([old, current]) => old.subject !== current.subject || !canFail(old));
  const fresh = [...gained, ...reworded.map(([, current]) => current)].filter(isTelling).slice(0, MOST_COMPARED);
  const saidBy = memoized(({ subject, origin, value = "" }: Check) => wordsOf(`${subject} ${origin} ${value}`));
  return (check) => {
    const telling = (text = "") => wordsOf(text.replace(/^(?:\d|true|false|undefined)$/, ""));
    const [subject, value] = [telling(check.subject), telling(check.value)];
    const speaksOfIt = (other: Check) =>
      isAboutError(check) && !isAboutError(other)
        ? shareIn(subject, saidBy(other)) >= 0.5
        : weaknessOf(other) <= weaknessOf(check) &&
          [subject, value].some((words) => words.size > 0 && shareIn(words, saidBy(other)) >= 0.75);
    return fresh.some(speaksOfIt) ? "a new check may cover that" : undefined;
  };
}

/** The check was one branch of a choice that is gone, or was made only for some versions. */
function leftWithItsCase({ before, after }: UnitPair): Doubt {
  const hasChoice = after.checks.some(({ branch }) => branch);
  return ({ branch, guards }) => {
    const isForVersion = guards.some(({ when = "" }) => /version/i.test(when));
    const isLeft = branch ? !hasChoice && after.checks.some(canFail) : isForVersion && before.kind === "test";
    return isLeft ? "it was made only under a condition that is gone" : undefined;
  };
}

/** A set-up helper checks the steps that it takes and the types that it needs, and those checks leave with them. */
function setUp({ before, after }: UnitPair): Doubt {
  const isSetUp = before.kind === "helper" && !soundsLikeAssertion(nameOf(before));
  return (check) => {
    const isPrecondition = weaknessOf(check) > 1 && !check.bound && !isAboutError(check);
    const isItsOwn = isSetUp && (isPrecondition || shareIn(wordsOf(check.origin), contentOf(after)) < 1);
    return isItsOwn ? "it guarded the helper's own steps" : undefined;
  };
}

/** A check of a variable's type or presence often only serves a type checker, where other checks go on to use it. */
function narrowing({ after }: UnitPair): Doubt {
  const remaining = after.checks.filter(isTelling).slice(0, MOST_COMPARED);
  return (check) => {
    const isType = check.strength === "bound" && !check.bound && !check.negated;
    const isNotNull = check.strength === "presence" && check.negated && /^(?:null|undefined)$/.test(check.value ?? "");
    const isUsed = (other: Check) =>
      other.origin !== check.origin && (isWithin(other, check) || mentions(other.origin, check.subject));
    return !check.aspect && (isType || isNotNull) && remaining.some(isUsed)
      ? "other checks still use that value"
      : undefined;
  };
}
