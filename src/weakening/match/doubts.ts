import { groupBy, memoized } from "../collections";
import { languageOf } from "../languages/registry";
import { canFail, type Check, isRunningTest, nameOf, rowsOf, type Unit } from "../model/model";
import { mentions, shareIn, similarity, soundsLikeAssertion, termsOf, wordsOf } from "../model/words";
import { isAboutError, isOtherField, isWithin, MOST_COMPARED, weaknessOf } from "./checks";
import { disarmedIn } from "./commented";
import type { UnitPair } from "./compare";
import { respellingsAmong, takersAmong } from "./handover";
import { heritageAmong } from "./inheritance";
import { reworked } from "./reworking";
import { contentOf, isAnotherTest } from "./units";

/** Why a check that seems lost may not be, in words that end a finding's message. */
export type Doubt = (check: Check) => string | undefined;

/** What the comparison can neither confirm nor rule out. Such a loss is reported, but low. */
export function doubtsAmong(pairs: UnitPair[], added: Unit[]): (pair: UnitPair) => Doubt {
  const takerOf = takersAmong(pairs);
  const baseOf = heritageAmong(pairs, added);
  const isRespelled = respellingsAmong(pairs);
  const respelled: Doubt = (check) =>
    isRespelled(check) ? "the same edit in several tests may respell it" : undefined;
  const newTests = groupBy(added.filter(isRunningTest), ({ parent }) => parent);
  const newTestsIn = groupBy(added.filter(isRunningTest), ({ sides }) => sides);
  return memoized((pair) => {
    const doubts = [
      handedOver(takerOf(pair)),
      respelled,
      inherited(baseOf(pair.before)),
      rewritten(pair),
      splitOff(pair, newTests.get(pair.after.parent)),
      givenItsOwnTest(newTestsIn.get(pair.after.sides)),
      tabled(pair),
      restated(pair),
      leftWithItsCase(pair),
      setUp(pair),
      narrowing(pair),
      stillQueried(pair),
      stillListed(pair),
      noAssertion(pair),
      outsideTests(pair),
      reworked(pair),
    ];
    const isDisarmed = disarmedIn(pair.before, pair.after);
    return (check) => (isDisarmed(check) ? undefined : doubts.map((doubt) => doubt(check)).find(Boolean));
  });
}

function handedOver(taker: string | undefined): Doubt {
  return () => taker && `${taker}(…) may check that now`;
}

function inherited(base: string | undefined): Doubt {
  return () => base && `the base class ${base} may check that now`;
}

/** Too little of the test is left to follow its checks one by one. */
function rewritten({ before, after, checks, gained, isWrittenAnew }: UnitPair): Doubt {
  const fresh = gained.filter(isTelling);
  const isAnother = isAnotherTest(before, after) && fresh.length > 0;
  const keepsACheck = checks.some(([old, current]) => before.source.slice(old) === after.source.slice(current));
  const isReworked =
    fresh.some((check) => weaknessOf(check) <= 1 && check.aspect !== "length") &&
    (!keepsACheck || similarity(contentOf(before), contentOf(after)) < 0.8);
  return () => (isWrittenAnew || isAnother || isReworked ? "the test was rewritten" : undefined);
}

/** A new test beside this one has its title and more, and makes a check of the same kind. */
function splitOff({ before }: UnitPair, neighbours: Unit[] = []): Doubt {
  const title = termsOf(nameOf(before));
  const namesakes = neighbours.slice(0, MOST_COMPARED).filter((test) => shareIn(title, termsOf(nameOf(test))) === 1);
  return (check) => {
    const isAlike = (other: Check) =>
      other.aspect === check.aspect &&
      other.strength === check.strength &&
      (isAboutError(check) || (other.value === check.value && !isOtherField(check, other)));
    const heir = namesakes.find(({ checks }) =>
      checks.slice(0, MOST_COMPARED).some((other) => canFail(other) && isAlike(other)),
    );
    return heir && `the new test "${nameOf(heir)}" may check that now`;
  };
}

/** A new test of the same file is named after the field that the check was about, and checks that field. */
function givenItsOwnTest(newTests: Unit[] = []): Doubt {
  return (check) => {
    const field = /\.(\w{4,})$/.exec(check.subject)?.[1];
    const isAboutIt = (other: Check) =>
      other.subject === check.subject && canFail(other) && weaknessOf(other) <= weaknessOf(check);
    const heir = newTests
      .slice(0, MOST_COMPARED)
      .find(
        ({ names, checks }) =>
          field && mentions(names.join(" "), field) && checks.slice(0, MOST_COMPARED).some(isAboutIt),
      );
    return heir && `the new test "${nameOf(heir)}" may check that now`;
  };
}

