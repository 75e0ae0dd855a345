import { type ChangedFile, type Content, textOf } from "../change/model";
import { memoized } from "./collections";
import { termsOf } from "./model/words";

const COMMENT = /^(?:\/\/(?![/!])|\/\*|[#*] |#$)/;

/** Code without what formatters change. */
export const squash = (text: string) => text.replace(/[\s,;]+/g, "");

/** The lines of `after` that are not in `before`, whatever their layout, and are no comments. */
export function newLines(before: string, after: string): string[] {
  const old = new Set(before.split("\n").map(squash));
  return after.split("\n").filter((line) => !old.has(squash(line)) && !COMMENT.test(line.trim()));
}

const textIn = (side: Content) => textOf(side) ?? "";

/** The terms of the lines that a file gains. */
export const gainedBy = memoized(({ before, after }: ChangedFile) =>
  termsOf(newLines(textIn(before), textIn(after)).join("\n")),
);
