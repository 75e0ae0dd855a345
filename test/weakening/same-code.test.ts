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

describe("whether only comments, formatting and types changed", () => {
  answers(true, [
    ["a new doc comment", "ts", "const a = 1;\n", "/** One. */\nconst a = 1; // net\n"],
    ["a rewrapped call", "js", "f(a,b);\n", "f(\n  a,\n  b\n);\n"],
    ["a docstring", "py", "def f():\n  return 1\n", 'def f():\n    """One."""\n    # net\n    return 1\n'],
    ["a formatter's quotes, commas and semicolons", "js", "f('a', [b]);\n", 'f(\n  "a",\n  [b,],\n)\n'],
    ["a formatter's parentheses", "py", "a = b + f('c')\n", 'a = (\n  b\n  + f("c",)\n)\n'],
    [
      "annotations",
      "ts",
      "function f(a, b) { return g(a); }\n",
      "function f<T>(a: T, b?: 1): T { return g<T>(a as 2)!; }\n",
    ],
    [
      "declared and imported types",
      "ts",
      'import { a } from "a";\nexport interface B { c: 1 }\n',
      'import { a, type D } from "a";\nimport type { E } from "e";\nexport type B = D | E;\n',
    ],
    ["a declaration file", "d.ts", "export class A {}\n", "export class A { b: 1 }\n"],
    [
      "type hints",
      "py",
      "def f(a, b=1, *c):\n  return a\n",
      "from typing import Any, TYPE_CHECKING\nif TYPE_CHECKING:\n  import d\ndef f(a: d.A, b: int = 1, *c: Any) -> int:\n  return a\n",
    ],
    ["a release's version", "rb", 'VERSION = "1.2.3"\n', 'VERSION = "1.3.0.rc1"\n'],
    ["Go", "go", "package p\nfunc F() {}\n", "package p\n\n// F is idle.\nfunc F() {}\n"],
    ["Java", "java", "class A { /* a */ int b; }\n", "/** @param c */\nclass A {\n  int b;\n}\n"],
    ["Rust", "rs", "/// Old.\nfn f() {}\n", "/// New.\nfn f() {}\n"],
    ["Ruby", "rb", "def f\n  1\nend\n", "# One.\ndef f\n    1 # net\nend\n"],
    ["C#", "cs", "class A { }\n", "/// <summary>A.</summary>\nclass A\n{\n}\n"],
    ["PHP", "php", "<?php\nfunction f() {}\n", "<?php\n/** @return void */\nfunction f() {}\n"],
  ]);

  answers(false, [
    ["a changed value", "ts", "const a = 1;\n", "const a = 2; // net\n"],
    ["a changed value under a new type", "ts", "const a = 1;\n", "const a: number = 2;\n"],
    ["an enum", "ts", "enum A { B }\n", "enum A { C, B }\n"],
    ["a parameter property", "ts", "class A { constructor(b) {} }\n", "class A { constructor(private b) {} }\n"],
    [
      "an injected type",
      "ts",
      "@Injectable()\nclass A { constructor(b: B) {} }\n",
      "@Injectable()\nclass A { constructor(b: C) {} }\n",
    ],
    ["a type that a route parses by", "py", "@get\ndef f(a: int): pass\n", "@get\ndef f(a: str): pass\n"],
    ["a model's field", "py", "class A(Model):\n  b: int\n", "class A(Model):\n  b: str\n"],
    ["a type in a compiled language", "go", "package p\nvar a int8\n", "package p\nvar a int64\n"],
    ["parentheses with a meaning", "js", "f(a + b * c);\n", "f((a + b) * c);\n"],
    ["the end of an optional chain", "js", "f(a?.b.c);\n", "f((a?.b).c);\n"],
    ["a tuple of one", "py", "a = (b)\n", "a = (b,)\n"],
    ["a tuple as an index", "py", "a[b]\n", "a[b,]\n"],
    ["a hole in an array", "js", "f([]);\n", "f([,]);\n"],
    ["quotes that interpolate", "php", "<?php f('$a');\n", '<?php f("$a");\n'],
    ["a semicolon with a meaning", "rs", "fn f() -> T { a() }\n", "fn f() -> T { a(); }\n"],
    ["a version that is required", "py", 'MIN_VERSION = "1.2.3"\n', 'MIN_VERSION = "2.0.0"\n'],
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

  it("is true for a new file of types", async () => {
    assert.equal(await judge({}, { "src/a.ts": "export type A = 1;\n" }), true);
  });

  it("is false when another file is new", async () => {
    assert.equal(await judge({ "src/a.ts": "f();\n" }, { "src/a.ts": "f(); // net\n", "src/b.ts": "g();\n" }), false);
  });
});
