import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { premerge } from "../support/cli";
import { FAULTS, useStandIn } from "../support/github";
import { temporaryFolder } from "../support/temporary";

const CLEAN = 'CLEAN reason="awaiting review"\n';
const needsResponse = (reason) => `NEEDS-RESPONSE reason="${reason}"\n`;

describe("premerge triage", () => {
  const standIn = useStandIn();
  let github, repository, pull, clone;
  beforeEach(() => {
    ({ github } = standIn);
    repository = github.addRepository("acme/shop", { "a.txt": "a\n", ".premerge.yml": "triage:\n  bots: [builder]\n" });
    clone = repository.clone();
    pull = repository.openPullRequest({ files: { "a.txt": "theirs\n" } });
    pull.check("test");
  });
  afterEach(() => assert.deepEqual(github.writes, []));

  const run = (...args) => premerge(clone.root, ["triage", ...args], github.env);
  const line = async (...args) => (await run("1", ...args)).stdout;

  it("prints one line for a number, and a numbered line for each open pull request", async () => {
    repository.openPullRequest({ author: null, fork: null }).check('say "hi"\n', "FAILURE");
    repository.openPullRequest().merge();
    assert.deepEqual(await run("1"), { code: 0, stdout: CLEAN, stderr: "" });
    assert.equal((await run()).stdout, `#2 CI-FAILED reason="1 check failed: say \\"hi\\"\\n"\n#1 ${CLEAN}`);
    const { version, pullRequests } = JSON.parse((await run("--format", "json")).stdout);
    assert.deepEqual([version, pullRequests.map(({ verdict }) => verdict)], [1, ["CI-FAILED", "CLEAN"]]);
  });

  it("reports a comment once, and not for good under --peek", async () => {
    pull.comment("reviewer");
    pull.comment("builder");
    const reported = needsResponse("1 new comment from reviewer");
    assert.deepEqual([await line("--peek"), await line(), await line()], [reported, reported, CLEAN]);
    assert.equal(clone.git("status", "--porcelain"), "");
  });

  it("keeps a comment that arrives while checks fail, even past a push", async () => {
    pull.check("test", "FAILURE");
    pull.comment("reviewer");
    assert.match(await line(), /^CI-FAILED/);
    pull.push({ "b.txt": "fix\n" });
    assert.equal(await line(), needsResponse("1 new comment from reviewer"));
  });

  it("sees both of two comments within one second", async () => {
    const { createdAt: at } = pull.comment("first");
    await line();
    pull.comment("second", "Also", { at });
    assert.deepEqual([await line(), await line()], [needsResponse("1 new comment from second"), CLEAN]);
  });

  it("counts the token owner's comments unless told not to", async () => {
    pull.review("maintainer", "COMMENTED", { inline: 2 });
    assert.equal(await line("--ignore-self"), CLEAN);
    assert.equal(await line(), needsResponse("2 new comments from maintainer"));
  });

  it("keeps cursors in --cursor-dir, and sets a corrupt one aside", async () => {
    const folder = temporaryFolder();
    const { createdAt } = pull.comment("reviewer");
    writeFileSync(join(folder, "1.json"), '{ "last_seen_comment_at": "yesterday" }');
    const { code, stdout, stderr } = await run("1", "--cursor-dir", folder);
    assert.deepEqual([code, stdout], [0, needsResponse("1 new comment from reviewer")]);
    assert.match(stderr, /1\.json is damaged/);
    assert.equal(readdirSync(folder).length, 2);
    const cursor = JSON.parse(readFileSync(join(folder, "1.json"), "utf8"));
    assert.equal(cursor.last_seen_comment_at, createdAt);
    assert.ok(Date.parse(cursor.last_invoked_at) > 0);
  });

  it("names the conflicting files, leaving branches alone", async () => {
    repository.commit("main", { "a.txt": "ours\n" });
    const branches = clone.git("for-each-ref", "refs/heads", "refs/remotes", "refs/tags");
    assert.equal(await line(), 'CONFLICTS reason="conflicts with main in a.txt"\n');
    assert.equal(clone.git("for-each-ref", "refs/heads", "refs/remotes", "refs/tags"), branches);
  });

  it("takes a URL, with no clone", async () => {
    const { code, stdout } = await premerge(temporaryFolder(), ["triage", pull.url], github.env);
    assert.deepEqual([code, stdout], [0, CLEAN]);
  });

  for (const [name, target, prepare, expected] of [
    ["an unknown number", "9", () => {}, /#9 of acme\/shop was not found/],
    ["a malformed URL", "https://github.com/acme", () => {}, /does not name a pull request/],
    ["an expired token", "1", () => github.tokens.clear(), /rejected the token from GH_TOKEN/],
    ["a rate limit", "1", () => (github.quota.graphql.remaining = 0), /rate limit.*Retry after/],
    ["a dropped connection", "1", () => github.fail({ with: FAULTS.dropped, times: 3 }), /connection.*failed/],
    ["no GitHub remote", "1", () => clone.git("remote", "remove", "origin"), /No remote.*is on GitHub/],
  ]) {
    it(`gives one ERROR line for ${name}`, async () => {
      prepare();
      const { code, stdout } = await run(target);
      assert.equal(code, 2);
      assert.match(stdout, /^ERROR reason=".*"\n$/);
      assert.match(stdout, expected);
    });
  }

  it("sends no token for a URL on another host", async () => {
    const env = { ...github.env, GH_ENTERPRISE_TOKEN: "enterprise" };
    const { stdout } = await premerge(clone.root, ["triage", "https://other.example/acme/shop/pull/1"], env);
    assert.match(stdout, /^ERROR reason="There is no GitHub token for other.example/);
    assert.deepEqual(github.requests, []);
  });

  describe("--mock-state", () => {
    const mock = (content, ...args) => {
      clone.write({ "state.json": content });
      return run(...args, "--mock-state", "state.json");
    };
    afterEach(() => assert.deepEqual(github.requests, []));

    it("needs only the state, however the file was saved", async () => {
      const expected = 'CLEAN reason="awaiting review; no checks; mergeability unknown"\n';
      const text = '\ufeff{\r\n"state": "OPEN", "reviewDecision": "", "comments": null }\r\n';
      assert.equal((await mock(text, "1")).stdout, expected);
      assert.equal((await mock(Buffer.from(text, "utf16le"))).stdout, expected);
    });

    it("keeps a cursor", async () => {
      const comments = [{ author: { login: "reviewer" }, body: "Why?", createdAt: "2024-05-01T10:00:00Z" }];
      const state = JSON.stringify({ number: 7, state: "OPEN", comments });
      assert.match((await mock(state)).stdout, /^NEEDS-RESPONSE/);
      assert.match((await mock(state, "7")).stdout, /^CLEAN/);
    });

    it("says what is wrong with a file", async () => {
      for (const [content, expected] of [
        ["{", /JSON/],
        ["{}", /state: /],
        ['{ "state": "OPEN", "comments": [{ "createdAt": "soon" }] }', /comments.0.createdAt: /],
      ]) {
        const { code, stdout } = await mock(content, "1");
        assert.equal(code, 2);
        assert.match(stdout, /^ERROR reason="state.json is not a pull request/);
        assert.match(stdout, expected);
      }
    });
  });
});
