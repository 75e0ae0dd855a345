import assert from "node:assert/strict";
import { createGrammars } from "../../../src/syntax/parser";
import { compareConfigs } from "../../../src/weakening/configs/compare";
import { RepositoryFiles } from "../../../src/weakening/repository";
import { changeOf, GRAMMAR_DIRECTORY } from "../../support/change";
import { accepts, doubts, flags, job, running, scripts, step, WORKFLOW, workflow } from "./check";

const ci = (...steps) => workflow(job("test", steps.join("")));
const script = (body) => `#!/bin/sh\nset -e\n${body}\n`;
const ACTION = ".github/actions/qa/action.yml";
const USES_ACTION = "      - uses: ./.github/actions/qa\n";
const action = (keys) => ({
  [ACTION]: `runs:\n  using: composite\n  steps:\n    - run: pytest\n      shell: bash\n${keys}`,
});
const TESTS = { "tests/test_a.py": "a", "tests/test_b.py": "b", "tests/test_c.py": "c", "tests/test_d.py": "d" };

describe("commands that lead to other files", () => {
  flags("ci-weakened", [
    [
      "a pipe in a script with no ending",
      { ...running("./hack/all"), "hack/all": script("go test«¦ | tee log»") },
      "| tee log",
    ],
    [
      "a pipe in a script whose first line stops on errors",
      { ...running("bash tools/all.sh"), "tools/all.sh": "#!/bin/bash -e\ncargo test«¦ | tail»\n" },
      "| tail",
    ],
    [
      "a script that a target's script calls from its own folder",
      {
        ...running("make -C tools all"),
        "tools/Makefile": "include rules.mk\nall: inner\n",
        "tools/rules.mk": "inner:\n\t./outer.sh\n",
        "tools/outer.sh": script('"$(dirname "$0")/inner.sh"'),
        "tools/inner.sh": script("«pytest\n|»echo done"),
      },
      "pytest",
    ],
    [
      "the call of an unchanged script whose name says nothing",
      { ...ci(step("flake8"), `«${step("./go")}|»`), go: script("pytest") },
      "./go",
    ],
    [
      "tests that give way to a script which only sounds like them",
      { ...running("«pytest|./run-all-tests.sh»"), "run-all-tests.sh": script("echo ok") },
      "pytest",
    ],
    [
      "a local action that may fail",
      { ...ci(USES_ACTION), ...action("«|      continue-on-error: True\n»") },
      "continue-on-error: True",
    ],
    [
      "the call of a local action",
      { ...ci(step("flake8"), `«${USES_ACTION}|»`), ...action("") },
      "uses: ./.github/actions/qa",
    ],
    ["YAML's other spelling of false", ci(step("pytest"), "«|        if: FALSE\n»"), "if: FALSE"],
    [
      "a script of a package in a folder",
      { ...running("cd web && npm run qa"), "web/package.json": scripts({ qa: "jest«¦ || true»" })["package.json"] },
      "|| true",
    ],
  ]);
  flags("suite-excluded", [
    ["a filter handed on by a script", { ...running("./go.sh«| -k login»"), "go.sh": script('pytest "$@"') }, "login"],
    [
      "a filter in a script's variable",
      { ...running("./go.sh"), "go.sh": script('ARGS="-q«| -k login»"\npytest $ARGS') },
      "login",
    ],
    [
      "a target that runs a chosen few",
      { ...TESTS, Makefile: "test:«| few\nfew:»\n\tpytest tests«|/test_a.py tests/test_b.py tests/test_c.py»\n" },
      "tests/test_a.py",
    ],
    [
      "a folder of old tests that is left out as it gains one",
      { ...running("pytest«| --ignore tests/db»"), "tests/db/test_a.py": "a", "tests/db/test_b.py": "«|b»" },
      "tests/db",
    ],
  ]);
  doubts("ci-weakened", [
    [
      "another argument for a script that reads it",
      { ...running("./go.sh «all|quick»"), "go.sh": script('[ "$1" = quick ] || pytest') },
    ],
    [
      "an edit to a test script in another language",
      { ...running("python tools/run_tests.py"), "tools/run_tests.py": "«main()|pass»\n" },
      "tools/run_tests.py",
    ],
  ]);
  accepts([
    ["tests that move into an unchanged script", { ...running("«pytest|./hack/all»"), "hack/all": script("pytest") }],
    ["tests that move into a local action", { ...ci(`«${step("pytest")}|${USES_ACTION}»`), ...action("") }],
    ["a script that nothing calls", { ...running("pytest"), "hack/try": script("pytest«¦ || true»") }],
    ["a list of all the test files", { ...TESTS, ...running(`pytest «tests|${Object.keys(TESTS).join(" ")}»`) }],
  ]);
});

describe("what is asked of the repository", () => {
  const grammars = createGrammars(GRAMMAR_DIRECTORY);
  const TREE = {
    ...running("make all"),
    Makefile: "all:\n\t./hack/all\n",
    "hack/all": script("pytest"),
    "hack/other": script("ls"),
    "src/a.py": "a = 1\n",
    "tests/test_a.py": "assert a\n",
    "tsconfig.json": '{ "compilerOptions": { "target": "es5" } }',
  };

  /** Starts with nothing but the changed files, and reads what is wanted until nothing is. */
  async function resolve(edits) {
    const change = changeOf(TREE, { ...TREE, ...edits }, { context: new Map(), listing: undefined });
    for (const read = []; ;) {
      const repository = new RepositoryFiles(change);
      const { verdicts } = await compareConfigs(change, repository, grammars);
      if (!repository.wanted) return { read: read.sort(), isListed: repository.isListed, verdicts };
      change.listing = Object.keys(TREE);
      for (const path of repository.wanted.filter((each) => each in TREE)) {
        read.push(path);
        change.context.set(path, TREE[path]);
      }
    }
  }

  it("reads the way from CI to a changed script, and no more", async () => {
    const { read, verdicts } = await resolve({ "hack/all": script("pytest || true") });
    assert.deepEqual([read, verdicts.map(({ outcome }) => outcome)], [[WORKFLOW, "Makefile"], ["weakened"]]);
  });

  it("wants nothing for source, tests and settings that decide nothing", async () => {
    const edits = { "src/a.py": "a = 2\n", "tests/test_a.py": "", "tsconfig.json": '{ "compilerOptions": {} }' };
    assert.deepEqual(await resolve(edits), { read: [], isListed: false, verdicts: [] });
  });
});
