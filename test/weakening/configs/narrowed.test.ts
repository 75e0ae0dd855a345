import assert from "node:assert/strict";
import { accepts, compare, doubts, flags, job, pom, running, scripts, step, workflow } from "./check";

const ci = (...steps) => workflow(job("test", steps.join("")));
const onMatrix = (axes, steps = step("pytest")) =>
  workflow(job("test", steps, `    strategy:\n      matrix:\n        ${axes}\n`));
const on = (name, machine) => job(name, step("pytest"), `    runs-on: ${machine}\n`);
const action = (name, inputs) => ci(`      - uses: ${name}@v1\n        with:\n          python: 3\n${inputs}`);
const input = (line) => `«|          ${line}\n»`;
const surefire = (pattern) => pom("maven-surefire-plugin", `<excludes><exclude>${pattern}</exclude></excludes>`);

describe("tests that run in fewer places", () => {
  flags(
    "ci-weakened",
    [
      ["a system dropped from a matrix", onMatrix("os: [ubuntu«, windows|»]"), "windows"],
      ["a database dropped from a matrix", onMatrix("db: [sqlite«, mysql8|»]"), "mysql"],
      ["the only job on a processor", workflow(`${on("a", "ubuntu")}«${on("b", "ubuntu-arm")}|»`), "pytest"],
      ["an entry commented out", onMatrix("node:\n          - 24\n          «|# »- 22"), "22"],
      ["a step commented out beside its like", ci(step("pytest"), `«|#»${step("FAST=0 pytest")}`), "FAST=0 pytest"],
      ["a second run with other versions", ci(step("tsd"), `«${step("npm i typescript@next && tsd")}|»`), "tsd"],
    ],
    "medium",
  );
  doubts("ci-weakened", [
    [
      "a system dropped as a step is added",
      onMatrix("os: [ubuntu«, windows|»]", `${step("pytest")}«|${step("./qa.sh")}»`),
    ],
  ]);
  accepts([
    ["a newer image of a system", onMatrix("os: [ubuntu, windows-«2019|2025»]")],
    ["one of two jobs on a system", workflow(`${on("a", "windows-2025")}«${on("b", "windows-2019")}|»`)],
    ["a step that was written twice", ci(step("pytest"), `«${step("pytest")}|»`)],
  ]);
});

describe("checks that let more pass", () => {
  flags("ci-weakened", [
    [
      "an unknown runner that is gone",
      ci(step("make"), `«${step("wasm-pack test --node")}|»`),
      "wasm-pack test --node",
    ],
    ["an unread check that may fail", running("make check«¦ || true»"), "|| true"],
    ["a formatter whose output was tested", ci(step("go test"), `«${step('test -z "$(gofmt -l .)"')}|»`), "gofmt -l ."],
    [
      "an AppVeyor platform that may fail",
      {
        "appveyor.yml":
          "platform: [x86, x64]\ntest_script: [pytest]\n«|matrix:\n  allow_failures:\n    - platform: x86\n»",
      },
      "platform: x86",
    ],
    ["a linter told to succeed", running("flake8 «|--exit-zero »src"), "--exit-zero"],
    ["a linter's exit code set to none", running("golangci-lint run«| --issues-exit-code 0»"), "--issues-exit-code"],
    [
      "Travis's unread default script, allowed to fail",
      { ".travis.yml": "language: ruby\nrvm: [3.3, 3.4]\n«|jobs:\n  allow_failures:\n    - rvm: 3.4\n»" },
      "rvm: 3.4",
    ],
    [
      "a Maven linter that only warns",
      pom("maven-pmd-plugin", "«|<failOnViolation>false</failOnViolation>»"),
      "<failOnViolation>false</failOnViolation>",
    ],
    [
      "a Maven 1 property",
      { "project.properties": "a=b\n«|maven.test.failure.ignore=true\n»" },
      "maven.test.failure.ignore=true",
    ],
    ["a Hatch script's ignored result", { "hatch.toml": '[envs.default.scripts]\ntest = "«|- »pytest"\n' }, "- pytest"],
    [
      "a PDM script without its tests",
      { "pyproject.toml": '[tool.pdm.scripts]\ntest = "«pytest|echo ok»"\n' },
      "pytest",
    ],
    [
      "a Task that ignores errors",
      { "Taskfile.yml": "tasks:\n  test:\n    cmds: [go test]\n«|    ignore_error: true\n»" },
      "ignore_error: true",
    ],
    [
      "a Buildkite step that may fail",
      { ".buildkite/pipeline.yml": "steps:\n  - command: pytest\n«|    soft_fail: true\n»" },
      "soft_fail: true",
    ],
    [
      "a Cirrus script that is gone",
      { ".cirrus.yml": "task:\n  build_script: cargo build\n«  test_script: cargo test\n|»" },
      "cargo test",
    ],
    ["the tests of a project beside this one", ci(step("pytest"), `«${step("cd ../client && pytest")}|»`), "pytest"],
  ]);
  flags(
    "ci-weakened",
    [
      ["a Gradle suite taken from a command", running("./gradlew check« slowTest|»"), "slowTest"],
      ["tests without the race detector", running("go test «-race |»./..."), "-race"],
      ["Clippy's warnings no longer denied", running("cargo clippy« -- -D warnings|»"), "warnings"],
      [
        "coverage taken from every tox environment",
        { ...running("tox"), "tox.ini": "[tox]\nenvlist = py\n[testenv]\ncommands = «coverage run -m |»pytest\n" },
        "coverage run -m pytest",
      ],
    ],
    "medium",
  );
  flags(
    "failure-swallowed",
    [
      ["a second run of what failed", running("pytest«¦ || pytest --lf»"), "|| pytest --lf"],
      ["a loop until it passes", running("«|for i in 1 2; do »pytest«| && break; done»"), "&& break"],
      [
        "RSpec's retries on CI",
        { "spec/spec_helper.rb": "c.color = true\n«|c.default_retry_count = ci? ? 5 : 1\n»" },
        "5",
      ],
      ["a hook that retries", { "spec/spec_helper.rb": "c.around { |e| e.«run|run_with_retry(retry: 3)» }" }, "3"],
      ["retries in a second Mocha file", { ".mocharc-ci.json": '{ "retries": «0|2» }' }, "2"],
    ],
    "medium",
  );
  flags("threshold-lowered", [
    [
      "a gate whose old value only a new profile keeps",
      {
        "pom.xml": `<project><properties><jacoco.minimum>«0.9|0.8»</jacoco.minimum></properties>«|
<profiles><profile><id>next</id><activation><jdk>25</jdk></activation>
<properties><jacoco.minimum>0.9</jacoco.minimum></properties></profile></profiles>»</project>`,
      },
      "0.8",
    ],
    ["lab's threshold", scripts({ test: "lab -t «100|95»" }), "95"],
    ["an input named for failing", action("org/report", "          fail_under: «90|80»\n"), "80"],
    ["a coverage action's threshold", action("org/check-coverage", "          threshold: «90|80»\n"), "80"],
    ["a gate given to an unread script", running("./run-tests.sh --cov-fail-under «90|80»"), "80"],
  ]);
  doubts("ci-weakened", [
    [
      "a strict flag that may have moved",
      { ...running("mypy« --strict|» src"), "mypy.ini": "«|[mypy]\nstrict = true\n»" },
    ],
  ]);
  accepts([
    ["a Gradle suite no longer left out", running("./gradlew check« -x slowTest|»")],
    ["a strict flag that another run keeps", ci(step("go test -race ./..."), step("go test «-race |»-cover ./..."))],
  ]);
});

