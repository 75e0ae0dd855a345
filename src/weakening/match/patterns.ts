const WILDCARD = /\.[*+?]|\\[SsWwDd][*+?]?|\[\^[^\]]*\][*+?]?|(?<![\\(])[*?]/g;
const COUNTED = /\{\d+(?:,\d+)?\}/g;
const MOST_COMPARED = 2000;

/** Whether a regular expression spells out no more than before, and leaves more open. Both are printed code. */
export function isLooserPattern(before: string, after: string): boolean {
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
