import assert from "node:assert/strict";
import { saveRun } from "../../src/check/record";
import { openRepository } from "../../src/git/repository";
import { assertStopped, BLOCKING, BODY, branchWith, draft, GATE, person, run, setFindings } from "./support";

async function recordCheck(repository, result) {
  await saveRun(await openRepository(repository.root), {
    ...{ branch: repository.git("branch", "--show-current"), startedAt: new Date().toISOString() },
    ...{ head: repository.git("rev-parse", "HEAD"), tree: repository.git("rev-parse", "HEAD^{tree}") },
    ...{ base: { name: "main", sha: "" }, rows: [{ name: "Unit tests", validation: "Unit tests", result }] },
    ...{ strict: false, disturbed: false, unchecked: [], policyEdits: [], leftChanged: [], notes: [], hints: [] },
  });
}

describe("a handoff's tree, check and base", () => {
  it("stops at a dirty tree, where a draft only notes it", async () => {
    const repository = branchWith();
    repository.write({ "notes.txt": "", "draft.md": BODY });
    const result = await run(repository, { bodyPath: "draft.md" });
    assertStopped(result, "dirty-tree", /1 uncommitted change/);
    assert.deepEqual(result.reason.details, ["notes.txt (untracked)"]);
    assert.match((await draft(repository)).notes.join(), /would stop.*uncommitted/);
  });

  it("stops on the base, on a detached HEAD and with no commit of its own", async () => {
    const repository = branchWith();
    for (const [target, code] of [
      [["main"], "on-base"],
      [["--detach"], "detached"],
      [["--create", "empty"], "no-commits"],
    ]) {
      repository.git("switch", "--quiet", ...target);
      assertStopped(await run(repository), code);
    }
  });

  it("stops until a check passes, and says which commit it tested", async () => {
    const repository = branchWith();
    const comment = async () => (await run(repository)).comment.body;
    assert.match(await comment(), /Not checked/);
    await recordCheck(repository, "FAIL");
    const tested = repository.commit({ "src/cart.ts": "" });
    assertStopped(await run(repository), "check-failed");
    await recordCheck(repository, "PASS");
    assert.match(await comment(), /pr-check: PASS[^]*\| Unit tests \| PASS/);
    assert.doesNotMatch(await comment(), /another commit|Not checked/);
    const head = repository.commit({ "src/tax.ts": "" });
    assert.match(await comment(), new RegExp(`another commit.*${tested}.*${head}`));
  });

  it("takes the base from --base, then from the base file", async () => {
    const repository = branchWith({ baseFile: "./.base-sha" });
    const first = repository.git("rev-parse", "HEAD");
    repository.commit({ "src/tax.ts": "" }, "Add tax");
    const listsFirst = async (options?) => (await run(repository, options)).comment.body.includes("Round totals");
    assert.equal(await listsFirst(), true);
    repository.write({ ".base-sha": `\ufeff${first}\r\n` });
    assert.equal(await listsFirst(), false);
    assert.equal(await listsFirst({ base: { chosen: "main" } }), true);
    repository.write({ ".base-sha": "HEAD~1" });
    assertStopped(await run(repository), "bad-base-file", /does not hold the SHA/);
    repository.commit({ ".base-sha": first });
    assertStopped(await run(repository), "bad-base-file", /tracked/);
  });

  it("says before posting that HEAD moved since the draft, and signs for the new revision", async () => {
    const repository = branchWith();
    const body = (await draft(repository, { body: BODY })).comment.body;
    const head = repository.commit({ "src/tax.ts": "" }, "Add tax");
    const result = await run(repository, { body });
    assert.match(result.notes.join(), /HEAD moved/);
    assert.deepEqual(result.comment.body.match(/Posted by.*/g), [`Posted by Premerge for revision \`${head}\`_`]);
  });

  for (const [handoff, message] of [
    [{ apiUrl: "https://linear.invalid" }, /handoff\.apiUrl.*unknown key/],
    [{ baseFile: "../sha" }, /inside the repository/],
    [{ states: { inReview: "in progress" } }, /name of its own/],
    [{ gate: { run: "true", timeout: "soon" } }, /duration/],
  ]) {
    it(`refuses the configuration ${JSON.stringify(handoff)}`, async () => {
      assertStopped(await run(branchWith(handoff)), "bad-config", message);
    });
  }
});

