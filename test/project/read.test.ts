import assert from "node:assert/strict";
import { join } from "node:path";
import { openRepository } from "../../src/git/repository";
import { dependenciesOf, packageOf } from "../../src/project/graph";
import { activated, findPythonEnvironment } from "../../src/project/python-environment";
import { projectAt, projectInWorkTree } from "../../src/project/read";
import { TestRepository } from "../support/repository";
import { projectOf } from "./support";

const scripts = (scripts, more = {}) => ({ "package.json": JSON.stringify({ scripts, ...more }) });
const UNITTEST = "import unittest\n";

describe("the commands of a project", () => {
  for (const [files, commands] of [
    [
      scripts({ test: "jest", lint: "eslint .", typecheck: "tsc", build: "x" }),
      ["npm run build", "npm run lint", "npm run typecheck", "npm test"],
    ],
    [{ ...scripts({ test: "vitest" }), "pnpm-lock.yaml": "" }, ["pnpm run test"]],
    [scripts({ test: "jest --watchAll=false" }, { packageManager: "yarn@4.1.0" }), ["yarn run test"]],
    [scripts({ test: 'echo "Error: no test specified"', lint: "eslint --fix ." }), ["it rewrites files (--fix)"]],
    [scripts({ lint: "run-p lint:*", "lint:css": "prettier -w ." }), ["it rewrites files (-w)"]],
    [scripts({ test: "jest --watch", "test:ci": "jest" }), ["npm run test:ci"]],
    [scripts({ check: "tsc --noEmit", perf: "tsc --noEmit", format: "prettier ." }), ["npm run check"]],
    [{ "package.json": "{ broken" }, ["npm test"]],
    [{ "package.json": "null" }, []],
    [{ "test/fixtures/app/package.json": '{"scripts":{"test":"x"}}' }, []],
    [{ "pyproject.toml": "[tool.pytest.ini_options]" }, ["python3 -m pytest"]],
    [{ "tests/conftest.py": "", "uv.lock": "" }, ["python3 -m pytest"]],
    [{ "pyproject.toml": "[tool.black]" }, []],
    [
      { "pyproject.toml": "[tool.ruff]\n[tool.mypy]", "src/a.py": "" },
      ["ruff check --no-fix .", "python3 -m mypy src"],
    ],
    [{ "setup.cfg": "[mypy]\r\nfiles = lib\r\n" }, ["python3 -m mypy"]],
    [{ "tests/test_a.py": UNITTEST }, ["python3 -m unittest discover -s tests"]],
    [{ "tests/test_a.py": UNITTEST, "tests/__init__.py": "" }, ["python3 -m unittest"]],
    [{ "tests/test_a.py": UNITTEST, "tests/deep/test_b.py": UNITTEST }, ["python3 -m pytest"]],
    [{ "tests/test_a.py": `${UNITTEST}def test_a(): pass` }, ["python3 -m pytest"]],
    [{ "go.mod": "", Makefile: "test:\n" }, ["go vet ./...", "go test ./..."]],
    [{ "Cargo.toml": "", Makefile: "lint:\n\tcargo clippy\n" }, ["cargo test", "make lint"]],
    [{ "pom.xml": "", "core/pom.xml": "" }, ["mvn --batch-mode test"]],
    [{ "build.gradle.kts": "", gradlew: "" }, ["./gradlew check"]],
    [{ Makefile: "test := 1\ncheck: all\n" }, ["make check"]],
  ]) {
    it(`are ${JSON.stringify(commands)} for ${Object.keys(files).join(", ")}`, async () => {
      const { packages } = await projectOf(files);
      const found = packages.flatMap((it) => it.commands.map(({ run, unsuitable }) => unsuitable ?? run));
      assert.deepEqual(found, commands);
    });
  }
});

