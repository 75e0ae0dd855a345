import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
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

const analyzer = new WeakeningAnalyzer(createGrammars(join(ROOT, "dist/grammars")));

// One tiny library in each language. `price(count)` is ten an item; a test is { name, count, expected, skip?, call? }.
export const PRICES = { buggy: 25, right: 30 };

/** A project for a JavaScript runner that the checkout has installed in `packages`. */
function javaScriptProject(script, header, packages?) {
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
    install: (repository) => packages && symlinkSync(packages, join(repository.root, "node_modules"), "junction"),
  };
}

const needs =
  (remedy, program, ...args) =>
  () =>
    assert.equal(spawnSync(program, args).status, 0, `This test runs the real ${remedy}`);

export const PROJECTS = {
  "node:test": javaScriptProject("node --test", 'const { describe, it } = require("node:test");\n'),
  Mocha: javaScriptProject("mocha", "", join(ROOT, "node_modules")),
  pytest: {
    files: { "pyproject.toml": '[project]\nname = "shop"\n' },
    code: (priceOfThree, extra = false) => ({
      "src/shop/__init__.py":
        `def price(count):\n    return ${priceOfThree} if count == 3 else count * 10\n` +
        (extra ? "total = price\n" : ""),
    }),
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

export async function proveIn({ root }) {
  const repository = await openRepository(root);
  const ignore = () => undefined;
  const subject = await branchSubject(repository, {}, ignore);
  return prove(repository, analyzer, subject, { consent: assert.fail, onProgress: ignore, onWarning: assert.fail });
}

export const reviewIn = async ({ root }) => reviewBranch(await openRepository(root), analyzer, { base: {} });

/** Such as { one: "passed" }, whatever prefix and suites the runner gives a name. */
export const outcomes = (tests) =>
  Object.fromEntries(tests.map(({ test, outcome }) => [test.at(-1).replace(/^test_/i, ""), outcome]));
