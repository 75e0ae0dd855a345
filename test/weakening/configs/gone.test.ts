import assert from "node:assert/strict";
import { accepts, compareMarked, doubts, flags, job, running, scripts, step, WORKFLOW, workflow } from "./check";

const ci = (...steps) => workflow(job("test", steps.join("")));
const gone = (command) => `«${step(command)}|»`;
const added = (command) => `«|${step(command)}»`;
const TOX = {
  "tox.ini": "[tox]\nenvlist = py, style\n[testenv]\ncommands = pytest\n[testenv:style]\ncommands = flake8\n",
};
const GATE = { ".coveragerc": "[report]\nfail_under = 95\n" };

describe("a check that seems to be gone", () => {
  flags("ci-weakened", [
    ["tests replaced by a message", running("«pytest|echo skipped»"), "pytest"],
    ["an unread script replaced by a message", running("«./e2e-test.sh|echo skipped»"), "./e2e-test.sh"],
    ["tests replaced by a build", running("«npx jest|npx tsc»"), "npx jest"],
    ...[
      "exit 0",
      "'true'",
      "pip install .",
      "npm ci",
      "npm run build",
      "cargo build",
      "flake8",
      "pytest --collect-only",
    ].map((command) => [`tests replaced by ${command}`, running(`«pytest|${command}»`), "pytest"]),
    ["tests commented out", ci("«|#»" + step("pytest"), step("verifier")), "pytest"],
    ["a script replaced by a message", scripts({ test: "«jest|echo ok»", start: "«|nps»" }), "jest"],
    ["tests deleted beside a command that may fail", ci(gone("pytest"), `«¦${step("verifier || true")}»`), "pytest"],
    [
      "tests taken from a list that keeps an unknown program",
      scripts({ test: "run-s assets« unit|»", unit: "jest", assets: "packer" }),
      "run-s assets unit",
    ],
    ["tests deleted beside an untouched script", ci(step("./tools/everything.sh"), gone("pytest")), "pytest"],
    ["tests deleted as a cache is added", ci("«|      - uses: actions/cache@v4\n»", gone("pytest")), "pytest"],
    [
      "tests deleted as another workflow gains an action",
      { ...ci(gone("pytest")), ".github/workflows/scan.yml": `«|${ci("      - uses: org/scanner@v1\n")[WORKFLOW]}»` },
      "pytest",
    ],
    ["a deleted tox step", { ...TOX, ...ci(gone("tox")) }, "tox"],
    ["a deleted tox environment", { ...TOX, ...running("tox -e py«,style|»") }, "tox -e py,style"],
    ["a build tag's tests", ci(step("go test ./..."), gone("go test -tags db ./...")), "go test -tags db ./..."],
    ["gated coverage replaced by plain tests", { ...GATE, ...running("pytest« --cov|»") }, "pytest --cov"],
    [
      "an unread suite taken from a list",
      scripts({ test: "run-s unit« e2e|»", unit: "jest", e2e: "./e2e.sh" }),
      "run-s unit e2e",
    ],
    ["the only service", { ".gitlab-ci.yml": "«unit:\n  script: pytest\n|»" }, "pytest"],
    ["a service that leaves only linting", { ".travis.yml": "«script: pytest\n|»", ...running("flake8") }, "pytest"],
  ]);

  flags(
    "ci-weakened",
    [
      ["unread coverage replaced by unread tests", running("npm run «coverage|test:api»"), "npm run coverage"],
      ["coverage replaced by the same runner without it", running("«nyc |»mocha"), "nyc mocha"],
    ],
    "medium",
  );

  doubts("ci-weakened", [
    ["a program named by a variable", running("«cargo|${{ env.CARGO }}» test")],
    ["a runner that is not known", scripts({ test: "«jest|newest-runner»" }), "package.json"],
    ["a named check that is replaced", ci("      - name: API check\n        run: «acme|other» diff\n")],
    ["unread coverage replaced by another runner's tests", running("«npm run coverage|make test»"), WORKFLOW],
    ["coverage replaced by another runner", running("«nyc mocha|tap»"), WORKFLOW],
    ["tests replaced by a script named like a utility", running("«rake test|bin/test»"), WORKFLOW],
    ["tests replaced by a script named like a chore", running("«pytest|./tools/build.sh»"), WORKFLOW],
    ["tests replaced by an unknown Gradle task", running("«pytest|./gradlew everything»"), WORKFLOW],
    [
      "linting replaced by a task of an unknown runner",
      { ...scripts({ start: "nps" }), ...ci(gone("eslint ."), step("npm start «docs|lint»")) },
      WORKFLOW,
    ],
    [
      "tests replaced by a target that a variable picks",
      { Makefile: "all:\n\techo hello\n", ...running('«pytest|make -- "$TARGET"»') },
      WORKFLOW,
    ],
    ["tests replaced by an unread script", running("«pytest|./tools/everything.sh»"), WORKFLOW],
    ["tests replaced by an unknown program", running("«pytest|verifier --all»"), WORKFLOW],
    ["tests replaced by a container", running("«pytest|docker compose run app»"), WORKFLOW],
    ["tests replaced by an action", ci("      - «run: pytest|uses: org/verifier@v1»\n"), WORKFLOW],
    [
      "tests deleted as an unread script is edited",
      { ...ci(step("./tools/everything.sh"), gone("pytest")), "tools/everything.sh": "«make|make all»\n" },
      WORKFLOW,
    ],
    [
      "linting deleted as the build is edited",
      { ...ci(step("mvn verify"), gone("mvn spotless:check")), "pom.xml": "<project>«|<build/>»</project>" },
      WORKFLOW,
    ],
    ["a folder's tests, when the root's remain", ci(step("cargo test"), gone("cd macros && cargo test")), WORKFLOW],
    ["coverage replaced by an unread script", { ...GATE, ...ci(step("pytest« --cov|»"), added("./qa.sh")) }, WORKFLOW],
    [
      "coverage whose script keeps its name",
      { ...scripts({ cover: "«c8 |»borp" }), ...running("npm run cover") },
      "package.json",
    ],
    ["linting that tox may never have chosen", { ...TOX, ...running("«tox|pytest»") }],
    [
      "a command made by a function",
      { Makefile: "test:\n\tgo test\n«go-lint:\n\t$(foreach d,a,vet $(d))\n|»", ...running("make test« go-lint|»") },
      WORKFLOW,
    ],
    [
      "an unread script beside an edited step",
      ci(gone("./unit-test.sh"), step("rspec «spec/api|${{ matrix.specs }}»")),
      WORKFLOW,
    ],
    [
      "the tests of a release",
      { ...running("pytest"), ".github/workflows/release.yml": ci(gone("./smoke-test.sh"))[WORKFLOW] },
      ".github/workflows/release.yml",
    ],
    [
      "a command rewritten with its condition",
      workflow(
        job(
          "test",
          step("rspec «spec/a|spec/${{ matrix.part }}»") + "«|        if: matrix.part == 'a'\n»",
          "    strategy: { matrix: { part: [a, b] } }\n",
        ),
      ),
      WORKFLOW,
    ],
    [
      "a service that leaves an unread script",
      { ".travis.yml": "«script: pytest\n|»", ...running("./qa.sh") },
      ".travis.yml",
    ],
    [
      "coverage in a script that a variable picks",
      { ...scripts({ test: "«nyc |»mocha" }), ...running("npm «test|run $TEST»") },
      WORKFLOW,
    ],
    [
      "a second service",
      { ".travis.yml": "«script: cargo test --features yaml\n|»", ...running("cargo test") },
      ".travis.yml",
    ],
  ]);

  doubts("threshold-lowered", [
    ["a gate that an unknown program may hold", running("pytest --cov «--cov-fail-under=90|&& verifier»"), WORKFLOW],
    [
      "a gate that an unread script may hold",
      running("«pytest --cov --cov-fail-under=90|pytest --cov && ./qa.sh»"),
      WORKFLOW,
    ],
    ["a gate that left with its runner", scripts({ test: "«c8 --lines 90 mocha|jest --coverage»" }), "package.json"],
    ["a gate that tap has by default", { ".taprc": "«lines: 99\n|»jobs: 1\n" }, ".taprc"],
    [
      "a gate when another is as strict",
      { ".nycrc": '{ "lines": 95 }', ...scripts({ test: "nyc «--branches 90 |»mocha" }) },
      "package.json",
    ],
  ]);

  it("counts the steps of a workflow whose base side does not parse", async () => {
    const mended = { [WORKFLOW]: `«jobs: [\n|${running("pytest")[WORKFLOW]}»` };
    const { findings, unread } = await compareMarked({ ".travis.yml": "«script: pytest\n|»", ...mended });
    assert.deepEqual([findings, unread.map(({ path }) => path)], [[], [WORKFLOW]]);
  });

  for (const folder of ["example/config", "examples", "docs/samples", "demo", "templates/app"]) {
    it(`does not compare configuration under ${folder}`, async () => {
      const result = await compareMarked({ [`${folder}/.nycrc`]: '{ "lines": «95|10» }' });
      assert.deepEqual(result, { findings: [], edits: [], unread: [], compared: 0 });
    });
  }

  accepts([
    [
      "tests moved into a loop that stops on errors",
      { Makefile: "test:\n\t«go test ./...|set -e; for d in a b; do go test ./...; echo $$d; done»\n" },
    ],
    ["coverage that a gate implies", ci(step("tap «--coverage|--100»"))],
    ["the root package named like the others", ci(step("cargo test«| -p app»"), step("cargo test -p core"))],
    [
      "a job divided, with one part that does it all",
      workflow(
        `«${job("all", step("cargo test --quiet"))}|${job("doc", step("cargo test --doc --quiet")) + job("full", step("cargo test"))}»`,
      ),
    ],
    [
      "the tests of a feature that is deleted",
      {
        ...ci(step("cargo test"), gone("cargo test --features yaml")),
        "Cargo.toml": "[features]\n«yaml = []\n|»json = []\n",
      },
    ],
  ]);
});
