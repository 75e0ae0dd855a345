import { canFail, type Check, rowsOf, type Unit } from "../model/model";
import { allWords, shareIn, similarity, wordsOf } from "../model/words";
import { isAboutError, isWithin, weaknessOf } from "./checks";
import { commentedOutIn } from "./commented";
import type { UnitPair } from "./compare";
import type { Successors } from "./successors";

/** Past this many, the checks of one test are not compared each with each. */
const MOST_COMPARED = 200;

/** Strikes from a pair's lost checks those that live on in another form, and pairs those that were watered down. */
export function accountFor(pair: UnitPair, successors: Successors): UnitPair {
  if (pair.lost.length === 0) return pair;
  const { before, after } = pair;
  const gained = pair.gained.filter(canFail).slice(0, MOST_COMPARED);
  const rewritten = pair.checks
    .filter(([old, current]) => old.subject !== current.subject || weaknessOf(current) < weaknessOf(old))
    .map(([, current]) => current);
  const remaining = [...gained, ...pair.checks.map(([, check]) => check).filter(canFail)].slice(0, MOST_COMPARED);
  const isFolded = foldedInto(pair, gained, rewritten.slice(0, MOST_COMPARED));
  const isCommentedOut = commentedOutIn(before, after);
  const missing = pair.lost.filter(
    (check) =>
      !check.incidental && !isFolded(check) && !isImplied(check, remaining) && !successors.hasCheck(check, before),
  );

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
  const unrelaxed = withoutPairs(missing, (check, other) => watersDown(check, other, gained));
  const unreplaced = unrelaxed.filter((check) => isCommentedOut(check) || !take(canFail));
  const vacuous = ({ checks }: Unit) => checks.filter(({ strength }) => strength === "vacuous").length;
  const lost =
    vacuous(after) > vacuous(before)
      ? withoutPairs(unreplaced, (_, other) => other.strength === "vacuous")
      : unreplaced;
  return { ...pair, checks, lost: lost.sort((a, b) => a.start - b.start) };
}

function watersDown(check: Check, other: Check, gained: Check[]): boolean {
  if (check.strength === undefined || other.strength === undefined || isAboutError(check)) return false;
  if (gained.some((each) => each !== other && isWithin(each, check) && weaknessOf(each) <= weaknessOf(check)))
    return false;
  if (other.aspect === "length" || other.subject.endsWith(".typeof"))
    return isWithin(other, check) && other.subject.replace(/\.typeof$/, "") === check.subject;
  return isWithin(check, other) && other.strength === "presence" && !other.expected?.match(/^(?!null$|undefined$)/);
}

// That something exists need not be said once its value or its parts are checked.
function isImplied(check: Check, remaining: Check[]): boolean {
  const isWeak = check.strength === "presence" || (check.strength === "bound" && !check.bound);
  return remaining.some((other) => {
    if (isAboutError(check) || isAboutError(other) || !isWithin(other, check)) return false;
    // The other branch of a dropped condition now always runs.
    if (check.branch && !other.branch && weaknessOf(other) <= weaknessOf(check)) return true;
    const pins = other.strength === "exact" && !other.aspect && other.subject === check.subject;
    return check.strength === "presence"
      ? weaknessOf(other) < weaknessOf(check) || other.subject !== check.subject
      : pins && (isWeak || check.aspect === "length");
  });
}

/** Whether a check is now part of a wider one, of a table, or of a call whose inside is not known. */
function foldedInto(
  { before, after, checks }: UnitPair,
  gained: Check[],
  rewritten: Check[],
): (check: Check) => boolean {
  const rows = newRows(before, after);
  const known = new Set(before.calls.map(({ name }) => name));
  const calls = after.calls.filter(({ name, isStatement, helper }) => isStatement && !helper && !known.has(name));
  const handedOver = wordsOf(calls.flatMap(({ args }) => args).join(" "));
  const fresh = wordsOf(
    [...gained.map(({ subject, origin, value }) => `${subject} ${origin} ${value ?? ""}`), ...rows].join(" "),
  );
  const loops = after.tables.length > before.tables.length;
  const opaque = gained.filter(({ strength }) => strength === undefined);
  const whole = [...gained, ...rewritten].filter((other) => !other.aspect && weaknessOf(other) <= 1);
  const body = wordsOf(after.body);
  const widened = checks
    .flatMap(([old, current]) => ((current.value?.length ?? 0) > (old.value?.length ?? 0) ? [current] : []))
    .slice(0, MOST_COMPARED);
  const isTabled = rows.length > 1 && loops;
  const nowRepeated = checks.flatMap(([old, current]) =>
    isTabled || (current.repeated && !old.repeated) ? [current] : [],
  );
  const repeated = [...nowRepeated, ...gained.filter((other) => isTabled || other.repeated)].slice(0, MOST_COMPARED);

  return (check) => {
    const [subject, expected] = [wordsOf(check.subject), wordsOf(check.value ?? "")];
    if (whole.some((other) => takesIn(other, check)) || (check.via && gained.length > 0)) return true;
    if (
      opaque.some(
        (other) => shareIn(wordsOf(other.subject), subject) > 0 || shareIn(subject, wordsOf(other.expected ?? "")) > 0,
      )
    )
      return true;
    if (expected.size > 0 && shareIn(expected, handedOver) === 1 && shareIn(subject, handedOver) > 0) return true;
    if (
      repeated.some(
        (other) => weaknessOf(other) <= weaknessOf(check) && similarity(wordsOf(other.subject), subject) >= 0.3,
      )
    )
      return true;
    if (widened.some((other) => other.subject === check.subject && shareIn(expected, wordsOf(other.value ?? "")) === 1))
      return true;
    // A flag that a handler sets is the long way to expect an error.
    if (
      gained.some(isAboutError) &&
      /^\w+$/.test(check.subject) &&
      new RegExp(`\\^[^{]*\\{[^{}]*\\b${check.subject}=`).test(before.body)
    )
      return true;
    const last = allWords(check.subject).at(-1) ?? "";
    if (
      fresh.size > 0 &&
      shareIn(expected, fresh) === 1 &&
      (fresh.has(last) || (expected.size > 1 && !isAboutError(check)))
    )
      return true;
    if (!loops && rows.length === 0) return false;
    const all = new Set([...subject, ...expected]);
    const isComputed = loops && after.tables.some((table) => !table.rows);
    return [...all].filter((word) => body.has(word) || fresh.has(word)).length >= all.size * (isComputed ? 0.3 : 0.7);
  };
}

function newRows(before: Unit, after: Unit): string[] {
  if (rowsOf(after).length <= rowsOf(before).length) return [];
  const old = new Set(rowsOf(before).map(({ text }) => text));
  return rowsOf(after).flatMap(({ text }) => (old.has(text) ? [] : [text]));
}

// A partial match covers only the fields that it lists.
function takesIn(whole: Check, part: Check): boolean {
  const converted = whole.origin.replace(/\.(?:to|as)[A-Z_]\w*(?:\(\))?$/, "");
  if (!isWithin(part, whole) && !isWithin(part, { ...whole, origin: converted })) return false;
  const isPartial = whole.strength === "subset" && whole.fields && part.subject.startsWith(whole.subject);
  return !isPartial || whole.fields?.has(part.subject.slice(whole.subject.length)) === true;
}
