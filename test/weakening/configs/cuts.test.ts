import assert from "node:assert/strict";
import { accepts, compareMarked, doubts, flags, job, pom, running, scripts, step, WORKFLOW, workflow } from "./check";

const ci = (...steps) => workflow(job("test", steps.join("")));
const named = (name, command) => `      - name: ${name}\n        run: ${command}\n`;
const onMatrix = (axes, command = "pytest") =>
  workflow(job("test", step(command), `    strategy:\n      matrix:\n        ${axes}\n`));
const withVariable = (line, command = "tox") => workflow(job("test", step(command), `    env:\n      ${line}\n`));
const MAY_FAIL = "«|        continue-on-error: true\n»";
const karma = (keys) => ({ "karma.conf.js": `module.exports = (config) => { config.set({ ${keys} }); };` });
const rulesIn = async (files) =>
  (await compareMarked(files)).findings.map(({ rule, priority }) => `${rule} ${priority}`);

describe("steps that are known only by a name", () => {
  flags("ci-weakened", [
    [
      "a script that only its step's title explains",
      { ...ci(step("mocha"), `«${named("Run the test suite", "npm run edge")}|»`), ...scripts({ edge: "./edge.sh" }) },
      "npm run edge",
    ],
    [
      "a runner named for tests",
      { ...ci(step("npm test"), MAY_FAIL), ...scripts({ test: "acme-test node" }) },
      "continue-on-error: true",
    ],
    ["a named check that may fail", ci(named("API check", "acme diff"), MAY_FAIL), "continue-on-error: true"],
    ["an audit that may fail", ci(step("npm audit"), MAY_FAIL), "continue-on-error: true"],
    ["a named job that is off", workflow(job("e2e-tests", step("./go.sh"), "«|    if: false\n»")), "if: false"],
    [
      "a compiler that was asked to check types",
      { ...ci(step("jest"), `«${step("npm run typecheck")}|»`), ...scripts({ typecheck: "tsc -p ." }) },
      "npm run typecheck",
    ],
    [
      "a function that nothing calls any more",
      { "ci.sh": "set -e\ntypes() {\n  mypy .\n}\n«types\n|»pytest\n" },
      "pytest",
    ],
    [
      "a script behind an unknown wrapper",
      ci(step("make"), `«${step("when-ready npm test")}|»`),
      "when-ready npm test",
    ],
    [
      "a workflow without its triggers",
      { [WORKFLOW]: `«|# »on: push\njobs:\n${job("test", step("pytest"))}` },
      "# on: push",
    ],
    ["a lesser script that may fail", scripts({ "test:browser": "karma start«¦ || true»" }), "|| true"],
  ]);

  flags(
    "ci-weakened",
    [
      ["a named check", ci(step("pytest"), `«${named("Compatibility check", "acme diff")}|»`), "acme diff"],
      ["the only coverage upload", ci(step("pytest --cov"), `«${step("codecov")}|»`), "codecov"],
      [
        "a job with a setup of its own",
        workflow(`${job("test", step("pytest"))}«${job("next", step("pip install --pre acme") + step("pytest"))}|»`),
        "pytest",
      ],
      ["a run with a variable of its own", ci(step("pytest"), `«${step("PURE=1 pytest")}|»`), "PURE=1 pytest"],
      [
        "a nightly suite",
        workflow(`${job("docs", step("make html"))}«${job("full", step("pytest"))}|»`, "{ schedule: [{ cron: x }] }"),
        "pytest",
      ],
    ],
    "medium",
  );

  it("flags a lint script that leaves CI and its package", async () => {
    const manifest = { "package.json": '{"scripts":{«"lint-api":"acme",|»"a":"b"}}' };
    const files = { ...ci(step("mocha"), `«${step("npm run lint-api")}|»`), ...manifest };
    assert.deepEqual(await rulesIn(files), ["ci-weakened medium"]);
  });

  accepts([
    ["a chore that is called a check", ci(step("pytest"), `«${named("Check disk space", "df -h")}|»`)],
    ["a check of commit messages", ci(step("pytest"), `«${step("npx commitlint")}|»`)],
    ["a report that may fail", ci(named("Publish test results", "acme send"), MAY_FAIL)],
    ["one of two uploads", ci(step("pytest --cov"), step("coveralls"), `«${step("codecov")}|»`)],
    ["scripts that Node now runs", scripts({ test: "«npm run|node --run» all", all: "mocha" })],
    ["a flag with its number attached", running("tap«| -j4» test/a.js test/b.js")],
  ]);
});

