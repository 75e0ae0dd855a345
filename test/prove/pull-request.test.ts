import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { premerge } from "../support/cli";
import { useStandIn } from "../support/github";
import { temporaryFolder } from "../support/temporary";
import { ONE, PRICES, PROJECTS, THREE } from "./projects";

const { files, code, tests } = PROJECTS["node:test"];

describe("proving a pull request", () => {
  const standIn = useStandIn();

  /** A pull request that hides a regression. The setup notes the credentials that it is given. */
  function open(options) {
    const seen = join(temporaryFolder(), "seen");
    const setup = `node -p "[process.env.GH_TOKEN, process.env.NPM_TOKEN].map(Boolean).join()" >> ${seen}`;
    const base = {
      ...files,
      ...code(PRICES.right),
      ...tests(ONE, THREE),
      ".premerge.yml": JSON.stringify({ prove: { setup } }),
    };
    const hosted = standIn.github.addRepository("acme/shop", base);
    const clone = hosted.clone();
    const change = { ...code(PRICES.buggy), ...tests(ONE, { ...THREE, skip: true }) };
    const pull = hosted.openPullRequest({ branch: "discount", files: change, ...options });
    const run = (...args) => premerge(clone.root, args, { ...standIn.github.env, NPM_TOKEN: "made-up" });
    return {
      clone,
      pull,
      run,
      credentials: () => (existsSync(seen) ? readFileSync(seen, "utf8").trim().split("\n") : []),
    };
  }

  it("runs someone else's only with consent, and passes it no token", async () => {
    const { clone, run, credentials } = open({ author: "contributor", fork: "contributor/shop" });
    const refused = await run("prove", "--pr", "1");
    assert.equal(refused.code, 2);
    assert.match(refused.stderr, /will run on this machine.*files and credentials.*--yes/);
    assert.deepEqual(credentials(), []);

    assert.equal((await run("prove", "--pr", "1", "--yes")).code, 1);
    assert.deepEqual(credentials(), ["false,false", "false,false"]);
    assert.deepEqual([clone.git("branch"), clone.git("status", "--porcelain")], ["* main", ""]);
    assert.deepEqual(standIn.github.writes, []);
  });

  it("runs the viewer's own without asking, and shows the result in its review and scorecard until the head moves", async () => {
    const { clone, pull, run, credentials } = open({ author: "maintainer" });
    clone.git("config", "user.email", "maintainer@example.com");
    const proofInReview = async () =>
      JSON.parse((await run("review", "--pr", "1", "--format", "json")).stdout).findings[0].proof;
    assert.equal((await run("prove", "--pr", "1")).code, 1);
    assert.deepEqual(credentials(), ["true,true", "true,true"]);
    assert.equal((await proofInReview()).outcome, "absorbed");
    assert.match((await run("compare", "1", "--format", "json")).stdout, /25 !== 30/);
    pull.push(code(PRICES.right));
    assert.equal(await proofInReview(), undefined);
  });

  it("plants bugs in someone else's only with consent, and shows what survives in its review", async () => {
    const { clone, run, credentials } = open({ author: "contributor", fork: "contributor/shop" });
    assert.match((await run("prove", "--pr", "1", "--mutate-only")).stderr, /--yes/);
    assert.deepEqual(credentials(), []);

    const planted = await run("prove", "--pr", "1", "--mutate-only", "--budget", "5m", "--yes", "--strict");
    assert.equal(planted.code, 1);
    assert.deepEqual(credentials(), ["false,false"]);
    assert.match((await run("review", "--pr", "1", "--format", "json")).stdout, /No test fails if `count === 3`/);
    assert.deepEqual([clone.git("branch"), clone.git("status", "--porcelain")], ["* main", ""]);
  });

  it("asks about someone else's that is checked out", async () => {
    const { clone, run, credentials } = open({ author: "contributor" });
    clone.git("fetch", "--quiet");
    clone.git("checkout", "--quiet", "discount");
    assert.match((await run("prove")).stderr, /--yes/);
    assert.equal((await run("prove", "--yes")).code, 1);
    assert.deepEqual(credentials(), ["false,false", "false,false"]);
  });

  it("asks about a checked-out pull request when GitHub cannot say whose it is", async () => {
    const { clone, credentials } = open({ author: "contributor", fork: "contributor/shop" });
    clone.git("fetch", "--quiet", "origin", "refs/pull/1/head:pr/1");
    clone.git("checkout", "--quiet", "pr/1");
    clone.git("config", "branch.pr/1.merge", "refs/pull/1/head");
    assert.match((await premerge(clone.root, ["prove"])).stderr, /--yes/);
    assert.deepEqual(credentials(), []);
  });

  it("passes no token to a branch with none of the user's commits when GitHub cannot say whose it is", async () => {
    const { clone, run, credentials } = open({ author: "contributor" });
    clone.git("fetch", "--quiet");
    clone.git("checkout", "--quiet", "discount");
    standIn.github.tokens.clear();
    assert.equal((await run("prove")).code, 1);
    assert.deepEqual(credentials(), ["false,false", "false,false"]);
  });

  it("needs a clone", async () => {
    open({});
    const args = ["prove", "--pr", "https://github.com/acme/shop/pull/1"];
    const { code, stderr } = await premerge(temporaryFolder(), args, standIn.github.env);
    assert.equal(code, 2);
    assert.match(stderr, /needs a clone of acme\/shop/);
  });
});
