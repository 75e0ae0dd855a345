import type { Language } from "../../model/language";
import { inGoPackages } from "../../resolve/locate";
import { assertion, fails, wildcard } from "./assertions";
import { declaration, marks } from "./declarations";
import { lowering } from "./lowering";
import { platformOf } from "./platforms";

const PASSED_OVER = /(?:^|\/)(?:[_.][^/]*$|testdata\/)/;

function collects(path: string): ReturnType<Language["collects"]> {
  if (!path.endsWith("_test.go") || PASSED_OVER.test(path)) return undefined;
  return platformOf(path).length > 0 ? "by-folder" : "by-name";
}

export const go: Language = {
  grammar: () => "go",
  lowering,
  collects,
  embedsTests: (text) => text.includes("*testing.T") && /^\t+t\.Run\("|^func (?:\([^)\n]*\) )?Test[A-Z]/m.test(text),
  locate: inGoPackages,
  declaration,
  marks,
  assertion,
  fails,
  wildcard,
  looserForms: [
    [/cmp\.(?:Diff|Equal)\(/, /\.(?:Ignore(?!Unexported)\w+|EquateApprox\w*|SortSlices)\(/],
    [/^Consistently\(/, /^Eventually\(/],
    [/\.Samef?\(/, /\.Equal(?:Values)?f?\(/],
    // A number or a conversion as the expected value only served the compiler.
    [/\.(?:Equal|Exactly)f?\((?![^]*\b(?:u?int|float)\d*\()/, /\.Equal(?:Exported)?Valuesf?\((?!t, [\d"])/],
  ],
};
