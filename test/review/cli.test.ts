import assert from "node:assert/strict";
import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { premerge } from "../support/cli";
import { TestRepository } from "../support/repository";
import { RUNNING_TEST, SKIPPED_TEST } from "../support/samples";
import { temporaryFolder } from "../support/temporary";

const withSkip = (base = {}, change = {}) =>
  TestRepository.withBranch({ "test/a.test.ts": RUNNING_TEST, ...base }, { "test/a.test.ts": SKIPPED_TEST, ...change });

async function reviewJson(directory, ...flags) {
  const { stdout, stderr, code } = await premerge(directory, ["review", "--format", "json", ...flags]);
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

const stateOf = (report, id) => report.signals.find((signal) => signal.id === id).state;

describe("premerge review", () => {
  it("prints the JSON of the contract, measured from the merge base", async () => {
    const repository = withSkip();
    const forkPoint = repository.git("rev-parse", "main");
    repository.git("checkout", "--quiet", "main");
    repository.commit({ "test/later.test.ts": RUNNING_TEST });
    repository.git("checkout", "--quiet", "feature");

    const report = await reviewJson(repository.root);
    assert.deepEqual(
      [report.version, report.base, report.head, report.confidence],
      [1, forkPoint, repository.git("rev-parse", "HEAD"), "full"],
    );
    assert.equal(report.signals.length, 6);
    const [{ id, state, priority }] = report.signals;
    assert.deepEqual([id, state, priority], ["test-weakening", "attention", "high"]);
    assert.deepEqual(
      report.findings.map(({ rule, priority, path, oldPath, line }) => [rule, priority, path, oldPath, line]),
      [["test-skipped", "high", "test/a.test.ts", undefined, 4]],
    );
  });

  it("exits 1 only when --fail-on is met", async () => {
    const { root } = TestRepository.withBranch(
      { "a.test.js": RUNNING_TEST },
      { "a.test.js": RUNNING_TEST.replace("toBe(3)", "toBeGreaterThan(0)") },
    );
    const exits = [[], ...["never", "high", "medium", "low"].map((level) => ["--fail-on", level])].map(
      async (flags) => (await premerge(root, ["review", ...flags])).code,
    );
    assert.deepEqual(await Promise.all(exits), [0, 0, 0, 1, 1]);
  });

  it("lets an acknowledgement lift a block only if the base allows it", async () => {
    const allowing = { ".premerge.yml": "review:\n  allowAcknowledgements: true\n" };
    const acknowledged = {
      "test/a.test.ts": SKIPPED_TEST.replace("it.skip", "// premerge-ignore test-skipped: flaky\n$&"),
    };
    const exitOf = async ({ root }) => (await premerge(root, ["review", "--fail-on", "high"])).code;
    assert.equal(await exitOf(withSkip({}, acknowledged)), 1);
    assert.equal(await exitOf(withSkip({}, { ...acknowledged, ...allowing })), 1);
    assert.equal(await exitOf(withSkip(allowing, acknowledged)), 0);
  });

  it("does not let a change loosen its own review", async () => {
    const loosening = {
      ".gitattributes": "test/** linguist-generated -diff\n",
      ".premerge.yml": "base: feature\nreview:\n  files:\n    generated: ['test/**']\n",
    };
    const { findings } = await reviewJson(withSkip({ ".premerge.yml": "{}\n" }, loosening).root);
    assert.deepEqual(findings.map(({ rule }) => rule).sort(), ["policy-changed", "policy-changed", "test-skipped"]);
  });

  it("includes uncommitted work unless --head is given, and writes nothing", async () => {
    const repository = TestRepository.withBranch({ "a.test.js": RUNNING_TEST, "touched.js": "1\n" });
    repository.write({ "a.test.js": SKIPPED_TEST, "new.js": "2\n" });
    utimesSync(join(repository.root, "touched.js"), 1, 1);
    const index = () => readFileSync(join(repository.root, ".git/index"));
    const before = index();

    const working = await reviewJson(repository.root);
    assert.deepEqual([working.uncommitted, working.files.map(({ path }) => path)], [true, ["a.test.js", "new.js"]]);
    assert.deepEqual((await reviewJson(repository.root, "--head", "HEAD")).files, []);
    assert.deepEqual(index(), before);
  });

  it("runs in a bare repository with --head, and from a folder below the root", async () => {
    const repository = withSkip();
    const bare = repository.clone("--bare");
    assert.equal((await reviewJson(bare.root, "--base", "main", "--head", "feature", "--offline")).findings.length, 1);
    assert.equal((await reviewJson(join(repository.root, "test"))).findings[0].path, "test/a.test.ts");
  });

  it("explains every edit, through a helper in an unchanged file, in a work tree and in a bare repository", async () => {
    const tests = (...bodies) =>
      `import { settled } from "./support";\n${bodies.map((body, id) => `it("case ${id}", () => {\n  ${body}\n});\n`).join("")}`;
    const total = (matcher) => `expect(cart.total).${matcher};`;
    const repository = TestRepository.withBranch(
      {
        "test/support.js": "export function settled(cart) {\n  expect(cart.isPaid).toBe(true);\n}\n",
        "test/a.test.js": tests(
          "expect(cart.isPaid).toBe(true);",
          total("toBe(1)"),
          total("toBe(2)"),
          total("toBe(3)"),
        ),
      },
      {
        "src/cart.js": "export const cart = {};\n",
        "test/a.test.js": tests("settled(cart);", total("toBe(5)"), total("toBeDefined()"), total("toBeMoney(3)")),
      },
    );
    const bare = repository.clone("--bare");
    for (const [root, ...flags] of [[repository.root], [bare.root, "--base=main", "--head=feature", "--offline"]]) {
      const [account, ...lines] = (await premerge(root, ["review", "--explain", ...flags])).stdout
        .trimEnd()
        .split("\n");
      assert.equal(account, "4 test edits: 1 keeps or adds checks, 1 changes expectations, 1 weakens, 1 not judged.");
      assert.deepEqual(
        lines.map((line) => line.split(/ {2,}/, 2).join(" ")),
        [
          "kept test/a.test.js:2",
          "changed test/a.test.js:6",
          "weakened test/a.test.js:9",
          "not judged test/a.test.js:12",
        ],
      );
      assert.match(lines[1], /"case 1": total: 1 → 5$/);
    }
  });

  it("takes the description from --body-file", async () => {
    const repository = withSkip({ ".gitignore": "body.md\n" }, { "src/a.ts": "f();\n".repeat(200) });
    repository.write({ "body.md": `\ufeffFixes #12.\r\n${"The addition test is flaky on slow machines. ".repeat(4)}` });
    assert.equal(stateOf(await reviewJson(repository.root), "task-context"), "attention");
    assert.equal(stateOf(await reviewJson(repository.root, "--body-file", "body.md"), "task-context"), "clear");
  });

  it("turns off the signals that the base names, and not those that the change does", async () => {
    const disabling = (id) => ({ ".premerge.yml": `review:\n  disabledSignals: [${id}]\n` });
    const { root } = withSkip(disabling("scope-spread"), disabling("task-context"));
    const { signals } = await reviewJson(root);
    assert.deepEqual(
      signals.filter(({ off }) => off).map(({ id }) => id),
      ["scope-spread"],
    );
    assert.match((await premerge(root, ["review"])).stdout, /, 1 off\.[^]*\[OFF\] scope-spread: Turned off by .*\n$/);
  });

  it("refuses to turn off test weakening", async () => {
    const { root } = withSkip({ ".premerge.yml": "review:\n  disabledSignals: [test-weakening]\n" });
    const { code, stderr } = await premerge(root, ["review"]);
    assert.equal(code, 2);
    assert.match(stderr, /disabledSignals.*scope-spread/);
  });

  it("lists an unconfirmed loss once, under an inconclusive card", async () => {
    const test = (body) => ({ "a.test.js": `it("parses", () => {\n  const order = parse(text);\n  ${body}\n});\n` });
    const { root } = TestRepository.withBranch(test("expect(order.id).toBe(41);"), test("Orders.match(order);"));
    assert.equal(stateOf(await reviewJson(root), "test-weakening"), "inconclusive");
    assert.equal((await premerge(root, ["review"])).stdout.match(/"parses" lost/g).length, 1);
  });

  it("prints SARIF with encoded paths and exact regions", async () => {
    const { root } = TestRepository.withBranch({ "a b#.test.js": RUNNING_TEST }, { "a b#.test.js": SKIPPED_TEST });
    const sarif = JSON.parse((await premerge(root, ["review", "--format", "sarif"])).stdout);
    const [{ ruleId, level, locations }] = sarif.runs[0].results;
    assert.ok(sarif.runs[0].tool.driver.rules.find(({ id }) => id === ruleId).shortDescription.text);
    const { artifactLocation, region } = locations[0].physicalLocation;
    assert.deepEqual(
      [sarif.version, ruleId, level, artifactLocation.uri, region.startLine],
      ["2.1.0", "test-skipped", "error", "a%20b%23.test.js", 4],
    );
  });

  it("keeps other people's text inert in text and Markdown", async () => {
    const hostile = "\u001b[2J <img src=x> [x](command:y) @team | a";
    const repository = TestRepository.withBranch(
      { "a.test.js": RUNNING_TEST.replace("adds", hostile) },
      { "a.test.js": SKIPPED_TEST.replace("adds", hostile) },
      hostile,
    );
    const text = (await premerge(repository.root, ["review"])).stdout;
    const markdown = (await premerge(repository.root, ["review", "--format", "markdown"])).stdout;
    assert.match(text, /a\.test\.js:4 +high +test-skipped/);
    assert.match(markdown, /`a\.test\.js:4`/);
    assert.ok(!(text + markdown).includes("\u001b"));
    assert.doesNotMatch(markdown.replaceAll(/\\./g, ""), /<img|\[x\]|@team/);
  });

  it("warns when the change breaks the configuration", async () => {
    const { warnings } = await reviewJson(withSkip({}, { ".premerge.yml": "\nreview: 3\n" }).root);
    assert.match(warnings.join(), /\.premerge\.yml, line 2: review/);
  });

  describe("is never clear about a test file that is", () => {
    const unreadable = {
      binary: Buffer.from([0, 1, 2, 0, 255, 0, 3, 0]),
      huge: RUNNING_TEST + "// padding\n".repeat(300_000),
      "half-typed": RUNNING_TEST.replace("toBe(3);\n});", "toBe(3"),
    };
    for (const [name, content] of Object.entries(unreadable)) {
      it(name, async () => {
        const report = await reviewJson(withSkip({}, { "test/a.test.ts": content }).root);
        const signal = report.signals.find(({ id }) => id === "test-weakening");
        assert.notEqual(signal.state, "clear");
        assert.equal(signal.unread[0].path, "test/a.test.ts");
      });
    }
  });

  describe("exits 2 with one line, given", () => {
    const renamedTrunk = () => {
      const repository = withSkip();
      repository.git("branch", "--move", "main", "trunk");
      return repository.root;
    };
    const cases = {
      "no repository": [temporaryFolder, [], /not in a git repository/],
      "a missing folder": [() => join(temporaryFolder(), "gone"), [], /does not exist/],
      "no commits": [() => TestRepository.empty().root, [], /no commits/],
      "no base": [renamedTrunk, [], /No base branch.*--base/],
      "an unknown base": [() => withSkip().root, ["--base", "nope"], /"nope" is not in this clone/],
      "an option as the base": [() => withSkip().root, ["--base=--output=x"], /is not in this clone/],
      "an unsafe option as the head": [
        () => withSkip().root,
        ["--head=--upload-pack=x"],
        /reads as an option|no commit/,
      ],
      "an unknown head": [() => withSkip().root, ["--head", "nope"], /names no commit/],
      "a bare repository and no head": [() => withSkip().clone("--bare").root, [], /--head/],
      "a shallow clone": [
        () => withSkip().clone("--depth=1", "--no-single-branch").root,
        ["--base", "origin/main"],
        /shallow.*--unshallow/,
      ],
      "a broken configuration": [() => withSkip({ ".premerge.yml": "bsae: x\n" }).root, [], /line 1: bsae.*base/],
      "a missing body file": [() => withSkip().root, ["--body-file", "nope.md"], /nope\.md \(no such file\)/],
      "an unknown format": [temporaryFolder, ["--format", "xml"], /text, json, markdown, sarif/],
      "no git": [() => withSkip().root, [], /Install git/, { PATH: "" }],
    };
    for (const [name, [directory, flags, message, env]] of Object.entries(cases)) {
      it(name, async () => {
        const { code, stdout, stderr } = await premerge(directory(), ["review", ...flags], env);
        assert.deepEqual([code, stdout, stderr.trimEnd().split("\n").length], [2, "", 1]);
        assert.match(stderr, message);
      });
    }
  });
});
