import assert from "node:assert/strict";
import { accepts, compareMarked, doubts, flags, job, running, scripts, step, WORKFLOW, workflow } from "./check";

const ci = (...steps) => workflow(job("test", steps.join("")));
const gone = (command) => `«${step(command)}|»`;
const other = (steps) => ({ ".github/workflows/other.yml": ci(steps)[WORKFLOW] });
const travis = (entry) => ({
  ".travis.yml": `script: cargo test\njobs:\n  include:\n    - os: linux\n    - os: windows\n${entry}`,
});
const onlyIf = (condition) => travis(`«|      if: ${condition}\n»`);
const matrix = (axis) => `    strategy: { matrix: { ${axis} } }\n`;
const codecov = (keys) => ({ "codecov.yml": `coverage:\n  status:\n    project:\n      default:\n${keys}` });
const PHPUNIT = (text) => ({ "phpunit.xml": `<phpunit>${text}</phpunit>` });
const SLOW_GROUP = PHPUNIT("<groups><exclude>«|<group>slow</group>»</exclude></groups>");
const phpTest = (name) => `  public function ${name}()\n  {\n    $this->assertTrue(${name}());\n  }\n`;
const SLOW = "  /** @group slow */\n";

describe("a check that stops where it is easy to miss", () => {
  flags("ci-weakened", [
    [
      "a runner's variant taken from a chain",
      scripts({ test: "mocha« && npm run test:web|»", "test:web": "mocha-headless web.js" }),
      "npm run test:web",
    ],
    ["a Travis build that never starts", { ".travis.yml": "«|if: false\n»script: pytest\n" }, "if: false"],
  ]);

  flags(
    "ci-weakened",
    [
      [
        "tests on a second runtime",
        { ...running("npm test"), ".github/workflows/deno.yml": `«${running("deno test")[WORKFLOW]}|»` },
        "deno test",
      ],
      ...["branch = disabled-until-fixed", "type = cron", "tag IS present", "os = windows AND type = api"].map(
        (condition) => [`a Travis job with ${condition}`, onlyIf(condition), `if: ${condition}`],
      ),
    ],
    "medium",
  );

  flags("suite-excluded", [
    [
      "a tag that is put on an old test and excluded",
      { ...SLOW_GROUP, "tests/PayTest.php": `<?php\nclass PayTest {\n«|${SLOW}»${phpTest("testOld")}}\n` },
      "slow",
    ],
  ]);

  flags(
    "failure-swallowed",
    [
      [
        "a step that a later one tries again",
        ci(
          step("pytest"),
          `«|        id: first\n        continue-on-error: true\n${step("pytest")}        if: steps.first.outcome != 'success'\n»`,
        ),
        "if: steps.first.outcome != 'success'",
      ],
    ],
    "medium",
  );
});

