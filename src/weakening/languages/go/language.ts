import type { Language } from "../../model/language";
import { assertion, fails, wildcard } from "./assertions";
import { declaration, marks } from "./declarations";
import { lowering } from "./lowering";

// A suffix that names a system or a processor is a build constraint.
const ONE_PLATFORM =
  /_(?:aix|android|darwin|\w+bsd|illumos|ios|js|linux|plan9|solaris|wasip1|windows|wasm|386|amd64|arm|arm64|s390x)_test\.go$/;
const PASSED_OVER = /(?:^|\/)(?:[_.][^/]*$|testdata\/)/;

function collects(path: string): ReturnType<Language["collects"]> {
  if (!path.endsWith("_test.go") || PASSED_OVER.test(path)) return undefined;
  return ONE_PLATFORM.test(path) ? "by-folder" : "by-name";
}

export const go: Language = {
  grammar: () => "go",
  lowering,
  collects,
  declaration,
  marks,
  assertion,
  fails,
  wildcard,
  looserForms: [
    [/\.Samef?\(/, /\.Equal(?:Values)?f?\(/],
    // A number or a conversion as the expected value only served the compiler.
    [/\.(?:Equal|Exactly)f?\((?![^]*\b(?:u?int|float)\d*\()/, /\.Equal(?:Exported)?Valuesf?\((?!t, [\d"])/],
  ],
};
