import type { Check, Strength } from "../model/model";
import { shareIn, wordsOf } from "../model/words";
import { isAboutError, isWithin, weaknessOf } from "./checks";
import { isLooserPattern } from "./patterns";

const NAMES: Record<Strength, string> = {
  exact: "an exact value",
  subset: "a partial or approximate match",
  pattern: "a pattern or a choice",
  bound: "a type or a bound",
  presence: "mere presence",
  vacuous: "nothing",
};

/** How a check accepts more than its earlier version did, in words for a finding; undefined if it does not. */
export function relaxation(before: Check, after: Check): string | undefined {
  if (after.strength === "vacuous") return "has a check that can no longer fail";
  // Whatever an unknown matcher asked, it asked it of one value.
  const isNowAChoice = (after.alternatives ?? 1) > 1 && !after.negated && before.subject === after.subject;
  if (!before.strength && /^[\d"-]/.test(before.value ?? "") && isNowAChoice) return "now accepts more outcomes";
  // A choice is as weak as its weakest part, which may well be the bound that is left.
  if ((before.alternatives ?? 1) > 1 && after.bound) return undefined;
  if (!before.strength || !after.strength || isNewExpectation(before, after)) return undefined;
  if (before.aspect === "error" && weaknessOf(after) > weaknessOf(before)) return "now accepts any error";
  if (before.aspect === "error")
    return weaknessOf(after) < weaknessOf(before) || before.value === after.value
      ? undefined
      : looserInKind(before, after);
  const forSome = before.subject.replace(/\ball(?=\()/, "any").replace(".every(", ".some(");
  if (forSome !== before.subject && forSome === after.subject && !after.negated && after.value !== "false")
    return "now asks of some items what it asked of all";
  if (namesItsKind(before, after)) return undefined;
  const isSameSubject = before.subject === after.subject || before.origin === after.origin;
  const isOuter = before.aspect !== after.aspect || (!isSameSubject && isWithin(before, after));
  if (isOuter && after.via) return undefined;
  if (isOuter && before.strength !== "presence" && !(before.aspect === "length" && after.aspect === "length"))
    return outerLoss(before, after);
  if (isPrefixEitherWay(before, after)) return undefined;
  if (after.subject === `${before.subject}.typeof`) return "now checks only a type";
  if (weaknessOf(after) > weaknessOf(before))
    return `checks ${NAMES[after.strength]} where it checked ${NAMES[before.strength]}`;
  if (!isSameSubject) return undefined;
  return weaknessOf(after) === weaknessOf(before) ? looserInKind(before, after) : undefined;
}

/** With the code unchanged, a check that named what must be there and now names what must not expects less. */
export function retreat(before: Check, after: Check): string | undefined {
  const isTurned = !before.negated && after.negated === true && before.value !== after.value;
  const namesAText = [before, after].every(({ value = "", aspect }) => !aspect && /^["/]../.test(value));
  return isTurned && namesAText && before.subject === after.subject ? "now only rules one text out" : undefined;
}

/** What is left of a check that is now about the whole of which it checked a part, or about another aspect. */
function outerLoss(before: Check, after: Check): string | undefined {
  if (after.aspect === "length") return "now checks only a length";
  if (weaknessOf(after) > 3) return "now checks mere presence";
  const isType =
    after.strength === "bound" && !after.bound && !after.aspect && (!before.aspect || before.aspect === "length");
  return isType && (before.strength === "exact" || before.aspect === "length") ? "now checks only a type" : undefined;
}

// `error.code` and `error.name` tell one kind of error from another, and so does a class of its own.
const namesItsKind = (before: Check, after: Check) =>
  /^\.(?:code|name|type|kind)$/.test(before.subject.replace(after.subject, "")) &&
  after.strength === "bound" &&
  /\w(?:Error|Exception)\b/.test(after.value ?? "");

// Equality with the start of a text was a pattern already.
const isPrefixEitherWay = (before: Check, after: Check) =>
  after.strength === "pattern" && /\[[^\]]*\blen(?:gth)?\b[^\]]*\]\)?$/.test(before.subject);

/** Whether the test now expects something else, rather than less. */
function isNewExpectation(before: Check, after: Check): boolean {
  if (before.tolerance && after.bound) return false;
  if (isAboutError(after) && !isAboutError(before)) return true;
  // One failure of a result gives way to any failure, or else to its success.
  const isFailure = ({ origin, value = "" }: Check) => value.startsWith("Err(") || origin.includes(".unwrap_err");
  if (isFailure(before) && !isFailure(after) && after.strength === "presence") return !after.negated;
  if (after.aspect === "length" && after.strength === "exact" && after.value === "0" && !after.negated) return true;
  const wasEmpty =
    before.strength === "exact" &&
    /^(?:null|undefined|false|0|""|\[\]|\w+\.Empty|(?:\w+\.)?(?:empty\w*|of|new)\(\))$/.test(before.value ?? "");
  const wantsSomething =
    after.strength === "presence"
      ? (after.negated === true) === (after.expected !== undefined)
      : after.bound?.side === "lower"
        ? !after.bound.inclusive || after.bound.value > 0
        : !after.bound && !after.negated && !after.alternatives && !after.tolerance;
  // An empty list is a list, so asking only for its type expects nothing new.
  const asksItsType = before.value === "[]" && after.strength === "bound" && !after.bound && !after.asCondition;
  if (wasEmpty && wantsSomething && !asksItsType) return true;
  // `assert x` is how many frameworks spell `x == true`, and `assert not x` is the idiom for an empty value.
  if (after.asCondition && (wasEmpty || before.value === "true")) return true;
  const wasNotEmpty =
    before.aspect === "length" &&
    before.bound?.side === "lower" &&
    before.bound.value <= Number(before.bound.inclusive);
  if (after.asCondition && wasNotEmpty) return true;
  const wasNeverCalled = before.aspect === "calls" && before.strength === "exact" && before.value === "0";
  if (wasNeverCalled && after.bound?.side !== "upper" && !after.negated) return true;
  if (before.negated && before.strength !== "presence") return !after.negated;
  if (after.negated && after.expected === undefined) return !wasEmpty && !before.negated;
  return after.negated === true && !before.negated && (after.value === before.value || after.strength === "pattern");
}

// With spaces around it, or doubled, a bar is more often a shell's than a pattern's.
const choicesIn = (pattern: string) => pattern.split(/(?<![ |\\])\|(?!\|)|(?<![|\\])\|(?![ |])/).length;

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
  if (choicesIn(is) > choicesIn(was) && shareIn(wordsOf(was), wordsOf(is)) >= 0.8) return "now accepts more outcomes";
  if (isLooserPattern(before.value ?? "", after.value ?? "")) return "now matches a looser pattern";
  // A pattern that drops an alternative is stricter, and what is interpolated is not part of the text.
  if (choicesIn(is) < choicesIn(was) || /[$#]\{/.test(is)) return undefined;
  // A variable that got a shorter value is more often the test's input too.
  if (before.expected === after.expected) return undefined;
  return shareIn(wordsOf(is), wordsOf(was)) === 1 && wordsOf(is).size < wordsOf(was).size
    ? "now matches a shorter pattern"
    : undefined;
}
