import type { Language } from "../../model/language";
import { inClassFiles } from "../../resolve/locate";
import { announcesError, assertion, fails, wildcard } from "./assertions";
import { declaration, marks } from "./declarations";
import { lowering } from "./lowering";

// Maven goes by the name of a class, and Gradle by its annotations.
function collects(path: string): ReturnType<Language["collects"]> {
  if (/(?:^|\/)src\/main\//.test(path)) return undefined;
  return /(?:^|\/)(?:Test|IT)\w*\.java$|(?:Tests?|TestCase|IT|ITCase)\.java$/.test(path) ? "by-name" : "by-folder";
}

export const java: Language = {
  grammar: () => "java",
  lowering,
  collects,
  embedsTests: (text) =>
    /^[ \t]*@(?:Parameterized)?Test\b/m.test(text) && /^import org\.(?:junit|testng)\./m.test(text),
  locate: inClassFiles,
  declaration,
  marks,
  assertion,
  fails,
  wildcard,
  failureTypes: /^(?:Throwable|Error)$|Invo(?:ked|cations?)$|^ArgumentsAreDifferent$/,
  announcesError,
  looserForms: [
    // Small numbers, constants and classes are the same whenever they are equal.
    [/assertSame\((?![^]*(?:\b\d+L?|\b[A-Z][A-Z_]+|\.class),)/, /assertEquals\(/],
    [/\.isSame(?:Instance)?As\(/, /\.isEqualTo\(/],
    [/\.isEqualTo\(/, /\.isEqualTo(?:Ignoring|Normalizing|ComparingOnly)/],
    [/\.all(?:Match|Satisfy)\(/, /\.any(?:Match|Satisfy)\(/],
    [/JSONAssert[^]*(?:true|STRICT)\)$/, /JSONAssert[^]*(?:false|LENIENT)\)$/],
    [/usingRecursiveComparison/, /\.(?:ignoring|comparingOnly)\w+\(/],
    [/assertThrowsExactly\(/, /assertThrows\(/],
    [/\.isExactlyInstanceOf\(/, /\.isInstanceOf\(/],
    [/\.containsExactlyInAnyOrder\(/, /\.containsOnly\(/],
  ],
};
