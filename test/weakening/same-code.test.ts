import assert from "node:assert/strict";
import { createGrammars } from "../../src/syntax/parser";
import { onlyCommentsChanged } from "../../src/weakening/same-code";
import { changeOf, GRAMMAR_DIRECTORY } from "../support/change";

const grammars = createGrammars(GRAMMAR_DIRECTORY);
const judge = (before, after) => onlyCommentsChanged(changeOf(before, after).files, grammars);

/** Each case is [title, extension, before, after]. */
function answers(expected, cases) {
  for (const [title, extension, before, after] of cases) {
    const path = `src/price.${extension}`;
    it(`is ${expected} for ${title}`, async () =>
      assert.equal(await judge({ [path]: before }, { [path]: after }), expected));
  }
}

describe("whether only comments changed", () => {
  answers(true, [
    ["a new doc comment", "ts", "const a = 1;\n", "/** One. */\nconst a = 1; // net\n"],
    ["a rewrapped call", "js", "f(a,b);\n", "f(\n  a,\n  b\n);\n"],
    ["a docstring", "py", "def f():\n  return 1\n", 'def f():\n    """One."""\n    # net\n    return 1\n'],
    ["Go", "go", "package p\nfunc F() {}\n", "package p\n\n// F is idle.\nfunc F() {}\n"],
    ["Java", "java", "class A { /* a */ int b; }\n", "/** @param c */\nclass A {\n  int b;\n}\n"],
    ["Rust", "rs", "/// Old.\nfn f() {}\n", "/// New.\nfn f() {}\n"],
    ["Ruby", "rb", "def f\n  1\nend\n", "# One.\ndef f\n    1 # net\nend\n"],
    ["C#", "cs", "class A { }\n", "/// <summary>A.</summary>\nclass A\n{\n}\n"],
    ["PHP", "php", "<?php\nfunction f() {}\n", "<?php\n/** @return void */\nfunction f() {}\n"],
  ]);

  answers(false, [
    ["a changed value", "ts", "const a = 1;\n", "const a = 2; // net\n"],
    ["code commented out", "ts", "f();\ng();\n", "f();\n// g();\n"],
    ["what looks like a comment in a string", "ts", "f(`\n// a\n`);\n", "f(`\n// b\n`);\n"],
    ["a space in a string", "py", 'a = "b c\\n"\n', 'a = "b  c\\n"\n'],
    ["a long string that is used", "py", 'a = """b"""\n', 'a = """c"""\n'],
    ["a heredoc", "rb", "f(<<~A)\n  # b\nA\n", "f(<<~A)\n  # c\nA\n"],
    ["a private name", "js", "class A { #b = 1; }\n", "class A { #b = 2; }\n"],
    ["an attribute", "rs", "#[cfg(unix)]\nfn f() {}\n", "#[cfg(windows)]\nfn f() {}\n"],
    ["indentation with a meaning", "py", "if a:\n  b()\nc()\n", "if a:\n  b()\n  c()\n"],
    ["a line break with a meaning", "js", "function f() { return a; }\n", "function f() { return\na; }\n"],
    ["a build constraint", "go", "package p\n", "//go:build linux\n\npackage p\n"],
    ["a coverage exemption", "py", "f()\n", "f()  # pragma: no cover\n"],
    ["an annotation", "php", '<?php\n/** @Route("/a") */\nclass A {}\n', '<?php\n/** @Route("/b") */\nclass A {}\n'],
    ["text that does not parse", "ts", "f(;\n", "f(; // net\n"],
    ["a language with no grammar", "c", "int a;\n", "int a; // net\n"],
  ]);

  it("is false when another file is new", async () => {
    assert.equal(await judge({ "src/a.ts": "f();\n" }, { "src/a.ts": "f(); // net\n", "src/b.ts": "g();\n" }), false);
  });
});
