import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createDemo } from "../../scripts/demo/create";
import { premerge } from "../support/cli";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";
import { branchOf, card, hiddenRegression, ONE, PRICES, PROJECTS, proveIn, reviewIn, THREE } from "./projects";

const project = PROJECTS["node:test"];
const { code, tests } = project;
const fixWith = (test) =>
  branchOf(project, { ...code(PRICES.buggy), ...tests(ONE) }, { ...code(PRICES.right), ...tests(ONE, test) });

describe("premerge prove", () => {
  it("shows the failure behind the demo's skipped test", async () => {
    const { code, stdout, stderr } = await premerge(createDemo(temporaryFolder()), ["prove"]);
    assert.equal(code, 1, stderr);
    assert.match(stdout, /accepts a decimal comma" passed on the base, fails on this code, and is now skipped/);
    assert.match(stdout, /\| 125000 !== 1250\n.*test\/amount\.test\.js:12:/s);
    assert.match(stdout, /reads thousands separators" throws on the base/);
    assert.match(stdout, /assertion-relaxed.*\n.*absorbed a real change.*2200\.00/);
    assert.match(stderr, /Running the base's tests on the head's code/);
  });

  it("prints JSON that names the two commits, and exits 0 on a proof", async () => {
    const repository = fixWith(THREE);
    const forkPoint = repository.git("rev-parse", "main");
    repository.git("checkout", "--quiet", "-b", "release", "main");
    repository.commit({ "later.txt": "x" });
    repository.git("checkout", "--quiet", "feature");
    repository.write({ "notes.txt": "x" });
    const { code, stdout, stderr } = await premerge(repository.root, [
      "prove",
      "--base",
      "release",
      "--format",
      "json",
    ]);
    const { version, base, head, baseName, verdict, log } = JSON.parse(stdout);
    assert.deepEqual(
      [code, version, base, head, baseName, verdict],
      [0, 1, forkPoint, repository.git("rev-parse", "HEAD"), "release", "proven"],
    );
    assert.match(readFileSync(log, "utf8"), /\$ node --test /);
    assert.match(stderr, /Uncommitted work is left out/);
  });

  it("exits 2 with the cause when inconclusive", async () => {
    const repository = hiddenRegression(project, { ".premerge.yml": "prove:\n  setup: exit 3\n" });
    const { code, stderr } = await premerge(repository.root, ["prove"]);
    assert.equal(code, 2);
    assert.match(stderr.trimEnd().split("\n").at(-1), /^premerge: Inconclusive.*"exit 3".*prove\.setup/);
  });

  it("takes an acknowledged skip as hiding a failure, unless the base accepts acknowledgements", async () => {
    for (const [allowAcknowledgements, verdict] of [
      [false, "failure-hidden"],
      [true, "behaviour-changed"],
    ]) {
      const repository = hiddenRegression(project, {
        ".premerge.yml": JSON.stringify({ review: { allowAcknowledgements } }),
      });
      repository.commit(
        {},
        "Explain the skip\n\nPremerge-Ignore: test-skipped test/price.test.js: three now costs less",
      );
      const proof = await proveIn(repository);
      assert.deepEqual([proof.verdict, proof.findings[0].proof.outcome], [verdict, "absorbed"]);
    }
  });

  it("follows a test that was renamed as it was weakened", async () => {
    const [[path, text]] = Object.entries(tests({ ...THREE, name: "three items" }));
    const weakened = { [path]: text.replace("equal(shop.price(3), 30)", "ok(shop.price(3))") };
    const proof = await proveIn(
      branchOf(project, { ...code(PRICES.right), ...tests(THREE) }, { ...code(PRICES.buggy), ...weakened }),
    );
    assert.deepEqual(
      proof.findings.map(({ rule, proof }) => [rule, proof.outcome]),
      [["assertion-relaxed", "absorbed"]],
    );
  });

  it("runs nothing when no test changed", async () => {
    const repository = TestRepository.withBranch({ ".premerge.yml": "prove:\n  setup: exit 3\n" }, code(PRICES.right));
    const proof = await proveIn(repository);
    assert.deepEqual([proof.verdict, proof.gaps, proof.log], ["unproven", [], undefined]);
  });

  for (const [entry, fix] of [
    ["runner: ava", /3.*prove\.tests\[0\]\.runner.*jest, vitest/],
    ["{ runner: go, directory: ../other }", /directory.*inside the repository/],
    ['{ runner: jest, command: "jest {files}" }', /command.*Remove \{files\}/],
    ["{ runner: junit, command: make test }", /command.*\{report\}.*report key/],
    ["{ runner: jest, report: out.xml }", /report.*set runner to junit/],
  ]) {
    it(`refuses the configuration ${entry}`, async () => {
      const repository = TestRepository.withBranch({ ".premerge.yml": `prove:\n  tests:\n    - ${entry}\n` });
      await assert.rejects(proveIn(repository), fix);
    });
  }
});

describe("a proof in the review", () => {
  describe("of a hidden regression", () => {
    let repository, head;
    const isShown = async () => (await reviewIn(repository)).findings[0].proof !== undefined;
    before(async () => {
      repository = hiddenRegression(project, { "README.md": "Shop\n", "src/tax.js": "exports.rate = 0;\n" });
      ({ head } = await proveIn(repository));
    });
    afterEach(() => {
      repository.git("reset", "--quiet", "--hard", head);
      repository.git("clean", "--quiet", "--force");
    });

    it("is on the finding and on its card", async () => {
      const report = await reviewIn(repository);
      assert.equal(report.findings[0].proof.outcome, "absorbed");
      const { priority, evidence, measurements } = card(report, "test-weakening");
      assert.equal(priority, "high");
      assert.equal(evidence.length, 1);
      assert.match(evidence[0].note, /25 !== 30/);
      assert.match(evidence[0].output, /test\/price\.test\.js:\d+/);
      assert.deepEqual(measurements.at(-1), {
        label: `Old tests failing on ${head.slice(0, 7)}`,
        value: "1 of 2",
        crossed: true,
      });
    });

    it("is in every format", async () => {
      for (const format of ["text", "markdown", "sarif"]) {
        assert.match((await premerge(repository.root, ["review", "--format", format])).stdout, /25 !== 30/, format);
      }
    });

    it("is in the handoff", async () => {
      const { stdout, stderr } = await premerge(repository.root, ["handoff", "--dry-run", "--to", "clipboard"]);
      assert.match(stdout, /absorbed a real change in behaviour.*25 !== 30/, stderr);
    });

    it("goes with a new commit", async () => {
      repository.commit(code(PRICES.right));
      assert.equal(await isShown(), false);
    });

    for (const [path, shown] of [
      ["src/price.js", false],
      ["src/tax.js", false],
      ["test/helper.js", false],
      ["README.md", true],
      ["notes.txt", true],
    ]) {
      it(`${shown ? "stays" : "goes"} with uncommitted work in ${path}`, async () => {
        repository.write({ [path]: "// edited\n" });
        assert.equal(await isShown(), shown);
      });
    }

    it("goes when the code is put back without a commit", async () => {
      repository.write(code(PRICES.right));
      assert.equal(await isShown(), false);
    });

    it("is set aside with a warning when damaged", async () => {
      const folder = join(repository.root, ".git/premerge/proofs");
      const record = readdirSync(folder).find((name) => name.endsWith(".json"));
      writeFileSync(join(folder, record), '{ "version": 1, "verdict": "proven" }');
      const report = await reviewIn(repository);
      assert.match(report.warnings[0], /damaged/);
      assert.equal(report.findings[0].proof, undefined);
    });
  });

  it("raises the coverage card when no new test exercises the change", async () => {
    const repository = fixWith({ name: "two", count: 2, expected: 20 });
    assert.equal(card(await reviewIn(repository), "test-coverage-balance").state, "clear");
    assert.equal((await premerge(repository.root, ["prove"])).code, 1);
    const { state, priority, evidence } = card(await reviewIn(repository), "test-coverage-balance");
    assert.deepEqual([state, priority], ["attention", "medium"]);
    assert.match(evidence[0].text, /two" passes on the base too/);
  });

  it("lists a new test that exercises the change before one that does not", async () => {
    const idle = { name: "two", count: 2, expected: 20 };
    const before = { ...code(PRICES.buggy), ...tests(ONE) };
    const repository = branchOf(project, before, { ...code(PRICES.right), ...tests(ONE, idle, THREE) });
    await premerge(repository.root, ["prove"]);
    assert.match(card(await reviewIn(repository), "test-coverage-balance").evidence[0].text, /so it exercises/);
  });

  it("leaves a card that is turned off as it is", async () => {
    const off = { ".premerge.yml": "review: { disabledSignals: [test-coverage-balance] }" };
    const after = { ...code(PRICES.right), ...tests(ONE, { name: "two", count: 2, expected: 20 }) };
    const repository = branchOf(project, { ...off, ...code(PRICES.buggy), ...tests(ONE) }, after);
    assert.equal((await premerge(repository.root, ["prove"])).code, 1);
    const { state, evidence } = card(await reviewIn(repository), "test-coverage-balance");
    assert.deepEqual([state, evidence], ["inconclusive", []]);
  });

  it("does not lower the card for a weakening that hides nothing", async () => {
    const repository = branchOf(
      project,
      { ...code(PRICES.right), ...tests(ONE, THREE) },
      tests(ONE, { ...THREE, skip: true }),
    );
    const before = card(await reviewIn(repository), "test-weakening");
    await proveIn(repository);
    const report = await reviewIn(repository);
    assert.equal(report.findings[0].proof.outcome, "hides-nothing");
    assert.equal(card(report, "test-weakening").priority, before.priority);
  });
});
