import { join } from "node:path";
import { type Change, textOf } from "../change/model";
import { isCode } from "../change/path-patterns";
import { createGrammars, type Grammars } from "../syntax/parser";
import { WeakeningAnalyzer } from "../weakening/analyze";

// Optimizing the parser costs as much as parsing a megabyte, and the process cannot exit before that is done.
const WORTH_OPTIMIZING = 500_000;

let analyzer: WeakeningAnalyzer | undefined;
let grammars: Grammars | undefined;

export const grammarsFor = (optimize = false) =>
  (grammars ??= createGrammars(join(__dirname, "grammars"), { optimize }));

/** A command's first change shows how much it will have to parse. */
export function analyzerFor({ files }: Change): WeakeningAnalyzer {
  const texts = files.filter(({ path }) => isCode(path)).map(({ before, after }) => textOf(after) ?? textOf(before));
  const optimize = texts.reduce((total, text = "") => total + text.length, 0) > WORTH_OPTIMIZING;
  return (analyzer ??= new WeakeningAnalyzer(grammarsFor(optimize)));
}
