import assert from "node:assert/strict";
import { createClassifier } from "../../src/change/classify";
import { Users } from "../../src/prove/users";
import { branchOf, ONE, outcomes, PRICES, PROJECTS, proveIn, THREE } from "./projects";

describe("the tests that use a changed file", () => {
  const js = (text = "") => `${text}\nit("a", () => {});\n`;
  const py = (parameters = "", text = "") => `${text}\ndef test_a(${parameters}):\n    pass\n`;
  const fixture = (name, value, parameters = "", options = "") =>
    `@pytest.fixture(${options})\ndef ${name}(${parameters}):\n    return ${value}\n\n`;
  const conftest = (value, options?) =>
    fixture("cost", value, "", options) + fixture("bill", "cost", "cost") + fixture("other", 1);
  const go = (name, body = "") => `package a\n\nfunc ${name}(t *testing.T) {\n\t${body}\n}\n`;

  for (const [name, path, files, expected, before = "", after = ""] of [
    [
      "a snapshot",
      "src/__snapshots__/a.test.ts.snap",
      { "src/a.test.ts": js(), "src/b.test.ts": js() },
      ["src/a.test.ts"],
    ],
    [
      "a syrupy snapshot",
      "tests/__snapshots__/test_a.ambr",
      { "tests/test_a.py": py(), "tests/test_b.py": py() },
      ["tests/test_a.py"],
    ],
    [
      "a fixture that a test names",
      "test/fixtures/one.json",
      { "test/a.test.js": js('read("fixtures/one.json")'), "test/b.test.js": js('read("fixtures/two.json")') },
      ["test/a.test.js"],
    ],
    [
      "a fixture in a folder that a test lists",
      "test/fixtures/cases/x/input.js",
      { "test/a.test.js": js('list("fixtures/cases")'), "test/b.test.js": js('read("fixtures/two.json")') },
      ["test/a.test.js"],
    ],
    [
      "a fixture that nothing names",
      "test/data/x.bin",
      { "test/a.test.js": js(), "src/b.test.js": js() },
      ["test/a.test.js"],
    ],
    [
      "a helper behind another",
      "test/support/utils.ts",
      {
        "test/support/index.ts": 'export * from "./utils.js";',
        "test/a.test.ts": js('import { x } from "./support";'),
        "test/b.test.ts": js('import { x } from "../src/utils";'),
        "test/c.test.ts": js('import { x } from "@test/utils";'),
      },
      ["test/a.test.ts", "test/c.test.ts"],
    ],
    [
      "a program that a test starts",
      "test/bin/run.js",
      { "test/a.test.js": js('join("bin", "run.js")'), "test/b.test.js": js() },
      ["test/a.test.js"],
      "1",
      "2",
    ],
    [
      "a set-up file",
      "web/test/env.ts",
      { "web/jest.config.js": 'setupFiles: ["<rootDir>/test/env.ts"]', "web/a.test.ts": js(), "api/b.test.ts": js() },
      ["web/a.test.ts"],
    ],
    [
      "a fixture in conftest.py",
      "tests/conftest.py",
      { "tests/conftest.py": conftest(2), "tests/test_a.py": py("bill"), "tests/test_b.py": py("other") },
      ["tests/test_a.py"],
      conftest(1),
      conftest(2),
    ],
    [
      "an automatic fixture",
      "tests/unit/conftest.py",
      { "tests/unit/test_a.py": py(), "tests/test_b.py": py("cost") },
      ["tests/unit/test_a.py"],
      conftest(1, "autouse=True"),
      conftest(2, "autouse=True"),
    ],
    [
      "a Go helper",
      "a/help_test.go",
      { "a/x_test.go": go("TestX", "check(t)"), "a/y_test.go": go("TestY"), "b/z_test.go": go("TestZ", "check(t)") },
      ["a/x_test.go"],
      go("check", "t.Fail()"),
      go("check"),
    ],
  ]) {
    it(`are found for ${name}`, () => {
      const tree = { paths: new Set([path, "src/utils.ts", ...Object.keys(files)]), packages: [] };
      const users = new Users(tree, new Map(Object.entries(files)), createClassifier({}, new Map()));
      assert.deepEqual(users.of({ path, before, after }).tests.sort(), expected);
    });
  }
});

