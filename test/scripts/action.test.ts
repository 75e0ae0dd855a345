import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parse } from "yaml";
import { attempt, project, skipped, sound } from "../hooks/support";
import { temporaryFolder } from "../support/temporary";

const CHECKOUT = resolve(__dirname, "../..");
const action = parse(readFileSync(join(CHECKOUT, "action.yml"), "utf8"));

/** Runs the review step as a runner does, with a folder in place of the server. */
function runStep({ root }, inputs) {
  const folder = temporaryFolder();
  const runner = {
    RUNNER_TEMP: folder,
    GITHUB_ACTION_PATH: CHECKOUT,
    GITHUB_STEP_SUMMARY: join(folder, "summary.md"),
    GITHUB_SERVER_URL: `file://${dirname(root)}`,
    GITHUB_REPOSITORY: basename(root),
  };
  const { run, env } = action.runs.steps.at(-1);
  const given = { BODY: "", TOKEN: "token", FAIL_ON: action.inputs["fail-on"].default, ...inputs };
  assert.deepEqual(Object.keys(given).sort(), Object.keys(env).sort());
  const result = attempt(folder, "bash", ["-eo", "pipefail", "-c", run], {
    env: { ...process.env, ...runner, ...given },
  });
  return { ...result, summary: () => readFileSync(runner.GITHUB_STEP_SUMMARY, "utf8") };
}

describe("the GitHub Action", function () {
  this.timeout(30_000);

  function pullRequest(files) {
    const repository = project(sound("a,b%"));
    repository.git("checkout", "--quiet", "--detach");
    const head = repository.commit(files);
    repository.git("update-ref", "refs/pull/1/head", head);
    repository.git("checkout", "--quiet", "main");
    return { repository, head };
  }

  it("fails, annotates and sums up a removed and a skipped test, with no checkout", () => {
    const { repository, head } = pullRequest({ "test/tax.test.js": null, ...skipped("a,b%") });
    const { code, stdout, summary } = runStep(repository, { BASE: "main", HEAD: head, BODY: "Tidies `the` tests." });
    assert.equal(code, 1);
    const [first, second, ...rest] = stdout.trim().split("\n");
    assert.match(
      first,
      /^::error file=test\/a%2Cb%25\.test\.js,line=1,endLine=1,title=Premerge%3A test-skipped::.*a,b%25/,
    );
    assert.match(second, /^::error file=test\/tax\.test\.js,title=Premerge%3A test-removed::/);
    assert.deepEqual(rest, []);
    assert.match(summary(), /test-removed\*\* `test\/tax\.test\.js:1`/);
  });

  it("passes a sound change in a merge queue, whose base is a commit", () => {
    const { repository, head } = pullRequest(sound("fee"));
    const { code, output, summary } = runStep(repository, { BASE: repository.git("rev-parse", "main"), HEAD: head });
    assert.deepEqual([code, output], [0, ""]);
    assert.match(summary(), /Premerge review/);
  });

  it("names the events that it needs", () => {
    const { code, stdout } = runStep(project(), { BASE: "", HEAD: "" });
    assert.equal(code, 2);
    assert.match(stdout, /^::error::.*pull_request/);
  });
});
