import { putBack, revert } from "../edits/revert";
import type { Finding } from "../finding";
import { isAboutError, isMerePart, isWithin, MOST_COMPARED, weaknessOf } from "../match/checks";
import type { UnitPair } from "../match/compare";
import { canFail, type Check, type Strength } from "../model/model";
import { mentions, shareIn, wordsOf } from "../model/words";
import { wholeAssertions } from "./assertion-removed";
import { change, describe, type Evidence, finding, type Rule, survivingChecks } from "./rule";

const NAMES: Record<Strength, string> = {
  exact: "an exact value",
  subset: "a partial or approximate match",
  pattern: "a pattern or a choice",
  bound: "a type or a bound",
  presence: "mere presence",
  vacuous: "nothing",
};

export const assertionRelaxed: Rule = (evidence) => [
  ...survivingChecks(evidence).flatMap(({ pair, before, after }) => {
    if (!canFail(before) || before.incidental) return [];
    if (isMerePart(before, after, pair.after)) return [relaxed(pair, before, after, "now compares only a part")];
    const how = relaxation(before, after);
    if (!how || isMadeUpFor(before, after, pair)) return [];
    const found = relaxed(pair, before, after, how);
    const isDoubtful = pair.isRewritten === true || followsTheCode(before, after, pair, evidence);
    return [lowIf(isDoubtful && after.strength !== "vacuous", found)];
  }),
  ...evidence.pairs.flatMap((pair) => lostParts(pair, evidence)),
];

const lowIf = (isDoubtful: boolean, found: Finding): Finding => (isDoubtful ? { ...found, priority: "low" } : found);

