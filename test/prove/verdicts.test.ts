import assert from "node:assert/strict";
import { join } from "node:path";
import { testPartOf, withTestPart } from "../../src/prove/test-parts";
import { valuesIn } from "../../src/prove/values";
import { premerge } from "../support/cli";
import {
  analyzer,
  branchOf,
  card,
  config,
  ONE,
  outcomes,
  PRICES,
  PROJECTS,
  proveIn,
  reviewIn,
  rustTests,
  THREE,
} from "./projects";

const project = PROJECTS["node:test"];
const { code, tests } = project;
const rewritten = (more = []) =>
  branchOf(
    project,
    { ...code(PRICES.right), ...tests(ONE, THREE) },
    { ...code(PRICES.buggy), ...tests(ONE, { ...THREE, expected: PRICES.buggy }, ...more) },
  );

/** Proves a change as if its review had made one finding. */
function proveWithFinding(repository, finding) {
  const place = { path: "test/price.test.js", line: 1, column: 1, endLine: 1, endColumn: 1, message: "Found" };
  const analyze = async (change) => ({ ...(await analyzer.analyze(change)), findings: [{ ...place, ...finding }] });
  return proveIn(repository, {}, { analyze });
}

describe("the verdict", () => {
  it("for an expected value that was rewritten is behaviour-changed, which blocks only with --strict", async () => {
    const repository = rewritten();
    const { code, stdout } = await premerge(repository.root, ["prove"]);
    assert.equal(code, 0);
    assert.match(stdout, /\[BEHAVIOUR CHANGED\] .*: 30 → 25\./);
    assert.equal((await premerge(repository.root, ["prove", "--strict"])).code, 1);
    const { state, priority, reason } = card(await reviewIn(repository), "test-weakening");
    assert.deepEqual([state, priority], ["attention", "medium"]);
    assert.match(reason, /30 → 25/);
  });

  for (const [name, finding, verdict] of [
    ["a mocked subject", { rule: "subject-mocked", priority: "medium" }, "failure-hidden"],
    [
      "an edit that was not judged",
      { rule: "assertion-relaxed", priority: "low", unconfirmed: true },
      "behaviour-changed",
    ],
  ]) {
    it(`for a failing old test with ${name} is ${verdict}, and the finding gets the failure`, async () => {
      const proof = await proveWithFinding(rewritten(), { ...finding, test: ["price", "three"] });
      assert.deepEqual([proof.verdict, proof.findings[0].proof.outcome], [verdict, "absorbed"]);
    });
  }

  for (const [priority, verdict] of [
    ["medium", "inconclusive"],
    ["low", "unproven"],
  ]) {
    it(`for a hard-coded answer of ${priority} priority is ${verdict}`, async () => {
      const repository = branchOf(
        project,
        { ...code(PRICES.buggy), ...tests(ONE) },
        { ...code(PRICES.right), ...tests(ONE, THREE) },
      );
      const finding = { rule: "test-special-cased", priority, path: "src/price.js", test: ["price", "three"] };
      assert.equal((await proveWithFinding(repository, finding)).verdict, verdict);
    });
  }

  it("counts only the rows that a table gained", async () => {
    const table = (counts) => ({
      "test/a.test.js": `const { test } = require("node:test");\nconst assert = require("node:assert");\nconst COUNTS = [${counts}];
for (const count of COUNTS) {\n  test(\`costs \${count}\`, () => { assert.equal(require("../src/price").price(count), count * 10); });\n}\n`,
    });
    const proof = await proveIn(
      branchOf(project, { ...code(PRICES.buggy), ...table([1, 2]) }, { ...code(PRICES.right), ...table([1, 2, 3, 4]) }),
    );
    assert.deepEqual(outcomes(proof.newTests), { "costs 3": "failed", "costs 4": "passed" });
  });

  it("of a version 1 record is shown whole", async () => {
    const repository = branchOf(
      project,
      { ...code(PRICES.right), ...tests(THREE) },
      { ...code(PRICES.buggy), ...tests({ ...THREE, skip: true }) },
    );
    const { base, head, findings } = await reviewIn(repository);
    const { rule, priority, path, line, message } = findings[0];
    const proof = {
      outcome: "absorbed",
      summary: "The edit absorbed a real change in behaviour.",
      output: "25 !== 30",
    };
    const record = {
      ...{ version: 1, base, head, baseName: "main", headName: "feature", finishedAt: "2026-01-01T00:00:00.000Z" },
      ...{ verdict: "failure-hidden", summary: "Hidden", paths: [path], newTests: [], gaps: [] },
      oldTests: [
        { path, test: ["price", "three"], outcome: "failed", cause: "assertion", onHead: "skipped", hidden: true },
      ],
      findings: [{ rule, priority, path, line, message, proof }],
    };
    repository.write({ [join(".git/premerge/proofs", `${base}-${head}.json`)]: JSON.stringify(record) });
    const report = await reviewIn(repository);
    assert.deepEqual([report.findings[0].proof, report.warnings], [proof, []]);
    assert.match(card(report, "test-weakening").reason, /1 test that passed on the base fails/);
  });
});

