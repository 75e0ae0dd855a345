import { languageOf } from "../languages/registry";
import type { Check } from "../model/model";
import { allWords, shareIn, termsOf, wordsOf } from "../model/words";
import type { UnitPair } from "./compare";

/** How an assertion was edited to say less where its rank does not show that, in words for a finding. */
export function loosening(before: Check, after: Check, pair: UnitPair): string | undefined {
  if (before.via !== undefined || after.via !== undefined) return undefined;
  if (isItsOwner(before, after)) return "now checks mere presence";
  if (before.negated || after.negated) return undefined;
  if (isAmongChoices(before, after, pair)) return "now accepts more outcomes";
  if (isLooserForm(before, after, pair)) return "now compares loosely";
  if (isNowBlurred(before, after)) return "now evens out what it compares";
  if (before.strength !== "exact" || before.aspect) return undefined;
  if (!after.strength && isNamedLooser(before, after, pair)) return "now checks less than equality";
  if (isNowNear(before, after)) return "now accepts a value near the one that it asked for";
  if (isAnyOrder(before, after)) return "now accepts the items in any order";
  if (isItsKey(before, after)) return "now checks only that a key exists";
  if (after.strength === "pattern" && /^(?:\.first|\.last|\[-?\d+\])$/.test(before.subject.replace(after.subject, "")))
    return "now accepts the item at any position";
  if (after.strength !== "exact") return undefined;
  if (
    after.aspect === "length" &&
    after.subject === before.subject &&
    after.expected?.includes(before.expected ?? "\n")
  )
    return /^[\d["]/.test(before.expected ?? "") ? undefined : "now checks only a length";
  const step = after.subject.startsWith(before.subject) ? after.subject.slice(before.subject.length) : "";
  if (ANY_CASE.test(step)) return "now ignores case";
  const isSameField = FIELD.test(step) && after.expected === `${before.expected ?? ""}${step}`;
  return isSameField || SLICE.test(step) ? "now compares only a part" : undefined;
}

const ANY_CASE = /^\.(?:to)?(?:lower|upper|down|up)(?:case)?(?:\(\))?$/i;
const FIELD = /^(?:\.(?!to_|__dict__|value$)\w+|\[[^\]]+\])$/;
const SLICE = /^\.(?:slice|substring|substr)\(\d.*\)$|^\[[^\]]*:[^\]]*\]$/;

const EVENS_OUT =
  /normali[sz]|flip|strip|trim|^f?abs$|clean|ignor|without|trunc|scrub|saniti[sz]|replace|g?sub$|mask|floor/i;

/** Both sides go through the same new step, and its name says that it drops differences. */
function isNowBlurred(before: Check, after: Check): boolean {
  const stepsAround = (old = "", current = "") =>
    old !== "" && current.includes(old) ? allWords(current.replace(old, " ")).filter((it) => EVENS_OUT.test(it)) : [];
  const onExpected = [after.expected, after.value].flatMap((side) => stepsAround(before.expected, side));
  return [after.subject, after.origin].some((side) =>
    stepsAround(before.subject, side).some((step) => onExpected.includes(step)),
  );
}

/** `a` → `a || b`, whatever the rank of `a` itself. */
function isAmongChoices(before: Check, after: Check, pair: UnitPair): boolean {
  if ((after.alternatives ?? 1) === 1 || (before.alternatives ?? 1) > 1 || before.incidental) return false;
  if (/&&|\|\|/.test(pair.before.source.slice(before))) return false;
  const said = wordsOf(`${after.origin} ${pair.after.source.slice(after)}`);
  return shareIn(wordsOf(`${before.subject} ${before.expected ?? ""}`), said) === 1;
}

function isLooserForm(before: Check, after: Check, pair: UnitPair): boolean {
  const [old, current] = [pair.before.source.slice(before), pair.after.source.slice(after)];
  if (old === current || shareIn(wordsOf(after.subject), wordsOf(old)) < 1) return false;
  // An assertion that is not known, now given no argument.
  if (!before.strength && /[^(]\(\)$/.test(current) && old.startsWith(current.slice(0, -1))) return true;
  if (before.expected !== after.expected && after.aspect !== "calls") return false;
  // The project's own assertion says so in its name, and the new one is the same but for that word.
  const plainName = before.custom?.replace(/_strict(?:ly)?|Strict(?:ly)?/, "");
  if (plainName !== undefined && plainName !== before.custom) return current.includes(`${plainName}(`);
  const { path, text } = pair.after.source;
  return (languageOf(path)?.looserForms ?? []).some(
    ([strict, loose, unless]) => strict.test(old) && !loose.test(old) && loose.test(current) && !unless?.test(text),
  );
}

const UNEQUAL =
  /^(?:below|above|less|greater|least|most|between|approximately|approx|close|near|contain|include|start|end)$/;

/** An assertion that is not known takes the same two values, and its name says that they need not be equal. */
function isNamedLooser(before: Check, after: Check, pair: UnitPair): boolean {
  if (before.subject !== after.subject || before.expected !== after.expected) return false;
  const old = termsOf(pair.before.source.slice(before));
  const fresh = [...termsOf(pair.after.source.slice(after))].filter((term) => !old.has(term));
  return fresh.some((term) => UNEQUAL.test(term)) && !fresh.some((term) => /^(?:exact|only)/.test(term));
}

/** `error.failed` had to be true, and now `error` only has to exist. */
function isItsOwner(before: Check, after: Check): boolean {
  const exists =
    after.strength === "presence" && after.negated === true && /^(?:null|undefined)$/.test(after.value ?? "");
  const wasTruthy = before.strength === "presence" && !before.negated && !before.aspect;
  return exists && wasTruthy && before.subject.startsWith(`${after.subject}.`);
}

/** `reply.mode == "a"` became `"mode" in reply`. */
function isItsKey(before: Check, after: Check): boolean {
  if (after.strength !== "pattern" && after.strength !== "presence" && after.strength !== undefined) return false;
  const named = allWords(`${after.subject} ${after.expected ?? ""}`).filter((word) => word !== "hasattr");
  return after.subject !== before.subject && named.join() === allWords(before.subject).join();
}

/** Two values were equal, and now the difference of some measure of theirs is small. */
function isNowNear(before: Check, after: Check): boolean {
  const [old, current] = [
    [before.subject, before.expected ?? "\n"],
    [after.subject, after.expected ?? ""],
  ];
  return (
    after.tolerance !== undefined &&
    after.subject !== before.subject &&
    old.every((side) => current.some((each) => each.startsWith(`${side}.`)))
  );
}

/** `rows[0].name == "a"` became a comparison of all the names, sorted. */
function isAnyOrder(before: Check, after: Check): boolean {
  const path = before.subject.replace(/\[\d+\]/g, "");
  if (path === before.subject || after.strength !== "subset" || after.tolerance || /sort(?:ed)?\(/i.test(before.origin))
    return false;
  const isListed = after.fields?.has("[1]") === true && after.value?.includes(before.value ?? "\n") === true;
  return isListed && shareIn(wordsOf(path), wordsOf(`${after.subject} ${after.origin}`)) === 1;
}
