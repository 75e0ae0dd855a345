import assert from "node:assert/strict";
import { join } from "node:path";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";
import { branchOf, config, hiddenRegression, ONE, outcomes, PRICES, PROJECTS, proveIn, THREE } from "./projects";

const project = PROJECTS["node:test"];

const UNTIL_ABORTED = 'require("node:timers/promises").setTimeout(600_000, null, { signal: t.signal })';

/** A file with a test that passes, and "subject", whose body is given. */
const testFile = (body, modifier = "", options = "{}") => ({
  "test/a.test.js": `const { test } = require("node:test");
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { price } = require("../src/price");
test("other", () => { assert.equal(price(1), 10); });
test${modifier}("subject", ${options}, async (t) => { ${body} });\n`,
});

/** The branch breaks the price of three, and skips "subject". */
const skipping = (body, options?) =>
  branchOf(
    project,
    { ...project.code(PRICES.right), ...testFile(body, "", options) },
    { ...project.code(PRICES.buggy), ...testFile(body, ".skip", options) },
  );

async function assertInconclusive(repository, reason) {
  const proof = await proveIn(repository);
  assert.equal(proof.verdict, "inconclusive", proof.summary);
  assert.deepEqual([...new Set(proof.findings.map(({ proof }) => proof.outcome))], ["inconclusive"]);
  assert.match(proof.findings[0].proof.summary, reason);
  assert.ok([...proof.oldTests, ...proof.newTests].every(({ outcome }) => outcome !== "failed"));
}

describe("prove, when in doubt", () => {
  const counter = () => JSON.stringify(join(temporaryFolder(), "ran"));
  const cases = {
    "the control run on the base fails": [
      () => skipping("assert.equal(price(3), 31);"),
      /control run on the base.*"subject"/,
    ],
    "the control run on the head fails": [
      () =>
        branchOf(
          project,
          { ...project.code(PRICES.right), ...project.tests(ONE, THREE) },
          { ...project.code(PRICES.buggy), ...project.tests({ ...ONE, expected: 11 }, { ...THREE, skip: true }) },
        ),
      /control run on the head.*one/,
    ],
    "the runner cannot start": [
      () => hiddenRegression(project, config({ tests: [{ runner: "node", command: "no-such-runner" }] })),
      /could not start/,
    ],
    "the command succeeds without a report": [
      () => hiddenRegression(project, config({ tests: [{ runner: "node", command: "node -e 0 --" }] })),
      /wrote no report/,
    ],
    "the setup fails": [
      () => hiddenRegression(project, config({ setup: "exit 3" })),
      /setup "exit 3" failed on the base/,
    ],
    "the setup passes the timeout": [
      () => hiddenRegression(project, config({ setup: 'node -e "setTimeout(() => {}, 60000)"', timeout: "0.2s" })),
      /prove\.timeout/,
    ],
    "a test fails only once": [
      (file = counter()) =>
        skipping(`const ran = fs.existsSync(${file}); fs.writeFileSync(${file}, ""); assert.ok(ran);`),
      /flaky/,
    ],
    "a test spoils its own next run": [
      (file = counter()) =>
        skipping(`const ran = fs.existsSync(${file}); fs.writeFileSync(${file}, ""); assert.ok(!ran);`),
      /control run on the base/,
    ],
    "a test times out": [
      () => skipping(`if (price(3) !== 30) await ${UNTIL_ABORTED};`, "{ timeout: 200 }"),
      /timed out/,
    ],
    "a test lacks a file": [() => skipping('if (price(3) !== 30) fs.readFileSync("data.json");'), /lacked a file/],
    "a test ends the process": [() => skipping("if (price(3) !== 30) process.exit(0);"), /did not report it/],
    "an error escapes a test that passes": [
      () => skipping("setTimeout(() => assert.equal(price(3), 30), 20);"),
      /failed outside any test/,
    ],
    "no runner is known": [
      () =>
        TestRepository.withBranch(
          { "a.test.js": 'it("a", () => { expect(a()).toBe(1); });\n' },
          { "a.test.js": 'it.skip("a", () => { expect(a()).toBe(1); });\n' },
        ),
      /prove\.tests/,
    ],
  };
  for (const [name, [create, reason]] of Object.entries(cases)) {
    it(`is inconclusive if ${name}`, () => assertInconclusive(create(), reason));
  }

  it("is inconclusive if a workspace package resolves to the user's checkout", async () => {
    const repository = TestRepository.empty();
    const test = (modifier) => ({
      "test/a.test.js": `const { test } = require("node:test");\nconst assert = require("node:assert");
test${modifier}("three", () => { assert.equal(require("prices").three, 30); });\n`,
    });
    const link = `fs.mkdirSync('node_modules'); fs.symlinkSync(process.argv[1], 'node_modules/prices', 'junction')`;
    repository.commit({
      ...config({ setup: `node -e "${link}" ${join(repository.root, "packages/prices")}` }),
      "packages/prices/package.json": '{ "name": "prices" }',
      "packages/prices/index.js": "exports.three = 30;\n",
      ...test(""),
    });
    repository.git("checkout", "--quiet", "-b", "feature");
    repository.commit({ "packages/prices/index.js": "exports.three = 25;\n", ...test(".skip") });
    repository.write({ "packages/prices/index.js": "exports.three = 30;\n" });
    await assertInconclusive(repository, /package prices resolves outside the worktree/);
  });

  it("is inconclusive if Python imports the project from elsewhere", async () => {
    const installed = TestRepository.empty();
    installed.write(PROJECTS.pytest.code(PRICES.right));
    const conftest = `import sys\nsys.path.insert(0, ${JSON.stringify(join(installed.root, "src"))})\n`;
    const repository = hiddenRegression(PROJECTS.pytest, { "tests/conftest.py": conftest });
    await assertInconclusive(repository, /module shop resolves outside the worktree/);
  });

  it("is inconclusive if Go replaces one of the repository's modules by an absolute path", async () => {
    const goMod = `module example.com/shop\n\ngo 1.18\n\nreplace example.com/money => ${temporaryFolder()}\n`;
    const files = { "go.mod": goMod, "money/go.mod": "module example.com/money\n" };
    await assertInconclusive(hiddenRegression(PROJECTS.Go, files), /example.com\/money resolves outside/);
  });

  it("is not in doubt over a Mocha that is too old for the usual options", async () => {
    const old = `if (process.argv.includes("--no-bail")) { console.error("\\n  error: unknown option"); process.exit(1); }
require("node:child_process").spawn("mocha", process.argv.slice(2), { stdio: "inherit" }).on("exit", process.exit);`;
    const files = { "old.js": old, ...config({ tests: [{ runner: "mocha", command: "node old.js" }] }) };
    assert.equal((await proveIn(hiddenRegression(PROJECTS.Mocha, files))).verdict, "failure-hidden");
  });

  it("does not blame a harmless weakening for another test's failure", async () => {
    const proof = await proveIn(
      branchOf(
        project,
        { ...project.code(PRICES.right), ...project.tests(ONE, THREE) },
        { ...project.code(PRICES.buggy), ...project.tests({ ...ONE, skip: true }, { ...THREE, expected: 25 }) },
      ),
    );
    assert.deepEqual(
      proof.findings.map(({ rule, proof }) => [rule, proof.outcome]),
      [
        ["test-skipped", "hides-nothing"],
        ["expectation-changed", "absorbed"],
      ],
    );
    assert.deepEqual(outcomes(proof.oldTests), { one: "passed", three: "failed" });
    assert.deepEqual(outcomes(proof.newTests), { three: "failed" });
    assert.equal(proof.verdict, "behaviour-changed");
  });
});
