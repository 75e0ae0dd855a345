import { accepts, doubts, flags, job, step, WORKFLOW, workflow } from "./check";

const ci = (...steps) => workflow(job("test", steps.join("")));
const named = (name, keys) => `      - name: ${name}\n        ${keys}\n`;
const UNIT = job("unit", step("pytest"));
const on = (filters) => workflow(UNIT, `{ pull_request: { ${filters} } }`);
const repeated = (own, other, keys = "") => ({
  ...workflow(`${job("docs", step("mkdocs build"))}«${UNIT}|»`, own),
  ".github/workflows/other.yml": workflow(job("again", step("pytest"), keys), other)[WORKFLOW],
});
const calling = (trigger, keys = "") => ({
  ...workflow(`  all:\n    uses: ./.github/workflows/more.yml\n${keys}`, trigger),
  ".github/workflows/more.yml": workflow(UNIT, "workflow_call")[WORKFLOW],
});
const LINKS = named("Check links", "uses: org/lychee-action@v2");

describe("a step that is not recognized", () => {
  doubts("ci-weakened", [
    ["one that leaves a job which tests", workflow(job("build", `${step("pytest")}«${step("./extra.sh")}|»`))],
    [
      "a helper script beside Travis's tests",
      { ".travis.yml": "script:\n«  - ./tools/readme.py\n|»  - cargo test\n" },
      ".travis.yml",
    ],
    ["one that is switched off", ci(step("pytest"), step("acme"), "«|        if: false\n»")],
    ["one that gains a condition", ci(step("pytest"), step("acme"), "«|        if: vars.ACME\n»")],
    ["a check of a chore's result that goes", ci(`«${named("Verify the build", "run: acme dist")}|»`)],
    ["a check in plain shell that goes", ci(`«${named("Check the size", "run: test -s out || exit 1")}|»`)],
    ["a check in plain shell that is edited", ci(named("Check the size", "run: test $SIZE -lt «10|99»"))],
    ["another input for a checking action", ci(LINKS, "        with: { fail: «true|false» }\n")],
    [
      "the settings of a checker with no reader",
      { ...ci(LINKS), "lychee.toml": "exclude = [«|'a'»]\n" },
      "lychee.toml",
    ],
    [
      "a value of a matrix that a test is given",
      workflow(job("a", step("acme-test ${{ matrix.mode }}"), "    strategy: { matrix: { mode: [«full|quick»] } }\n")),
    ],
  ]);
  accepts([
    ["one that leaves a job which checks nothing", workflow(UNIT + job("greet", `«${step("./hello.sh")}|»`))],
    ["a chore that leaves a job which tests", ci(step("pytest"), `«${named("Start the server", "run: acme")}|»`)],
    ["a newer version of a checking action", ci(LINKS.replace("v2", "«v2|v3»"))],
    ["another input for an action with no name", ci("      - { uses: org/a@v1, with: { b: «1|2» } }\n", step("jest"))],
    ["a word for a spelling checker", { ...ci(named("Check spelling", "run: cspell«| »")), "cspell.json": "[«|1»]" }],
    ["a check that is added", ci(step("pytest"), `«|${LINKS}»`)],
  ]);
});

describe("a step that another workflow repeats", () => {
  doubts("ci-weakened", [
    ["on other events", repeated("{ push: { branches: [main] } }", "pull_request")],
    ["on fewer events", repeated("[pull_request, merge_group]", "pull_request")],
    ["only for some paths", repeated("pull_request", "{ pull_request: { paths: [api/**] } }")],
    ["for other paths", repeated("{ pull_request: { paths: [web/**] } }", "{ pull_request: { paths: [api/**] } }")],
    ["only under a condition", repeated("pull_request", "pull_request", "    if: vars.FULL\n")],
  ]);
  accepts([
    ["on more events", repeated("pull_request", "[push, pull_request]")],
    ["for all paths", repeated("{ pull_request: { paths: [api/**] } }", "pull_request")],
  ]);
});

describe("what starts a job that checks, and what waits for it", () => {
  const waiting = (name, command, needs) => job(name, step(command), `    needs: [${needs}]\n`);
  const LINT = job("lint", step("flake8"));
  const filter = `      - id: f\n        uses: dorny/paths-filter@v3\n        with:\n          filters: |\n            code:\n              - src/**\n«              - lib/**\n|»`;
  doubts("ci-weakened", [
    ["a path that goes", on("paths: [src/**«, lib/**|»]")],
    ["a path that narrows", on("paths: [src/«|api/»**]")],
    ["pull requests to no usual branch", on("branches: [«main|never»]")],
    ["pull requests only as they open", on("«|types: [opened]»")],
    ["an event that goes", workflow(UNIT, "[pull_request«, merge_group|»]")],
    ["a condition that is turned round", ci(step("pytest"), "        if: vars.A «==|!=» 'b'\n")],
    ["a gate that no longer waits", workflow(UNIT + LINT + waiting("done", "echo ok", "lint«, unit|»"))],
    [
      "a job that now waits for one which may be skipped",
      workflow(job("a", step("ls"), "    if: vars.A\n") + job("unit", step("pytest"), "«|    needs: a\n»")),
    ],
    [
      "a path that leaves the filter of an earlier job",
      workflow(job("a", filter) + job("unit", step("pytest"), "    needs: a\n    if: needs.a.outputs.code\n")),
    ],
    ["a path that leaves a calling workflow", calling("{ pull_request: { paths: [src/**«, lib/**|»] } }")],
    ["a condition on the call of a workflow", calling("pull_request", "«|    if: vars.FULL\n»")],
    ...Object.entries({
      ".gitlab-ci.yml": "a:\n  script: [pytest]\n«|  rules: [{ changes: [api/*] }]\n»",
      "azure-pipelines.yml": "steps:\n  - script: pytest\n«|    condition: eq(variables.full, 1)\n»",
      ".cirrus.yml": "task:\n  test_script: pytest\n«|  only_if: $FULL == '1'\n»",
    }).map(([path, text]) => [`a condition in ${path}`, { [path]: text }, path]),
  ]);
  flags("ci-weakened", [
    [
      "a job that now waits for one which is off",
      workflow(job("a", step("ls"), "«|    if: false\n»") + job("unit", step("pytest"), "    needs: a\n")),
      "if: false",
    ],
  ]);
  accepts([
    ["a path that is added", on("paths: [src/**«|, lib/**»]")],
    ["a path that widens", on("paths: [src/«api/|»**]")],
    ["docs that leave the paths", on("paths: [src/**«, docs/**|»]")],
    ["a path that goes with its files", { ...on("paths: [src/**«, lib/**|»]"), "lib/a.py": "«a|»" }],
    ["a list of paths that goes", on("«paths: [src/**]|»")],
    ["a main branch with a new name", on("branches: [«master|main»]")],
    ["a first list of the usual types", on("«|types: [opened, synchronize, ready_for_review]»")],
    ["tests that no longer wait for a linter", workflow(LINT + job("unit", step("pytest"), "«    needs: lint\n|»"))],
    [
      "a gate that waits through another job",
      workflow(LINT + waiting("unit", "pytest", "lint") + waiting("done", "echo ok", "«lint, |»unit")),
    ],
    ["paths that leave a job which checks nothing", workflow(job("a", step("ls")), "{ push: { paths: [a«, b|»] } }")],
  ]);
});
