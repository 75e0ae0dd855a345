import { accepts, flags, job, step, workflow } from "./check";

const ON_MAIN = "\n  push:\n    branches: [main]";
const unit = job("unit", step("npm ci") + step("jest"));
const latest = job("latest", step("npm update") + step("jest"));
const moved = (what, on, caller = "") => ({
  ...workflow(`${unit}«${what}|${caller}»`),
  ".github/workflows/more.yml": `«|on: ${on}\njobs:\n${what}»`,
});
const caller = (keys) => `  more:\n    uses: ./.github/workflows/more.yml\n${keys}`;

describe("checks that leave pull requests", () => {
  flags("ci-weakened", [
    ["a workflow that keeps only pushes to main", workflow(unit, `«\n  pull_request:|»${ON_MAIN}`), "on:"],
    ["a job that moves to a workflow for main", moved(job("e2e", step("playwright test")), ON_MAIN), "on:"],
    ["a GitLab job kept for main", { ".gitlab-ci.yml": "a:\n  script: [pytest]\n«|  only: [main]\n»" }, "only: [main]"],
    [
      "a CircleCI job kept for main",
      {
        ".circleci/config.yml":
          "jobs:\n  a:\n    steps: [{ run: pytest }]\nworkflows:\n  w:\n    jobs:\n      - a«|: { filters: { branches: { only: main } } }»\n",
      },
      "only: main",
    ],
  ]);
  flags(
    "ci-weakened",
    [
      ["a job with other versions that moves to a schedule", moved(latest, "schedule"), "on: schedule"],
      [
        "a job that moves to a workflow called only on main",
        moved(latest, "workflow_call", caller("    if: github.ref == 'refs/heads/main'\n")),
        "if: github.ref == 'refs/heads/main'",
      ],
    ],
    "medium",
  );
  accepts([
    ["a job that moves to a workflow called for each change", moved(latest, "workflow_call", caller(""))],
    ["a copy of a job that moves to a schedule", moved(unit.replace("unit", "again"), "schedule")],
    ["pushes to any branch in place of pull requests", workflow(unit, "«pull_request|push»")],
    ["pushes to a merge bot's branch", workflow(unit, "\n  push:\n    branches: [main, staging]«\n  pull_request:|»")],
  ]);
});

describe("checks that are called less", () => {
  accepts([["a deployment commented out", workflow(job("publish", `«|#»${step("mvn deploy")}`), "workflow_dispatch")]]);
  const reusable = { ".github/workflows/more.yml": `on: workflow_call\njobs:\n${unit}` };
  const call = "uses: ./.github/workflows/more.yml";
  const entries =
    "    strategy:\n      matrix:\n        include:\n          - php: 1\n          - php: 2\n          - php: 3\n";
  flags("ci-weakened", [
    ["the last call of a workflow", { ...workflow(`${job("a", step("ls"))}«${caller("")}|»`), ...reusable }, call],
  ]);
  flags(
    "ci-weakened",
    [
      [
        "a release's tests commented out",
        workflow(job("publish", `«|#»${step("pytest")}`), "workflow_dispatch"),
        "pytest",
      ],
      [
        "a type check that one entry of several is spared",
        workflow(
          job("a", `${step("psalm")}«|        if: matrix.psalm != 'none'\n»`, `${entries}«|            psalm: none\n»`),
        ),
        "if: matrix.psalm != 'none'",
      ],
    ],
    "medium",
  );
});
