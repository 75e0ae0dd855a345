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
  declaration,
  marks,
  assertion,
  fails,
  wildcard,
};