function relaxation(before: Check, after: Check): string | undefined {
  if (after.strength === "vacuous") return "has a check that can no longer fail";
  if (!before.strength || !after.strength || isNewExpectation(before, after)) return undefined;
  if (before.aspect === "error" && weaknessOf(after) > weaknessOf(before)) return "now accepts any error";
  if (before.aspect === "error")
    return weaknessOf(after) < weaknessOf(before) ? undefined : looserInKind(before, after);
  const forSome = before.subject.replace(/\ball(?=\()/, "any").replace(".every(", ".some(");
  if (forSome !== before.subject && forSome === after.subject && !after.negated && after.value !== "false")
    return "now asks of some items what it asked of all";
  const isSameSubject = before.subject === after.subject || before.origin === after.origin;
  const isOuter = before.aspect !== after.aspect || (!isSameSubject && isWithin(before, after));
  if (isOuter && after.via) return undefined;
  if (isOuter && before.strength !== "presence" && !(before.aspect === "length" && after.aspect === "length"))
    return after.aspect === "length"
      ? "now checks only a length"
      : weaknessOf(after) > 3
        ? "now checks mere presence"
        : undefined;
  if (after.subject === `${before.subject}.typeof`) return "now checks only a type";
  if (weaknessOf(after) > weaknessOf(before))
    return `checks ${NAMES[after.strength]} where it checked ${NAMES[before.strength]}`;
  if (!isSameSubject) return undefined;
  return weaknessOf(after) === weaknessOf(before) ? looserInKind(before, after) : undefined;
}

/** Whether the test now expects something else, rather than less. */
function isNewExpectation(before: Check, after: Check): boolean {
  if (before.tolerance && after.bound) return false;
  if (isAboutError(after) && !isAboutError(before)) return true;
  const wasEmpty =
    before.strength === "exact" &&
    /^(?:null|undefined|false|0|""|\[\]|\w+\.Empty|(?:\w+\.)?(?:empty\w*|of|new)\(\))$/.test(before.value ?? "");
  const wantsSomething =
    after.strength === "presence"
      ? (after.negated === true) === (after.expected !== undefined)
      : after.bound?.side === "lower"
        ? !after.bound.inclusive || after.bound.value > 0
        : !after.bound && !after.negated && !after.alternatives && !after.tolerance;
  if (wasEmpty && (wantsSomething || (after.aspect === "length" && after.value === "0"))) return true;
  // `assert x` is how many frameworks spell `x == true`, and `assert not x` is the idiom for an empty value.
  if (after.asCondition && (wasEmpty || before.value === "true")) return true;
  const wasNotEmpty =
    before.aspect === "length" &&
    before.bound?.side === "lower" &&
    before.bound.value <= Number(before.bound.inclusive);
  if (after.asCondition && wasNotEmpty) return true;
  if (before.negated && before.strength !== "presence") return !after.negated;
  if (after.negated && after.expected === undefined) return !wasEmpty && !before.negated;
  return after.negated === true && !before.negated && (after.value === before.value || after.strength === "pattern");
}

function looserInKind(before: Check, after: Check): string | undefined {
  if ((after.alternatives ?? 1) > (before.alternatives ?? 1)) return "now accepts more outcomes";
  const [old, current] = [before.fields, after.fields];
  if (old && current) {
    if ([...current].some(([path, field]) => field === "wildcard" && old.get(path) === "value"))
      return "now accepts any value where it named one";
    const isFewer = before.strength === "subset" && current.size < old.size && !before.tolerance;
    if (
      isFewer &&
      [...current.keys()].every((path) => old.has(path)) &&
      ![...old.keys()].some((path) => path.startsWith("["))
    )
      return "now compares fewer fields";
  }
  if (before.strength !== "pattern" || before.negated || after.negated) return undefined;
  const [was, is] = [before.value, after.value].map((text) => /^["/]([^]*)["/]\w*$/.exec(text ?? "")?.[1]);
  if (was === undefined || is === undefined) return undefined;
  if (is.split("|").length > was.split("|").length && shareIn(wordsOf(was), wordsOf(is)) >= 0.8)
    return "now accepts more outcomes";
  // A variable that got a shorter value is more often the test's input too.
  if (before.expected === after.expected) return undefined;
  return shareIn(wordsOf(is), wordsOf(was)) === 1 && wordsOf(is).size < wordsOf(was).size
    ? "now matches a shorter pattern"
    : undefined;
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
      return repeats || /getClass|GetType|\btype\(|\.(?:constructor|class)\b/.test(other.subject);
    const isOnSubject =
      isWithin(other, before) || mentions(other.origin, before.subject) || mentions(other.subject, before.subject);
    return weaknessOf(other) <= weaknessOf(before) && (isOnSubject || repeats);
  });
}

function lostParts(pair: UnitPair, { doubtsAbout }: Evidence): Finding[] {
  if (pair.lost.length === 0) return [];
  const whole = new Set(wholeAssertions(pair));
  const successors = new Map(pair.checks.map(([before, after]) => [before.start, after]));
  return pair.lost.flatMap((before) => {
    const after = whole.has(before) ? undefined : successors.get(before.start);
    const how = before.aspect === "message" ? "no longer checks the error's message" : "dropped part of a check";
    return after ? [lowIf(doubtsAbout(pair)(before) !== undefined, relaxed(pair, before, after, how))] : [];
  });
}

function relaxed(pair: UnitPair, before: Check, after: Check, how: string): Finding {
  const [old, current] = [
    { ...before, source: pair.before.source },
    { ...after, source: pair.after.source },
  ];
  const isSameText = old.source.slice(old) === current.source.slice(current);
  const difference = isSameText
    ? `${before.value ?? ""} → ${after.value ?? ""}`.slice(0, 180)
    : change(pair, before, after);
  return finding({
    rule: "assertion-relaxed",
    priority: after.strength === "vacuous" ? "high" : "medium",
    message: `${describe(pair.after)} ${how}: ${difference}`,
    unit: pair.after,
    at: after,
    base: [pair.before, before],
    restore: isSameText ? revert(pair, { base: [pair.before] }) : putBack({ before: old, after: current }),
  });
}
