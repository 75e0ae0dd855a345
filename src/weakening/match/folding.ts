import { canFail, type Check, rowsOf } from "../model/model";
import { allWords, mentions, shareIn, similarity, wordsOf } from "../model/words";
import { isAboutError, isWithin, MOST_COMPARED, wasMadeOn, weaknessOf } from "./checks";
import type { UnitPair } from "./compare";
import { contentOf } from "./units";

/** One way in which a lost check may live on within its own test. */
type Fold = (pair: UnitPair) => (check: Check) => boolean;

export const foldedInto: Fold = (pair) => {
  const folds = [intoWiderCheck, intoUnknownCall, intoLoop, intoExpectedError].map((fold) => fold(pair));
  return (check) => folds.some((fold) => fold(check));
};

const expectedWords = (check: Check) => wordsOf(check.value ?? "");
const isStrong = (check: Check) => weaknessOf(check) <= 1;

/** The new checks, and the new versions of old ones that pass a test. */
function newChecks({ gained, checks }: UnitPair, counts: (before: Check, after: Check) => boolean = () => false) {
  const rewritten = checks.filter(([before, after]) => counts(before, after)).map(([, after]) => after);
  return [...gained, ...rewritten].filter(canFail).slice(0, MOST_COMPARED);
}

const intoWiderCheck: Fold = (pair) => {
  const wider = newChecks(pair, (before, after) => {
    const expectsMore = (after.value?.length ?? 0) > (before.value?.length ?? 0);
    return before.subject !== after.subject || weaknessOf(after) < weaknessOf(before) || expectsMore;
  });
  const said = (checks: Check[]) =>
    wordsOf(checks.map(({ subject, origin, value = "" }) => `${subject} ${origin} ${value}`).join(" "));
  const [byStrong, byAny] = [said(wider.filter(isStrong)), said(wider)];
  return (check) => {
    if (wider.some((other) => isStrong(other) && !other.aspect && takesIn(other, check))) return true;
    const isAboutItsCalls = (other: Check) => other.aspect === "calls" && isStrong(other) && isWithin(check, other);
    if (wider.some((other) => isAboutItsCalls(other) && shareIn(expectedWords(check), expectedWords(other)) === 1))
      return true;
    const [words, expected] = [isStrong(check) ? byStrong : byAny, expectedWords(check)];
    const isTelling = words.has(allWords(check.subject).at(-1) ?? "") || (expected.size > 1 && !isAboutError(check));
    // Within a structure, as in `{ url }`, a variable is not replaced by its value.
    const field = `${allWords(check.subject).at(-1) ?? ""}:${check.expected ?? "\n"}`;
    const isNamed = !check.negated && wider.some(({ value = "" }) => mentions(value, field));
    return isTelling && (isNamed || shareIn(expected, words) === 1);
  };
};

function takesIn(whole: Check, part: Check): boolean {
  if (whole.subject === part.subject && !part.aspect && isStrong(part)) {
    return shareIn(expectedWords(part), expectedWords(whole)) === 1;
  }
  const converted = whole.origin.replace(/\.(?:to|as)[A-Z_]\w*(?:\(\))?$/, "");
  if (!isWithin(part, whole) && !isWithin(part, { ...whole, origin: converted })) return false;
  // A partial match covers only the fields that it lists.
  const isPartial = whole.strength === "subset" && whole.fields && part.subject.startsWith(whole.subject);
  return !isPartial || whole.fields?.has(part.subject.slice(whole.subject.length)) === true;
}

// What a function defined elsewhere checks is not guessed: it is enough that it is handed the subject.
const intoUnknownCall: Fold = (pair) => {
  const known = new Set(pair.before.calls.map(({ name }) => name));
  const lost = pair.lost.slice(0, MOST_COMPARED);
  const calls = pair.after.calls
    .filter(({ name, isStatement, helper }) => isStatement && !helper && !known.has(name))
    .filter((call) => !lost.some((check) => wasMadeOn(check, call)));
  const handedOver = wordsOf(calls.flatMap(({ args }) => args).join(" "));
  const gained = newChecks(pair);
  const opaque = newChecks(pair, (before, after) => before.value !== after.value)
    .filter(({ strength }) => strength === undefined)
    .map((check) => ({ ...check, text: `${check.subject} ${check.expected ?? ""}` }))
    .map((check) => ({ ...check, words: wordsOf(check.text) }));
  return (check) => {
    const [subject, expected] = [wordsOf(check.subject), expectedWords(check)];
    // Another use of the same assertion says as much as the lost one did, and only of what it is given.
    const mayCover = ({ custom, strength, text, words }: (typeof opaque)[number]) =>
      custom === check.custom && strength === check.strength
        ? text.includes(check.subject)
        : shareIn(new Set([...subject, ...expected]), words) > 0;
    if ((check.via && gained.length > 0) || opaque.some(mayCover)) return true;
    return expected.size > 0 && shareIn(expected, handedOver) === 1 && shareIn(subject, handedOver) > 0;
  };
};

const intoLoop: Fold = (pair) => {
  const { before, after } = pair;
  const moreRows = rowsOf(after).length - rowsOf(before).length;
  const hasNewTable = after.tables.length > before.tables.length;
  const isTabled = hasNewTable && moreRows > 1;
  const repeated = newChecks(pair, (old) => isTabled || !old.repeated).filter((check) => isTabled || check.repeated);
  const needed = hasNewTable && after.tables.some(({ rows }) => !rows) ? 0.3 : 0.7;
  return (check) => {
    const subject = wordsOf(check.subject);
    const standsFor = (other: Check) =>
      weaknessOf(other) <= weaknessOf(check) && similarity(wordsOf(other.subject), subject) >= 0.3;
    if (repeated.some(standsFor)) return true;
    return (
      (hasNewTable || moreRows > 0) &&
      shareIn(new Set([...subject, ...expectedWords(check)]), contentOf(after)) >= needed
    );
  };
};

// A flag that a handler sets, or a look at a caught error's type, is the long way to expect an error.
const intoExpectedError: Fold = (pair) => {
  const errors = newChecks(pair, (before) => !isAboutError(before)).filter(isAboutError);
  const handlers = errors.length > 0 ? (pair.before.body.match(/\^[^{^]*\{[^{}]*/g) ?? []) : [];
  const flags = new Set(handlers.flatMap((handler) => handler.match(/\b\w+(?==)/g) ?? []));
  return ({ subject, expected }) =>
    flags.has(subject) || errors.some((other) => expected !== undefined && other.expected === expected);
};
