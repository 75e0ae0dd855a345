import { lazy, type Syntax } from "../../code/lower";
import { at, type Code } from "../../code/tree";
import { type Span, spanOf } from "../../source";
import { nameAt } from "../common/statements";
import { asStatements } from "./macros";

/** The first marker of a function that stands for an example in a doc comment. The others are its fence's words. */
export const DOC_TEST = "doc test";

const FENCE = /^([ \t]*)(\/\/[/!][ \t]*```.*)/gm;
const BLOCK_COMMENT = /^[ \t]*\/\*[*!](?![*/])[^]*?\*\//gm;
const BLOCK_FENCE = /^([ \t]*)((?:\* *)?```.*)/gm;
/** A fence with any other word holds another language. */
const RUST_WORD = /^(?:rust|ignore[\w-]*|no_run|should_panic|compile_fail|test_harness|edition\d+|E\d+)$/;
/** The first line that is no comment or attribute, up to the name that it defines. */
const ITEM = /^[ \t]*(?:pub\S* )?(?:(?:[a-z]+ ){0,3}(?:fn|struct|enum|trait|type|mod|const|macro_rules!) )?(\w+)/m;

export const hasDocTests = (text: string) =>
  text.search(FENCE) >= 0 || (text.match(BLOCK_COMMENT) ?? []).some((comment) => comment.includes("```"));

// What rustdoc compiles: each line without its slashes, and without the `#` that hides it from readers.
const uncommented = (text: string) =>
  text
    .replace(/^[ \t]*\/\/[/!](?:[ \t]*#(?=\s))?/gm, blank)
    .replace(BLOCK_COMMENT, (comment) => comment.replace(/^[ \t]*(?:\*(?=\s))?(?:[ \t]*#(?=\s))?/gm, blank));

const blank = (prefix: string) => " ".repeat(prefix.length);

interface Example {
  opening: Line;
  closing: Line;
  /** From where to look for the item that it describes; absent if that is the module around it. */
  itemAfter?: number;
}

type Line = Span & { text: string };

/** The examples in a file's doc comments, each as a function that is named after the item which it describes. */
export function docTests(file: Syntax): Code[] {
  const code = lazy(() => file.respelled(uncommented));
  return [...inLineComments(file), ...inBlockComments(file)].flatMap(({ opening, closing, itemAfter }) => {
    const words = Array.from(opening.text.matchAll(/[\w-]+/g), ({ 0: text, index }) =>
      lineAt(opening.start + index, text),
    );
    if (!words.every(({ text }) => RUST_WORD.test(text))) return [];
    const item = itemAfter === undefined ? undefined : ITEM.exec(file.text.slice(itemAfter - file.start))?.[1];
    return at(
      { start: opening.start, end: closing.end },
      {
        kind: "function",
        name: { ...spanOf(opening), name: `${item ?? "module"} example` },
        parameters: [],
        markers: [nameAt(opening, DOC_TEST), ...words.map((word) => nameAt(word, word.text))],
        body: lazy(() => asStatements(code(), { start: opening.end, end: closing.start }) ?? []),
      },
    );
  });
}

const lineAt = (start: number, text: string): Line => ({ start, end: start + text.length, text });

function inLineComments({ text, start }: Syntax): Example[] {
  const examples: Example[] = [];
  let opening: Line | undefined;
  for (const { 1: indent = "", 2: fence = "", index } of text.matchAll(FENCE)) {
    const line = lineAt(start + index + indent.length, fence);
    // A fence that was left open ends with its comment.
    if (opening && !/\n[ \t]*[^\s/]/.test(text.slice(opening.end - start, index))) {
      examples.push({ opening, closing: line, itemAfter: opening.text.startsWith("//!") ? undefined : line.end });
      opening = undefined;
    } else opening = line;
  }
  return examples;
}

function inBlockComments({ text, start }: Syntax): Example[] {
  return Array.from(text.matchAll(BLOCK_COMMENT)).flatMap(({ 0: comment, index: offset }) => {
    const fences = Array.from(comment.matchAll(BLOCK_FENCE), ({ 1: indent = "", 2: fence = "", index }) =>
      lineAt(start + offset + index + indent.length, fence),
    );
    const itemAfter = comment.trimStart().startsWith("/*!") ? undefined : start + offset + comment.length;
    return fences.flatMap((opening, position) => {
      const closing = fences[position + 1];
      return closing && position % 2 === 0 ? [{ opening, closing, itemAfter }] : [];
    });
  });
}
