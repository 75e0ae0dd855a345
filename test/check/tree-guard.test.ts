import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { checksOf } from "../../src/check/record";
import { summaryOf } from "../../src/check/summary";
import { doubtOf, verdictOf } from "../../src/check/verdict";
import { check, cloneChecking, declaring, statusOf, traceOf, tracing } from "./support";

const FORMAT = 'for file in {files}; do echo formatted > "$file"; done';
const lastCommit = (clone) => clone.git("show", "--no-show-signature", "--format=%B", "--name-only").split(/\n+/);

describe("an autocommit", () => {
  for (const [branch, run, title] of [
    ["fix/ABC-123-rounding", FORMAT, "ABC-123 format"],
    ["fix/node-20", `${FORMAT}; exit 1`, "format"],
  ]) {
    it(`on ${branch} after "${run}" has the message "${title}" and is what was tested`, async () => {
      const clone = cloneChecking([{ name: "Format", run, autocommit: "{ticket} format" }], undefined, {}, branch);
      const result = await check(clone);
      assert.deepEqual([lastCommit(clone), statusOf(clone)], [[title, "a.ts"], ""]);
      assert.equal(`${result.run.head}\n${result.run.tree}`, clone.git("rev-parse", "HEAD", "HEAD^{tree}"));
    });
  }

  for (const [name, validation] of [
    ["a result that is not PASS or FAIL", { run: `${FORMAT}; ${declaring({ result: "NOT VERIFIED" })}` }],
    ["a timeout", { run: `${FORMAT}; exec sleep 60`, timeout: "1s" }],
    ["a run that wrote nothing", { run: "true" }],
  ]) {
    it(`does not follow ${name}`, async () => {
      const clone = cloneChecking([{ name: "Format", autocommit: "format", ...validation }]);
      await check(clone);
      assert.deepEqual([lastCommit(clone)[0], statusOf(clone)], ["Change things", ""]);
    });
  }

  it("takes what is declared under writes, and then runs what newly fires", async () => {
    const generate = "mkdir gen; echo x > 'gen/[é].ts'; rm old.gen";
    const validations = [
      { name: "Compile", match: "^gen/", run: tracing("compile") },
      { name: "Lint", match: "\\.ts$", run: tracing("lint {files}") },
      { name: "Once", match: "^a", run: tracing("once") },
      { name: "Generate", match: "^a", run: generate, writes: ["gen/**", "*.gen"], autocommit: "generate" },
    ];
    const clone = cloneChecking(validations, undefined, { "old.gen": "" });
    assert.deepEqual(Object.values((await check(clone)).results), ["PASS", "PASS", "PASS", "PASS"]);
    assert.deepEqual(traceOf(clone), ["lint ./a.ts", "once", "compile", "lint ./a.ts ./gen/[é].ts"]);
    assert.equal(statusOf(clone), "");
  });

  it("makes the validations that saw the old text run again", async () => {
    const validations = [
      { name: "Tests", run: "grep new a.ts" },
      { name: "Format", run: FORMAT, autocommit: "format" },
    ];
    assert.deepEqual((await check(cloneChecking(validations))).results, { Tests: "FAIL", Format: "PASS" });
  });

  it("that another keeps undoing leaves its validation not verified", async () => {
    const validations = ["A", "B"].map((name) => ({ name, run: `echo ${name} > a.ts`, autocommit: name }));
    const { results, run } = await check(cloneChecking(validations));
    assert.deepEqual(results, { A: "NOT VERIFIED", B: "PASS" });
    assert.match(doubtOf(run), /did not see the last commit/);
  });

  it("that undoes a change leaves its validations nothing to do", async () => {
    const validations = [
      { name: "Earlier", run: "false" },
      { name: "Undo", run: "echo old > a.ts", autocommit: "undo" },
      { name: "Later", run: "false" },
    ];
    assert.deepEqual((await check(cloneChecking(validations))).results, {
      Earlier: "NOT APPLICABLE",
      Undo: "PASS",
      Later: "NOT APPLICABLE",
    });
  });

  it("that a hook refuses leaves the changes unstaged, and says so", async () => {
    const clone = cloneChecking([{ name: "Format", run: FORMAT, autocommit: "format" }]);
    clone.write({ ".git/hooks/pre-commit": "#!/bin/sh\necho 'no commits today' >&2; exit 1\n" });
    chmodSync(join(clone.root, ".git/hooks/pre-commit"), 0o755);
    const { run, warnings } = await check(clone);
    assert.match(warnings.join(), /no commits today/);
    assert.deepEqual([run.leftChanged, clone.git("diff", "--cached", "--name-only")], [["a.ts"], ""]);
  });
});

