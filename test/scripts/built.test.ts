import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { openRepository } from "../../src/git/repository";
import { reviewBranch } from "../../src/review/branch";
import { createGrammars } from "../../src/syntax/parser";
import { WeakeningAnalyzer } from "../../src/weakening/analyze";
import { CLI_PATH, premerge } from "../support/cli";
import { TestRepository } from "../support/repository";

const DIST = dirname(CLI_PATH);

/** One file for each reader that loads on first use. The branch turns `old` into `new`, and 90 into 10. */
const MANIFESTS = {
  "package.json": '{ "dependencies": { "old": "1" } }',
  "pnpm-workspace.yaml": "catalog:\n  old: ^1.0.0\n",
  "pubspec.yaml": "dependencies:\n  old: ^1.0.0\n",
  "pyproject.toml": '[project]\ndependencies = ["old"]\n',
  "setup.py": 'setup(install_requires=["old"])\n',
  "setup.cfg": "[options]\ninstall_requires =\n  old\n",
  "requirements.txt": "old==1\n",
  "go.mod": "module m\n\nrequire example.com/old v1.0.0\n",
  "Cargo.toml": '[dependencies]\nold = "1"\n',
  Gemfile: 'gem "old"\n',
  "composer.json": '{ "require": { "acme/old": "1" } }',
  "pom.xml":
    "<project><dependencies><dependency><groupId>a</groupId><artifactId>old</artifactId></dependency></dependencies></project>",
  "build.gradle": "dependencies {\n  implementation 'a:old:1'\n}\n",
  "gradle/libs.versions.toml": '[libraries]\nold = "a:old:1"\n',
  "app.csproj": '<Project><ItemGroup><PackageReference Include="old" Version="1" /></ItemGroup></Project>',
  "mix.exs": 'defp deps do\n  [{:old, "~> 1.0"}]\nend\n',
};
const LOCKFILES = {
  "a/pnpm-lock.yaml": "lockfileVersion: '9.0'\npackages:\n  old@1.0.0:\n    resolution: {integrity: sha512-x}\n",
  "b/bun.lock": '{ "packages": { "old": ["old@1.0.0", "", {}, "sha512-x"], } }',
  "c/poetry.lock": '[[package]]\nname = "old"\nversion = "1"\n',
  "d/pubspec.lock": 'packages:\n  old:\n    source: hosted\n    version: "1.0.0"\n',
};
const THRESHOLDS = {
  ".c8rc.json": '{ "lines": 90 }',
  ".nycrc.yml": "lines: 90\n",
  "py/pyproject.toml": "[tool.coverage.report]\nfail_under = 90\n",
  ".coveragerc": "[report]\nfail_under = 90\n",
  "java/pom.xml":
    "<project><build><plugins><plugin><artifactId>jacoco-maven-plugin</artifactId><configuration><rules><rule><limits><limit><minimum>0.90</minimum></limit></limits></rule></rules></configuration></plugin></plugins></build></project>",
  "java/build.gradle": "jacocoTestCoverageVerification { violationRules { rule { limit { minimum = 0.90 } } } }\n",
  "jest.config.js": "module.exports = { coverageThreshold: { global: { lines: 90 } } };\n",
  ".simplecov": "SimpleCov.minimum_coverage 90\n",
};

describe("the built files", () => {
  it("read each kind of manifest, lockfile and test configuration as the source does", async () => {
    const base = { ...MANIFESTS, ...LOCKFILES, ...THRESHOLDS, ".premerge.yml": "base: main\n" };
    const edit = ([path, text]) => [path, text.replace(/\bold\b/g, "new").replace("90", "10")];
    const change = {
      ...Object.fromEntries(Object.entries(base).map(edit)),
      ".premerge.yml": "base: next\n",
    };
    const { root } = TestRepository.withBranch(base, change);
    const built = JSON.parse((await premerge(root, ["review", "--offline", "--format", "json"])).stdout);
    const analyzer = new WeakeningAnalyzer(createGrammars(join(DIST, "grammars")));
    const source = JSON.parse(JSON.stringify(await reviewBranch(await openRepository(root), analyzer, { base: {} })));

    assert.deepEqual([built.signals, built.findings], [source.signals, source.findings]);
    assert.doesNotMatch(JSON.stringify(source), /does not parse/);
    const lowered = source.findings.filter(({ rule }) => rule === "threshold-lowered").map(({ path }) => path);
    assert.deepEqual(lowered.sort(), Object.keys(THRESHOLDS).sort());
  });

  it("of the command line and the worker all load", () => {
    const pieces = readdirSync(DIST).filter(
      (name) => name.endsWith(".js") && !/^(cli\.js|program\.js|extension)/.test(name),
    );
    const script = "console.log(process.argv.slice(1).map((path) => require(path)).length)";
    const loaded = execFileSync(process.execPath, ["-e", script, ...pieces.map((name) => join(DIST, name))]);
    assert.equal(Number(loaded), pieces.length);
  });
});
