import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { storedResults } from "../../src/check/stored-results";
import { openRepository } from "../../src/git/repository";
import { prove } from "../../src/prove/prove";
import { branchSubject } from "../../src/prove/subject";
import { reviewBranch } from "../../src/review/branch";
import { createGrammars } from "../../src/syntax/parser";
import { WeakeningAnalyzer } from "../../src/weakening/analyze";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";

const ROOT = resolve(__dirname, "../..");
// Whatever plugins this machine has are no part of the tests, and can take seconds to load.
process.env.PYTEST_DISABLE_PLUGIN_AUTOLOAD = "1";
// A real install must neither look for a newer npm nor leave a log in the home folder.
Object.assign(process.env, { npm_config_update_notifier: "false", npm_config_logs_dir: temporaryFolder() });

export const analyzer = new WeakeningAnalyzer(createGrammars(join(ROOT, "dist/grammars")));

// One tiny library in each language. `price(count)` is ten an item; a test is { name, count, expected, skip?, call? }.
export const PRICES = { buggy: 25, right: 30 };

/** Installs some of this project's own tools in a folder, as links. */
export function installTools(folder, ...names) {
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  for (const name of [".bin", ...names]) {
    symlinkSync(join(ROOT, "node_modules", name), join(folder, "node_modules", name), "junction");
  }
}

/** A project for a JavaScript runner, which the checkout has installed if it is a `tool`. */
function javaScriptProject(script, header, tool?) {
  return {
    files: {
      "package.json": JSON.stringify({ name: "shop", scripts: { test: script } }),
      ".gitignore": "node_modules\n",
    },
    code: (priceOfThree, extra = false) => ({
      "src/price.js":
        `exports.price = (count) => (count === 3 ? ${priceOfThree} : count * 10);\n` +
        (extra ? "exports.total = exports.price;\n" : ""),
    }),
    tests: (...tests) => ({
      "test/price.test.js": [
        `${header}const assert = require("node:assert/strict");\nconst shop = require("../src/price");`,
        'describe("price", () => {',
        ...tests.map(
          ({ name, count, expected, skip, call = "price" }) =>
            `  it${skip ? ".skip" : ""}("${name}", () => {\n    assert.equal(shop.${call}(${count}), ${expected});\n  });`,
        ),
        "});\n",
      ].join("\n"),
    }),
    install: (repository) => tool && installTools(repository.root, tool),
  };
}

const needs =
  (remedy, program, ...args) =>
  () =>
    assert.equal(spawnSync(program, args).status, 0, `This test runs the real ${remedy}`);

export const config = (prove) => ({ ".premerge.yml": JSON.stringify({ prove }) });

const nodeTest = javaScriptProject("node --test", 'const { describe, it } = require("node:test");\n');
const JUNIT_COMMAND = "node --test --test-reporter=junit --test-reporter-destination={report} {files}";

const pythonCode = (priceOfThree, extra = false) => ({
  "src/shop/__init__.py":
    `def price(count):\n    return ${priceOfThree} if count == 3 else count * 10\n` + (extra ? "total = price\n" : ""),
});

export const rustTests = (tests) =>
  tests
    .map(
      ({ name, count, expected, skip, call = "price" }) =>
        `#[test]\n${skip ? "#[ignore]\n" : ""}fn ${name}() {\n    assert_eq!(${call}(${count}), ${expected});\n}\n`,
    )
    .join("\n");

