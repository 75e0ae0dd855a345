import assert from "node:assert/strict";
import fc from "fast-check";
import { stringify as toToml } from "smol-toml";
import { stringify as toYaml } from "yaml";
import { compareConfigs } from "../../../src/weakening/configs/compare";
import { RepositoryFiles } from "../../../src/weakening/repository";
import { changeOf } from "../../support/change";
import { compare, compareMarked, pom, WORKFLOW } from "./check";

const SEEDED = { seed: 20_261, numRuns: 60 };
const REORDERABLE = new Set(["steps", "omit", "testPathIgnorePatterns", "os"]);

const json = (value, style) => JSON.stringify(value, null, [0, 2, 4, "\t"][style % 4]);
const yaml = (value, style) =>
  toYaml(value, {
    indent: 2 + (style % 3),
    collectionStyle: style % 2 ? "flow" : "block",
    defaultStringType: style % 5 ? "PLAIN" : "QUOTE_DOUBLE",
  });
const jest = (lines) => ({
  coverageThreshold: { global: { lines, branches: 70 } },
  testPathIgnorePatterns: ["live", "manual"],
});

/** Each holds a gate of the given height. */
const DOCUMENTS = [
  {
    path: "package.json",
    write: json,
    value: (gate) => ({ scripts: { test: "eslint . && jest", lint: "eslint ." }, jest: jest(gate) }),
  },
  { path: "jest.config.js", write: (value, style) => `// Jest\nmodule.exports = ${json(value, style)};`, value: jest },
  {
    path: "pyproject.toml",
    write: (value) => toToml(value),
    value: (gate) => ({
      tool: {
        pytest: { ini_options: { addopts: "-m 'not live'" } },
        coverage: { report: { fail_under: gate, omit: ["a.py", "b.py"] } },
      },
    }),
  },
  {
    path: WORKFLOW,
    write: yaml,
    value: (gate) => ({
      on: ["pull_request"],
      jobs: {
        lint: { steps: [{ run: "ruff check ." }, { run: "mypy .", "continue-on-error": true }] },
        test: {
          strategy: { matrix: { os: ["linux", "mac"] } },
          steps: [
            { run: "pytest tests/api" },
            { run: `pytest tests/unit --cov-fail-under=${gate}`, if: "matrix.os == 'linux'" },
          ],
        },
      },
    }),
  },
];

function shuffled(value, next, key = "") {
  const shuffle = (items) =>
    items
      .map((item) => [next(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  if (Array.isArray(value)) return (REORDERABLE.has(key) ? shuffle(value) : value).map((item) => shuffled(item, next));
  if (typeof value !== "object") return value;
  return Object.fromEntries(shuffle(Object.entries(value)).map(([name, child]) => [name, shuffled(child, next, name)]));
}

function rewritten({ path, write, value }, gate, numbers) {
  const next = () => numbers.next().value;
  return { [path]: write(shuffled(value(gate), next), next()) };
}

const SAMPLES = {
  ...Object.fromEntries(DOCUMENTS.map(({ path, write, value }) => [path, write(value(90), 2)])),
  ...pom("maven-surefire-plugin", '<excludes a="b"><exclude>${slow}</exclude></excludes><!-- none -->'),
  "build.gradle":
    "tasks.withType(Test).configureEach {\n  /* slow */ exclude '**/Slow*'\n  retry { maxRetries = 2 }\n}\n",
  Makefile:
    "GO ?= go\nci: lint test ; echo $$?\ntest:\n\t@case $$A in a) $(GO) test \\\n ./... ;; esac\n\tcat <<END\nlint:\n\tgo vet\n",
  "tox.ini":
    "[tox]\nenvlist = py, lint\n[testenv]\ncommands =\n  - pytest {posargs:tests}\n[pytest]\ntestpaths = a b\n",
  "spec/spec_helper.rb": "SimpleCov.start do\n  add_filter %r{^/a/}\n  minimum_coverage line: 90\nend\n",
  "noxfile.py": '@nox.session\ndef tests(session):\n    session.run("pytest", *session.posargs)\n',
  ".gitlab-ci.yml":
    ".a: &a\n  script: [pytest]\nb:\n  <<: *a\n  extends: .a\n  before_script: !reference [.a, script]\n",
  ".travis.yml": "language: go\ngo: [1, tip]\nmatrix:\n  allow_failures:\n    - go: tip\n",
  "scripts/test.sh":
    "set -e\ncase $1 in\n  [a-z]*) cat <<EOF\n$A\nEOF\n  ;;\nesac\nfor i in {1..3}; do pytest || exit 1; done\n",
};

describe("configuration, however it is written", () => {
  const rewrites = [fc.constantFrom(...DOCUMENTS), fc.infiniteStream(fc.noBias(fc.nat(1000)))];

  it("gives nothing for reformatting and reordering", () =>
    fc.assert(
      fc.asyncProperty(...rewrites, async (document, numbers) => {
        const { findings, unread } = await compare(rewritten(document, 90, numbers), rewritten(document, 90, numbers));
        assert.deepEqual([findings, unread], [[], []]);
      }),
      SEEDED,
    ));

  it("finds a lowered gate amid them", () =>
    fc.assert(
      fc.asyncProperty(...rewrites, async (document, numbers) => {
        const { findings } = await compare(rewritten(document, 90, numbers), rewritten(document, 85, numbers));
        assert.deepEqual(
          findings.map(({ rule }) => rule),
          ["threshold-lowered"],
        );
      }),
      SEEDED,
    ));

  it("never throws on truncated text, and keeps its ranges in the file", () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...Object.entries(SAMPLES)),
        fc.noBias(fc.nat(1000)),
        async ([path, text], share) => {
          const cut = text.slice(0, (text.length * share) / 1000);
          const { findings } = await compare({ [path]: text }, { [path]: cut });
          for (const { line, endLine } of findings) assert.ok(line >= 1 && endLine <= cut.split("\n").length);
        },
      ),
      { ...SEEDED, numRuns: 600 },
    ));
});

