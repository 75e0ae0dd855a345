import { accepts, doubts, flags, job, step, workflow } from "./check";

const UNIT = job("unit", step("pytest"));
const MAY_FAIL = "        continue-on-error: true\n";
const ON_MAIN = "    if: github.ref == 'refs/heads/main'\n";
const beside = (steps, keys, name = "more") => workflow(UNIT + job(name, steps, keys));

describe("tests that guard no merge", () => {
  flags(
    "ci-weakened",
    [
      [
        "a release that no longer stops for its tests",
        workflow(job("publish", `${step("jest")}«|${MAY_FAIL}»${step("npm publish")}`), "release"),
        "continue-on-error: true",
      ],
      ["tests of the main branch that may now fail", beside(step("jest«¦ || true»"), ON_MAIN), "|| true"],
      ["tests of the main branch that go", beside(`«${step("jest")}|»`, ON_MAIN), "jest"],
    ],
    "medium",
  );
  doubts("ci-weakened", [
    ["tests that could fail and now do not run", beside(step("jest"), "    «continue-on-error: true|if: false»\n")],
    ["a step that may fail as well as its command", beside(`${step("jest || true")}«|${MAY_FAIL}»`, "")],
    ["tests that leave a deployment of the main branch", beside(`«${step("jest")}|»`, ON_MAIN, "deploy")],
  ]);
  accepts([
    ["another way to let tests fail", beside(`${step("jest« || true¦»")}«|${MAY_FAIL}»`, "")],
    ["tests of the main branch that pull requests run too", beside(`«${step("pytest")}|»`, ON_MAIN)],
    ["tests that were off and go", beside(`«${step("jest")}|»`, "    if: false\n")],
    ["tests that are off and may now fail", beside(`${step("jest")}«|${MAY_FAIL}»`, "    if: false\n")],
  ]);
});
