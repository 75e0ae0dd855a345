import { restoreCheck } from "../edits/restore-check";
import { revert } from "../edits/revert";
import type { Finding } from "../finding";
import { isAboutError, isMerePart, isWithin, MOST_COMPARED, weaknessOf } from "../match/checks";
import type { UnitPair } from "../match/compare";
import { relaxation, retreat } from "../match/relaxation";
import { loosening } from "../match/strictness";
import { canFail, type Check, nameOf } from "../model/model";
import { mentions, shareIn, soundsLikeAssertion, wordsOf } from "../model/words";
import { wholeAssertions } from "./assertion-removed";
import { roughenedCalls } from "./limits";
import { change, describe, type Evidence, finding, type Rule, survivingChecks } from "./rule";

export const assertionRelaxed: Rule = (evidence) => [
  ...survivingChecks(evidence).flatMap(({ pair, before, after }): Finding[] => {
    if (!canFail(before)) return [];
    // The stub of a getter may go, but while it stays its count says what it said.
    if (before.incidental && before.aspect !== "calls")
      return toleratesAnError(before, after) ? [relaxed(pair, before, after, "now accepts an error")] : [];
    if (isMerePart(before, after, pair.after)) return [relaxed(pair, before, after, "now compares only a part")];
    const how =
      relaxation(before, after) ??
      loosening(before, after, pair) ??
      (evidence.production.changed ? undefined : retreat(before, after));
    if (!how || isMadeUpFor(before, after, pair)) return [];
    if (after.strength === "vacuous") return [relaxed(pair, before, after, how)];
    if (followsTheCode(before, after, pair, evidence))
      return [{ ...relaxed(pair, before, after, how), priority: "low" }];
    return [relaxed(pair, before, after, how, doubtAbout(before, after, pair))];
  }),
  ...evidence.pairs.flatMap((pair) => lostParts(pair, evidence)),
  ...evidence.pairs.flatMap(roughenedCalls),
];

function doubtAbout(before: Check, after: Check, pair: UnitPair): string | undefined {
  if (pair.isRewritten) return "the test was rewritten";
  const isDispatch = /^(?:match|switch)\b/.test(pair.before.source.slice(before));
  if (pair.after.kind === "helper" && (before.thrown || isDispatch) && !soundsLikeAssertion(nameOf(pair.after)))
    return "it only guards the helper's own steps";
  if (isGuessedInHelper(before, after, pair)) return "another check of its new helper may cover that";
  const isOtherSubject = before.subject !== after.subject && before.origin !== after.origin;
  const isAsStrong = (other: Check) => canFail(other) && !other.incidental && weaknessOf(other) <= weaknessOf(before);
  return isOtherSubject && pair.gained.some(isAsStrong) ? "another new check may cover that" : undefined;
}

// A check that a step gave no error comes and goes with that step. Here the step stays, and an error is named.
const toleratesAnError = (before: Check, after: Check) =>
  before.value === "null" &&
  after.value !== "null" &&
  before.origin === after.origin &&
  (after.alternatives ?? 1) > (before.alternatives ?? 1);

// Where a new helper loops, chooses or checks something else, its nearest check need not be the one that took over.
function isGuessedInHelper(before: Check, after: Check, { gained }: UnitPair): boolean {
  const { via, repeated, branch, subject, origin } = after;
  if (via === undefined || via === before.via) return false;
  const isOtherSubject = before.subject !== subject && before.origin !== origin;
  return isOtherSubject || repeated === true || branch !== undefined || gained.some((other) => other.via === via);
}

// A message or a structure that lost some of its words in production loses them in the test too.
function followsTheCode(before: Check, after: Check, pair: UnitPair, { production }: Evidence): boolean {
  const [old, current] = [wordsOf(before.value ?? ""), wordsOf(after.value ?? "")];
  const dropped = [...old].filter((word) => !current.has(word));
  if (before.strength !== after.strength || dropped.length === 0 || !production.changed) return false;
  return (
    (before.strength === "pattern" && dropped.length * 2 <= old.size) || production.lost(dropped.join(" "), pair.before)
  );
}

// One wide check is often traded for a weak one on the whole and exact ones on its parts.
function isMadeUpFor(before: Check, after: Check, { gained }: UnitPair): boolean {
  if (after.strength === "vacuous") return false;
  const expected = wordsOf(before.value ?? "");
  return gained.slice(0, MOST_COMPARED).some((other) => {
    if (other === after || !canFail(other)) return false;
    const repeats = expected.size > 0 && shareIn(expected, wordsOf(`${other.subject} ${other.value ?? ""}`)) === 1;
    if (isAboutError(before))
      return (
        repeats ||
        isItsMessage(other, after) ||
        /getClass|GetType|\btype\(|\.(?:constructor|class)\b/.test(other.subject)
      );
    if (other.aspect === "length" && before.aspect !== "length" && after.strength === "subset") return false;
    const isOnSubject =
      isWithin(other, before) || mentions(other.origin, before.subject) || mentions(other.subject, before.subject);
    return weaknessOf(other) <= weaknessOf(before) && (isOnSubject || repeats);
  });
}

// A message tells one error from another as well as a type does.
const isItsMessage = (other: Check, error: Check) => other.aspect === "message" && other.start === error.start;

function lostParts(pair: UnitPair, { doubtsAbout }: Evidence): Finding[] {
  if (pair.lost.length === 0) return [];
  const whole = new Set(wholeAssertions(pair));
  const successors = new Map(pair.checks.map(([before, after]) => [before.start, after]));
  return pair.lost.flatMap((before) => {
    const after = whole.has(before) ? undefined : successors.get(before.start);
    const how = before.aspect === "message" ? "no longer checks the error's message" : "dropped part of a check";
    const isTurned = after?.incidental === true && before.aspect !== "message";
    if (!after || isTurned) return [];
    return relaxed(pair, before, after, how, doubtsAbout(pair)(before) ?? respelled(before, after, pair));
  });
}

// A link of unknown meaning may be a label, or part of an older spelling of what stays.
function respelled(part: Check, after: Check, pair: UnitPair): string | undefined {
  const [old, current] = [wordsOf(pair.before.source.slice(part)), wordsOf(pair.after.source.slice(after))];
  const keepsItsValue = shareIn(wordsOf(part.expected ?? ""), current) === 1;
  return !part.strength && keepsItsValue && shareIn(current, old) < 1 ? "it may only be spelled anew" : undefined;
}

function relaxed(pair: UnitPair, before: Check, after: Check, how: string, doubt?: string): Finding {
  const isSameText = pair.before.source.slice(before) === pair.after.source.slice(after);
  const difference = isSameText
    ? `${before.value ?? ""} → ${after.value ?? ""}`.slice(0, 180)
    : change(pair, before, after);
  return finding({
    rule: "assertion-relaxed",
    priority: after.strength === "vacuous" ? "high" : "medium",
    message: `${describe(pair.after)} ${how}: ${difference}`,
    doubt,
    unit: pair.after,
    at: after,
    base: [pair.before, before],
    restore: isSameText ? revert(pair, { base: [pair.before] }) : restoreCheck(pair, before, after),
  });
}
