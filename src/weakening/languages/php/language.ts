import type { Language } from "../../model/language";
import { assertion, fails, wildcard } from "./assertions";
import { declaration, marks } from "./declarations";
import { lowering } from "./lowering";

export const php: Language = {
  grammar: () => "php",
  lowering,
  collects: (path) => (path.endsWith("Test.php") ? "by-name" : undefined),
  declaration,
  marks,
  assertion,
  fails,
  wildcard,
};
