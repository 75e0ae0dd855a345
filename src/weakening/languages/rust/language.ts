import type { Language } from "../../model/language";
import { inRustModules } from "../../resolve/locate";
import { assertion } from "./assertions";
import { declaration, marks } from "./declarations";
import { hasDocTests } from "./doc-tests";
import { lowering } from "./lowering";

const TEST_ATTRIBUTE = /#!?\[\s*(?:(?:\w+::)*\w*test\w*\s*[(\]]|cfg\([^\]]*\btest\b)/;

export const rust: Language = {
  grammar: () => "rust",
  lowering,
  // Cargo finds the files directly in `tests`. Any other runs only if a module names it.
  collects: (path) => (path.endsWith(".rs") ? "by-folder" : undefined),
  embedsTests: (text) => TEST_ATTRIBUTE.test(text) || hasDocTests(text),
  oftenEmbedsTests: true,
  locate: inRustModules,
  declaration,
  marks,
  assertion,
  // Every macro that panics is lowered to this one.
  fails: (code) => code.kind === "call" && code.callee.kind === "name" && code.callee.name === "panic!",
};