describe("proving unchanged tests", function () {
  this.timeout(240_000);

  for (const [runner, header, version] of [
    ["Jest", "", "// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing"],
    ["Vitest", 'import { expect, it } from "vitest";', "// Vitest Snapshot v1, https://vitest.dev/guide/snapshot.html"],
  ]) {
    it(`shows the old and new value of an updated ${runner} snapshot`, async () => {
      const project = PROJECTS[runner];
      const side = (price) => ({
        ...project.code(price),
        "test/a.test.js": `${header}\nit("three", () => { expect([require("../src/price").price(3)]).toMatchSnapshot(); });\n`,
        "test/__snapshots__/a.test.js.snap": `${version}\n\nexports[\`three 1\`] = \`\n[\n  ${price},\n]\n\`;\n`,
      });
      const proof = await proveIn(branchOf(project, side(PRICES.right), side(PRICES.buggy)));
      assert.equal(proof.verdict, "behaviour-changed", proof.summary);
      assert.deepEqual(
        proof.oldTests.map(({ values }) => values),
        [{ old: "30", new: "25" }],
      );
    });
  }

  it("shows the failure behind a weakened helper", async () => {
    const project = PROJECTS["node:test"];
    const side = (price, check) => ({
      ...project.code(price),
      "test/helpers.js": `const assert = require("node:assert");\nexports.assertPrice = function assertPrice(actual, expected) {\n  ${check};\n};\n`,
      "test/a.test.js": `const { test } = require("node:test");\nconst { assertPrice } = require("./helpers");
test("three", () => { assertPrice(require("../src/price").price(3), 30); });\n`,
    });
    const proof = await proveIn(
      branchOf(
        project,
        side(PRICES.right, "assert.strictEqual(actual, expected)"),
        side(PRICES.buggy, "assert.ok(actual)"),
      ),
    );
    assert.equal(proof.verdict, "failure-hidden", proof.summary);
    assert.deepEqual(
      proof.findings.map(({ proof }) => proof.outcome),
      ["absorbed"],
    );
  });

  it("follows a fixture in conftest.py, past a test that fails on both sides", async () => {
    const { pytest } = PROJECTS;
    const side = (price) => ({
      ...pytest.code(price),
      "tests/conftest.py": `import pytest\n\n@pytest.fixture\ndef cost():\n    return ${price}\n`,
      "tests/test_a.py":
        "import shop\n\ndef test_three(cost):\n    assert shop.price(3) == cost\n\ndef test_database():\n    assert False\n",
    });
    const proof = await proveIn(branchOf(pytest, side(PRICES.right), side(PRICES.buggy)));
    assert.equal(proof.verdict, "behaviour-changed", proof.summary);
    assert.deepEqual(proof.failingAnyway, [{ path: "tests/test_a.py", test: ["test_database"] }]);
  });

  it("leaves out a file that runs on neither side, unless it is the only one to use the helper", async () => {
    const project = PROJECTS["node:test"];
    const test = (more = "") => `${more}require("node:test").test("a", () => { require("./helper"); });\n`;
    const broken = { "test/helper.js": "exports.a = 1;\n", "test/e2e.test.js": test('require("no-such-browser");') };
    const prove = (files) => proveIn(branchOf(project, files, { "test/helper.js": "exports.a = 2;\n" }));
    const { verdict, failingAnyway } = await prove({ ...broken, "test/a.test.js": test() });
    assert.deepEqual([verdict, failingAnyway], ["unproven", [{ path: "test/e2e.test.js", test: [] }]]);
    assert.equal((await prove(broken)).verdict, "inconclusive");
  });

  it("does not excuse a test that the change edits and that fails on both sides", async () => {
    const project = PROJECTS["node:test"];
    const wrong = (expected) => ({ name: "two", count: 2, expected });
    const proof = await proveIn(
      branchOf(
        project,
        { ...project.code(PRICES.buggy), ...project.tests(ONE, wrong(1)) },
        { ...project.code(PRICES.right), ...project.tests(ONE, wrong(2), THREE) },
      ),
    );
    assert.deepEqual([proof.verdict, outcomes(proof.newTests)], ["inconclusive", {}]);
  });
});
