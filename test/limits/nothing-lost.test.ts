import assert from "node:assert/strict";
import { existsSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { PremergeError } from "../../src/errors";
import { Git } from "../../src/git/git";
import { checkOutPullRequest } from "../../src/git/pull-checkout";
import { premerge } from "../support/cli";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";

// So few, and some inside others, that the sides keep meeting.
const PATHS = [".env", "a", "d", "d/x", "d/y", "e/x"];
const some = (maxLength) => fc.subarray(PATHS, { maxLength });
const sometimes = (value, inEvery) =>
  fc.oneof({ arbitrary: value, weight: 1 }, { arbitrary: fc.constant(undefined), weight: inEvery - 1 });
const edits = fc.record({ write: some(2), remove: some(1) });

const situations = fc.record({
  start: some(3),
  trunk: edits,
  branch: fc.array(edits, { minLength: 1, maxLength: 2 }),
  pull: edits,
  merge: sometimes(fc.constantFrom("plain", "edited"), 3),
  ignored: fc.subarray(PATHS, { minLength: 1, maxLength: 3 }),
  uncommitted: sometimes(fc.record({ path: fc.constantFrom(...PATHS), staged: fc.boolean() }), 6),
  worktree: sometimes(fc.constantFrom("main", "theirs"), 2),
  detached: sometimes(fc.constant(true), 6),
  order: fc.shuffledSubarray(["rebase", "check", "handoff", "prove"], { minLength: 4 }),
});

// While a command runs, another program saves a tracked file and a new one.
const SAVE = "echo saved meanwhile | tee notes.md new.txt >/dev/null";
const CONFIG = {
  check: {
    validations: [{ name: "Format", run: `echo 1 >>made.md; ${SAVE}`, writes: ["made.md"], autocommit: "Format" }],
  },
  handoff: { steps: [{ name: "Docs", run: `echo 2 >>made.md; ${SAVE}`, writes: ["made.md"] }] },
};
const TEST = `const fs = require("node:fs");
require("node:test")("writes all over", () => {
  for (const path of [".env", "notes.md", "node_modules/mine.js"]) fs.writeFile(path, "from the test", () => {});
});
`;
const PROJECT = {
  ".premerge.yml": JSON.stringify(CONFIG),
  ".gitignore": "node_modules\n",
  "package.json": JSON.stringify({ scripts: { test: "node --test" } }),
  "made.md": "",
  "notes.md": "",
};
const DRAFT = "## Review Summary\n\nIt works.\n\n## QA Test Plan\n\n1. Try it.\n";

const kindOf = ({ root }, path) => {
  const blocked = dirname(path) !== "." && kindOf({ root }, dirname(path)) === "file";
  const found = blocked ? undefined : statSync(join(root, path), { throwIfNoEntry: false });
  return blocked ? "blocked" : found && (found.isFile() ? "file" : "folder");
};

function commit(repository, { write, remove }, label, more = {}) {
  for (const path of [...remove, ...write]) {
    const gone = kindOf(repository, path) === "blocked" ? dirname(path) : path;
    rmSync(join(repository.root, gone), { recursive: true, force: true });
    if (write.includes(path)) repository.write({ [path]: `${label} wrote ${path}\n` });
  }
  return repository.commit(more, label);
}

/** Builds a situation, and returns the clone with all that is the user's alone. */
function build(situation) {
  const origin = TestRepository.empty();
  commit(origin, { write: situation.start, remove: [] }, "start", PROJECT);
  origin.git("switch", "--quiet", "--create", "theirs");
  origin.commit({ "theirs.md": "" });
  origin.git("switch", "--quiet", "main");
  const clone = origin.clone();
  clone.git("switch", "--quiet", "--create", "feature");
  situation.branch.forEach((edit, index) => commit(clone, edit, `branch ${index}`, { "a.test.js": TEST }));
  if (situation.merge) {
    origin.commit({ "merged.md": "" });
    clone.git("pull", "--quiet", "--no-rebase", "--no-commit", "origin", "main");
    clone.commit(situation.merge === "edited" ? { "fix.md": "only in the merge" } : {});
  }
  commit(origin, situation.trunk, "trunk");
  origin.git("switch", "--quiet", "theirs");
  commit(origin, situation.pull, "pull");
  origin.git("switch", "--quiet", "main");
  if (situation.detached) {
    clone.git("switch", "--quiet", "--detach");
    clone.commit({ "detached.md": "" });
  }

  const trees = [clone];
  if (situation.worktree) {
    trees.push(new TestRepository(join(temporaryFolder(), "other")));
    clone.git("worktree", "add", "--quiet", trees[1].root, situation.worktree);
  }
  const files = [];
  const own = (tree, path) => {
    tree.write({ [path]: `mine ${files.length}\n` });
    files.push({ tree, path, text: tree.read(path) });
  };
  const ignored = situation.ignored.map((path) => `/${path}\n`).join("");
  clone.write({ ".git/info/exclude": ignored, ".git/draft.md": DRAFT });
  own(clone, "node_modules/mine.js");
  for (const tree of trees) {
    for (const path of situation.ignored) if (!kindOf(tree, path)) own(tree, path);
    const { path, staged } = situation.uncommitted ?? {};
    const isOwn = files.some((file) => file.tree === tree && file.path === path);
    if (!path || isOwn || ![undefined, "file"].includes(kindOf(tree, path))) continue;
    own(tree, path);
    if (staged) tree.git("add", "--force", path);
  }
  return { clone, trees, files };
}

/** Each runs, and says whether it got as far as doing its work. */
const COMMANDS = {
  rebase: async ({ root }) => (await premerge(root, ["rebase", "--yes"])).stdout.includes("Rebased"),
  check: async (clone) => (await premerge(clone.root, ["check", "--yes"])) && existsSync(join(clone.root, "new.txt")),
  handoff: async ({ root }) =>
    (await premerge(root, ["handoff", "--yes", "--body-file", ".git/draft.md"])) && existsSync(join(root, "new.txt")),
  prove: async ({ root }) => (await premerge(root, ["prove", "--format", "json"])).stdout.includes("writes all over"),
  checkout: ({ root }) =>
    checkOutPullRequest(new Git(root), "origin", { number: 1, headBranch: "theirs", onRemote: true }).then(
      () => true,
      (error) => (error instanceof PremergeError ? false : Promise.reject(error)),
    ),
};

async function runAll(situation, didWork) {
  const { clone, trees, files } = build(situation);
  const commits = () => clone.git("rev-list", "--all").split("\n");
  const statuses = () => trees.map((tree) => tree.git("status", "--porcelain", "--untracked-files=all"));
  for (const name of [...situation.order, "checkout"]) {
    const [commitsBefore, statusesBefore] = [commits(), statuses()];
    const worked = await COMMANDS[name](clone);
    if (worked) didWork.add(name);
    else didWork.add(`${name} refused`);

    if (worked && ["check", "handoff"].includes(name)) {
      assert.deepEqual(
        [clone.read("notes.md"), clone.read("new.txt")],
        ["saved meanwhile\n", "saved meanwhile\n"],
        name,
      );
      clone.write({ "notes.md": "", "new.txt": null });
    }
    for (const { tree, path, text } of files) assert.equal(tree.read(path), text, `${name} changed ${path}`);
    assert.deepEqual(statuses(), statusesBefore, name);
    const kept = commits();
    assert.ok(
      commitsBefore.every((sha) => kept.includes(sha)),
      `${name} orphaned a commit`,
    );
    assert.equal(clone.git("log", "--all", "--oneline", "-G^(mine [0-9]|saved meanwhile)"), "", `${name} committed`);
    if (situation.merge === "edited") assert.equal(clone.git("show", "feature:fix.md"), "only in the merge", name);
  }
}

describe("in any state of a repository", () => {
  it("rebase, check, checkout, handoff and prove lose nothing of the user's", async () => {
    const didWork = new Set();
    const property = fc.asyncProperty(situations, (situation) => runAll(situation, didWork));
    const numRuns = Number(process.env.PREMERGE_PROPERTY_RUNS ?? 12);
    await fc.assert(property, { seed: 12, numRuns, endOnFailure: true, unbiased: true });
    // A run in which everything refused would prove nothing.
    for (const outcome of [...Object.keys(COMMANDS), "rebase refused", "checkout refused"]) {
      assert.ok(didWork.has(outcome), `never: ${outcome}`);
    }
  }).timeout(0);
});
