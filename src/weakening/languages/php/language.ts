import { lastName } from "../../code/chain";
import type { Language } from "../../model/language";
import { inClassFiles } from "../../resolve/locate";
import { assertion, fails, wildcard } from "./assertions";
import { declaration, marks } from "./declarations";
import { lowering } from "./lowering";

export const php: Language = {
  grammar: () => "php",
  lowering,
  // Other runners than PHPUnit find the others, in their own folders.
  collects: (path) =>
    /Test\.php$|^spec\/.*Spec\.php$/.test(path)
      ? "by-name"
      : /(?:Spec|Cest)\.php$/.test(path)
        ? "by-folder"
        : undefined,
  embedsTests: (text) =>
    /\bpublic function test[A-Z_]/.test(text) && /^use PHPUnit\\|\bextends [\w\\]*TestCase\b/m.test(text),
  locate: inClassFiles,
  declaration,
  marks,
  assertion,
  fails,
  wildcard,
  failureTypes: /^(?:Throwable|Exception|RuntimeException)$/,
  announcesError: (code) => code.kind === "call" && /^(?:expect|setExpected)Exception/.test(lastName(code)),
  looserForms: [
    [/assertSame\(/, /assertEquals\(/],
    [/->toBe\(/, /->toEqual\(/],
    [/ === /, / == /],
    [/->assertExactJson\(/, /->assertJson(?:Fragment)?\(/],
    [/->shouldReturn\(/, /->shouldBeLike\(/],
  ],
};
