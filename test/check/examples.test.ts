import assert from "node:assert/strict";
import { chmodSync, readFileSync, realpathSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { parseConfig } from "../../src/config/parse";
import { premerge } from "../support/cli";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";
import { check, cloneWithBranch, hostile, statusOf, traceOf, tracing } from "./support";

const ROOT = resolve(__dirname, "../..");
const example = (name) => readFileSync(join(ROOT, `docs/examples/${name}.premerge.yml`), "utf8");
const subjects = (clone, base) => clone.git("log", "--no-show-signature", "--format=%s", `${base}..`).split("\n");

describe("the example for an npm package", () => {
  it("formats, lints and tests with the real tools", async () => {
    const base = {
      ".premerge.yml": example("npm-package"),
      "package.json": '{ "name": "sample", "scripts": { "test": "node test/sum.js" } }\n',
      "package-lock.json": '{ "name": "sample", "lockfileVersion": 3, "packages": { "": { "name": "sample" } } }\n',
      ".npmrc": "offline=true\naudit=false\nupdate-notifier=false\n",
      "eslint.config.mjs": 'export default [{ rules: { "no-debugger": "error" } }];\n',
      "test/sum.js": 'require("assert").equal(require("../src/sum.js")(1, 2), 3);\n',
    };
    const change = { "src/sum.js": "module.exports=(a,b)=>{debugger;return a+b}\n" };
    const { clone } = cloneWithBranch(base, change, "SUM-7-add");
    // npx looks for commands in the global prefix, which here lends it this project's own.
    const prefix = new TestRepository(temporaryFolder());
    const tools = { prettier: "prettier/bin/prettier.cjs", eslint: "eslint/bin/eslint.js" };
    for (const [name, path] of Object.entries(tools)) {
      prefix.write({ [`bin/${name}`]: `#!/bin/sh\nexec node "${join(ROOT, "node_modules", path)}" "$@"\n` });
      chmodSync(join(prefix.root, "bin", name), 0o755);
    }
    const env = { npm_config_prefix: prefix.root, PATH: join(prefix.root, "bin") + delimiter + process.env.PATH };
    const { code, stdout, stderr } = await premerge(clone.root, ["check"], env);
    assert.match(stdout, /\| Format \| PASS \|\n\| Lint \| FAIL \|\n\| Unit tests \| PASS \|/, stderr);
    assert.match(stderr, /Unexpected 'debugger' statement/);
    assert.deepEqual([code, subjects(clone, "main")[0], statusOf(clone)], [1, "SUM-7 Format", ""]);
  });
});

describe("the example for a Gradle monorepo", () => {
  const generate = "mkdir -p modules/b/generated; echo 'class B {}' > modules/b/generated/B.java";
  const TOOLS = {
    gradlew: `#!/bin/sh\n${tracing('"$(git rev-parse --show-prefix)gradlew $*"')}\n[ "$1" != buildService ] || { ${generate}; }\n`,
    "tools/format": '#!/bin/sh\nfor file; do text=$(tr -s " " < "$file"); echo "$text" > "$file"; done\n',
  };
  const modules = [..."abcdefghi"].map((name) => `modules/${name}`);
  const builds = ["", ...modules, "modules/a/inner", "workspaces/shop", "workspaces/blog"];

  function monorepo(remoteName, base, change) {
    const source = TestRepository.empty();
    source.write(TOOLS);
    for (const tool of Object.keys(TOOLS)) chmodSync(join(source.root, tool), 0o755);
    source.commit({
      ".premerge.yml": example("gradle-monorepo"),
      ".gitignore": ".build-cache\n",
      "workspaces/shop/src/test/data.txt": "",
      ...Object.fromEntries(builds.map((folder) => [join(folder, "build.gradle"), ""])),
    });
    source.git("branch", "main-private");
    const clone = hostile(source.clone());
    clone.git("config", `url.${source.root}.insteadOf`, "https://git.example.com/acme/platform.git");
    clone.git("config", "--add", `url.${source.root}.insteadOf`, `git@git.example.com:acme/${remoteName}.git`);
    clone.git("remote", "set-url", "origin", `git@git.example.com:acme/${remoteName}.git`);
    clone.git("checkout", "--quiet", "--no-track", "-b", "PLAT-42-orders", `origin/${base}`);
    clone.commit(change, "PLAT-42 Add orders");
    return clone;
  }

  const CHANGE = {
    "modules/a/inner/A.java": "class   A {}\n",
    "modules/b/service.xml": "<service/>",
    "workspaces/blog/settings.gradle": "// generated\n",
    "workspaces/blog/src/post.sql": "",
    "workspaces/shop/src/Shop.java": "class Shop {}\n",
  };

  it("on the public remote formats, regenerates, and tests modules and workspaces", async () => {
    const clone = monorepo("platform", "main", CHANGE);
    const { results, run } = await check(clone);
    assert.deepEqual(Object.entries(results), [
      ["Source format", "PASS"],
      ["Service code", "PASS"],
      ["Module tests", "PASS"],
      ["Workspace tests (blog)", "NO COVERAGE"],
      ["Workspace tests (shop)", "PASS"],
      ["Workspace template (blog)", "PASS"],
      ["Test integrity", "PASS"],
    ]);
    assert.deepEqual(traceOf(clone), [
      "gradlew --quiet installBuildTools",
      "gradlew buildService",
      "gradlew --project-dir ./modules/a test",
      "gradlew --project-dir ./modules/b test",
      "workspaces/shop/gradlew test",
      "workspaces/blog/gradlew verifyTemplate",
    ]);
    assert.deepEqual(subjects(clone, "main").slice(0, 2), ["PLAT-42 Regenerate services", "PLAT-42 Format source"]);
    assert.equal(realpathSync(join(clone.root, ".build-cache")), join(clone.root, ".git/build-cache"));
    assert.deepEqual([run.notes, run.hints.length, statusOf(clone)], [["Profile: public."], 1, ""]);
  });

  it("hands a change to many modules over to the full build", async () => {
    const change = Object.fromEntries(modules.map((module) => [`${module}/X.java`, "class X {}\n"]));
    const { results } = await check(monorepo("platform", "main", change));
    assert.deepEqual(results, { "Source format": "PASS", "Module tests": "NOT VERIFIED", "Full build": "PASS" });
  });

  it("on the private remote uses its base, checks only workspaces and lists the rest", async () => {
    const { results, run } = await check(monorepo("platform-private", "main-private", CHANGE));
    assert.deepEqual(results, {
      "Workspace tests (blog)": "NO COVERAGE",
      "Workspace tests (shop)": "PASS",
      "Test integrity": "PASS",
    });
    assert.equal(run.base.name, "origin/main-private");
    assert.deepEqual(run.unchecked, ["modules/a/inner/A.java", "modules/b/service.xml"]);
  });
});

describe("this project's own configuration", () => {
  it("calls only scripts that exist", () => {
    const { validations } = parseConfig(readFileSync(join(ROOT, ".premerge.yml"), "utf8"), ".premerge.yml").check;
    const { scripts } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
    const called = validations.flatMap(({ run }) =>
      [...run.matchAll(/npm run --silent (\S+)/g)].map(([, name]) => name),
    );
    assert.ok(called.length > 0);
    assert.deepEqual(
      called.filter((name) => !(name in scripts)),
      [],
    );
  });
});