/** A run of checks became a loop over a table. */
function tabled({ before, after, lost }: UnitPair): Doubt {
  const gainedRows = rowsOf(after).length - rowsOf(before).length;
  const isTabled =
    after.tables.length > before.tables.length && gainedRows > 1 && gainedRows * after.checks.length >= lost.length;
  return () => (isTabled ? "the rows of its new table may check that" : undefined);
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
    const conditions = [
      ...guards.map(({ when = "" }) => when),
      branch ? before.source.slice(before.source.lineAt(branch.start)) : "",
    ];
    const isGone = (text: string) => !after.body.includes(text) && !after.source.slice(after).includes(text);
    const isForVersion = before.kind === "test" && conditions.some((text) => /version/i.test(text) && isGone(text));
    const isLeft = isForVersion || (branch !== undefined && !hasChoice && after.checks.some(canFail));
    return isLeft ? "it was made only under a condition that is gone" : undefined;
  };
}

/** A set-up helper checks the steps that it takes and the types that it needs, and those checks leave with them. */
function setUp({ before, after }: UnitPair): Doubt {
  const isSetUp = before.kind === "helper" && !soundsLikeAssertion(nameOf(before));
  return (check) => {
    const isPrecondition = weaknessOf(check) > 1 && !check.bound && !isAboutError(check);
    const lostAStep = !before.isHook && shareIn(wordsOf(check.origin), contentOf(after)) < 1;
    const isItsOwn = isSetUp && (isPrecondition || lostAStep);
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
    if (check.thrown && weaknessOf(check) > 1 && remaining.length > 0) return "it only guarded the test's own steps";
    const isThere = isNotNull || (check.strength === "presence" && !check.negated && !check.expected);
    if (check.aspect || (!isType && !isThere)) return undefined;
    if ((isType || isNotNull) && remaining.some(isUsed)) return "other checks still use that value";
    const isReadFrom = remaining.length > 0 && after.body.includes(`${check.subject}.`);
    return isReadFrom ? "the test still fails if it cannot use that value" : undefined;
  };
}

/** A query such as Testing Library's `getByRole` fails by itself when it finds nothing. */
function stillQueried({ after }: UnitPair): Doubt {
  return ({ subject, strength }) =>
    strength === "presence" && /\b(?:get|find)(?:All)?By[A-Z]/.test(subject) && after.body.includes(subject)
      ? "its query still fails if it finds nothing"
      : undefined;
}

/** A check that lists the items of a value, or an unknown one that is given items, says how many there are too. */
function stillListed({ after }: UnitPair): Doubt {
  const remaining = after.checks.filter(isTelling).slice(0, MOST_COMPARED);
  return (check) => {
    if (check.aspect !== "length" || check.strength !== "exact") return undefined;
    const listsAll = (other: Check) =>
      other.custom
        ? /map|list|item|entr/i.test(other.custom)
        : other.fields?.has(`[${Number(check.value) - 1}]`) === true && after.source.slice(other).includes("sort");
    const counts = (other: Check) => mentions(other.origin, check.origin) && listsAll(other);
    return remaining.some(counts) ? "a check that stays lists the items" : undefined;
  };
}

/** At the top of a file that no runner collects, a call that sounds like an assertion is more often set-up. */
function outsideTests({ before }: UnitPair): Doubt {
  const { path } = before.source;
  const isOutside = !before.parent && languageOf(path)?.collects(path) !== "by-name";
  return ({ strength }) => (isOutside && !strength ? "it stood outside any test" : undefined);
}

/** A function that only sounds like an assertion is a switch, or is now called for its result. */
function noAssertion({ before, after }: UnitPair): Doubt {
  const callsIn = memoized(({ calls }: Unit) => groupBy(calls, ({ name }) => name));
  return ({ custom, subject, expected }) => {
    if (!custom) return undefined;
    if (/^(?:true|false)$/.test(subject) && !expected && /^check/i.test(custom))
      return "it may only have set an option";
    const [was, is] = [before, after].map((unit) => callsIn(unit).get(custom)?.length);
    return was === is ? `${custom}(…) is called as often as before` : undefined;
  };
}
