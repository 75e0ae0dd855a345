import assert from "node:assert/strict";
import { stringify } from "yaml";
import { foldersAbove } from "../../src/change/related-paths";
import { estimateMinutes, planCheck, setupsFor } from "../../src/check/plan";
import { parseConfig } from "../../src/config/parse";

/** Plans a change; a path that starts with `-` was deleted. */
function plan(check, paths, unchanged = []) {
  const validations = check.validations.map((it, index) => ({ name: `V${index}`, run: "x {files}", ...it }));
  const rules = parseConfig(stringify({ check: { ...check, validations } }), ".premerge.yml").check;
  const changed = paths.map((path) => ({ path: path.replace(/^-/, ""), deleted: path.startsWith("-") }));
  const tracked = [...unchanged, ...paths.filter((path) => !path.startsWith("-"))];
  const kept = new Set(tracked.flatMap(foldersAbove));
  const emptied = changed.flatMap(({ path }) => foldersAbove(path)).filter((it) => it !== "" && !kept.has(it));
  const input = { changed, markers: tracked, deletedFolders: new Set(emptied) };
  const result = planCheck({ rules, profile: rules.profiles[0], ...input });
  const values = result.jobs.map((job) => [job.name, job.empty ? "empty" : job.placeholder?.values]);
  return { ...result, rules, values: Object.fromEntries(values) };
}

const workspaces = ["packages/*"];

describe("the planner", () => {
  const paths = ["a.ts", "vendor/b.ts", "docs/c.md", ".github/d.yml", "src/line\nbreak.ts"];
  for (const [selection, expected] of [
    [{}, paths],
    [{ match: "\\.ts$ &! ^vendor/" }, ["a.ts", "src/line\nbreak.ts"]],
    [{ match: "&! \\.ts$ &! ^docs/" }, [".github/d.yml"]],
    [{ paths: ["**/*.ts", "!vendor/**"] }, ["a.ts", "src/line\nbreak.ts"]],
    [{ paths: ["docs/", "**/*.{yml,yaml}"] }, ["docs/c.md", ".github/d.yml"]],
    [{ paths: ["*.ts"] }, ["a.ts"]],
    [{ paths: ["!**/*.ts"] }, ["docs/c.md", ".github/d.yml"]],
    [{ match: "\\.py$" }, undefined],
  ]) {
    it(`selects by ${JSON.stringify(selection)}`, () => {
      assert.deepEqual(plan({ validations: [selection] }, paths).jobs[0]?.paths, expected);
    });
  }

  it("routes by scope, with a workspace's paths relative to it", () => {
    const validations = [{}, { scope: "root" }, { scope: "workspace", match: "^src/" }];
    const changed = ["packages/README.md", "packages/api/src/a.ts", "packages/db/b.ts", "packages/web/src/c.ts"];
    assert.deepEqual(plan({ workspaces, validations }, changed).values, {
      V0: changed.map((path) => `./${path}`),
      V1: ["./packages/README.md"],
      "V2 (api)": ["./src/a.ts"],
      "V2 (web)": ["./src/c.ts"],
    });
  });

  it("tells apart workspaces of the same name, and honours an exception", () => {
    const check = { workspaces: ["*/*/", "!old/*"], validations: [{ scope: "workspace" }] };
    const { values } = plan(check, ["apps/core/a", "libs/core/a", "old/x/a"]);
    assert.deepEqual(Object.keys(values), ["V0 (apps/core)", "V0 (libs/core)"]);
  });

  it("fires on a deletion, with no files to give and no deleted workspace to run in", () => {
    const validations = [{}, { run: "x" }, { run: "x", scope: "workspace" }];
    const { values } = plan({ workspaces, validations }, ["-packages/gone/a", "-packages/kept/a"], ["packages/kept/b"]);
    assert.deepEqual(values, { V0: "empty", V1: undefined, "V2 (gone)": "empty", "V2 (kept)": undefined });
  });

  it("shows generated workspace paths only to validations that ask", () => {
    const validations = [{ scope: "workspace" }, { scope: "workspace", includeGenerated: true }, {}];
    const { values } = plan({ workspaces, generated: ["gen/**"], validations }, ["gen/a", "packages/api/gen/a"]);
    assert.deepEqual(values, { "V1 (api)": ["./gen/a"], V2: ["./gen/a"] });
  });

  it("gives the outermost marked folder as the module, and the root only as a last resort", () => {
    const check = { moduleMarkers: ["build.gradle"], validations: [{ run: "x {modules}" }] };
    const markers = ["libs/a/build.gradle", "libs/a/inner/build.gradle", "libs/b/build.gradle", "c/not-build.gradle"];
    const changed = ["libs/a/inner/x", "libs/a/y", "-libs/b/z", "c/w"];
    assert.deepEqual(plan(check, changed, markers).values, { V0: ["./libs/a", "./libs/b"] });
    assert.deepEqual(plan(check, ["c/w"], markers).values, { V0: "empty" });
    assert.deepEqual(plan(check, ["libs/a/y", "c/w"], ["build.gradle", ...markers]).values, { V0: ["./libs/a", "./"] });
  });

  it("applies a profile's scopes and skips, and lists what no enabled scope covers", () => {
    const profiles = [{ name: "p", remote: ".", scopes: ["workspace"], skip: ["V2"] }];
    const validations = [{}, { scope: "workspace" }, { scope: "workspace" }];
    const { values, unchecked } = plan({ workspaces, profiles, validations }, ["a.ts", "packages/api/b.ts"]);
    assert.deepEqual([Object.keys(values), unchecked], [["V1 (api)"], ["a.ts"]]);
  });

  it("counts each needed setup once, in order, and each workspace's run", () => {
    const setup = ["first", "second", "unused"].map((name) => ({ name, run: "x", minutes: 1 }));
    const validations = [
      { scope: "workspace", needs: ["second", "first"], minutes: 5 },
      { needs: ["first"], minutes: 0.5 },
      { match: "gone", needs: ["unused"], minutes: 9 },
    ];
    const { rules, jobs } = plan({ workspaces, setup, validations }, ["packages/a/x", "packages/b/x", "-gone"]);
    assert.deepEqual(
      setupsFor(rules.setup, jobs).map(({ name }) => name),
      ["first", "second"],
    );
    assert.equal(estimateMinutes(rules.setup, jobs), 12.5);
  });

  it("gives the hints whose paths changed", () => {
    const after = [
      { match: "\\.sql$", hint: "Migrate." },
      { paths: ["ui/**"], hint: "Screenshot." },
    ];
    assert.deepEqual(plan({ after, validations: [] }, ["a.sql"]).hints, ["Migrate."]);
  });
});

