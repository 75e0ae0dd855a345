import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { premerge } from "../support/cli";
import { temporaryFolder } from "../support/temporary";
import {
  branchOf,
  hiddenRegression,
  installTools,
  ONE,
  outcomes,
  PRICES,
  PROJECTS,
  proveIn,
  reviewIn,
  THREE,
} from "./projects";

const project = PROJECTS["node:test"];
const { code, tests } = project;
const TOOLS = resolve(__dirname, "../../node_modules/.bin");
const json = JSON.stringify;

/** The test files, with a line that runs before their tests. */
const after = (line, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, `${line}\n${text}`]));

describe("kept scratch trees", () => {
  it("let no test write into the checkout's packages, or through their links", async () => {
    const write = ["gen/client.js", "absolute/own.js", "relative/own.js"].map(
      (path) => `require("node:fs").writeFileSync("node_modules/${path}", "from a test");`,
    );
    const repository = branchOf(
      project,
      { ...code(PRICES.right), ...tests(ONE, THREE), "lib/own.js": "mine" },
      { ...code(PRICES.buggy), ...after(write.join(""), tests(ONE, { ...THREE, skip: true })) },
    );
    repository.write({ "node_modules/gen/client.js": "mine" });
    symlinkSync(join(repository.root, "lib"), join(repository.root, "node_modules/absolute"));
    symlinkSync("../lib", join(repository.root, "node_modules/relative"));
    assert.equal((await proveIn(repository)).verdict, "failure-hidden");
    assert.deepEqual(
      ["node_modules/gen/client.js", "lib/own.js"].map((path) => repository.read(path)),
      ["mine", "mine"],
    );
  });

  it("write no test through a folder that the other side made a link", async () => {
    const outside = temporaryFolder();
    const repository = branchOf(
      project,
      { ...code(PRICES.right), ...tests(ONE), "test/data/a.json": "1" },
      { "test/data/a.json": null },
    );
    rmSync(join(repository.root, "test/data"), { recursive: true, force: true });
    symlinkSync(outside, join(repository.root, "test/data"));
    repository.commit({});
    assert.deepEqual(outcomes((await proveIn(repository)).oldTests), { one: "passed" });
    assert.deepEqual(readdirSync(outside), []);
  });

  it("keep the packages until the checkout's change, and nothing that a test left", async () => {
    const litter =
      'const fs = require("node:fs"); if (fs.existsSync("left-" + require("price"))) throw new Error("littered");';
    const repository = branchOf(
      project,
      { "src/price.js": "exports.price = () => 0;\n", ...tests({ ...ONE, skip: true }) },
      { "src/price.js": 'exports.price = () => require("price");\n', ...after(litter, tests(ONE)) },
    );
    repository.write({ "node_modules/price/index.js": "module.exports = 10;" });
    const env = { PREMERGE_SCRATCH_DIR: temporaryFolder() };
    const prove = () => premerge(repository.root, ["prove"], env);
    assert.match((await prove()).stderr, /copying node_modules/);

    const head = join(env.PREMERGE_SCRATCH_DIR, readdirSync(env.PREMERGE_SCRATCH_DIR)[0], "head");
    writeFileSync(join(head, "left-10"), "");
    writeFileSync(join(head, "src/price.js"), "damaged(");
    const again = await prove();
    assert.match(again.stdout, /\[PROVEN\]/);
    assert.doesNotMatch(again.stderr, /Setting up/);

    rmSync(join(repository.root, "node_modules/price"), { recursive: true });
    repository.write({ "node_modules/price/index.js": "module.exports = 11;" });
    assert.match((await prove()).stdout, /control run on the head failed/);
  });

  it("link a Go test program again only when its code has changed", async () => {
    const { Go } = PROJECTS;
    const base = { ...Go.code(PRICES.buggy), ...Go.tests(ONE) };
    const repository = branchOf(Go, base, { ...Go.code(PRICES.right), ...Go.tests(ONE, THREE) });
    const first = await proveIn(repository);
    // With -x, Go prints each tool that it runs.
    const flags = process.env.GOFLAGS;
    process.env.GOFLAGS = "-x";
    const second = await proveIn(repository).finally(() => (process.env.GOFLAGS = flags ?? ""));
    assert.deepEqual([first.verdict, second.verdict], ["proven", "proven"]);
    assert.match(readFileSync(second.log, "utf8"), /^WORK=/m);
    assert.doesNotMatch(readFileSync(second.log, "utf8"), /\blink(?:\.exe)? -o /);
    repository.commit(Go.code(31));
    assert.match((await proveIn(repository)).summary, /control run on the head failed/);
  });

  it("stay within their size limit, giving up the least recently used", async () => {
    const env = { PREMERGE_SCRATCH_DIR: temporaryFolder(), PREMERGE_SCRATCH_GB: "0.015" };
    const kept = () => readdirSync(env.PREMERGE_SCRATCH_DIR).filter((name) => name !== "notes.txt");
    writeFileSync(join(env.PREMERGE_SCRATCH_DIR, "notes.txt"), "mine");
    const proveOne = async (megabytes) => {
      const repository = hiddenRegression(project);
      repository.write({ "node_modules/large/index.js": "x".repeat(megabytes * 500_000) });
      return premerge(repository.root, ["prove"], env);
    };
    await proveOne(10);
    const [first] = kept();
    await proveOne(10);
    const second = kept();
    assert.deepEqual([second.length, second.includes(first)], [1, false]);
    const { code, stderr } = await proveOne(20);
    assert.deepEqual([code, kept()], [1, second]);
    assert.match(stderr, /were not kept\. Raise PREMERGE_SCRATCH_GB/);
    assert.ok(existsSync(join(env.PREMERGE_SCRATCH_DIR, "notes.txt")));
  });

  it("are refused a place inside the checkout", async () => {
    const { root } = hiddenRegression(project);
    const { code, stderr } = await premerge(root, ["prove"], { PREMERGE_SCRATCH_DIR: join(root, "scratch") });
    assert.deepEqual([code, existsSync(join(root, "scratch"))], [2, false]);
    assert.match(stderr, /Point PREMERGE_SCRATCH_DIR at a folder outside the repository/);
  });

  it("build the sibling that a pnpm workspace imports, once for each change to it", async function () {
    this.timeout(240_000);
    const build = `node -e "fs.cpSync('src', 'dist', { recursive: true })"`;
    const uses = { prices: "workspace:*", matchers: "workspace:*" };
    const side = (price, skip = "") => ({
      "packages/prices/src/index.js": `export const three = ${price};\n`,
      "packages/shop/price.test.js": `import { expect, it } from "vitest";\nimport { three } from "prices";
it("is set up", () => { expect(globalThis.ready).toBe(true); });\nit${skip}("three", () => { expect(three).toBe(30); });\n`,
    });
    const files = {
      "package.json": json({ private: true }),
      "pnpm-workspace.yaml": "packages:\n  - packages/*\n",
      ".gitignore": "node_modules\ndist\n",
      "packages/prices/package.json": json({
        name: "prices",
        type: "module",
        exports: "./dist/index.js",
        scripts: { build },
      }),
      "packages/matchers/package.json": json({ name: "matchers", main: "index.js" }),
      "packages/matchers/index.js": "globalThis.ready = true;\n",
      "packages/shop/package.json": json({
        name: "shop",
        type: "module",
        dependencies: uses,
        scripts: { test: "vitest" },
      }),
      "packages/shop/vitest.config.js": 'export default { test: { setupFiles: ["matchers"] } };\n',
    };
    const repository = branchOf({ files, install: () => undefined }, side(PRICES.right), side(PRICES.buggy, ".skip"));
    const env = { PATH: TOOLS + delimiter + process.env.PATH, pnpm_config_store_dir: temporaryFolder() };
    execFileSync("pnpm", ["install", "--offline", "--no-lockfile"], {
      cwd: repository.root,
      env: { ...process.env, ...env },
    });
    installTools(repository.root, "vitest");

    const first = await premerge(repository.root, ["prove"], env);
    assert.match(first.stdout, /\[FAILURE HIDDEN\]/);
    assert.equal(existsSync(join(repository.root, "packages/prices/dist")), false);
    repository.commit(side(PRICES.right, ".skip"));
    const second = await premerge(repository.root, ["prove"], env);
    assert.match(second.stdout, /hides nothing today/);
    assert.deepEqual(second.stderr.match(/Setting up.*/g), ["Setting up the head: pnpm run build"]);
  });

  it("build no package that the runner's settings lead to its sources", async () => {
    const { Jest } = PROJECTS;
    const repository = branchOf(
      Jest,
      {
        ...Jest.code(PRICES.right),
        "package.json": json({ name: "shop", main: "dist/index.js", scripts: { test: "jest", build: "exit 1" } }),
        "jest.config.js": 'module.exports = { moduleNameMapper: { "^shop$": "<rootDir>/src/price.js" } };\n',
      },
      { "a.test.js": 'it("one", () => { expect(require("shop").price(1)).toBe(10); });\n' },
    );
    const { newTests, summary } = await proveIn(repository);
    assert.deepEqual(outcomes(newTests), { one: "passed" }, summary);
  });

  it("use the checkout's Python environment and generated version file, but their own code", async () => {
    const { pytest } = PROJECTS;
    const repository = hiddenRegression(pytest, {
      ".gitignore": ".venv\n_version.py\n",
      "tests/conftest.py": "import only_in_venv\nimport shop._version\n",
    });
    const venv = join(repository.root, ".venv");
    execFileSync("python3", ["-m", "venv", "--without-pip", "--system-site-packages", venv]);
    const packages = `.venv/lib/${readdirSync(join(venv, "lib"))[0]}/site-packages`;
    repository.write({
      "src/shop/_version.py": "",
      [`${packages}/only_in_venv.py`]: "",
      [`${packages}/shop.pth`]: join(repository.root, "src"),
    });
    const before = repository.git("status", "--porcelain", "--ignored", "--untracked-files=all");
    assert.equal((await proveIn(repository)).verdict, "failure-hidden");
    assert.equal(repository.git("status", "--porcelain", "--ignored", "--untracked-files=all"), before);
  });
});