describe("a check that may live on", () => {
  doubts("ci-weakened", [
    [
      "a strict flag spelled anew in a variable",
      ci(step("cargo clippy« -- --deny warnings|»"), "«|        env: { RUSTFLAGS: -D warnings }\n»"),
    ],
    [
      "a linter that goes as ESLint's rules are edited",
      { ...ci(gone("jshint ."), step("eslint .")), ".eslintrc.yml": "rules: «{}|{ eqeqeq: 2 }»\n" },
    ],
    [
      "types that a linter's new flag may check",
      workflow(job("types", gone("tsc --noEmit")) + job("lint", step("oxlint«| --type-check»"))),
    ],
    [
      "a script that an unknown action is now given",
      {
        ...scripts({ "check:flow": "flow" }),
        ...ci(gone("yarn check:flow")),
        ...other("«|      - uses: org/runner@v1\n        with:\n          target: check:flow\n»"),
      },
    ],
    ["a runner that a build script now names", { ...ci(gone("pytest")), "tools/build.ps1": "init\n«|pytest\n»" }],
    [
      "a service that goes as an unread one is edited",
      { ".travis.yml": "«script: pytest\n|»", "wercker.yml": "box: «a|b»\n" },
      ".travis.yml",
    ],
    [
      "a service that leaves another's template",
      { [WORKFLOW]: `«${running("pytest")[WORKFLOW]}|»`, "azure-pipelines.yml": "jobs:\n  - template: ci/build.yml\n" },
    ],
    [
      "a helper that only its target called a test",
      { Makefile: "test:\n«\t./tunnel.sh\n|»\tcargo test\n" },
      "Makefile",
    ],
    [
      "a condition that follows the newest version",
      workflow(job("test", `${step("go test -race")}        if: matrix.go == '«2|3»'\n`, matrix("go: [«1, 2|2, 3»]"))),
    ],
    [
      "the only job on another machine",
      workflow(job("test", step("pytest"), "    runs-on: «windows|ubuntu»-latest\n")),
    ],
    [
      "a platform that another workflow tests",
      {
        ...workflow(job("test", step("pytest"), matrix("os: [linux«, windows|»]"))),
        ".github/workflows/other.yml": workflow(job("windows", step("./run-tests.ps1")))[WORKFLOW],
      },
    ],
  ]);

  doubts("threshold-lowered", [
    [
      "a gate that is switched off as another tool's comes",
      { ".taprc": "lines: 90\ncheck-coverage: «true|false»\n", ".c8rc.json": '«|{ "lines": 90 }»' },
      ".taprc",
    ],
    [
      "slack that comes with a first target",
      codecov("        base: auto\n«|        target: 95%\n        threshold: 1%\n»"),
      "codecov.yml",
    ],
    [
      "a gate that goes as another service comes",
      {
        ...codecov("        base: auto\n«        target: 95%\n|»"),
        ...ci("«|      - uses: coverallsapp/github-action@v2\n»"),
      },
      "codecov.yml",
    ],
  ]);

  it("doubts a gate and its coverage when their tool leaves the work to tap", async () => {
    const { findings } = await compareMarked({
      "package.json": '{ "scripts": { "test": "«c8 --lines 100 |»tap" },\n"devDependencies": {«\n"c8": "^9.0.0"|»} }',
    });
    assert.deepEqual(
      findings.map(({ rule, priority }) => `${rule} ${priority}`),
      ["ci-weakened low"],
    );
  });

  doubts("suite-excluded", [
    [
      "a folder of requirements",
      { "pytest.ini": "[pytest]\nnorecursedirs = docs«| requirements»\n", "requirements/dev.txt": "a" },
      "pytest.ini",
    ],
    [
      "a base class",
      {
        ...PHPUNIT("<testsuite><directory>tests</directory>«|<exclude>tests/BaseCartTest.php</exclude>»</testsuite>"),
        "tests/BaseCartTest.php": "<?php\nabstract class BaseCartTest {}\n",
      },
      "phpunit.xml",
    ],
    [
      "a tag of a test that is new to its file",
      {
        ...SLOW_GROUP,
        "tests/PayTest.php": `<?php\nclass PayTest {\n«|${SLOW}${phpTest("testNew")}»${phpTest("testOld")}}\n`,
      },
      "phpunit.xml",
    ],
    [
      "an exclusion for a platform that is new",
      {
        ".travis.yml": "rvm: [3.3«|, jruby»]\n",
        "spec/spec_helper.rb":
          "RSpec.configure do |c|\n«¦  if RUBY_ENGINE == 'jruby'\n    c.filter_run_excluding :native\n  end\n»end\n",
      },
      "spec/spec_helper.rb",
    ],
  ]);

  accepts([
    [
      "retries after which a pass still fails",
      { "build.gradle": "test {\n«|  retry {\n    maxRetries = 3\n    failOnPassedAfterRetry = true\n  }\n»}\n" },
    ],
    ...["branch = main", "branch = next", "type = cron OR type = pull_request", "NOT (type = cron)"].map(
      (condition) => [`a Travis job with ${condition}`, onlyIf(condition)],
    ),
    [
      "a script handed to an action for Yarn",
      {
        ...scripts({ unit: "jest" }),
        ...ci("      - «run: yarn unit|uses: org/actions-yarn@v1\n        with: { args: unit }»\n"),
      },
    ],
    [
      "a linter whose filtered output decides",
      { Makefile: "check:\n\tgolint . | grep -v old«¦ && exit 1 || exit 0»\n" },
    ],
    [
      "a recipe that loses its argument",
      { justfile: "test mode='a':\n  cargo test\n", ...running("just test« e2e|»") },
    ],
    ["a first workspace", { "Cargo.toml": '[package]\nname = "a"\n«|[workspace]\nmembers = ["tests/crate"]\n»' }],
    [
      "the tests of a deleted feature among others",
      {
        ...ci(step("cargo test --features json"), gone("cargo test --features 'json yaml'")),
        "Cargo.toml": "[features]\n«yaml = []\n|»json = []\n",
      },
    ],
  ]);
});