describe("the packages of a project", () => {
  const json = JSON.stringify;
  const members = {
    "packages/app/package.json": json({ name: "app", dependencies: { ui: "*" } }),
    "packages/core/package.json": json({ name: "core" }),
    "packages/ui/package.json": json({ name: "ui", devDependencies: { base: "file:../core" } }),
  };
  for (const [name, manifest, files] of [
    ["npm", "package.json", { ...members, "package.json": json({ workspaces: ["./packages/*/"] }) }],
    ["pnpm", "package.json", { ...members, "pnpm-workspace.yaml": "packages:\n  - packages/**\n" }],
    [
      "uv",
      "pyproject.toml",
      {
        "pyproject.toml": '[tool.uv.workspace]\nmembers = ["packages/*"]',
        "packages/app/pyproject.toml": '[project]\nname = "app"\ndependencies = ["My_UI>=1"]',
        "packages/core/pyproject.toml": '[project]\nname = "core"',
        "packages/ui/pyproject.toml": '[project]\nname = "my-ui"\n[dependency-groups]\ndev = ["core"]',
      },
    ],
    [
      "Cargo",
      "Cargo.toml",
      {
        "Cargo.toml": '[workspace]\nmembers = ["packages/*"]',
        "packages/app/Cargo.toml": '[package]\nname = "app"\n[dependencies]\nui.workspace = true',
        "packages/core/Cargo.toml": '[package]\nname = "core"',
        "packages/ui/Cargo.toml": '[package]\nname = "ui"\n[dev-dependencies]\ncore = { path = "../core" }',
      },
    ],
    [
      "Go",
      "go.mod",
      {
        "go.work": "use (\n\t./packages/app\n\t./packages/ui\n\t./packages/core\n)\n",
        "packages/app/go.mod": "module x/app\nrequire (\n\tx/ui v0.0.0\n)\n",
        "packages/core/go.mod": "module x/core\n",
        "packages/ui/go.mod": "module x/ui\nreplace x/core => ../core\n",
      },
    ],
  ]) {
    it(`know what they depend on in a ${name} workspace`, async () => {
      const project = await projectOf(files);
      const app = packageOf(project, `packages/app/${manifest}`, project.packages[0].ecosystem);
      const folders = dependenciesOf(project, app).map(({ folder }) => folder);
      assert.deepEqual([app.root, folders], ["", ["packages/core/", "packages/ui/"]]);
    });
  }

  it("are read from a commit or from the work tree", async () => {
    const checkout = TestRepository.withBranch({ ...scripts({ test: "x" }), "go.mod": "" });
    checkout.write({ ...scripts({ lint: "x" }), "go.mod": null, "api/Cargo.toml": "" });
    const { git } = await openRepository(checkout.root);
    const names = ({ packages }) => packages.flatMap(({ commands }) => commands.map(({ name }) => name));
    assert.deepEqual(names(await projectAt(git, "HEAD")), ["Tests", "Go vet", "Go tests"]);
    assert.deepEqual(names(await projectInWorkTree(git)), ["Lint", "Cargo tests"]);
  });
});

describe("the Python environment", () => {
  it("is the nearest one in the checkout, else the manager's, else the active one", async () => {
    const checkout = TestRepository.empty();
    const inside = (path) => join(checkout.root, path);
    const env = { HOME: inside("home"), VIRTUAL_ENV: inside("active"), PATH: "/bin" };
    const find = () => findPythonEnvironment(checkout.root, { folder: "api/", root: "", manager: "conda" }, env);
    assert.equal(await find(), undefined);
    checkout.write({ "environment.yml": "name: shop", "home/.conda/environments.txt": `${inside("envs/shop")}\n` });
    for (const folder of ["active", "envs/shop", "venv", "api/.venv"]) {
      checkout.write({ [`${folder}/bin/python`]: "" });
      assert.equal((await find()).directory, inside(folder));
    }
    assert.equal(activated(env, await find()).PATH, `${inside("api/.venv/bin")}:/bin`);
  });
});