describe("changes made during a run", () => {
  it("that were declared are undone before the next validation, and kept as a patch that applies", async () => {
    const validations = [
      { name: "Format", run: FORMAT, writes: ["*"] },
      { name: "Next", run: "grep new a.ts" },
    ];
    const clone = cloneChecking(validations, { "a.ts": "new\n\nend\n", "é *.bin": Buffer.from([0, 1]) });
    const { row, run } = await check(clone);
    assert.deepEqual([statusOf(clone), verdictOf(run).status], ["", "success"]);
    clone.git("apply", row("Format").patch);
    assert.deepEqual([clone.read("a.ts"), clone.read("é *.bin")], ["formatted\n", "formatted\n"]);
  });

  for (const autocommit of [undefined, "format"]) {
    const kind = autocommit ? "committed" : "restored";
    const declared = autocommit ? { autocommit } : { writes: ["a.ts"] };

    it(`outside the selection are listed and never ${kind}`, async () => {
      const run = `${FORMAT}; echo mine > b.ts; git add b.ts`;
      const clone = cloneChecking([{ name: "Format", run, ...declared }]);
      const result = await check(clone);
      assert.equal(statusOf(clone), "M  b.ts");
      assert.match(summaryOf(result.run), /incomplete: the tree changed.*Left uncommitted: `b\.ts`/s);
      assert.equal(checksOf(result.run, result.run.tree), undefined);
    });

    it(`that were saved in the editor are never ${kind}`, async () => {
      const clone = cloneChecking([{ name: "Format", run: `${FORMAT}; echo done`, ...declared }]);
      const savedPaths = new Set();
      const onOutput = () => savedPaths.add("a.ts") && clone.write({ "a.ts": "mine" });
      const { run } = await check(clone, {}, { savedPaths, onOutput });
      assert.deepEqual([clone.read("a.ts"), statusOf(clone), run.leftChanged], ["mine", "M a.ts", ["a.ts"]]);
    });

    it(`before a validation began are never ${kind} by it`, async () => {
      const validations = [
        { name: "Reader", readOnly: true, run: "echo mine > a.ts" },
        { name: "Writer", run: "true", ...declared },
      ];
      const clone = cloneChecking(validations);
      await check(clone);
      assert.deepEqual([clone.read("a.ts"), statusOf(clone)], ["mine\n", "M a.ts"]);
    });

    it(`are never ${kind} once HEAD has moved`, async () => {
      const clone = cloneChecking([{ name: "Format", run: `git checkout -q -b other; ${FORMAT}`, ...declared }]);
      const { run } = await check(clone);
      assert.deepEqual([statusOf(clone), verdictOf(run).status], ["M a.ts", "pending"]);
    });
  }

  it("by another program stay, also in a path that the validation selected", async () => {
    const clone = cloneChecking([{ name: "Tests", run: "echo started; until grep -q mine a.ts; do sleep 0.05; done" }]);
    const { run } = await check(clone, {}, { onOutput: () => clone.write({ "a.ts": "mine" }) });
    assert.deepEqual([clone.read("a.ts"), run.leftChanged], ["mine", ["a.ts"]]);
    assert.match(doubtOf(run), /^a\.ts changed during the run/);
  });

  it("that only add a report are listed, and the result stays green", async () => {
    const { run } = await check(cloneChecking([{ name: "Tests", run: "touch junit.xml" }]));
    assert.deepEqual([run.leftChanged, verdictOf(run).status], [["junit.xml"], "success"]);
  });

  it("are undone after a cancel, which leaves the rest NOT RUN", async () => {
    const clone = cloneChecking([
      { name: "First", run: "true" },
      { name: "Format", run: `${FORMAT}; echo started; exec sleep 60`, autocommit: "format" },
      { name: "Last", run: "true" },
    ]);
    const cancel = new AbortController();
    const { results, run } = await check(clone, {}, { signal: cancel.signal, onOutput: () => cancel.abort() });
    assert.deepEqual(results, { First: "PASS", Format: "NOT RUN", Last: "NOT RUN", "Test integrity": "NOT RUN" });
    assert.deepEqual([verdictOf(run).state, statusOf(clone), lastCommit(clone)[0]], ["FAIL", "", "Change things"]);
  });
});
