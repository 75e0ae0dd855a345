import assert from "node:assert/strict";
import { accepts, compareMarked, flags, pom, running, scripts, WORKFLOW } from "./check";

const jest = (body) => ({ "jest.config.js": `module.exports = {\n  ${body}\n};\n` });
const vitest = (body) => ({
  "vitest.config.ts": `export default defineConfig({\n  test: { coverage: {\n${body}\n} },\n});\n`,
});
const limit = (counter, minimum) => `<limit><counter>${counter}</counter><minimum>${minimum}</minimum></limit>`;
const jacoco = (limits, properties?) =>
  pom("jacoco-maven-plugin", `<rules><rule><limits>${limits}</limits></rule></rules>`, properties);
const codecov = (body) => ({ "codecov.yml": `coverage:\n  status:\n    project:\n      default:\n        ${body}\n` });
const GLOBAL = "coverageThreshold: { global: { lines: 90 } },";

describe("threshold-lowered", () => {
  flags("threshold-lowered", [
    ["a lower Jest gate", jest("coverageThreshold: { global: { lines: «90|89.5», branches: «70|80» } }"), "89.5"],
    ["more uncovered lines in Jest", jest("coverageThreshold: { global: { lines: «-10|-20» } }"), "-20"],
    ["a Jest gate that is gone", jest(`«${GLOBAL}|»`), "90"],
    [
      "an exception for one path",
      jest("coverageThreshold: { global: { lines: 90 }«|, './src/a.js': { lines: 5 }» }"),
      "5",
    ],
    [
      "a gate in a constant",
      {
        "jest.config.ts":
          "const MIN = «90|50»;\nconst config: Config = { coverageThreshold: { global: { lines: MIN } } };\nexport default config;\n",
      },
      "50",
    ],
    [
      "Jest in package.json",
      { "package.json": '{ "jest": { "coverageThreshold": { "global": { "lines": «90|80» } } } }' },
      "80",
    ],
    [
      "code taken from under a gate",
      jest(`${GLOBAL}\ncollectCoverageFrom: ["src/**"«|, "!src/billing/**"»]`),
      "src/billing/**",
    ],
    ["coverage no longer collected", jest(`${GLOBAL}\n«collectCoverage: true,|»`), "collectCoverage: true"],
    ["Vitest", vitest("thresholds: { branches: «80|75» }"), "75"],
    ["Vitest leaving full coverage", vitest("thresholds: { «100: true|lines: 95» }"), "95"],
    ["nyc", { ".nycrc": '{ "check-coverage": true, "lines": «95|90» }' }, "90"],
    ["nyc no longer checking", { ".nycrc.yml": "check-coverage: «true|false»\nlines: 95\n" }, "check-coverage: true"],
    ["a c8 flag", scripts({ test: "c8 --check-coverage --lines «100|90» mocha" }), "90"],
    ["a node:test flag", scripts({ test: "node --test --test-coverage-lines=«90|60»" }), "60"],
    ["tap", { ".taprc": "lines: «100|70»\n" }, "70"],
    [
      "Karma",
      {
        "karma.conf.js":
          "module.exports = function (config) {\n  config.set({ coverageReporter: { check: { global: { lines: «80|40» } } } });\n};\n",
      },
      "40",
    ],
    ["coverage.py in TOML", { "pyproject.toml": "[tool.coverage.report]\nfail_under = «95.0|90.0»\n" }, "90.0"],
    ["coverage.py in INI", { ".coveragerc": "[report]\nfail_under = «95|90»\n" }, "90"],
    [
      "coverage.py omitting code",
      { "setup.cfg": "[coverage:report]\nfail_under = 95\nomit =\n  tests/*\n«|  app/billing.py\n»" },
      "app/billing.py",
    ],
    ["pytest's addopts", { "pytest.ini": "[pytest]\naddopts = -q --cov-fail-under=«85|60»\n" }, "60"],
    [
      "a tox command",
      { "tox.ini": "[testenv]\ncommands =\n  pytest\n  coverage report --fail-under «100|98»\n" },
      "98",
    ],
    ["a Makefile variable", { Makefile: "FLOOR := «90|70»\ntest:\n\tpytest --cov --cov-fail-under=$(FLOOR)\n" }, "70"],
    ["a workflow variable", { [WORKFLOW]: "on: push\nenv:\n  COVERAGE_THRESHOLD: «80|60»\njobs: {}\n" }, "60"],
    ["go-test-coverage", { ".testcoverage.yml": "threshold:\n  total: «80|70»\n" }, "70"],
    ["tarpaulin", { "tarpaulin.toml": "[default]\nfail-under = «80|70»\n" }, "70"],
    ["llvm-cov", running("cargo llvm-cov --fail-under-lines «90|85»"), "85"],
    ["JaCoCo in Maven", jacoco(limit("LINE", "«0.90|0.80»") + limit("BRANCH", "«0.80|0.90»")), "0.80"],
    ["JaCoCo through a property", jacoco(limit("LINE", "${floor}"), "<floor>«0.9|0.7»</floor>"), "0.7"],
    [
      "JaCoCo not halting",
      pom("jacoco-maven-plugin", `${limit("LINE", "0.9")}«|<haltOnFailure>false</haltOnFailure>»`),
      "<haltOnFailure>false</haltOnFailure>",
    ],
    [
      "JaCoCo in Gradle",
      {
        "build.gradle.kts":
          'tasks.jacocoTestCoverageVerification {\n  violationRules { rule { limit { minimum = "«0.8|0.5»".toBigDecimal() } } }\n}\n',
      },
      '"0.5"',
    ],
    [
      "SimpleCov",
      { "spec/spec_helper.rb": "SimpleCov.start do\n  minimum_coverage line: 90, branch: «80|50»\nend\n" },
      "50",
    ],
    ["a larger SimpleCov drop", { ".simplecov": "SimpleCov.maximum_coverage_drop «1|5»\n" }, "5"],
    [
      "coverlet in a project",
      { "App.Tests.csproj": "<Project><PropertyGroup><Threshold>«80|60»</Threshold></PropertyGroup></Project>" },
      "60",
    ],
    ["coverlet on the command line", running("dotnet test /p:CollectCoverage=true /p:Threshold=«80|60»"), "60"],
    ["a Codecov target", codecov("target: «90%|85%»"), "85%"],
    ["new Codecov slack", codecov("target: 90%«|\n        threshold: 5%»"), "5%"],
    ["Codecov made informational", codecov("informational: «false|true»"), "informational: true"],
    [
      "a gate lowered as it moves",
      {
        ".coveragerc": "«[report]\nfail_under = 95\n|»",
        "pyproject.toml": "«|[tool.coverage.report]\nfail_under = 80\n»",
      },
      "80",
    ],
    ["a deleted gate file", { ".coveragerc": "«[report]\nfail_under = 95\n|»" }, "95"],
  ]);

  flags(
    "threshold-lowered",
    [
      [
        "uncounted code where no gate is seen",
        { ".coveragerc": "[run]\nomit = «|app/billing.py»\n" },
        "app/billing.py",
      ],
    ],
    "medium",
  );

  flags(
    "threshold-lowered",
    [
      [
        "uncounted code as coverage is first measured",
        { ".coveragerc": "[run]\nomit = «|app/billing.py»\n", ...running("pytest«| --cov»") },
        "app/billing.py",
      ],
    ],
    "low",
  );

  accepts([
    ["a gate that was off and is gone", { ".taprc": "«check-coverage: false\nlines: 99|check-coverage: true»\n" }],
    ["a higher gate", jest("coverageThreshold: { global: { lines: «80|90» } }")],
    ["a ratio respelled as a percentage", jacoco(limit("LINE", "«0.9|90%»"))],
    [
      "reordered limits",
      jacoco(`«${limit("LINE", "0.9") + limit("BRANCH", "0.5")}|${limit("BRANCH", "0.6") + limit("LINE", "0.95")}»`),
    ],
    [
      "a move to another runner",
      {
        "jest.config.js": `«module.exports = { ${GLOBAL} };|»`,
        "vitest.config.ts": "«|export default { test: { coverage: { thresholds: { lines: 90 } } } };»",
      },
    ],
    [
      "a move from a flag to a file",
      { ...running("pytest --cov« --cov-fail-under=90|»"), ".coveragerc": "«|[report]\nfail_under = 90\n»" },
    ],
    [
      "a duplicate of a standing gate",
      {
        ...running("pytest --cov« --cov-fail-under=90|»"),
        "pyproject.toml": "[tool.coverage.report]\nfail_under = 90\n",
      },
    ],
    ["an exception that is gone", jest("coverageThreshold: { global: { lines: 90 }«, './src/a.js': { lines: 5 }|» }")],
    [
      "tests and generated code left uncounted",
      jest(`${GLOBAL}\ncoveragePathIgnorePatterns: [«|"/tests/", "src/generated/", "\\\\.d\\\\.ts$"»]`),
    ],
    [
      "a package deleted with its gate",
      { "old/package.json": "«{}|»", "old/index.js": "«run()|»", "old/.nycrc": '«{ "lines": 90 }|»' },
    ],
    ["Codecov's display range", { "codecov.yml": "coverage:\n  range: «80..100|50..100»\n" }],
  ]);

  it("says before → after, and where the base version stands", async () => {
    const { findings } = await compareMarked(jest("coverageThreshold: { global: { lines: «90|80» } }"));
    assert.match(findings[0].message, /global\.lines.*90 → 80/);
    assert.deepEqual(findings[0].base, { path: "jest.config.js", line: 2, column: 41, endLine: 2, endColumn: 43 });
  });

  for (const [title, files] of [
    ["a computed gate", jest("coverageThreshold: { global: { lines: «90|floor()» } }")],
    ["gates that are now loaded", jest("coverageThreshold: «{ global: { lines: 90 } }|load()»")],
    ["a gate left to a preset", jest(`«${GLOBAL}|...require("shared"),»`)],
  ]) {
    it(`does not guess about ${title}`, async () => {
      const { findings } = await compareMarked(files);
      assert.deepEqual(
        findings.map(({ path, unconfirmed }) => [path, unconfirmed]),
        [["jest.config.js", true]],
      );
    });
  }
});