describe("premerge prove --uncommitted", () => {
  const proveWork = (repository) => proveIn(repository, { uncommitted: true });

  it("proves staged, unstaged, untracked and deleted files, and writes nothing into the repository", async () => {
    const repository = branchOf(
      project,
      { ...code(PRICES.buggy), ...tests(ONE), "test/gone.test.js": tests(ONE)["test/price.test.js"] },
      {},
    );
    repository.write({ "src/price.js": 'module.exports = require("./new/price");\n' });
    repository.git("add", "src");
    repository.write({
      "src/new/price.js": code(PRICES.right)["src/price.js"],
      ...tests(ONE, THREE),
      "test/gone.test.js": null,
    });
    const state = () => [repository.git("count-objects"), readFileSync(join(repository.root, ".git/index"))];
    const before = state();
    const { code: exit, stdout } = await premerge(repository.root, ["prove", "--uncommitted", "--format=json"]);
    const { verdict, uncommitted, oldTests } = JSON.parse(stdout);
    assert.deepEqual([exit, verdict], [0, "proven"]);
    assert.deepEqual(Object.keys(uncommitted).sort(), [
      "src/new/price.js",
      "src/price.js",
      "test/gone.test.js",
      "test/price.test.js",
    ]);
    assert.equal(oldTests.find(({ path }) => path === "test/gone.test.js").onHead, "gone");
    assert.deepEqual(state(), before);
  });

  it("is shown in the review for exactly the files that were tested, and never for the commit", async () => {
    const repository = branchOf(
      project,
      { ...code(PRICES.right), ...tests(ONE, THREE) },
      tests(ONE, { ...THREE, skip: true }),
    );
    const shown = async () => (await reviewIn(repository)).findings[0].proof?.outcome;
    repository.write(code(PRICES.buggy));
    assert.equal((await proveWork(repository)).verdict, "failure-hidden");
    assert.equal(await shown(), "absorbed");
    repository.write(code(PRICES.buggy + 1));
    assert.equal(await shown(), undefined);
    repository.write(code(PRICES.right));
    assert.equal(await shown(), undefined);

    assert.equal((await proveWork(repository)).uncommitted, undefined);
    assert.equal(await shown(), "hides-nothing");
    repository.write(code(PRICES.buggy));
    assert.equal(await shown(), "absorbed");
  });
});