export const PROJECTS = {
  "node:test": nodeTest,
  Mocha: javaScriptProject("mocha", "", "mocha"),
  Jest: javaScriptProject("jest", "", "jest"),
  Vitest: javaScriptProject("vitest", 'import { describe, it } from "vitest";\n', "vitest"),
  "JUnit XML": {
    ...nodeTest,
    files: { ...nodeTest.files, ...config({ tests: [{ runner: "junit", command: JUNIT_COMMAND }] }) },
  },
  unittest: {
    files: { "pyproject.toml": '[project]\nname = "shop"\n' },
    code: pythonCode,
    tests: (...tests) => ({
      "tests/test_price.py": [
        "import unittest\nimport shop\n\nclass PriceTest(unittest.TestCase):",
        ...tests.map(
          ({ name, count, expected, skip, call = "price" }) =>
            `${skip ? '    @unittest.skip("later")\n' : ""}    def test_${name}(self):\n` +
            `        self.assertEqual(shop.${call}(${count}), ${expected})\n`,
        ),
      ].join("\n"),
    }),
    install: () => undefined,
  },
  Cargo: {
    files: { "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n' },
    code: (priceOfThree, extra = false) => ({
      "src/lib.rs":
        `pub fn price(count: u32) -> u32 {\n    if count == 3 { ${priceOfThree} } else { count * 10 }\n}\n` +
        (extra ? "pub use price as total;\n" : ""),
    }),
    tests: (...tests) => ({ "tests/price.rs": `use shop::*;\n\n${rustTests(tests)}` }),
    install: needs("Cargo. Install it: apt-get install cargo", "cargo", "--version"),
  },
  pytest: {
    files: { "pyproject.toml": '[project]\nname = "shop"\n' },
    code: pythonCode,
    tests: (...tests) => ({
      "tests/test_price.py": [
        "import pytest\nimport shop\n\nclass TestPrice:",
        ...tests.map(
          ({ name, count, expected, skip, call = "price" }) =>
            `${skip ? "    @pytest.mark.skip\n" : ""}    def test_${name}(self):\n        assert shop.${call}(${count}) == ${expected}\n`,
        ),
      ].join("\n"),
    }),
    install: needs("pytest. Install it: apt-get install python3-pytest", "python3", "-c", "import pytest"),
  },
  Go: {
    files: { "go.mod": "module example.com/shop\n\ngo 1.18\n" },
    code: (priceOfThree, extra = false) => ({
      "price.go":
        `package shop\n\nfunc price(count int) int {\n\tif count == 3 {\n\t\treturn ${priceOfThree}\n\t}\n\treturn count * 10\n}\n` +
        (extra ? "\nvar total = price\n" : ""),
    }),
    tests: (...tests) => ({
      "price_test.go": [
        'package shop\n\nimport "testing"\n',
        ...tests.map(
          ({ name, count, expected, skip, call = "price" }) =>
            `func Test_${name}(t *testing.T) {\n${skip ? "\tt.Skip()\n" : ""}` +
            `\tif got := ${call}(${count}); got != ${expected} {\n\t\tt.Errorf("got %d", got)\n\t}\n}\n`,
        ),
      ].join("\n"),
    }),
    install: needs("Go. Install it: apt-get install golang-go", "go", "version"),
  },
};

export const ONE = { name: "one", count: 1, expected: 10 };
export const THREE = { name: "three", count: 3, expected: 30 };

export function branchOf(project, base, change) {
  const repository = TestRepository.withBranch({ ...project.files, ...base }, change);
  project.install(repository);
  return repository;
}

/** The branch breaks the price of three, and skips the test of it. */
export function hiddenRegression(project, baseFiles = {}) {
  return branchOf(
    project,
    { ...project.code(PRICES.right), ...project.tests(ONE, THREE), ...baseFiles },
    { ...project.code(PRICES.buggy), ...project.tests(ONE, { ...THREE, skip: true }) },
  );
}

export async function proveIn({ root }, request = {}, reviewer = analyzer) {
  const repository = await openRepository(root);
  const ignore = () => undefined;
  const subject = await branchSubject(repository, request, ignore);
  return prove(repository, reviewer, subject, { consent: assert.fail, onProgress: ignore, onWarning: assert.fail });
}

export const reviewIn = async ({ root }) =>
  reviewBranch(await openRepository(root), analyzer, { base: {} }, storedResults);

/** Such as { one: "passed" }, whatever prefix and suites the runner gives a name. */
export const outcomes = (tests) =>
  Object.fromEntries(tests.map(({ test, outcome }) => [test.at(-1).replace(/^test_/i, ""), outcome]));

export const card = (report, id) => report.signals.find((signal) => signal.id === id);
