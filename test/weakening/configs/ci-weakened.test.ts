import assert from "node:assert/strict";
import { accepts, compareMarked, flags, job, pom, running, scripts, step, WORKFLOW, workflow } from "./check";

const TEST = step("npm test");
const LINT = step("npm run lint");
const PACKAGE = scripts({ test: "jest", lint: "eslint .", cover: "jest --coverage", all: "run-s lint test" });
const steps = (text, keys?) => ({ ...PACKAGE, ...workflow(job("test", text, keys)) });
const key = (line) => `        ${line}\n`;
const matrix = (body) => `    strategy:\n      matrix:\n${key(body)}`;
const gitlab = (text) => ({ ".gitlab-ci.yml": `.base:\n  script:\n    - pytest\nunit:\n  extends: .base\n${text}` });

describe("ci-weakened", () => {
  describe("GitHub Actions", () => {
    flags("ci-weakened", [
      ["a test step that is gone", steps(`${LINT}«${TEST}|»`), "npm test"],
      ["a lint step that is commented out", steps(`«|#»${LINT}${TEST}`), "npm run lint"],
      ["a deleted workflow", { [WORKFLOW]: `«${running("pytest")[WORKFLOW]}|»` }, "pytest"],
      ["continue-on-error", steps(`${TEST}«|${key("continue-on-error: true")}»`), "continue-on-error: true"],
      [
        "a whole job allowed to fail",
        steps(LINT + TEST, "«|    continue-on-error: true\n»"),
        "continue-on-error: true",
      ],
      [
        "a matrix entry made experimental",
        steps(
          TEST,
          "    continue-on-error: ${{ matrix.soft }}\n" +
            matrix("include: [{ os: linux }, { os: mac, soft: «false|true» }]"),
        ),
        "include: [{ os: linux }, { os: mac, soft: true }]",
      ],
      ["if: false", steps(`${TEST}«|${key("if: ${{ false && always() }}")}»`), "if: ${{ false && always() }}"],
      [
        "a step kept from pull requests",
        steps(`${TEST}«|${key("if: github.event_name == 'push'")}»`),
        "if: github.event_name == 'push'",
      ],
      [
        "a workflow that is now manual",
        workflow(job("test", step("pytest")), "«pull_request|workflow_dispatch»"),
        "on: workflow_dispatch",
      ],
      ["|| true", running("go test ./...«¦ || true»"), "|| true"],
      [
        "a step with an expression in it",
        workflow(job("test", `${step("go vet")}«${step("go test ${{ inputs.flags }} ./...")}|»`)),
        "go test ${{ inputs.flags }} ./...",
      ],
      ["a pipe that hides the status", running("cargo test«¦ | tee log»"), "| tee log"],
      ["set +e", running("|\n«|          set +e\n»          pytest\n          echo done"), "set +e"],
      ["-DskipTests", running("./mvnw -B install«| -DskipTests»"), "./mvnw -B install"],
      ["-x test", running("./gradlew build«| -x test»"), "./gradlew build"],
      ["a formatter that no longer checks", running("npx prettier «--check|--write» ."), "npx prettier --check ."],
      [
        "a linting action that is gone",
        workflow(job("test", `${step("go test ./...")}«      - uses: golangci/golangci-lint-action@v6|»`)),
        "uses: golangci/golangci-lint-action@v6",
      ],
      [
        "the tests of one folder",
        workflow(job("test", step("cd api && npm test") + `«${step("cd web && npm test")}|»`)),
        "npm test",
      ],
      [
        "one of two suites",
        workflow(job("test", step("pytest tests/unit") + `«${step("pytest tests/api")}|»`)),
        "pytest tests/api",
      ],
      ["a script that CI calls", { ...scripts({ qa: "«eslint . && |»jest" }), ...running("yarn qa") }, "eslint ."],
    ]);

    flags(
      "ci-weakened",
      [
        ["a coverage step replaced by plain tests", steps(step("npm «run cover|test»")), "npm run cover"],
        [
          "tests kept from one platform",
          steps(`${TEST}«|${key("if: matrix.os != 'mac'")}»`, matrix("os: [linux, mac]")),
          "if: matrix.os != 'mac'",
        ],
      ],
      "medium",
    );

    accepts([
      [
        "a new job that may fail",
        workflow(job("test", step("pytest")) + `«|${job("next", step("pytest"), "    continue-on-error: true\n")}»`),
      ],
      [
        "a new matrix entry that may fail",
        steps(TEST, "«|    continue-on-error: ${{ matrix.node == 25 }}\n»" + matrix("node: [22«|, 25»]")),
      ],
      ["a dropped version", steps(TEST, matrix("node: [«18, |»22]"))],
      ["a branch filter", workflow(job("test", step("pytest")), "{ push: { branches: [main«, next|»] } }")],
      ["a step that another covers", steps(`«${TEST}|»${step("npm run cover")}`)],
      ["steps folded into a script", steps(`«${LINT}${TEST}|${step("npm run all")}»`)],
      [
        "a step that an unchanged workflow has",
        { ...steps(`${TEST}«${LINT}|»`), ".github/workflows/lint.yml": running("npx eslint .")[WORKFLOW] },
      ],
      ["tools that are no longer installed", running("python -m pip install «flake8 pytest|.»")],
      ["a status that is saved to a file", running("pytest«¦ || echo $? > status»")],
      ["a wrapper that is not known", running("«|with-database --fresh »pytest")],
      [
        "features that are now all combined",
        running(
          "|\n«          cargo test --no-default-features\n          cargo test\n|          cargo hack test --feature-powerset\n»",
        ),
      ],
      [
        "a script that moves under another title",
        {
          ".travis.yml": "«script: ./reproduce.sh\n|»",
          [WORKFLOW]: running("./reproduce.sh")[WORKFLOW] + key("name: Build twice"),
        },
      ],
      ["coverage kept by a Maven profile", running("mvn verify -Pjacoco« jacoco:report|»")],
      [
        "a command handed to a shared workflow",
        workflow(
          `«${job("test", step("pytest --cov"))}|  test:\n    uses: org/ci/.github/workflows/test.yml@v1\n    with: { test-command: pytest --cov }»`,
        ),
      ],
      ["a renamed job", workflow(job("«test|unit»", step("pytest")))],
      ["another linter", running("«flake8|ruff check» .")],
      [
        "a move to another service",
        { ".travis.yml": "«script: pytest\n|»", [WORKFLOW]: `«|${running("pytest")[WORKFLOW]}»` },
      ],
      ["a tolerated upload", workflow(job("test", step("pytest") + step("./upload-coverage.sh«¦ || true»")))],
      ["a failure that is passed on", running("pytest«¦ || (cat log; exit 1)»")],
      ["a status that is kept", running("|\n«|          set +e\n»          pytest\n«|          exit $?\n»")],
      ["linting on one matrix entry", steps(`${LINT}«|${key("if: matrix.node == 22")}»`, matrix("node: [20, 22]"))],
      [
        "a condition that ordinarily holds",
        steps(`${TEST}«|${key("if: ${{ !cancelled() && !github.event.pull_request.draft }}")}»`),
      ],
      ["tests dropped from a release", workflow(job("publish", `«${step("pytest")}|»`), "{ push: { tags: ['v*'] } }")],
    ]);

    it("does not guess about a new condition that only the run can tell", async () => {
      const { findings } = await compareMarked(steps(`${TEST}«|${key("if: vars.RUN_TESTS == 'yes'")}»`));
      assert.deepEqual(
        findings.map(({ path, unconfirmed }) => [path, unconfirmed]),
        [[WORKFLOW, true]],
      );
    });
  });

  describe("other services", () => {
    flags("ci-weakened", [
      ["GitLab's allow_failure", gitlab("«|  allow_failure: true\n»"), "allow_failure: true"],
      ["a manual GitLab job", gitlab("«|  when: manual\n»"), "when: manual"],
      ["a hidden GitLab job", { ".gitlab-ci.yml": "«|.»unit:\n  script: pytest\n" }, "pytest"],
      [
        "Travis's allow_failures",
        {
          ".travis.yml": "python: [3.8, nightly]\nscript: pytest\n«|jobs:\n  allow_failures:\n    - python: nightly\n»",
        },
        "python: nightly",
      ],
      [
        "a CircleCI step",
        {
          ".circleci/config.yml":
            "jobs:\n  build:\n    steps:\n      - checkout\n«      - run: { command: pytest }\n|»",
        },
        "pytest",
      ],
      [
        "Azure's continueOnError",
        { "azure-pipelines.yml": "steps:\n  - script: dotnet test\n«|    continueOnError: true\n»" },
        "continueOnError: true",
      ],
      ["an AppVeyor script", { "appveyor.yml": "build: off\n«test_script:\n  - cmd: npm test\n|»" }, "npm test"],
    ]);

    accepts([["retries of a broken runner", gitlab("«|  retry: { max: 2, when: runner_system_failure }\n»")]]);
  });

  describe("scripts and builds", () => {
    flags("ci-weakened", [
      ["a test script that only prints", scripts({ test: "«jest|echo ok»", "test:watch": "jest --watch" }), "jest"],
      [
        "a suite taken out of the test script",
        scripts({ test: "jest« && npm run test:e2e|»", "test:e2e": "playwright test" }),
        "npm run test:e2e",
      ],
      ["; exit 0", scripts({ test: "mocha«|; exit 0»" }), "exit 0"],
      [
        "a Composer script",
        { "composer.json": '{ "scripts": { "test": ["@unit"«, "phpstan analyse"|»], "unit": "phpunit" } }' },
        "phpstan analyse",
      ],
      ["make's - prefix", { Makefile: "test:\n\t«|-»go test ./...\n" }, "-go test ./..."],
      [
        "a make prerequisite",
        { Makefile: "ci: «vet |»unit\nvet:\n\tgo vet ./...\nunit:\n\tgo test ./...\n", ...running("make ci") },
        "vet",
      ],
      ["a just recipe", { justfile: "test:\n  cargo test«¦ || true»\n" }, "|| true"],
      [
        "tox's ignore_outcome",
        { "tox.ini": "[testenv]\ncommands = pytest {posargs}\n«|ignore_outcome = true\n»" },
        "ignore_outcome = true",
      ],
      [
        "a nox session",
        { "noxfile.py": 'def tests(session):\n    session.install(".")\n«    session.run("pytest")\n|»' },
        'session.run("pytest")',
      ],
      ["a shell script", { "scripts/test.sh": "#!/bin/sh\nset -e\n«|exit 0\n»pytest\n" }, "exit 0"],
      [
        "Maven's testFailureIgnore",
        pom("maven-surefire-plugin", "«|<testFailureIgnore>true</testFailureIgnore>»"),
        "<testFailureIgnore>true</testFailureIgnore>",
      ],
      [
        "Gradle's ignoreFailures",
        { "build.gradle": "test {\n«|  ignoreFailures = true\n»}\n" },
        "ignoreFailures = true",
      ],
    ]);

    accepts([
      [
        "a dependency update",
        { "package.json": '{ "scripts": { "test": "jest" }, "devDependencies": { "jest": "«29|30»" } }' },
      ],
      [
        "a script split in two",
        scripts({ test: "«eslint . && jest|npm run lint && npm run unit»", lint: "eslint .", unit: "jest" }),
      ],
      [
        "a target that moved into CI",
        { Makefile: "build:\n\tgo build\n«test:\n\tgo test ./...\n|»", ...running("«make test|gotestsum -- ./...»") },
      ],
      ["scripts that call each other", scripts({ test: "npm run a«| && jest»", a: "npm test" })],
    ]);
  });
});