describe("configuration that cannot be read", () => {
  const aliases = Array.from({ length: 12 }, (_, n) => `k${n + 1}: &k${n + 1} [${`*k${n}, `.repeat(9)}]`).join("\n");
  for (const [title, path, text] of [
    ["JSON", "package.json", '{ "scripts": '],
    ["YAML", WORKFLOW, "jobs: ["],
    ["YAML that refers to itself", WORKFLOW, "jobs: &a { b: *a }"],
    ["YAML that expands without end", WORKFLOW, `k0: &k0 x\n${aliases}`],
    ["TOML", "pyproject.toml", "[tool"],
    ["INI", "tox.ini", "[pytest\n"],
    ["XML", "pom.xml", "<project><build></project>"],
    ["Gradle", "build.gradle", "test {"],
    ["JavaScript", "jest.config.js", "module.exports = {"],
    ["Ruby", "spec/spec_helper.rb", "SimpleCov.start do ("],
    ["deeply nested JSON", "package.json", "[".repeat(100_000)],
  ]) {
    it(`names broken ${title} and finds nothing in it`, async () => {
      const { findings, unread } = await compare({ [path]: SAMPLES[path] }, { [path]: text });
      assert.deepEqual([findings, unread.map((gap) => [gap.path, gap.syntaxError])], [[], [[path, true]]]);
    });
  }

  it("passes on why a side is missing", async () => {
    const { unread } = await compare(
      { "tox.ini": SAMPLES["tox.ini"] },
      { "tox.ini": { kind: "unread", reason: "too large" } },
    );
    assert.deepEqual(unread, [{ path: "tox.ini", reason: "too large" }]);
  });

  it("still reads the other files", async () => {
    const { findings } = await compareMarked({ "package.json": "{«}|»", ".nycrc": '{ "lines": «90|80» }' });
    assert.deepEqual(
      findings.map(({ path }) => path),
      [".nycrc"],
    );
  });

  it("loads no grammar for a dependency update or a change of code", async () => {
    const manifest = (version) => JSON.stringify({ scripts: { test: "jest" }, dependencies: { a: version } });
    const change = changeOf(
      { "package.json": manifest("1"), "a.js": "1" },
      { "package.json": manifest("2"), "a.js": "2" },
    );
    const result = await compareConfigs(change, new RepositoryFiles(change), () => assert.fail("loaded a grammar"));
    assert.deepEqual(result, { verdicts: [], unread: [], compared: 1 });
  });
});
