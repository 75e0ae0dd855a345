import { join } from "node:path";
import { createGrammars } from "../syntax/parser";
import { WeakeningAnalyzer } from "../weakening/analyze";

export const analyzer = new WeakeningAnalyzer(createGrammars(join(__dirname, "grammars")));
