import { accepts, doubts, flags, job, pom, running, scripts, step, WORKFLOW, workflow } from "./check";

const ci = (...steps) => workflow(job("test", steps.join("")));
const gone = (command) => `«${step(command)}|»`;
const withoutJob = (kept, command) => workflow(`${kept}«${job("old", step(command))}|»`);
const shared = (name) => `  shared:\n    uses: org/workflows/.github/workflows/${name}.yml@v1\n`;
const retiring = (tool, test) => ({
  "package.json": `{\n"scripts": { "test": "${test}" },\n"devDependencies": {«\n"${tool}": "^1.0.0"\n|»}\n}`,
});
const vitest = (body, folder = "") => ({ [`${folder}vitest.config.ts`]: `export default { test: { ${body} } };\n` });
const TOX = "[testenv]\ncommands = pytest\n";
const EDITED_TEST = { "test/a.test.js": "«old|new»()\n" };

describe("a lost step that the rest of the change may explain", () => {
  doubts("ci-weakened", [
    ["a linter beside one that is edited", ci(gone("standard"), step("eslint «types|.»"))],
    ["coverage flags that may be in a variable", running("pytest «--cov|$FLAGS»")],
    ["tests beside a run that takes on more", ci(gone("tape spec/old"), step("mocha spec«/new|»"))],
    [
      "a runner that is uninstalled as tests are edited",
      { ...retiring("tape", "«tape && |»mocha"), ...EDITED_TEST },
      "package.json",
    ],
    ["a type checker that is uninstalled beside another", retiring("tsd", "«tsd && |»tstyche"), "package.json"],
    ["a linter that a hook runs", { ...ci(gone("flake8")), ".pre-commit-config.yaml": "hooks: [{ id: flake8 }]\n" }],
    ["hooks that a service may run", { ...ci(gone("pre-commit run")), ".pre-commit-config.yaml": "repos: []\n" }],
    ["a linter, as a hosted one is set up", { ...ci(gone("rubocop")), ".codeclimate.yml": "«|version: 2\n»" }],
    ["a job beside a shared workflow", withoutJob(shared("ci"), "pytest")],
    ["a coverage job beside a Maven build", withoutJob(job("build", step("mvn verify")), "mvn test jacoco:report")],
    [
      "a condition that was never known to hold",
      ci(`${step("pytest")}        if: «env.FULL|github.event_name == 'schedule'»\n`),
    ],
    ["a command under a key that is not known", ci(`      - «|group:\n        - »run: pytest\n`)],
    [
      "tests left to AppVeyor's discovery",
      { "appveyor.yml": "build: { project: App.sln }\n«test_script: [dotnet test]\n|»" },
      "appveyor.yml",
    ],
    ["coverage that a variable asks for", running("«vitest --coverage|COVERAGE=true vitest»")],
    ["the tests of a job that publishes", workflow(job("test", step("pytest")) + job("publish", gone("cucumber")))],
    ["a failure that a test already excused", ci(step('«pytest || [ -n "$TRIAL" ]¦pytest || true»'))],
    [
      "a step that moves to another matrix entry",
      workflow(
        job("test", `${step("pytest")}        if: matrix.v == «1|2»\n`, "    strategy: { matrix: { v: [1, 2] } }\n"),
      ),
    ],
    [
      "tests beside a run that is asked for less",
      ci(step("cargo test« --all-targets|»"), gone("cargo test --features a")),
    ],
    ["a deleted script with no CI in sight", { "run-tests.sh": "«pytest\n|»" }, "run-tests.sh"],
    ["a script that CI never called", { ...running("pytest"), Makefile: "«lint:\n\tflake8\n|»" }, "Makefile"],
    [
      "a workflow deleted as another is added",
      {
        [WORKFLOW]: `«${running("pytest")[WORKFLOW]}|»`,
        ".github/workflows/qa.yml": `«|${running("verifier")[WORKFLOW]}»`,
      },
    ],
    [
      "an environment that a variable may never have picked",
      { "tox.ini": `[tox]\nenvlist = py\n${TOX}[testenv:load]\ncommands = cucumber\n`, ...running("tox« -e $NAME|»") },
    ],
    [
      "a matrix entry that gets a step of its own",
      workflow(
        job(
          "test",
          `${step("pytest")}«|        if: matrix.part == 'a'\n${step("verifier")}        if: matrix.part == 'b'\n»`,
          "    strategy: { matrix: { part: [a, b] } }\n",
        ),
      ),
    ],
  ]);

  flags("ci-weakened", [
    ["tests beside a run that only prints more", ci(gone("cypress run"), step("mocha«| --verbose»")), "cypress run"],
    [
      "a runner that stays installed as tests are edited",
      { ...scripts({ test: "«tape && |»mocha" }), ...EDITED_TEST },
      "tape",
    ],
    ["a runner uninstalled with its tests untouched", retiring("tape", "«tape && |»mocha"), "tape"],
    ["an open condition made false", ci(`${step("pytest")}        if: «env.FULL|false»\n`), "if: false"],
    ["a script that builds and tests", ci(`«${step("./go.sh")}        name: Build and test all\n|»`), "./go.sh"],
    ["a linter that no hook runs", { ...ci(gone("flake8")), ".pre-commit-config.yaml": "repos: []\n" }, "flake8"],
    ["a job beside a shared workflow for other work", withoutJob(shared("labeler"), "pytest"), "pytest"],
    [
      "tests moved to after_script",
      { ".travis.yml": "«script|script: echo\nafter_script»: pytest\n" },
      "after_script: pytest",
    ],
  ]);

  const twin = job("windows", step("pytest"));
  const commented = workflow(`${job("linux", step("pytest"))}«${twin}|${twin.replace(/^ /gm, "# ")}»`);
  flags("ci-weakened", [["a job commented out beside its twin", commented, "pytest"]], "medium");

  accepts([
    [
      "coverage moved to after_success",
      { ".travis.yml": "script: go test« -cover|»\n«|after_success: go test -cover\n»" },
    ],
    ["steps that now run in parallel", ci(`      - «|parallel:\n        - »run: pytest\n`)],
    [
      "Travis's default script",
      { ".travis.yml": "rvm: [3]\n«script: bundle exec rake\n|»", Rakefile: "task default: :spec\n" },
    ],
    [
      "an excluded entry that may now fail",
      { ".travis.yml": "script: pytest\npython: [a, b]\nmatrix:\n  «exclude|allow_failures»: [{ python: b }]\n" },
    ],
    [
      "tests left to the merge queue",
      workflow(
        job("test", step("pytest"), "«|    if: github.event_name == 'merge_group'\n»"),
        "[pull_request, merge_group]",
      ),
    ],
    ["a report of tap's", ci(step("mocha"), gone("tap --coverage-report=lcov"))],
    ["tests moved under AppVeyor's for", { "appveyor.yml": "«|for:\n  - »test_script: [pytest]\n" }],
    ["features folded into one list", ci(step("cargo test --features 'a«| b»'"), gone("cargo test --features b"))],
    [
      "a loop that does not parse",
      { Makefile: "test:\n\t«go test ./...|for d in a; do (go test ./... && \\\n\tgo vet &&»\n" },
    ],
    [
      "the step of a deleted test project",
      {
        ...ci(gone("cd tests/Old && dotnet test")),
        "tests/Old/Old.csproj": "«<Project/>|»",
        "tests/Old/A.cs": "«class A {}|»",
      },
    ],
  ]);
});

