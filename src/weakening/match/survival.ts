import { canFail, type Check, type Unit } from "../model/model";
import { mentions, shareIn, similarity, wordsOf } from "../model/words";
import { isAboutError, isMerePart, isWithin, MOST_COMPARED, statementOf, weaknessOf } from "./checks";
import { disarmedIn } from "./commented";
import type { UnitPair } from "./compare";
import { foldedInto } from "./folding";
import { Pairing } from "./pairing";
import { loosening } from "./strictness";
import type { Successors } from "./successors";
import { contentOf, isRetitled } from "./units";

const MOST_LOOSENED = 30;

/** Strikes from a pair's lost checks those that live on in another form, and pairs those that were watered down. */
export function accountFor(found: UnitPair, successors: Successors): UnitPair {
  const pair = withLoosened(found);
  const { before, after } = pair;
  const isEdited = before.kind === "test" && before.body !== after.body && isRetitled(before, after);
  const likeness = before.kind === "test" ? similarity(contentOf(before), contentOf(after)) : 1;
  const isWrittenAnew = likeness < 0.5 && pair.gained.filter(canFail).length > 1;
  if (isWrittenAnew || (isEdited && likeness < 0.8 && successors.hasNewSibling(before, 0.5))) {
    const isThinner = pair.lost.length > pair.gained.length && !successors.hasTest(before);
    return { ...pair, lost: isThinner ? pair.lost : [], isRewritten: isEdited, isWrittenAnew: true };
  }
  if (pair.lost.length === 0) return pair;
  const gained = pair.gained.filter(canFail).slice(0, MOST_COMPARED);

  const remaining = [...gained, ...pair.checks.map(([, check]) => check).filter(canFail)].slice(0, MOST_COMPARED);
  const isFolded = foldedInto(pair);
  const echoes = echoesIn(before);
  const isEcho = (check: Check) => echoes.has(check);
  const isDisarmed = disarmedIn(before, after);
  // Where the check is the step's only trace, switching it off is no tidying of the set-up.
  const isDisarmedStep = (check: Check) => check.subject.endsWith(")") && isDisarmed(check);
  const notHere = pair.lost.filter(
    (check) =>
      (!check.incidental || isDisarmedStep(check)) &&
      !isEcho(check) &&
      !isHoisted(check, pair) &&
      !leftWithItsVariable(check, pair) &&
      !isFallback(check, pair) &&
      !isFolded(check) &&
      !isImplied(check, remaining) &&
      !successors.hasInHelper(check),
  );
  const missing = notHere.filter((check) => !successors.hasCheck(check, before));
  const traded: NonNullable<UnitPair["traded"]> = notHere
    .filter((check) => successors.hasCheck(check, before) && !successors.hasCheckOnItsInput(check, before))
    .map((check) => ({ check, doubt: "another test now makes such a check on other input" }));

  const spare = new Set(pair.gained.filter((check) => !check.swallowed && !check.incidental).slice(0, MOST_COMPARED));
  const checks = [...pair.checks];
  const take = (test: (other: Check) => boolean) => {
    const found = [...spare].find(test);
    if (found) spare.delete(found);
    return found;
  };
  const withoutPairs = (lost: Check[], succeeds: (check: Check, other: Check) => boolean) =>
    lost.filter((check) => {
      const weaker = take((other) => succeeds(check, other));
      if (weaker) checks.push([check, weaker]);
      return !weaker;
    });
  const unrelaxed = withoutPairs(
    missing,
    (check, other) => watersDown(check, other, gained) || isMerePart(check, other, after),
  );
  const replaced = new Set<number>();
  const unreplaced = unrelaxed.filter((check) => {
    // A link of unknown meaning, such as `.parameter(0)`, goes with the rest of its assertion.
    if (replaced.has(check.start) && !check.strength && !check.via) return false;
    const substitute = isDisarmed(check) ? undefined : take((other) => canReplace(check, other));
    if (!substitute) return true;
    if (isUnanswered(check, gained))
      traded.push({ check, doubt: "a new check of something else may stand in for it", isUnanswered: true });
    replaced.add(check.start);
    return false;
  });
  const vacuous = ({ checks }: Unit) => checks.filter(({ strength }) => strength === "vacuous").length;
  const lost =
    vacuous(after) > vacuous(before)
      ? withoutPairs(unreplaced, (_, other) => other.strength === "vacuous")
      : unreplaced;
  return { ...pair, checks, traded, lost: lost.sort((a, b) => a.start - b.start) };
}

/** Where a test gained no more checks than it lost, a looser spelling of a lost check is its new version. */
function withLoosened(pair: UnitPair): UnitPair {
  if (pair.gained.length > pair.lost.length || pair.lost.length > MOST_LOOSENED) return pair;
  const pairing = new Pairing(pair.lost, pair.gained);
  for (const check of pair.lost) {
    const looser = [...pairing.after].find(
      (other) => loosening(check, other, pair) ?? isMerePart(check, other, pair.after),
    );
    if (looser) pairing.join(check, looser);
  }
  return { ...pair, checks: [...pair.checks, ...pairing.pairs], lost: [...pairing.before], gained: [...pairing.after] };
}

