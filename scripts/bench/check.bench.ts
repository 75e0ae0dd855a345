import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { join } from "node:path";
import { stringify } from "yaml";
import { CLI_PATH } from "../../test/support/cli";
import { TestRepository } from "../../test/support/repository";
import { medianTimes, type Row } from "./support";

const [FILES, CHANGED, VALIDATIONS] = [100_000, 5_000, 30];
const EXTENSIONS = ["ts", "java", "py", "go", "md", "json", "sql"];

// 50 workspaces of 20 modules of 100 files.
function pathOf(index) {
  const module = `packages/p${Math.floor(index / 2000)}/m${Math.floor(index / 100) % 20}`;
  return index % 100 === 1 ? `${module}/module.json` : `${module}/src/file${index}.${EXTENSIONS[index % 7]}`;
}

const CONFIG = stringify({
  check: {
    workspaces: ["packages/*"],
    generated: ["m0/**"],
    moduleMarkers: ["module.json"],
    setup: [{ name: "install", run: "true" }],
    validations: Array.from({ length: VALIDATIONS }, (_, index) => ({
      name: `Validation ${index}`,
      scope: index % 4 === 0 ? "workspace" : "branch",
      ...(index % 2 === 0
        ? { match: `\\.${EXTENSIONS[index % 7]}$ &! /m3/` }
        : { paths: [`**/*.${EXTENSIONS[index % 7]}`] }),
      needs: ["install"],
      run: `true ${["{files}", "{modules}", ""][index % 3]}`,
    })),
  },
});

function largeClone() {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commit = (branch) => `commit refs/heads/${branch}\ncommitter Test <test@example.com> 0 +0000\n${data(branch)}`;
  const files = (length, step, mark) =>
    Array.from({ length }, (_, at) => `M 644 :${mark} ${pathOf(at * step)}\n`).join("");
  const input = [
    `blob\nmark :1\n${data("old")}blob\nmark :2\n${data("new")}`,
    `${commit("main")}M 644 inline .premerge.yml\n${data(CONFIG)}${files(FILES, 1, 1)}`,
    `${commit("feature")}from refs/heads/main\n${files(CHANGED, FILES / CHANGED, 2)}`,
  ].join("");
  const remote = TestRepository.empty();
  execFileSync("git", ["fast-import", "--quiet"], { cwd: remote.root, input });
  const clone = remote.clone("--branch=feature");
  // Files as new as the index are compared by content. Refreshing it later gives the state of a tree in daily use.
  execFileSync("sleep", ["1"]);
  clone.git("update-index", "--refresh", "--force-write-index");
  return clone;
}

export default async function (): Promise<Row[]> {
  return [...(await planning()), await wholeCheck()];
}

/** A workspace with no configuration, in which the branch changes a package that another depends on. */
function workspaceClone() {
  const json = JSON.stringify;
  const test = (name, cases) =>
    `const { test } = require("node:test"), assert = require("node:assert"), value = require("../index.js");\n${Array.from({ length: cases }, (_, at) => `test("${name} ${at}", () => assert.equal(value(${at}), ${at}));\n`).join("")}`;
  const member = (name, dependencies = {}) => ({
    [`packages/${name}/package.json`]: json({ name, main: "index.js", scripts: { test: "node --test" }, dependencies }),
    [`packages/${name}/index.js`]: "module.exports = (value) => value;\n",
    [`packages/${name}/test/index.test.js`]: test(name, 50),
  });
  const others = Array.from({ length: 20 }, (_, at) => member(`other${at}`));
  const remote = TestRepository.empty();
  const root = { "package.json": json({ workspaces: ["packages/*"] }) };
  remote.commit(Object.assign(root, member("core"), member("app", { core: "*" }), ...others));
  const clone = remote.clone();
  clone.git("checkout", "--quiet", "-b", "feature");
  clone.commit({
    "packages/core/index.js": "module.exports = (value) => value + 0;\n",
    "packages/core/test/index.test.js": test("core", 51),
  });
  return clone;
}

async function wholeCheck(): Promise<Row> {
  const { root } = workspaceClone();
  const check = () =>
    execFileSync(process.execPath, [CLI_PATH, "check", "--format=json"], { cwd: root, stdio: "pipe" });
  const rows = JSON.parse(check().toString()).rows.map(({ name, result }) => `${name}: ${result}`);
  assert.deepEqual(rows, ["Tests (core): PASS", "Tests (app): PASS", "Test integrity: PASS"]);
  const commands = () => ["core", "app"].map((name) => execSync("npm test", { cwd: join(root, "packages", name) }));
  const [bare, value] = await medianTimes([commands, check], { runs: 5 });
  return {
    name: "Whole check of 2 of 22 packages, with no configuration",
    value,
    unit: "ms",
    baseline: `its commands: ${Math.round(bare)} ms`,
    atMost: Math.round(1.1 * bare + 1000),
  };
}

async function planning(): Promise<Row[]> {
  const clone = largeClone();
  const run = (program, ...args) => execFileSync(program, args, { cwd: clone.root, stdio: "pipe", maxBuffer: 2 ** 28 });
  const premerge = (...args) => run(process.execPath, CLI_PATH, ...args);
  const git = (command) => run("git", "--no-optional-locks", ...command.split(" "));
  const preflightGit = ["status --porcelain -z --untracked-files=all --ignored=matching", "ls-files -v -z"];
  const planGit = [...preflightGit, "fetch origin main", "diff --name-status -z --no-renames origin/main...HEAD"];

  const { plan } = JSON.parse(premerge("check", "--plan", "--format=json").toString());
  assert.equal(new Set(plan.validations.map(({ name }) => name.replace(/ \(.*/, ""))).size, VALIDATIONS);

  const [startUp, barePreflight, preflight, barePlan, planned] = await medianTimes(
    [
      () => premerge("--version"),
      () => preflightGit.forEach(git),
      () => premerge("preflight"),
      () => planGit.forEach(git),
      () => premerge("check", "--plan"),
    ],
    { runs: 7 },
  );
  const row = (name, value, bare): Row => ({
    name,
    value,
    unit: "ms",
    baseline: `bare git: ${Math.round(bare)} ms; start-up: ${Math.round(startUp)} ms`,
    atMost: Math.round(2 * bare + startUp),
  });
  return [
    row("Preflight, 100,000 files", preflight, barePreflight),
    row("Preflight and plan, 5,000 changed paths, 30 validations", planned, barePlan),
  ];
}