describe("a narrower selection that the rest of the change may explain", () => {
  const NOT_SLOW = { "pytest.ini": "[pytest]\n«|addopts = -m 'not slow'\n»" };
  const TAGGED = "@pytest.mark.slow\n";
  const executions = (extra) => ({
    "pom.xml": pom("maven-surefire-plugin", "")["pom.xml"].replace(
      "</plugin>",
      `<executions>«|${extra}»</executions></plugin>`,
    ),
  });

  doubts("suite-excluded", [
    ["a tag, as a test run is added", { ...NOT_SLOW, ...ci(step("pytest"), `«|${step("cucumber")}»`) }, "pytest.ini"],
    ["an exclusion in place of a filter", running("pytest -k «fast|'not cipher'»"), WORKFLOW],
    ["a command that is rewritten", running("cargo test «--all-targets|--doc»"), WORKFLOW],
    ["a filter spelled out in place of a variable", running("pytest «$OPTIONS|-k parser»"), WORKFLOW],
    ["a tag that only new tests have", { ...NOT_SLOW, "tests/test_a.py": `«|${TAGGED}»` }, "pytest.ini"],
    ["a tag that a task now names", { ...NOT_SLOW, Makefile: "«|nightly:\n\tverifier --slow\n»" }, "pytest.ini"],
    [
      "a file that another project picks",
      vitest('projects: [{ test: { exclude: [«|"a.test.ts"»] } }, «|{ test: { include: ["a.test.ts"] } }»]'),
      "vitest.config.ts",
    ],
  ]);

  flags("suite-excluded", [
    ["a tag that an old test gains", { ...NOT_SLOW, "tests/test_a.py": `«|${TAGGED}»def test_a(): pass\n` }, "slow"],
    [
      "a tag whose new run may fail",
      { ...NOT_SLOW, ...ci(step("pytest"), `«¦${step("pytest -m slow || true")}»`) },
      "slow",
    ],
    [
      "one test file, as a test run is added",
      { ...vitest('exclude: [«|"a.test.ts"»]'), ...ci(`«|${step("cucumber")}»`) },
      "a.test.ts",
    ],
  ]);

  accepts([
    [
      "a new file named from the root",
      { ...vitest('exclude: [«|"src/a.test.ts"»]', "config/"), "src/a.test.ts": "«|test()»" },
    ],
    ["features that cargo-hack skips", running("cargo hack test --each-feature«| --skip default»")],
    [
      "a filter that spells out all tests",
      { "build.gradle": "test {\n«|  filter { includeTestsMatching '*Tests' }\n»}\n" },
    ],
    ["type tests left to their checker", vitest('exclude: [«|"src/**/*.test-d.ts"»]')],
    ["a run divided between two runners", ci(step("cargo test«| --doc»"), `«|${step("cargo nextest run")}»`)],
    [
      "a new execution that is skipped",
      executions("<execution><id>load</id><configuration><skip>true</skip></configuration></execution>"),
    ],
  ]);
});

describe("a lost gate that the rest of the change may explain", () => {
  const codecov = (status) => `«coverage:\n  status:\n    project:\n      default: { ${status} }\n|»`;
  const GATE = "<properties><jacoco.minimum>90</jacoco.minimum></properties>";

  doubts("threshold-lowered", [
    ["Codecov's default target", { "codecov.yml": codecov("target: auto") }, "codecov.yml"],
    [
      "uncounted code spelled anew",
      { ".coveragerc": "[report]\nfail_under = 90\nomit = «app/old.py|app/legacy/*»\n" },
      ".coveragerc",
    ],
    ["an informational target", { "codecov.yml": codecov("target: 90, informational: true") }, "codecov.yml"],
  ]);

  flags(
    "threshold-lowered",
    [
      [
        "code left out of a first gate",
        vitest('«|coverage: { exclude: ["src/main.ts"], thresholds: { lines: 90 } }»'),
        "src/main.ts",
      ],
    ],
    "low",
  );

  accepts([
    [
      "a gate moved to a profile that is on by itself",
      {
        "pom.xml": `<project>«${GATE}|<profiles><profile><activation><jdk>17</jdk></activation>${GATE}</profile></profiles>»</project>`,
      },
    ],
  ]);
});