function watersDown(check: Check, other: Check, gained: Check[]): boolean {
  if (check.strength === undefined || other.strength === undefined || isAboutError(check)) return false;
  if (gained.some((each) => each !== other && isWithin(each, check) && weaknessOf(each) <= weaknessOf(check)))
    return false;
  const isSameSubject = [other.subject, other.origin].some(
    (side) => side === check.subject || side === check.origin || side === check.expected,
  );
  if (isSameSubject && !other.negated && !other.aspect && weaknessOf(other) > Math.max(1, weaknessOf(check)))
    return true;
  const expected = wordsOf(check.value ?? "");
  const isNowSearchedFor =
    other.strength === "pattern" &&
    !other.negated &&
    expected.size > 1 &&
    shareIn(expected, wordsOf(other.value ?? "")) === 1;
  if (check.strength === "exact" && isNowSearchedFor) return true;
  if (other.aspect === "length" || other.subject.endsWith(".typeof"))
    return isWithin(other, check) && other.subject.replace(/\.typeof$/, "") === check.subject;
  const isOwnersType = other.strength === "bound" && !other.bound && !other.negated && other.subject !== check.subject;
  if (isOwnersType && check.strength === "exact" && isWithin(check, other)) return true;
  return isWithin(check, other) && other.strength === "presence" && !other.expected?.match(/^(?!null$|undefined$)/);
}

// Each branch made the check, and now it is made once, outside them.
function isHoisted(check: Check, { before, after, checks }: UnitPair): boolean {
  const twin = checks.slice(0, MOST_COMPARED).find(([old]) => statementOf(old) === statementOf(check));
  if (!twin) return false;
  const [old, current] = twin;
  const between = before.source.slice({ start: Math.min(old.end, check.end), end: Math.max(old.start, check.start) });
  const depthIn = (unit: Unit, each: Check) => unit.source.range(each).column - unit.source.range(unit).column;
  return /\belse\b/.test(between) && depthIn(after, current) < depthIn(before, old);
}

// Where a handler tried a second check after a first had failed, the first must now pass.
function isFallback(check: Check, { before, after, checks }: UnitPair): boolean {
  const first = checks
    .slice(0, MOST_COMPARED)
    .findLast(([old]) => old.subject === check.subject && old.end <= check.start);
  if (!first || !canFail(first[1]) || HANDLER.test(after.source.slice(after))) return false;
  return HANDLER.test(before.source.slice({ start: first[0].end, end: check.start }));
}

const HANDLER = /\b(?:except|catch|rescue)\b/;

// That something exists need not be said once its value or its parts are checked.
function isImplied(check: Check, remaining: Check[]): boolean {
  const isWeak = check.strength === "presence" || (check.strength === "bound" && !check.bound);
  return remaining.some((other) => {
    if (isAboutError(check) || isAboutError(other) || !isWithin(other, check)) return false;
    // The other branch of a dropped condition now always runs.
    if (check.branch && !other.branch) return true;
    const pins = other.strength === "exact" && !other.aspect && other.subject === check.subject;
    // "Anything but this value" is only settled by the value itself.
    if (check.negated && /^"./.test(check.value ?? "") && check.value !== '""') return pins;
    return check.strength === "presence"
      ? weaknessOf(other) < weaknessOf(check) || other.subject !== check.subject
      : pins && (isWeak || check.aspect === "length");
  });
}

// `assert isinstance(stream, Iterable)` is there for the lines that use `stream`, and a flag for the way a test was built.
function leftWithItsVariable(
  { subject, strength, bound, aspect, asCondition, value = "" }: Check,
  { after, gained }: UnitPair,
): boolean {
  const narrows = !aspect && !asCondition && (strength === "presence" || (strength === "bound" && !bound));
  const isFlag = gained.some(canFail) && /^(?:true|false|null|undefined)$/.test(value);
  return (narrows || isFlag) && /^\w+$/.test(subject) && !contentOf(after).has(subject) && after.checks.some(canFail);
}

// Any new check may take a lost one's place, except that a value is not traded for something's mere presence.
function canReplace(check: Check, other: Check): boolean {
  const isToken =
    other.strength === "presence" &&
    !other.asCondition &&
    !other.aspect &&
    other.negated === (other.expected !== undefined);
  return (
    canFail(other) &&
    !(isToken && check.strength === "exact" && !/^(?:null|undefined|true|false)$/.test(check.value ?? ""))
  );
}

/** Whether a value was compared, and none of the new checks expects it or is about the same thing. */
function isUnanswered(check: Check, gained: Check[]): boolean {
  const answers = (other: Check) =>
    other.value === check.value ||
    other.strength === undefined ||
    (weaknessOf(other) <= Math.max(2, weaknessOf(check)) &&
      (isWithin(check, other) || mentions(check.subject, other.subject) || isWithin(other, check)));
  return (
    check.strength !== undefined && weaknessOf(check) <= 2 && !check.alternatives && !check.via && !gained.some(answers)
  );
}

// Calling `next()` twice checks two things, and calling a getter twice does not.
const ACTS = /\((?!\))|\b(?!(?:get|is|has)[A-Z_])\w+\(\)/;

/** The checks that repeat an earlier one, with nothing between that could change its subject. */
function echoesIn({ checks, source }: Unit): Set<Check> {
  const [echoes, said] = [new Set<Check>(), new Set<string>()];
  for (const [position, check] of checks.entries()) {
    const between = source.slice({ start: checks[position - 1]?.end ?? check.start, end: check.start });
    if (/[^\s;]/.test(between) || ACTS.test(check.subject)) said.clear();
    if (said.has(statementOf(check))) echoes.add(check);
    said.add(statementOf(check));
  }
  return echoes;
}
