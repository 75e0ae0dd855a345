import { type ChangedFile, type Content, textOf } from "../../change/model";
import { memoized } from "../collections";

function wordsOf(content: Content): string[] {
  return (textOf(content) ?? "").replace(/(?:^|\s)(?:#|\/\/).*/gm, "").match(/\w+/g) ?? [];
}

/** Whether an edit only deletes words, comments them out or sets them to `false`. */
export const addsNothing = memoized(({ before, after }: ChangedFile): boolean => {
  if (after.kind !== "text") return after.kind === "absent";
  const old = wordsOf(before);
  let next = 0;
  for (const word of wordsOf(after).filter((each) => !/^(?:false|0|no|off)$/i.test(each))) {
    next = old.indexOf(word, next) + 1;
    if (next === 0) return false;
  }
  return true;
});