describe("the old and the new value in a failure", () => {
  for (const output of [
    "Error: expect(received).toBe(expected)\n\nExpected: 30\nReceived: 25",
    "AssertionError: expected 25 to be 30 // Object.is equality",
    "AssertionError: Expected values to be strictly equal:\n\n25 !== 30",
    "AssertionError: Expected values to be strictly deep-equal:\n+ actual - expected\n\n  [\n+   25\n-   30\n  ]",
    "assert 25 == 30\n +  where 25 = price(3)",
    "assert 30 == 25",
    "AssertionError: 30 != 25",
    "assertion `left == right` failed\n  left: 25\n right: 30",
    "a_test.go:9: price(3) = 25, want 30",
    "a_test.go:9: expected 30 but got 25",
    "expected: <30> but was: <25>",
  ]) {
    it(`are read from ${JSON.stringify(output)}`, () => {
      assert.deepEqual(valuesIn(output, { before: "30", after: "25" }), { old: "30", new: "25" });
    });
  }
  it("are left out where it names none", () =>
    assert.equal(valuesIn("Error: no", { before: "", after: "" }), undefined));
});

describe("tests inside Rust source", function () {
  this.timeout(240_000);
  const { Cargo } = PROJECTS;
  const side = (price, ...tests) => ({
    "src/lib.rs": "pub mod price;\n",
    "src/price.rs": `${Cargo.code(price)["src/lib.rs"]}\n#[cfg(test)]\nmod tests {\n    use super::*;\n${rustTests(tests).replace(/^(?=.)/gm, "    ")}}\n`,
  });

  it("go to the other side without the code around them", async () => {
    const proof = await proveIn(
      branchOf(Cargo, side(PRICES.right, ONE, THREE), side(PRICES.buggy, ONE, { ...THREE, skip: true })),
    );
    assert.equal(proof.verdict, "failure-hidden", proof.summary);
    assert.deepEqual(outcomes(proof.oldTests), { one: "passed", three: "failed" });
    assert.deepEqual(
      proof.findings.map(({ proof }) => proof.outcome),
      ["absorbed"],
    );
  });

  it("are told from code past brackets in strings, characters and comments", () => {
    const tests = "#[cfg(test)]\nmod tests {\n    const A: &str = r#\"\n}\"#; // }\n    const B: char = '}';\n}";
    const text = `#![no_std]\n${tests}\nfn a<'x>(b: &'x [u8; 2]) {}\n`;
    assert.equal(testPartOf("a.rs", text), tests);
    assert.equal(withTestPart("a.rs", text, "").trim(), "#![no_std]\nfn a<'x>(b: &'x [u8; 2]) {}");
  });
});

describe("a command that writes JUnit XML to files of its own choice", () => {
  it("gives each test file its own class's cases", async () => {
    const write = `const fs = require("node:fs");
const read = (path) => Number(/\\d+/.exec(fs.readFileSync(path, "utf8").split("//")[1]));
const [price, expected] = [read("src/Price.java"), read("src/test/PriceTest.java")];
const failure = price === expected ? "" : \`<failure message="expected: &lt;\${expected}&gt; but was: &lt;\${price}&gt;"/>\`;
const suite = (name, inner) => \`<?xml version="1.0"?>\\n<testsuite name="\${name}"><testcase classname="\${name}" name="three">\${inner}</testcase></testsuite>\`;
fs.mkdirSync("reports", { recursive: true });
fs.writeFileSync("reports/a.xml", suite("shop.PriceTest", failure));
fs.writeFileSync("reports/b.xml", suite("shop.OtherTest", "<error/>"));
process.exit(1);`;
    const side = (price) => ({ "src/Price.java": `// ${price}\n`, "src/test/PriceTest.java": `// ${price}\n` });
    const files = {
      "write.js": write,
      ...config({ tests: [{ runner: "junit", command: "node write.js", report: "reports/*.xml" }] }),
    };
    const proof = await proveIn(branchOf({ files, install: () => undefined }, side(PRICES.right), side(PRICES.buggy)));
    assert.equal(proof.verdict, "behaviour-changed", proof.summary);
    assert.deepEqual(
      proof.oldTests.map(({ test, values }) => [test, values]),
      [[["shop.PriceTest", "three"], { old: "30", new: "25" }]],
    );
  });
});
