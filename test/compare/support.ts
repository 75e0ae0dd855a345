import { compare } from "../../src/compare/compare";
import { createGrammars } from "../../src/syntax/parser";
import { WeakeningAnalyzer } from "../../src/weakening/analyze";
import { GRAMMAR_DIRECTORY } from "../support/change";
import { readerOf } from "../support/github";

const analyzer = new WeakeningAnalyzer(createGrammars(GRAMMAR_DIRECTORY));

/** Compares in this process, through the API alone. */
export async function compareIn(repo, request = { issue: 1 }) {
  return compare({ reader: await readerOf(repo) }, { picked: [], ...request }, { analyzerFor: () => analyzer });
}
