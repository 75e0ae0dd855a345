import type { Language } from "../../model/language";
import { assertion, fails, wildcard } from "./assertions";
import { declaration, marks } from "./declarations";
import { lowering } from "./lowering";

export const python: Language = {
  grammar: () => "python",
  lowering,
  collects: (path) => (/(?:^|\/)test[^/]*\.py$|_test\.py$/.test(path) ? "by-name" : undefined),
  declaration,
  marks,
  assertion,
  fails,
  wildcard,
  looserForms: [
    [/\btype\(/, /\bisinstance\(|assertIsInstance\(/],
    [/assert/, /\bcheck_\w+ ?= ?False/],
  ],
};
