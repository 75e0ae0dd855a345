import type { Language } from "../../model/language";
import { inPythonModules } from "../../resolve/locate";
import { assertion, fails, wildcard } from "./assertions";
import { declaration, marks } from "./declarations";
import { lowering } from "./lowering";

// Those of pandas, GeoPandas, xarray, DeepDiff and their like.
const LOOSENING_OPTIONS = [
  "check_like",
  "check_less_precise",
  "normalize",
  "ignore_\\w*order",
  "ignore_(?!\\w*order)\\w+",
];

export const python: Language = {
  grammar: () => "python",
  lowering,
  collects: (path) => (/(?:^|\/)test[^/]*\.py$|_test\.py$/.test(path) ? "by-name" : undefined),
  embedsTests: (text) =>
    /^[ \t]*(?:async )?def test_/m.test(text) && /^(?:import|from) (?:pytest|unittest)\b|TestCase\):/m.test(text),
  locate: inPythonModules,
  declaration,
  marks,
  assertion,
  fails,
  wildcard,
  failureTypes: /\b(?:Base)?Exception(?:Group)?$|failureException$|\.fail\./,
  looserForms: [
    [/\btype\(/, /\bisinstance\(|assertIsInstance\(/],
    [/\.assert_called_(?:once_)?with\(/, /\.assert_any_call\(/],
    [/assert/, /\bcheck_\w+ ?= ?False/],
    ...LOOSENING_OPTIONS.map((name): [RegExp, RegExp] => [/assert/, new RegExp(`\\b${name} ?= ?True`)]),
    [/assert_\w+\([^]*\b(?:check_exact|strict) ?= ?True/, /^(?![^]*\b(?:check_exact|strict) ?= ?True)/],
  ],
};
