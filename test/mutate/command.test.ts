import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import assert from "node:assert/strict";
import { join } from "node:path";
import { evidenceSections } from "../../src/handoff/evidence";
import { branchOf, card, ONE, PROJECTS, reviewIn } from "../prove/projects";
import { CLI_PATH, premerge } from "../support/cli";
import { temporaryFolder } from "../support/temporary";
import { mutateIn, statuses } from "./support";

const project = PROJECTS["node:test"];
const OLD = { "src/price.js": "exports.price = () => 10;\n" };
const NEW = { "src/price.js": "exports.price = (count) => {\n  if (count > 9) return 5;\n  return 10;\n};\n" };
const MANY = { name: "many", count: 20, expected: 5 };

const withTests = (tests) => branchOf(project, { ...OLD, ...project.tests(ONE) }, { ...NEW, ...tests });
const withGap = () => withTests(project.tests(ONE, MANY));
const testFile = (body) => ({
  "test/price.test.js": `const { it } = require("node:test");
const assert = require("node:assert/strict");
const { price } = require("../src/price");
it("prices", () => {\n  ${body}\n});\n`,
});

describe("premerge prove --mutate", function () {
  this.timeout(300_000);

  it("adds mutants to the proof, and blocks on a survivor only with --strict", async () => {
    const { root } = withGap();
    const plain = await premerge(root, ["prove", "--mutate", "--budget", "5m", "--format", "json"]);
    const { verdict, mutants, mutation } = JSON.parse(plain.stdout);
    assert.deepEqual([plain.code, verdict, mutation.outcome], [0, "proven", "complete"]);
    assert.deepEqual(
      mutants.filter(({ status }) => status !== "killed"),
      [{ path: "src/price.js", line: 2, column: 13, original: ">", replacement: ">=", status: "survived" }],
    );
    const strict = await premerge(root, ["prove", "--mutate-only", "--budget", "5m", "--strict"]);
    assert.equal(strict.code, 1);
    assert.match(strict.stdout, /src\/price\.js:2:13 {2}No test fails if `>` becomes `>=`/);
  });

  it("is inconclusive for a change in another language", async () => {
    const result = await mutateIn(branchOf(project, OLD, { "src/price.rb": "def price(count) = count * 10\n" }));
    assert.deepEqual([result.outcome, result.gaps[0].path], ["inconclusive", "src/price.rb"]);
  });

  it("refuses a budget that is no time", async () => {
    const { code, stderr } = await premerge(temporaryFolder(), ["prove", "--mutate", "--budget", "soon"]);
    assert.equal(code, 2);
    assert.match(stderr, /--budget takes a time/);
  });

  it("says what did not run when time is up", async () => {
    const result = await mutateIn(withGap(), { budgetMs: 0 });
    assert.equal(result.outcome, "partial");
    assert.deepEqual([...new Set(Object.values(statuses(result)))], ["not-run"]);
  });

  it("is inconclusive, and kills nothing, if a test fails with no bug planted", async () => {
    const { root } = withTests(project.tests(ONE, { ...MANY, expected: 7 }));
    const { code, stdout } = await premerge(root, ["prove", "--mutate-only", "--format", "json"]);
    const { mutants, mutation } = JSON.parse(stdout);
    assert.deepEqual([code, mutation.outcome], [2, "inconclusive"]);
    assert.deepEqual([...new Set(mutants.map(({ status }) => status))], ["not-run"]);
    assert.match(mutation.summary, /"price › many" fails with no bug planted/);
  });

  it("calls no bug a survivor that a file which does not load might catch", async () => {
    const broken = { "test/other.test.js": 'require("node:test");\nrequire("../src/price");\nrequire("missing");\n' };
    const result = await mutateIn(withTests({ ...project.tests(ONE, MANY), ...broken }));
    assert.equal(result.outcome, "inconclusive");
    assert.deepEqual([statuses(result)["2: > → >="], statuses(result)["2: 5 → 6"]], ["not-run", "killed"]);
  });

  for (const [name, fails] of [
    ["every other run", "runs % 2 === 0"],
    ["every run but the first", "runs > 1"],
  ]) {
    it(`kills nothing with a test that fails on ${name}`, async () => {
      const counter = JSON.stringify(join(temporaryFolder(), "runs"));
      const body = `const fs = require("node:fs");
  fs.appendFileSync(${counter}, "x");
  const runs = fs.statSync(${counter}).size;
  price(1);
  assert.ok(!(${fails}));`;
      const result = await mutateIn(withTests(testFile(body)));
      assert.equal(result.outcome, "inconclusive");
      assert.match(result.summary, /is flaky/);
      assert.ok(result.mutants.every(({ status }) => status === "not-run"));
    });
  }

  it("follows a test into a process that it starts with no environment", async () => {
    const start = `require("node:child_process").execFileSync(process.execPath, ["-p", "require('./src/price').price(9)"], { env: {} })`;
    const result = await mutateIn(withTests(testFile(`assert.equal(Number(${start}), 10);`)));
    assert.equal(statuses(result)["2: > → >="], "killed");
  });

  it("stops when it is cancelled", async () => {
    const abort = new AbortController();
    await assert.rejects(mutateIn(withGap(), { onMutant: () => abort.abort() }, abort.signal), { code: "cancelled" });
  });

  it("shows a survivor on the card until the code moves", async () => {
    const repository = withGap();
    await mutateIn(repository);
    const balance = async () => card(await reviewIn(repository), "test-coverage-balance");
    const fresh = await balance();
    assert.deepEqual([fresh.evidence[0].text, fresh.evidence[0].line], ["No test fails if `>` becomes `>=`", 2]);
    assert.equal(fresh.measurements.at(-1).value, "4 of 5");
    const draft = evidenceSections(
      { report: await reviewIn(repository), check: undefined, advisory: [], remarks: [] },
      20,
    );
    assert.match(draft, /No test fails if/);
    repository.write({ "src/price.js": `\n${NEW["src/price.js"]}` });
    const stale = await balance();
    assert.ok(!stale.evidence.some(({ text }) => text.includes("No test fails")));
    assert.match(stale.measurements.at(-1).value, /files have changed/);
  });

  it("tells an agent of a survivor", async () => {
    const client = new Client({ name: "test", version: "1" });
    const args = [CLI_PATH, "-C", withGap().root, "mcp"];
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env: process.env }));
    const { content } = await client
      .callTool({ name: "prove", arguments: { mutate: true } }, { timeout: 300_000 })
      .finally(() => client.close());
    assert.deepEqual(JSON.parse(content[0].text).bugsThatNoTestNotices, [
      "src/price.js:2 No test fails if `>` becomes `>=`",
    ]);
  });

  it("shows on a finding the bug that only the old test catches", async () => {
    const base = { ...NEW, ...testFile("assert.equal(price(20), 5);") };
    const repository = branchOf(project, base, testFile("assert.ok(price(20));"));
    const { mutants, losses } = await mutateIn(repository);
    assert.deepEqual([mutants, losses.map(({ test }) => test)], [[], [["prices"]]]);
    const [finding] = (await reviewIn(repository)).findings;
    assert.match(finding.loss, /^The old test caught a bug that the new one misses: .* at src\/price\.js:2\.$/);
  });
});