describe("checks that ask for less", () => {
  flags(
    "ci-weakened",
    [
      ["the newest version", onMatrix("python: [3.12«, 3.13|»]"), "3.13"],
      ["a moving version", onMatrix("rust: [stable«, nightly|»]", "cargo test"), "nightly"],
      ["tests behind a new condition", running('«|if [ "$FAST" != 1 ]; then »pytest«|; fi»'), '[ "$FAST" != 1 ]'],
      [
        "an entry of an Azure matrix",
        {
          "azure-pipelines.yml":
            "strategy:\n  matrix:\n    Full: { a: b }\n«    Slim: { a: c }\n|»steps:\n  - script: pytest\n",
        },
        "Slim",
      ],
      [
        "a system that a shared workflow is no longer given",
        workflow("  test:\n    uses: org/ci/.github/workflows/test.yml@v1\n    with:\n      os: ubuntu«, macos|»"),
        "macos",
      ],
      ["more warnings allowed", running("eslint . --max-warnings=«0|20»"), "20"],
      ["a lower level of analysis", running("phpstan analyse --level=«max|6»"), "6"],
      ["a suite that is no longer asked for", withVariable("RUN_DB_TESTS: «1|0»"), "RUN_DB_TESTS"],
      ["a browser of a variable", withVariable("TEST_BROWSERS: chrome«,edge|»"), "edge"],
      ["a browser of Karma, among other edits", karma("browsers: ['Chrome'«, 'Edge'|»], port: «1|2»"), "Edge"],
      [
        "a Checkstyle that no longer fails",
        pom("maven-checkstyle-plugin", "«<failsOnError>true</failsOnError>|»"),
        "true",
      ],
      [
        "a Maven build without JaCoCo",
        {
          "pom.xml":
            "<project><build><plugins>«<plugin><artifactId>jacoco-maven-plugin</artifactId></plugin>|»</plugins></build></project>",
        },
        "jacoco-maven-plugin",
      ],
    ],
    "medium",
  );

  flags("threshold-lowered", [
    [
      "a gate in tox's variables",
      { "tox.ini": "[testenv]\nsetenv =\n  PYTEST_ADDOPTS = --cov-fail-under=«95|85»\ncommands = pytest\n" },
      "85",
    ],
    ["a gate in a coverage script", { "coverage.sh": "THRESHOLD=«80|70»\ngo test -cover\n" }, "70"],
    ["a gate of nose", { "setup.cfg": "[nosetests]\ncover-min-percentage=«100|90»\n" }, "90"],
    ["a gate of borp", scripts({ test: "borp --check-coverage --lines «100|90»" }), "90"],
    [
      "a target that nothing can miss",
      { "codecov.yml": "coverage:\n  status:\n    patch:\n      target: «auto|0%»\n" },
      "0%",
    ],
    [
      "a first Codecov file with slack",
      { "codecov.yml": "«|coverage:\n  status:\n    project:\n      threshold: 2%\n»" },
      "2%",
    ],
    [
      "more lines left out",
      { ".coveragerc": "[report]\nfail_under = 99\nexclude_also =\n  if TYPE_CHECKING:\n«|  except OSError\n»" },
      "except OSError",
    ],
  ]);

  flags(
    "threshold-lowered",
    [
      [
        "a repeated flag that leaves out code",
        running("jest --collectCoverageFrom=src/**«| --collectCoverageFrom=!src/ui/**»"),
        "src/ui/**",
      ],
      [
        "a path beside one with a like name",
        { ".coveragerc": "[run]\nomit =\n  */app/tests/*\n«|  */app/cli.py\n»" },
        "*/app/cli.py",
      ],
      ["Karma without its coverage", karma("reporters: ['dots'«, 'coverage'|»]"), "reporters: ['dots', 'coverage']"],
    ],
    "medium",
  );

  flags("suite-excluded", [
    ["wheels that go untested", withVariable("CIBW_TEST_SKIP: cp39-*«| cp313-*»", "cibuildwheel"), "cp313-*"],
    [
      "a flag in a matrix",
      onMatrix("flags: ['-v«| --ignore=test_db.py»']", "pytest ${{ matrix.flags }}"),
      "test_db.py",
    ],
    [
      "a marker in a matrix, behind a task runner",
      onMatrix(`flags: ['-m "not slow«| and not scala»"']`, "poe test ${{ matrix.flags }}"),
      "scala",
    ],
    [
      "an input that leaves out tests",
      ci("      - uses: org/interop@v1\n        with:\n          a: b\n«|          test-ignore: quic\n»"),
      "quic",
    ],
    ["a project's list of skipped tests", { "test/skiplist.txt": "test-a.js\n«|test-net.js\n»" }, "test-net.js"],
    [
      "a flag behind Windows variables",
      { "appveyor.yml": "test_script:\n  - '%CMD% %PY%/python -m pytest«| --ignore test_db.py»'\n" },
      "test_db.py",
    ],
  ]);

  flags(
    "failure-swallowed",
    [
      ["retries in Karma", karma("client: { mocha: { retries: «0|2» } }"), "2"],
      ["retries in a first Mocha file", { ".mocharc.yml": "«|retries: 2\n»" }, "2"],
    ],
    "medium",
  );

  doubts("suite-excluded", [
    [
      "a module that only packages others",
      {
        "pom.xml": "<project><modules><module>core</module>«<module>core-bom</module>|»</modules></project>",
        "core-bom/pom.xml": "<project/>",
      },
      "pom.xml",
    ],
  ]);

  accepts([
    ["a version between two that stay", onMatrix("node: [20, «21, |»22]", "jest")],
    ["a list of data with a like name", { "test/blacklist.txt": "a.example\n«|b.example\n»" }],
    ["lines that never run", { ".coveragerc": "[report]\nfail_under = 99\nexclude_also =\n  pass\n«|  @overload\n»" }],
  ]);

  it("compares YAML that has the same flaw on both sides", async () => {
    const codecov = (path) => ({
      "codecov.yml": `a: "${path}"\ncoverage:\n  status:\n    project:\n      target: «96|95»%\n`,
    });
    assert.deepEqual(await rulesIn(codecov("\\w+")), ["threshold-lowered high"]);
    assert.deepEqual(await rulesIn(codecov("«b|\\w+»")), []);
  });
});
