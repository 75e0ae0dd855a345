import assert from "node:assert/strict";
import { premerge } from "../support/cli";
import { branchOf, card, ONE, PRICES, PROJECTS, proveIn, reviewIn, THREE } from "./projects";

const manifest = (test, more = {}) => ({
  "package.json": JSON.stringify({ name: "shop", scripts: { test }, ...more }),
});
const OTHER_FILE = (project) => ({ "test/other.test.js": project.tests(ONE)["test/price.test.js"] });
const PYPROJECT = '[project]\nname = "shop"\n';

describe("tests that stop running without an edit to their file", function () {
  this.timeout(240_000);
  const wholeFile = ["one", "three"];

  for (const [runner, how, change, stopped] of [
    ["Jest", "a setting in package.json", manifest("jest", { jest: { testPathIgnorePatterns: ["price"] } }), wholeFile],
    [
      "Vitest",
      "a name filter",
      { "vitest.config.mjs": 'export default { test: { testNamePattern: "one" } };\n' },
      ["three"],
    ],
    ["Mocha", "the script", manifest("mocha --grep three --invert"), ["three"]],
    ["node:test", "the script's files", manifest("node --test test/other.test.js"), wholeFile],
    [
      "pytest",
      "a setting in pyproject.toml",
      { "pyproject.toml": `${PYPROJECT}\n[tool.pytest.ini_options]\naddopts = "-k one"\n` },
      ["test_three"],
    ],
    [
      "pytest",
      "an automatic fixture",
      {
        "tests/conftest.py":
          'import pytest\n\n@pytest.fixture(autouse=True)\ndef fast(request):\n    if "three" in request.node.name:\n        getattr(pytest, "sk" + "ip")()\n',
      },
      ["test_three"],
    ],
  ]) {
    it(`are found in ${runner}, with the failure that ${how} hides`, async () => {
      const project = PROJECTS[runner];
      const files = { ...project.code(PRICES.right), ...project.tests(ONE, THREE) };
      const others = "package.json" in project.files ? OTHER_FILE(project) : {};
      const proof = await proveIn(
        branchOf(project, { ...files, ...others }, { ...project.code(PRICES.buggy), ...change }),
      );
      assert.deepEqual(
        proof.stopped?.map(({ test }) => test.at(-1)),
        stopped,
        proof.summary,
      );
      assert.equal(proof.verdict, "failure-hidden", proof.summary);
      const found = proof.findings.filter(({ proof }) => proof.outcome === "absorbed");
      assert.deepEqual(
        found.map(({ path }) => path),
        Object.keys(change),
      );
    });
  }

  it("are found in Cargo", async () => {
    const { Cargo } = PROJECTS;
    const change = { "Cargo.toml": `${Cargo.files["Cargo.toml"]}autotests = false\n` };
    const proof = await proveIn(branchOf(Cargo, { ...Cargo.code(PRICES.right), ...Cargo.tests(ONE) }, change));
    assert.deepEqual(proof.stopped, [{ path: "tests/price.rs", test: ["one"] }]);
    assert.deepEqual(
      proof.findings.map(({ rule, path }) => [rule, path]),
      [["suite-excluded", "Cargo.toml"]],
    );
  });

  it("become a finding of the review, where only running could tell", async () => {
    const project = PROJECTS["node:test"];
    const test = `const { test } = require("node:test");
const slow = require("../package.json").devDependencies.slow ? test : test.skip;
test("fast", () => {});\nslow("slow", () => {});\n`;
    const repository = branchOf(
      project,
      { ...manifest("node --test", { devDependencies: { slow: "1" } }), "test/a.test.js": test },
      manifest("node --test", { devDependencies: {} }),
    );
    assert.deepEqual((await reviewIn(repository)).findings, []);
    assert.match((await proveIn(repository)).summary, /1 test stopped running: "slow" in test\/a\.test\.js/);

    const report = await reviewIn(repository);
    const [{ rule, priority, path, unconfirmed }] = report.findings;
    assert.deepEqual([rule, priority, path, unconfirmed], ["suite-excluded", "high", "package.json", undefined]);
    const { state, evidence } = card(report, "test-weakening");
    assert.deepEqual([state, evidence[0].path], ["attention", "package.json"]);
    assert.equal((await premerge(repository.root, ["review", "--fail-on", "high"])).code, 1);
  });

  it("are none when a setting changes and the same tests run", async () => {
    const { Mocha } = PROJECTS;
    const proof = await proveIn(
      branchOf(Mocha, { ...Mocha.code(PRICES.right), ...Mocha.tests(ONE) }, manifest("mocha --timeout 9000")),
    );
    assert.deepEqual([proof.verdict, proof.stopped, proof.gaps], ["unproven", undefined, []]);
  });

  it("are unknown, not none, when the runner cannot list", async () => {
    const { Mocha } = PROJECTS;
    const proof = await proveIn(
      branchOf(Mocha, { ...Mocha.code(PRICES.right), ...Mocha.tests(ONE) }, { ".mocharc.js": "broken(" }),
    );
    assert.equal(proof.verdict, "inconclusive");
    assert.match(proof.summary, /tests of the head could not be listed/);
  });
});
