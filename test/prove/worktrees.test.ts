import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CLI_PATH, premerge } from "../support/cli";
import { hasEnded, until } from "../support/processes";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";
import { branchOf, hiddenRegression, ONE, outcomes, PRICES, PROJECTS, proveIn, THREE } from "./projects";

const project = PROJECTS["node:test"];
const setup = (command) => ({ ".premerge.yml": JSON.stringify({ prove: { setup: command } }) });

const started = [];

/** Starts the command line on a repository whose setup waits for ever, once. */
async function startStuck() {
  const [temporary, pidFile] = [temporaryFolder(), join(temporaryFolder(), "pid")];
  const wait = `const fs = require("node:fs");
if (!fs.existsSync(process.argv[2])) { fs.writeFileSync(process.argv[2], String(process.pid)); setInterval(() => {}, 1000); }`;
  const repository = hiddenRegression(project, { "wait.js": wait, ...setup(`node wait.js ${pidFile}`) });
  const env = { PREMERGE_SCRATCH_DIR: temporary };
  const child = spawn(process.execPath, [CLI_PATH, "-C", repository.root, "prove"], {
    env: { ...process.env, ...env },
  });
  started.push(child);
  await until(() => existsSync(pidFile) && readFileSync(pidFile, "utf8") !== "");
  return {
    repository,
    child,
    env,
    setupPid: readFileSync(pidFile, "utf8"),
    kept: () => readdirSync(temporary).filter((name) => !name.endsWith(".lock")),
  };
}

describe("prove's worktrees", () => {
  afterEach(() => started.splice(0).forEach((child) => child.kill("SIGKILL")));

  it("leave the user's files, index, refs, hooks and configuration alone", async () => {
    const repository = hiddenRegression(
      project,
      setup("git config core.hooksPath .hooks && git tag made && echo x > made"),
    );
    repository.write({ "staged.js": "1", "src/price.js": "unfinished(", "untracked.txt": "x" });
    repository.git("add", "staged.js");
    const state = () => [
      ...["status --porcelain --ignored", "diff HEAD", "for-each-ref", "worktree list", "reflog"].map((command) =>
        repository.git(...command.split(" ")),
      ),
      repository.read(".git/config"),
    ];
    const before = state();
    assert.equal((await proveIn(repository)).verdict, "failure-hidden");
    assert.deepEqual(state(), before);
  });

  it("run no git hook that the tested commit brings", async () => {
    const marker = join(temporaryFolder(), "ran");
    const repository = hiddenRegression(project);
    const hooks = [".hooks/post-checkout", ".hooks/post-index-change"];
    repository.commit(Object.fromEntries(hooks.map((hook) => [hook, `#!/bin/sh\ntouch ${marker}\n`])));
    repository.git("update-index", "--chmod=+x", ...hooks);
    repository.git("commit", "--quiet", "--message", "Add hooks");
    repository.git("config", "core.hooksPath", ".hooks");
    assert.equal((await proveIn(repository)).verdict, "failure-hidden");
    assert.equal(existsSync(marker), false);
  });

  it("are given back after a cancel, with the running command ended and nothing stored", async () => {
    const { repository, child, env, setupPid, kept } = await startStuck();
    child.kill("SIGINT");
    assert.deepEqual(await once(child, "exit"), [2, null]);
    assert.ok(hasEnded(setupPid));
    assert.deepEqual(
      readdirSync(join(repository.root, ".git/premerge/proofs")).filter((name) => name.endsWith(".json")),
      [],
    );
    assert.equal((await premerge(repository.root, ["prove"], env)).code, 1);
    assert.equal(kept().length, 1);
  });

  it("serve one run at a time, and are set up anew after a crash", async () => {
    const { repository, child, env, setupPid, kept } = await startStuck();
    assert.equal((await premerge(repository.root, ["prove"], env)).code, 1);
    assert.equal(kept().length, 2);
    child.kill("SIGKILL");
    await once(child, "exit");
    await until(() => hasEnded(setupPid));
    const { code, stderr } = await premerge(repository.root, ["prove"], env);
    assert.equal(code, 1);
    assert.match(stderr, /Setting up the base/);
    assert.equal(kept().length, 2);
  });

  it("are set up one by one, by the base's configuration and not the change's", async () => {
    const build = `node -e "fs.cpSync('lib', 'src', { recursive: true })"`;
    const library = (price) => ({ "lib/price.js": project.code(price)["src/price.js"] });
    const repository = branchOf(
      project,
      { ...setup(build), ...library(PRICES.right), ...project.tests(ONE, THREE) },
      { ...setup("exit 1"), ...library(PRICES.buggy), ...project.tests(ONE, { ...THREE, skip: true }) },
    );
    assert.equal((await proveIn(repository)).verdict, "failure-hidden");
  });

  it("install a workspace from its lockfile, so that each side uses its own packages", async () => {
    const root = { name: "shop", workspaces: ["prices"] };
    const packages = {
      "": root,
      "node_modules/prices": { resolved: "prices", link: true },
      prices: { version: "1.0.0" },
    };
    const side = (price, three) => ({
      "prices/index.js": project.code(price)["src/price.js"],
      ...project.tests(ONE, three),
    });
    const files = {
      "package.json": JSON.stringify(root),
      "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages }),
      "prices/package.json": '{ "name": "prices", "version": "1.0.0" }',
      "src/price.js": 'module.exports = require("prices");\n',
    };
    const repository = branchOf(
      project,
      { ...files, ...side(PRICES.right, THREE) },
      side(PRICES.buggy, { ...THREE, skip: true }),
    );
    assert.equal((await proveIn(repository)).verdict, "failure-hidden");
  });

  it("take a test's helpers and fixtures with it, under odd names, through renames and deletions", async () => {
    const test = (fixture) => `const { test } = require("node:test");\nconst assert = require("node:assert");
test("three", () => { assert.equal(require("../src/price").price(3), require("./${fixture}")); });\n`;
    const repository = branchOf(
      project,
      { ...project.code(PRICES.right), "test/it's $(old) é.test.js": test("[old].json"), "test/[old].json": "30" },
      { ...project.code(PRICES.buggy), "test/it's $(old) é.test.js": null, "test/[old].json": null },
    );
    const deleted = await proveIn(repository);
    assert.deepEqual([deleted.verdict, deleted.oldTests[0].onHead], ["failure-hidden", "gone"]);

    repository.commit({ "test/new.test.js": test("new.json"), "test/new.json": "25" });
    const renamed = await proveIn(repository);
    assert.deepEqual([renamed.oldTests, renamed.newTests].map(outcomes), [{ three: "failed" }, { three: "failed" }]);
  });

  for (const options of [["--depth=2", "--no-single-branch"], ["--filter=blob:none"], ["--sparse"]]) {
    it(`are whole in a clone made with ${options[0]}`, async () => {
      const origin = hiddenRegression(project);
      origin.git("config", "uploadpack.allowFilter", "true");
      origin.git("checkout", "--quiet", "main");
      const clone = origin.clone(...options);
      const linked = new TestRepository(temporaryFolder());
      clone.git("worktree", "add", "--quiet", linked.root, "feature");
      assert.equal((await proveIn(linked)).verdict, "failure-hidden");
    });
  }
});
