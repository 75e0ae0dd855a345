import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { discoverValidations } from "../../src/check/discover";
import { createConfiguration } from "../../src/check/init";
import { readOwnRules } from "../../src/check/rules";
import { selectionTest } from "../../src/config/globs";
import { openRepository } from "../../src/git/repository";
import { projectInWorkTree } from "../../src/project/read";
import { projectOf } from "../project/support";
import { TestRepository } from "../support/repository";
import { check, cloneChecking, cloneWithBranch, statusOf, traceOf, tracing } from "./support";

const manifest = (folder, scripts, more = {}) => ({ [`${folder}package.json`]: JSON.stringify({ scripts, ...more }) });
const root = (scripts) => manifest("", scripts, { workspaces: ["packages/*", "examples/*"] });
const member = (name, scripts, uses = [], more = {}) => {
  const dependencies = Object.fromEntries(uses.map((it) => [it, "*"]));
  return manifest(`packages/${name}/`, scripts, { name, main: "dist/index.js", dependencies, ...more });
};
const WORKSPACE = {
  ...root({ test: "npm test --workspaces", lint: "eslint ." }),
  ...member("app", { test: "x", build: "vite build" }, ["core"]),
  ...member("core", { test: "x", build: "tsup" }),
  ...member("other", { test: "x" }),
  ...manifest("examples/demo/", { build: "vite build" }, { dependencies: { core: "*" } }),
};