describe("a handoff's steps", () => {
  const steps = [
    { name: "Docs", run: "echo {base} >> README.md", writes: ["README.md"] },
    { name: "Decisions", run: "premerge-no-such-command" },
    { name: "Later" },
    { name: "Plans", run: 'echo "second $PREMERGE_BASE" >> README.md && rm plan.txt', writes: ["*.md", "plan.txt"] },
  ];

  it("run in order, are committed, and do not run again at their own commit", async () => {
    const repository = branchWith({ steps, commitMessage: "Tidy up" }, { base: { "plan.txt": "A plan" } });
    const body = (await draft(repository)).comment.body.replaceAll(/\[Fill in.*/g, "None");
    assert.equal(repository.git("status", "--porcelain"), "");
    repository.write({ "draft.md": body });
    const result = await run(repository, { body, bodyPath: "draft.md" });
    const base = repository.git("rev-parse", "main");
    assert.equal(repository.read("README.md"), `${base}\nsecond ${base}\n`);
    assert.equal(repository.git("show", "--format=%s", "--name-status"), "Tidy up\n\nA\tREADME.md\nD\tplan.txt");
    assert.equal(result.revision, repository.git("rev-parse", "HEAD"));
    assert.match(result.comment.body, /Documentation changes\*\*\n\n- `README.md` \(added\)/);
    assert.match(result.comment.body, /"Decisions" was skipped.*not installed\.\n.*"Later" was skipped/);
    assert.equal((await run(repository, { body, bodyPath: "draft.md" })).comment.body, result.comment.body);
  });

  it("commit only what they declare, and stop at what else changed meanwhile", async () => {
    const step = {
      name: "Docs",
      run: "mkdir docs; touch docs/made.md notes.env; echo >>src/cart.ts",
      writes: ["docs/"],
    };
    const repository = branchWith({ steps: [step] });
    const result = await run(repository);
    assertStopped(result, "dirty-tree", /2 files changed while the steps ran/);
    assert.deepEqual(result.reason.details, ["src/cart.ts (modified)", "notes.env (untracked)"]);
    assert.equal(repository.git("show", "--format=", "--name-only"), "docs/made.md");
  });

  it("leave a declared file that the user saved in the editor", async () => {
    const repository = branchWith({ steps: [steps[0]] });
    assertStopped(await run(repository, { savedPaths: new Set(["README.md"]) }), "dirty-tree");
    assert.equal(repository.git("status", "--porcelain"), "?? README.md");
  });

  it("make no commit if they change nothing", async () => {
    const repository = branchWith({ steps: [{ name: "Docs", run: "true" }] });
    const head = repository.git("rev-parse", "HEAD");
    assert.equal((await run(repository)).revision, head);
  });

  it("wait for consent", async () => {
    const repository = branchWith({ steps });
    const operator = person(false);
    assertStopped(await run(repository, { operator }), "cancelled");
    assertStopped(await run(repository, { operator: "nobody" }), "unconfirmed");
    assert.equal(operator.questions[0].details[0], "Docs: echo {base} >> README.md");
    assert.equal(repository.git("status", "--porcelain") + repository.git("log", "-1", "--format=%s"), "Round totals");
  });

  it("stop the run at a failure or a timeout, and commit nothing", async () => {
    const repository = branchWith({ steps: [{ name: "Docs", run: "echo 'error: no index'; exit 3" }, steps[0]] });
    const result = await run(repository);
    assertStopped(result, "step-failed", /"Docs" exited with 3/);
    assert.equal(result.reason.details[0], "error: no index");
    assert.equal(repository.git("status", "--porcelain"), "");
    const slow = branchWith({ steps: [{ name: "Docs", run: "sleep 60", timeout: "0.05s" }] });
    assertStopped(await run(slow), "step-failed", /timed out/);
  });
});

describe("a handoff's review gate", () => {
  let repository;
  before(() => (repository = branchWith({ gate: GATE })));
  const gate = (findings, options?) => {
    setFindings(repository, findings);
    return run(repository, options);
  };

  it("stops for an actionable finding before it halts for a blocking one", async () => {
    const result = await gate([...BLOCKING, { title: "Off by one", file: "src/cart.ts", fixFiles: ["./src/cart.ts"] }]);
    assertStopped(result, "actionable");
    assert.deepEqual(result.reason.details, ["src/cart.ts Off by one"]);
  });

  it("asks once about all blocking findings, and lists them if the person declines", async () => {
    const operator = person(true, false);
    const result = await gate([...BLOCKING, { title: "A typo", level: "note" }], { operator });
    assert.equal(operator.questions[1].byDefault, true);
    assert.equal(result.outcome, "handed-off");
    assert.match(
      result.comment.body,
      /Advisory findings[^]*Wrong shape[^]*Retries[^]*A typo[^]*chose not to halt for 2/,
    );
  });

  it("halts to the clipboard with a halt comment and no follow-up", async () => {
    const { outcome, comment, followUps, revision } = await gate(BLOCKING);
    assert.deepEqual([outcome, followUps, comment.url], ["halted", [], undefined]);
    assert.ok(comment.body.endsWith(`\n_Posted by Premerge halt path for revision \`${revision}\`_`));
  });

  it("stops at malformed output", async () => {
    assertStopped(await gate('[{ "title": "A", "line": "9" }]'), "bad-gate-output", /\[0\]\.line.*\.log/);
  });

  for (const [command, code] of [
    ["premerge-no-such-command", "gate-failed"],
    ["echo '[]'; exit 2", "gate-failed"],
    ["true", "bad-gate-output"],
    [`echo warming up >&2; echo '[{"title":"A","level":"note"}]'; exit 1`, undefined],
  ]) {
    it(`gives ${code ?? "a handoff"} for the command ${command}`, async () => {
      assert.equal((await run(branchWith({ gate: { run: command } }))).reason?.code, code);
    });
  }

  it("keeps the base's gate when the branch removes it, and names the edit", async () => {
    const edited = branchWith({ gate: GATE }, { change: { ".premerge.yml": "{}" } });
    for (const [findings, outcome] of [
      [BLOCKING, "halted"],
      [[], "handed-off"],
    ]) {
      setFindings(edited, findings);
      const result = await run(edited);
      assert.equal(result.outcome, outcome);
      assert.match(result.comment.body, /`policy-changed`\): `\.premerge\.yml`/);
    }
  });
});

describe("a handoff with a weakened test", () => {
  const test = 'it("adds", () => {\n  expect(1 + 1).toBe(2);\n});\n';
  const skipped = test.replace("it(", "it.skip(");
  const acknowledged = `// premerge-ignore test-skipped: the service is down\n${skipped}`;
  const weakened = (after, base = {}) =>
    branchWith(undefined, { base: { "a.test.js": test, ...base }, change: { "a.test.js": after } });

  it("stops, and no prompt can lift that", async () => {
    const result = await run(weakened(skipped), { operator: person() });
    assertStopped(result, "actionable");
    assert.match(result.reason.details[0], /^a\.test\.js:1 .*test-skipped/);
  });

  it("lets only a person, or the base's policy, accept an acknowledgement", async () => {
    const repository = weakened(acknowledged);
    assertStopped(await run(repository), "actionable");
    assertStopped(await run(repository, { operator: person(false) }), "actionable");
    const allowing = weakened(acknowledged, { ".premerge.yml": "review: { allowAcknowledgements: true }" });
    for (const result of [await run(repository, { operator: person(true) }), await run(allowing)]) {
      assert.match(result.comment.body, /test-skipped.*Acknowledged: the service is down/);
    }
  });
});
