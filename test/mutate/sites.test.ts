import assert from "node:assert/strict";
import { changedLines, sitesIn } from "../../src/mutate/sites";
import { grammars } from "./support";

const CASES: [path: string, text: string, bugs: string[]][] = [
  [
    "a.js",
    "if (a >= b && !c) go();",
    ["a >= b && !c → !(a >= b && !c)", "a >= b && !c → false", ">= → >", "&& → ||", "go() →"],
  ],
  ["a.js", "if (!ready) return;", ["!ready → ready", "!ready → false"]],
  ["a.js", "x = { 1: true, size: 3, timeout: 500 };", ["true → false", "3 → 4"]],
  ["a.js", 'function f() { return "a" + b; }', ['"a" + b → undefined']],
  ["a.js", 'if (a > 1) console.log(a + 1); throw new Error(b - 1); this.logger.info(c * 2, "x");', []],
  ["a.js", 'x = a?.replaceAll(",", "").replaceAll(/b/g, "");', ["replaceAll → replace"]],
  ["a.js", 'const unit = "cm", hint = "Try again";', ['"cm" → ""']],
  ["a.js", "x = [2, 4, 8];", ["2 → 3"]],
  ["a.js", "for (; i < a.length; i++); while (i < a.length); while (i < b);", ["< → <="]],
  ["a.ts", "type A = 1 | true; enum B { C = 1 } let d: 2 = e as 3;", []],
  // Boundaries on which both ways agree.
  ["a.js", "if (a > top) top = a;", ["a > top → !(a > top)", "a > top → false"]],
  ["a.py", "x = -a if a < 0 else a", ["a < 0 → not (a < 0)", "a < 0 → False"]],
  ["a.py", "if len(s) > n:\n    s = s[:n]", ["len(s) > n → not (len(s) > n)", "len(s) > n → False"]],
  ["a.js", "function f() { x = a !== b; y = a < b; z = a < bc; }", ["!== → ===", "< → <="]],
  // Shortcuts, caches and signs.
  ["a.js", "function f(s) { if (!s.includes(t)) return s; }", ["!s.includes(t) → s.includes(t)", "s → undefined"]],
  ["a.js", "function f(s) { if (s === t) return null; }", ["s === t → false", "=== → !=="]],
  ["a.js", "if (!cache.has(k)) cache.set(k, v);", ["!cache.has(k) → cache.has(k)"]],
  ["a.js", "let at = -1; x = a.at(-1);", ["1 → 2"]],
  [
    "a.go",
    "package a\nfunc f() error { if err != nil { return wrap(err) }; b.Grow(n + 1); file.Close() }",
    ["!= → =="],
  ],
  // Settings, messages and platforms.
  ["a.js", "x = { writable: true, ttl: 60 * 5, n: parseInt(s, 10) }; const MAX_DEPTH = 9, message = a ? b : c;", []],
  ["a.py", 'if sys.platform == "win32":\n    go()\ndef __repr__(self): return a + b', ["go() →"]],
  ["a.js", 'x = globalThis.process?.platform === "win32" ? a : b;', []],
  ["a.py", 'x = {"a": 1, "b": 2, "c": 3, "d": 4, "e": 5, "f": 6}', ["1 → 2"]],
  [
    "a.go",
    "package a\nfunc f() (T, error) { if err != nil { return nil, err }; return t, err }",
    ["!= → ==", "err → nil"],
  ],
  // What the type checker would refuse.
  ["a.ts", 'x = typeof a === "string" || Array.isArray(a) ? b : c; const unit: Unit = "cm";', []],
  ["a.ts", "function f(a?: A): B { if (!a) throw e; return a.b; }", []],
  ["a.ts", "function f(a?: A) { if (a !== undefined) b = a.b; }", ["a !== undefined → false"]],
  ["a.ts", "function f(a: boolean) { if (!a) throw e; }", ["!a → a", "!a → false"]],
  ["a.ts", "async function f(): Promise<A[]> { return a; } (): string => { return b; };", ["a → []", 'b → ""']],
  ["a.py", "x = a not in b or c is None", ["not in → in", "or → and", "is → is not"]],
  ["a.py", 'if __name__ == "__main__":\n    main()\nraise ValueError(a + 1)\nlogger.info(a - 1)\ny = "%d" % a', []],
  [
    "a.go",
    'package a\nconst n = 1\nfunc f() (int, error) { return x, fmt.Errorf("%d", 1) }',
    ['fmt.Errorf("%d", 1) → nil'],
  ],
];

describe("The bugs to plant", () => {
  for (const [path, text, bugs] of CASES) {
    it(`in ${path}: ${text.replaceAll("\n", " ⏎ ")}`, async () => {
      const sites = await sitesIn(grammars, path, text);
      assert.deepEqual(
        sites.map(({ original, replacement }) => `${original} → ${replacement}`.trim()),
        bugs,
      );
    });
  }

  it("lie only in lines that changed by more than their indentation", async () => {
    const [before, after] = ["a = b + c;\nd = e + f;\n", "{\n  a = b + c;\n  d = e * f;\n}\n"];
    const sites = await sitesIn(grammars, "a.js", after, changedLines(before, after));
    assert.deepEqual(
      sites.map(({ line, column, original }) => [line, column, original]),
      [[3, 9, "*"]],
    );
  });

  it("are unknown for a file that does not parse", async () => {
    assert.equal(await sitesIn(grammars, "a.js", "if (a > "), undefined);
  });
});