describe("the check section", () => {
  for (const [lines, line, fix] of [
    [["match: '*.ts'"], 5, /Correct the regular expression/],
    [["match: 'a &! ('"], 5, /Correct the regular expression/],
    [["match: 'a &!'"], 5, /Nothing follows/],
    [["needs:", "  - instal"], 6, /Declare the setup "instal"/],
    [["scope: workspace"], 5, /check\.workspaces/],
    [["timeout: soon"], 5, /90s/],
    [["match: a", "paths: [b]"], 6, /either match or paths/],
    [["autocommit: x", "readOnly: true"], 6, /remove autocommit/],
    [["readonly: true"], 5, /unknown key/],
  ]) {
    it(`gives the line and the fix for ${lines.join(" ")}`, () => {
      const text = `check:\n  validations:\n    - name: A\n      run: x\n${lines.map((it) => `      ${it}\n`).join("")}`;
      assert.throws(() => parseConfig(text, ".premerge.yml"), { line, remedy: fix });
    });
  }

  for (const [validations, fix] of [
    [[{ name: "A", run: 'lint "{files}"' }], /out of the quotes/],
    [[{ name: "A", run: "sh -c 'lint {files}'" }], /out of the quotes/],
    [[{ name: "A", run: "x {modules}" }], /moduleMarkers/],
    [[{ name: "Test integrity", run: "true" }], /is taken/],
    [
      [
        { name: "A", run: "x" },
        { name: "A", run: "y" },
      ],
      /is taken/,
    ],
  ]) {
    it(`rejects ${JSON.stringify(validations)}`, () => {
      assert.throws(() => parseConfig(stringify({ check: { validations } }), ".premerge.yml"), { remedy: fix });
    });
  }
});
