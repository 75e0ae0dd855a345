import assert from "node:assert/strict";
import { compareMarked, job, running, scripts, step, workflow } from "./check";

const ci = (...steps) => workflow(job("test", steps.join("")));
const jest = (body) => ({ "jest.config.js": `module.exports = {\n  ${body}\n};\n` });
const needs = (artifacts) => ({
  "pom.xml": `<project><dependencies>\n${artifacts.replace(/[\w-]+/g, "<dependency><artifactId>$&</artifactId></dependency>\n")}</dependencies></project>`,
});
const script = (body) => ({ ...running("./ci/run"), "ci/run": `#!/bin/bash\nset -e\n${body}\n` });
const target = (command, text = "test:\n\tpytest\n") => ({ ...running(command), Makefile: text });
const MAY_FAIL = "«|        continue-on-error: true\n»";

describe("the outcome of each edit to configuration", () => {
  const cases = {
    kept: [
      ["a new test step", ci(step("flake8"), `«|${step("pytest")}»`)],
      ["a flag for output", running("pytest«| -v --durations 5»")],
      ["a higher gate", jest("coverageThreshold: { global: { lines: «80|90» } }")],
      ["another reporter", jest('reporters: ["«default|github-actions»"]')],
      ["a time limit that is doubled", jest("testTimeout: «10_000|20_000»")],
      ["a step that another repeats", ci(step("pytest"), `«${step("pytest tests/unit")}|»`)],
      [
        "an older version that goes",
        workflow(job("a", step("jest"), "    strategy: { matrix: { node: [«18, |»20] } }\n")),
      ],
    ],
    changed: [
      ["a time limit raised tenfold", jest("testTimeout: «10_000|2 * 60 * 1000»")],
      ["a first time limit far above the default", running("go test«| -timeout 2h» ./...")],
      ["a time limit that is lifted", { ".mocharc.yml": "timeout: «5000|0»\n" }],
      ["pytest's time limit", { "pytest.ini": "[pytest]\ntimeout = «30|600»\n" }],
    ],
    weakened: [
      [
        "a shell that goes on after a failure",
        ci(step("|\n          pytest\n          echo done"), "«|        shell: bash {0}\n»"),
      ],
      [
        "a first configuration that leaves out old tests",
        {
          "jest.config.js": "«|module.exports = { testPathIgnorePatterns: ['/pay/'] };»",
          "pay/a.test.js": "a",
          "pay/a.js": "«a|b»",
        },
      ],
      ["a failure that only chooses a branch", script("«pytest|if ! pytest; then echo failed; fi»")],
      ["a function that returns success", script("all() { pytest«¦ || return 0»; }\nall")],
      ["a saved status that is dropped", script("set +e\npytest\ns=$?\nexit «$s|0»")],
      ["make told to ignore errors", target("make«| -i» test")],
      ["a Makefile that ignores errors", target("make test", "«|.IGNORE:\n»test:\n\tpytest\n")],
      [
        "pull requests that start CI only as they close",
        workflow(job("a", step("jest")), "{ pull_request: {«| types: [closed] »} }"),
      ],
      ["a filter beside an unknown flag", running("pytest«| --odd=1 -k login»")],
      [
        "coverage switched off under a gate",
        { ...scripts({ test: "jest«| --coverage=false»" }), ...jest("coverageThreshold: { global: { lines: 90 } }") },
      ],
      ["a check of generated files that may fail", running("git diff --exit-code«¦ || echo stale»")],
    ],
    "not-judged": [
      [
        "source that no longer starts CI",
        workflow(job("a", step("jest")), "{ pull_request: { paths-ignore: [docs/**«|, src/**»] } }"),
      ],
      ["a check in a pipeline that has no reader", { Jenkinsfile: "sh 'make test«¦ || true»'\n" }],
      ["tests in the background", script("pytest«| &»")],
      ["an early exit under a condition", script('«|[ -n "$CI" ] && exit 0\n»pytest')],
      ["a trap that exits", script("«|trap 'exit 0' EXIT\n»pytest")],
      ["a filter that decides the result", script("pytest«¦ | grep -v FAILED»")],
      ["a fallback that may succeed", script("pytest«¦ || status=$?»")],
      ["a conditional in a Makefile", target("make test", "test:\n«|ifdef FULL\n»\tpytest\nendif\n")],
      [
        "more exit codes for nox",
        { "noxfile.py": "def tests(session):\n    session.run('pytest'«|, success_codes=[0, 1]»)\n" },
      ],
      ["a Gradle task with a condition", { "build.gradle": "test {\n«|  onlyIf { false }\n»}\n" }],
      [
        "a switch of a shared workflow",
        workflow("  a:\n    uses: org/ci/.github/workflows/test.yml@v1\n    with:\n      lint: «true|false»"),
      ],
      [
        "a warning that is no longer an error",
        { "pytest.ini": "[pytest]\nfilterwarnings =\n  error\n«|  ignore::UserWarning\n»" },
      ],
      ["a hook that goes", { ".pre-commit-config.yaml": "repos:\n- hooks:\n  - id: black\n«  - id: mypy\n|»" }],
      ["an unknown flag", running("pytest«| -p no:strict»")],
      ["a flag that sounds like speed and excuses failures", running("jest«| --testFailureExitCode=0»")],
      ["a module mapped to another", jest('«|moduleNameMapper: { "^./tax$": "./stub.js" }»')],
      ["a variable that may switch checks off", ci(step("pytest"), "«|        env: { SKIP_SLOW: yes }\n»")],
      ["an unknown command that leaves a test job", ci(step("pytest"), `«${step("acme --all")}|»`)],
      ["a build that may fail", ci(step("cargo build"), MAY_FAIL, step("cargo test"))],
      ["a phase of Maven that runs less", running("mvn «verify|test»")],
      ["an engine that Maven loses", needs("junit-jupiter«junit-vintage-engine|»")],
      [
        "an engine that Gradle loses",
        { "build.gradle": "dependencies {\n«  testRuntimeOnly 'org.junit.vintage:junit-vintage-engine:5'\n|»}\n" },
      ],
      ["a platform that Gradle no longer uses", { "build.gradle": "test {\n«  useJUnitPlatform()\n|»}\n" }],
      [
        "an adapter that a .NET project loses",
        {
          "A.Tests.csproj":
            '<Project><ItemGroup>«<PackageReference Include="NUnit3TestAdapter"/>|»</ItemGroup></Project>',
        },
      ],
    ],
    none: [
      [
        "docs that no longer start CI",
        workflow(job("a", step("jest")), "{ pull_request: {«| paths-ignore: ['**.md', docs/**] »} }"),
      ],
      ["a newer action", ci("      - uses: actions/setup-node@«v3|v4»\n", step("jest"))],
      ["a cache", ci("«|      - uses: actions/cache@v4\n»", step("jest"))],
      ["a release job", workflow(job("test", step("jest")) + job("release", step("«npm publish|./ship.sh»")))],
      ["an engine that its bundle brings", needs("«junit-jupiter-engine|junit-jupiter»")],
      ["an ordinary dependency", needs("junit-jupiter«guava|»")],
    ],
  };
  for (const [outcome, rows] of Object.entries(cases)) {
    for (const [title, files] of rows) {
      it(`is ${outcome} for ${title}`, async () => {
        const { edits, unread } = await compareMarked(files);
        const shown = edits.map(({ message }) => message).join("\n");
        assert.deepEqual([edits.map((edit) => edit.outcome), unread], [outcome === "none" ? [] : [outcome], []], shown);
      });
    }
  }

  it("judges two edits of one file apart", async () => {
    const { edits } = await compareMarked(ci(step("pytest«¦ || true»"), step("ls"), step("mypy«| --odd» .")));
    assert.deepEqual(
      edits.map(({ outcome, line }) => [outcome, line]),
      [
        ["weakened", 6],
        ["not-judged", 8],
      ],
    );
  });
});
