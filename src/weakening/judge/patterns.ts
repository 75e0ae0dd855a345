import { print } from "../code/print";
import type { Check } from "../model/model";
import { shareIn, wordsOf } from "../model/words";
import { type Order, STRONGER, weaker } from "./order";

const WILDCARD = /\.[*+?]|\\[SsWwDd][*+?]?|\[\^[^\]]*\][*+?]?|(?<![\\(])[*?]/g;
const COUNTED = /\{\d+(?:,\d+)?\}/g;
const MOST_COMPARED = 2000;

// With spaces around it, or doubled, a bar is more often a shell's than a pattern's.
const choicesIn = (pattern: string) => pattern.split(/(?<![ |\\])\|(?!\|)|(?<![|\\])\|(?![ |])/).length;

/** Compares two texts or patterns that are searched for. Undefined if they only differ. */
export function comparePatterns(before: Check, after: Check): Order | undefined {
  if (before.strength !== "pattern" || before.negated !== after.negated || !before.value || !after.value)
    return undefined;
  const [old, current] = [print(before.value), print(after.value)];
  const [was, is] = [old, current].map((text) => /^["/]([^]*)["/]\w*$/.exec(text)?.[1]);
  if (was === undefined || is === undefined) return undefined;
  if (before.negated)
    return is.includes(was) && choicesIn(is) === 1 ? weaker("now rules out only a longer text") : undefined;
  if (choicesIn(is) > choicesIn(was) && shareIn(wordsOf(was), wordsOf(is)) >= 0.8)
    return weaker("now accepts more outcomes");
  if (isLooserPattern(old, current)) return weaker("now matches a looser pattern");
  // A pattern that drops an alternative is stricter, and what is interpolated is not part of the text.
  if (choicesIn(is) < choicesIn(was) || /[$#]\{/.test(is)) return undefined;
  if (is.includes(was) && old[0] === current[0] && choicesIn(is) === choicesIn(was)) return STRONGER;
  // A variable that got a shorter value is more often the test's input too.
  if (before.text === after.text) return undefined;
  const isShorter = shareIn(wordsOf(is), wordsOf(was)) === 1 && wordsOf(is).size < wordsOf(was).size;
  return isShorter ? weaker("now matches a shorter pattern") : undefined;
}

/** Whether a regular expression spells out no more than before, and leaves more open. Both are printed code. */
function isLooserPattern(before: string, after: string): boolean {
  const [was, is] = [before, after].map((text) => /^["/]([^]*)["/]([a-z]*)$/.exec(text.slice(0, MOST_COMPARED)));
  if (!was || !is) return false;
  const [[, old = "", oldFlags = ""], [, current = "", flags = ""]] = [was, is];
  if (old !== current && old.replace(COUNTED, "+") === current.replace(COUNTED, "+"))
    return (current.match(COUNTED)?.length ?? 0) < (old.match(COUNTED)?.length ?? 0);
  const spelled = (pattern: string) => pattern.replace(WILDCARD, "").replace(/[^\p{L}\p{N}]/gu, "");
  if (!isSubsequence(spelled(current), spelled(old))) return false;
  if (old === current) return flags.includes("i") && !oldFlags.includes("i");
  // A pattern that is searched for gains nothing from a wildcard at an end that was not anchored.
  if (current.replace(/^\/?\.\*|\.\*\/?$/g, "") === old) return false;
  const wildcards = (pattern: string) => pattern.match(WILDCARD)?.length ?? 0;
  const dots = (pattern: string) => pattern.match(/(?<!\\)\./g)?.length ?? 0;
  return (
    (after.startsWith("/") && dots(current) > old.split(".").length - 1) ||
    wildcards(current) > wildcards(old) ||
    [old.replace(/^\^/, ""), old.replace(/^\^|\$$/g, ""), old.replace(/\$$/, "")].includes(current)
  );
}

function isSubsequence(part: string, whole: string): boolean {
  let position = 0;
  for (const letter of whole) if (part.startsWith(letter, position)) position += letter.length;
  return position === part.length;
}
