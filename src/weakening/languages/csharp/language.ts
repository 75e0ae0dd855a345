import type { Language } from "../../model/language";
import { assertion, fails, wildcard } from "./assertions";
import { declaration, marks } from "./declarations";
import { lowering } from "./lowering";
import { respell } from "./respell";

export const csharp: Language = {
  grammar: () => "c-sharp",
  respell,
  lowering,
  // A project compiles every file in its folder, whatever its name.
  collects: (path) => (path.endsWith(".cs") ? "by-folder" : undefined),
  // A project of tests may have any name, and so may its files.
  embedsTests: (text) => /^[ \t]*\[(?:\w*Fact|\w*Theory|Test|TestCase\w*|TestMethod)\b/m.test(text),
  declaration,
  marks,
  assertion,
  fails,
  wildcard,
};
