import assert from "node:assert/strict";
import { proposalsFrom } from "../../src/check/project-scripts";
import { createConfiguration, proposeRules } from "../../src/check/propose";
import { readOwnRules } from "../../src/check/rules";
import { openRepository } from "../../src/git/repository";
import { TestRepository } from "../support/repository";
import { check, cloneWithBranch, statusOf } from "./support";

const scripts = (scripts, more = {}) => ({ "package.json": JSON.stringify({ scripts, ...more }) });

describe("proposals for a repository with no check section", () => {
  for (const [files, commands, platform = "linux"] of [
    [
      scripts({ test: "jest", lint: "eslint .", typecheck: "tsc", build: "x" }),
      ["npm run lint", "npm run typecheck", "npm test"],
    ],
    [{ ...scripts({ test: "vitest" }), "pnpm-lock.yaml": "" }, ["pnpm run test"]],
    [scripts({ test: "jest --watchAll=false" }, { packageManager: "yarn@4.1.0" }), ["yarn run test"]],
    [scripts({ test: 'echo "Error: no test specified"', lint: "eslint --fix .", build: "tsc" }), ["npm run build"]],
    [scripts({ test: "jest --watch", "test:ci": "jest" }), ["npm run test:ci"]],
    [{ "package.json": "{ broken" }, ["npm test"]],
    [{ "package.json": "null" }, []],
    [{ "pyproject.toml": "[tool.pytest.ini_options]" }, ["python3 -m pytest"]],
    [{ "tests/conftest.py": "", "uv.lock": "" }, ["uv run pytest"]],
    [{ "pyproject.toml": "[tool.black]" }, []],
    [{ "go.mod": "", Makefile: "test:\n" }, ["go vet ./...", "go test ./..."]],
    [{ "Cargo.toml": "" }, ["cargo test --workspace"]],
    [{ "pom.xml": "" }, ["mvn --batch-mode test"]],
    [{ "build.gradle.kts": "", gradlew: "" }, ["./gradlew check"]],
    [{ "build.gradle": "", gradlew: "" }, [".\\gradlew check"], "win32"],
    [{ Makefile: "test := 1\ncheck: all\n" }, ["make check"]],
  ]) {
    it(`are ${JSON.stringify(commands)} for ${Object.keys(files).join(", ")}`, () => {
      assert.deepEqual(
        proposalsFrom(new Map(Object.entries(files)), platform).map(({ run }) => run),
        commands,
      );
    });
  }

  it("run on a first check, which writes nothing", async () => {
    const { clone } = cloneWithBranch(scripts({ test: "exit 1", lint: "exit 0" }));
    const { results, proposed } = await check(clone);
    assert.deepEqual([results, proposed, statusOf(clone)], [{ Lint: "PASS", Tests: "FAIL" }, true, ""]);
  });

  for (const existing of [{}, { ".premerge.yaml": "\ufeff# Ours\r\nbase: main" }]) {
    it(`are saved as they ran, beside ${JSON.stringify(existing)}`, async () => {
      const checkout = TestRepository.empty();
      checkout.write({ ...scripts({ test: "x", "format:check": "y" }), "go.mod": "", ...existing });
      const repository = await openRepository(checkout.root);
      await createConfiguration(repository);
      const plain = (value) => JSON.parse(JSON.stringify(value));
      assert.deepEqual(await readOwnRules(repository), plain(await proposeRules(repository)));
      for (const [path, text] of Object.entries(existing)) assert.ok(checkout.read(path).startsWith(`${text}\r\n`));
      await assert.rejects(createConfiguration(repository), { code: "config-exists" });
    });
  }
});
