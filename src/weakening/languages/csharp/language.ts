import type { Language } from "../../model/language";
import { inClassFiles } from "../../resolve/locate";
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
  oftenEmbedsTests: true,
  locate: inClassFiles,
  declaration,
  marks,
  assertion,
  fails,
  wildcard,
  failureTypes: /^(?:Xunit|Equal|True|False|Null|NotNull|Mock)?Exception$/,
  looserForms: [
    [/Assert\.(?:Are)?Same\(/, /Assert\.(?:Are)?Equal\(/],
    [/BeSameAs\(/, /(?:\.|Should)Be(?:EquivalentTo)?\(/],
    [/Assert\.Throws(?:Async)?\b/, /Assert\.(?:ThrowsAny|Catch)/],
    [/\.ThrowExactly/, /\.Throw(?:Async)?</],
    [/Assert\.IsType\b/, /Assert\.IsAssignableFrom\b|exactMatch: false/],
    [/BeOfType\b|\.TypeOf\b/, /BeAssignableTo\b|\.InstanceOf\b/],
    [/\.Should\(\)\s*\.Equal\(|WithStrictOrdering/, /\.BeEquivalentTo\((?![^]*WithStrictOrdering)/],
    [/Assert\.Equal\(|\.ShouldBe\(/, /Comparer\.\w+IgnoreCase|Case\.Insensitive|ignoreOrder: true/],
    [/BeEquivalentTo\(/, /\.Excluding\w*\(/],
    [/\.OnlyContain\(/, /\.Contain\(/],
    [/\.MustHaveHappened\w+Exactly\(/, /\.MustHaveHappened(?:\w+OrMore)?\(\)/],
    [/\.Received\(\d/, /\.Received\(\)/],
  ],
};