describe("the validations of a repository with no check section", () => {
  for (const [name, files, path, expected] of [
    ["a package and its dependants", WORKSPACE, "packages/core/a.ts", "Build (core), Lint, Tests (core), Tests (app)"],
    ["a package after what it loads", WORKSPACE, "packages/app/a.ts", "Build (core), Lint, Tests (app)"],
    ["a package alone", WORKSPACE, "packages/other/a.ts", "Lint, Tests (other)"],
    ["every package", WORKSPACE, "package-lock.json", "Build (core), Lint, Tests (core), Tests (app), Tests (other)"],
    ["only the lint", WORKSPACE, "packages/core/README.md", "Lint"],
    [
      "no build of a package that is loaded from its source",
      { ...WORKSPACE, ...member("core", { build: "x", test: "x" }, [], { main: "a.ts" }), "packages/core/a.ts": "" },
      "packages/app/a.ts",
      "Lint, Tests (app)",
    ],
    [
      "the root's tests for a dependant with none of its own",
      { ...root({ test: "vitest" }), ...member("core", { test: "x" }), ...member("app", {}, ["core"]) },
      "packages/core/a.ts",
      "Tests, Tests (core)",
    ],
    ["no script twice", manifest("", { test: "npm run lint && x", lint: "x" }), "a.ts", "Tests"],
    ["the build that checks the types", manifest("", { test: "x", build: "tsc" }), "a.ts", "Build, Tests"],
    ...["shop", "..", "../dist/index.js", "../src"].map((source) => [
      `what a test that imports ${source} needs`,
      {
        ...manifest("", { test: "x", build: "tsup" }, { name: "shop", main: "dist/index.js" }),
        "test/a.test.ts": `import { total } from "${source}";`,
      },
      "src/a.ts",
      source === "../src" ? "Tests" : "Build, Tests",
    ]),
    ["the innermost module", { "go.mod": "", "tools/go.mod": "" }, "tools/a.go", "Go vet (tools), Go tests (tools)"],
    [
      "no build of a test's app",
      { ...manifest("", {}, { workspaces: ["test/*"] }), ...manifest("test/broken/", { build: "x" }) },
      "test/broken/a.ts",
      "",
    ],
    ["nothing in an example", manifest("examples/a/", { test: "x" }), "examples/a/a.ts", ""],
  ]) {
    it(`are ${name} for ${path}`, async () => {
      const fired = discoverValidations(await projectOf(files)).filter((it) => selectionTest(it)(path));
      assert.equal(fired.map(({ name }) => name).join(", "), expected);
    });
  }

  it("build a changed package before the tests of its dependant, with CI set, and write nothing", async () => {
    const base = {
      ...root({}),
      ...member("core", { build: "mkdir -p dist && cp a.ts dist/index.js" }),
      ...member("app", { test: 'test -n "$CI" && grep -q new ../core/dist/index.js' }, ["core"]),
      ".gitignore": "dist\n",
    };
    const { clone } = cloneWithBranch(base, { "packages/core/a.ts": "new" });
    const { results, proposed } = await check(clone);
    assert.deepEqual(
      [results, proposed, statusOf(clone)],
      [{ "Build (core)": "PASS", "Tests (app)": "PASS" }, true, ""],
    );
  });

  it("can be skipped in all packages by one name", async () => {
    const { clone } = cloneWithBranch(WORKSPACE, { "packages/other/a.ts": "" });
    const { row } = await check(clone, {}, { skips: new Map(["Tests", "Lint"].map((name) => [name, "not here"])) });
    assert.equal(row("Tests (other)").skipped, true);
  });

  const python = (test) => ({
    "pyproject.toml": "",
    "uv.lock": "",
    "src/shop/__init__.py": "PRICE = 1\n",
    "tests/test_shop.py": `import unittest, shop\nclass Shop(unittest.TestCase):\n  def test_price(self):\n    ${test}\n`,
    ".gitignore": ".venv\n__pycache__\n",
  });
  const NEW_PRICE = { "src/shop/__init__.py": "PRICE = 2\n" };

  it("test the checkout's own Python code", async () => {
    const { clone } = cloneWithBranch(python("self.assertEqual(shop.PRICE, 2)"), NEW_PRICE);
    assert.deepEqual((await check(clone)).results, { "Python tests": "PASS" });
  });

  it("use the project's Python environment", async () => {
    const { clone } = cloneWithBranch(python("self.fail()"), NEW_PRICE);
    for (const path of [".venv/bin/python", ".venv/bin/python3"]) {
      clone.write({ [path]: `#!/bin/sh\n${tracing('"$@"')}\n` });
      chmodSync(join(clone.root, path), 0o755);
    }
    await check(clone);
    assert.deepEqual(traceOf(clone), ["-m unittest discover -s tests"]);
  });

  for (const [base, advice] of [
    [python("import nonesuch"), /nonesuch is not installed\. Run uv sync\.$/],
    [manifest("", { test: "nonesuch" }, { devDependencies: { nonesuch: "1" } }), /not found\. Run npm install\.$/],
  ]) {
    it(`say ${advice} when nothing is installed`, async () => {
      const [row] = (await check(cloneWithBranch(base, NEW_PRICE).clone)).run.rows;
      assert.equal(row.result, "NOT VERIFIED");
      assert.match(row.note, advice);
    });
  }

  for (const existing of [{}, { ".premerge.yaml": "\ufeff# Ours\r\nbase: main" }]) {
    it(`are saved as they ran, beside ${JSON.stringify(existing)}`, async () => {
      const checkout = TestRepository.empty();
      const odd = manifest("packages/it's [a]: #b/", { test: "x", "format:check": "y" });
      checkout.write({ ...WORKSPACE, ...odd, "go.mod": "", ...existing });
      const repository = await openRepository(checkout.root);
      await createConfiguration(repository);
      const discovered = discoverValidations(await projectInWorkTree(repository.git));
      for (const validation of discovered) delete validation.family;
      assert.deepEqual((await readOwnRules(repository)).validations, discovered);
      for (const [path, text] of Object.entries(existing)) assert.ok(checkout.read(path).startsWith(`${text}\r\n`));
      await assert.rejects(createConfiguration(repository), { code: "config-exists" });
    });
  }
});

describe("a validation with a directory", () => {
  it("runs there, with paths that lead from there", async () => {
    const clone = cloneChecking([{ name: "T", directory: "./web", run: tracing("{files}") }], { "web/a": "", b: "" });
    await check(clone);
    assert.deepEqual(traceOf(clone), ["./../b ./a"]);
  });
});