describe("tests left out from afar", () => {
  flags("suite-excluded", [
    ["an action's command", action("org/downstream", input("command: pytest --deselect a.py::b")), "a.py::b"],
    [
      "a variable for later steps",
      ci(`«|${step(`echo "PYTEST_ADDOPTS=--deselect a.py::b" >> $GITHUB_ENV`)}»`, step("tox")),
      "a.py::b",
    ],
    ["a project's own switch", running("«|SKIP_DB_TESTS=1 »pytest"), "SKIP_DB_TESTS"],
    [
      "a tox environment that a matrix picks",
      {
        ".travis.yml": "env: [TOXENV=py, TOXENV=client]\nscript: tox\n",
        "tox.ini":
          "[tox]\nenvlist = py\n[testenv]\ncommands = pytest\n[testenv:client]\ncommands = pytest client«| -k 'not mount'»\n",
      },
      "mount",
    ],
    [
      "a pattern that shares a word with a module",
      {
        "pom.xml": "<project><modules><module>ftp</module></modules></project>",
        "ftp/pom.xml": surefire("**/«Old|Ftp»*Test.java</exclude><exclude>**/Old*Test.java")["pom.xml"],
      },
      "**/Ftp*Test.java",
    ],
    ["a broader pattern", surefire("**/Ftp*«Tests|Test*».java"), "**/Ftp*Test*.java"],
    ["a crate of the workspace", { "Cargo.toml": '[workspace]\nmembers = ["core"«, "codec"|»]\n' }, "codec"],
    [
      "a Maven module",
      { "pom.xml": "<project><modules><module>core</module>«<module>codec</module>|»</modules></project>" },
      "codec",
    ],
  ]);
  accepts([
    [
      "a crate that is deleted",
      { "Cargo.toml": '[workspace]\nmembers = ["core"«, "codec"|»]\n', "codec/src/lib.rs": "«fn a() {}|»" },
    ],
  ]);

  for (const [title, from, to, expected] of [
    ["flags a test file moved to an excluded folder", "core", "broken", ["suite-excluded high"]],
    ["accepts one moved out of it", "broken", "core", []],
    ["accepts one moved within it", "broken", "broken/io", []],
  ]) {
    it(title, async () => {
      const [before, after] = [from, to].map((folder) => `src/test/java/${folder}/ParserTest.java`);
      const build = surefire("**/broken/**/*.java");
      const { findings } = await compare(
        { ...build, [before]: "class ParserTest {}" },
        { ...build, [after]: "class ParserTest {}" },
        { renames: { [after]: before } },
      );
      assert.deepEqual(
        findings.map(({ rule, priority }) => `${rule} ${priority}`),
        expected,
      );
    });
  }
});
