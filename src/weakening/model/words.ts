const WORD = /\d+\.\d+|[\p{L}\p{N}_]+/gu;

// Every test has these, so they say nothing of what it is about.
const COMMON = /^(?:assert\w*|Assert|expect|require|should|to|be|to[A-Z]\w*|self|this|t|return|throw|err|null|new)$/;

export function allWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** The names, numbers and words of strings that tell one piece of test code from another. */
export function wordsOf(text: string): Set<string> {
  return new Set(allWords(text).filter((word) => !COMMON.test(word)));
}

const FILLER = /^(?:test|should|it|is|be|to|a|an|the|of|for|with|when|and|in|on|that|self|thi|expect|assert)$/;

/** Words as prose would have them, so that `parsesEmptyLists`, `parse_empty_list` and "parses an empty list" agree. */
export function termsOf(text: string): Set<string> {
  const words = allWords(text.replace(/(?<=[a-z\d])(?=[A-Z])|_/g, " ").toLowerCase());
  return new Set(words.map((word) => word.replace(/(?<=..)s$/, "")).filter((word) => !FILLER.test(word)));
}

/** The share of `words` that is also in `other`; 1 if there are none. */
export function shareIn(words: ReadonlySet<string>, other: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of words) if (other.has(word)) shared++;
  return words.size === 0 ? 1 : shared / words.size;
}

/** From 0 for nothing in common to 1 for the same words. */
export function similarity(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const [small, large] = a.size <= b.size ? [a, b] : [b, a];
  return small.size === 0 ? 0 : (2 * shareIn(small, large) * small.size) / (a.size + b.size);
}

/** Whether a function's name says that it asserts. */
export function soundsLikeAssertion(name: string): boolean {
  return /^_*(?![cC]ompareTo$)(?:[aA]ssert(?!ion(?:Error)?$)|(?:[eE]xpect|[vV]erify|[cC]heck|[sS]hould|[cC]ompare|refute)(?:$|[A-Z_!\d])(?!output$|call$))/.test(
    name,
  );
}

/** Whether printed code holds an expression whole, not as part of a longer name. */
export function mentions(text: string, expression: string): boolean {
  for (let at = text.indexOf(expression); at >= 0 && expression; at = text.indexOf(expression, at + 1)) {
    if (!/[\w.]/.test(text[at - 1] ?? "") && !/\w/.test(text[at + expression.length] ?? "")) return true;
  }
  return false;
}

/** What a file is about: the same for `Cart.java`, `test_cart.py` and `CartSpec.php`. */
export const topicOf = (path: string) =>
  path
    .replace(/^.*\/|\..*$/g, "")
    .replace(/^[Tt]est_?|[_-]?(?:[Tt]ests?|[Ss]pec)$/g, "")
    .replace(/[_-]/g, "")
    .toLowerCase();
