import type { TextEdit } from "../finding";
import type { UnitPair } from "../align/compare";
import { allWords, mentions } from "../model/words";
import type { Span } from "../source";
import { putBack, revert } from "./revert";

/** Brings back the old version of an assertion, or of its whole test if it uses a variable that is gone. */
export function restoreCheck(pair: UnitPair, before: Span, after: Span): TextEdit[] | undefined {
  const [old, current] = [pair.before, pair.after];
  const isGone = (word: string) => old.body.includes(`${word}=`) && !mentions(current.body, word);
  return allWords(old.source.slice(before)).slice(0, 50).some(isGone)
    ? revert(pair, { base: [old] })
    : putBack({ before: { ...before, source: old.source }, after: { ...after, source: current.source } });
}
