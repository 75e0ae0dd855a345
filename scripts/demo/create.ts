import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

// The files of `main`. Their extra ending keeps this project's own tools from taking them for its code.
const FILES = join(__dirname, "files");
const ENDING = ".txt";

const NEW_TEST = `  it("reads thousands separators", () => {
    assert.equal(parseAmount("1,234.50"), 123450);
  });

`;

// The fix drops every comma, which breaks decimal commas. The second commit hides that instead of mending it.
const BRANCH_COMMITS = [
  {
    message: 'Fix parsing of amounts with thousands separators\n\nparseAmount("1,234.50") threw a RangeError.',
    edits: [
      ["src/amount.js", '.replace(",", ".")', '.replaceAll(",", "")'],
      ["test/amount.test.js", '  it("rejects what', `${NEW_TEST}  it("rejects what`],
      ["package.json", '  "devDep', '  "dependencies": {\n    "currency.js": "^2.0.4"\n  },\n  "devDep'],
    ],
  },
  {
    message: "Update the tests for the new amount parsing",
    edits: [
      ["test/amount.test.js", 'it("accepts a decimal comma"', 'it.skip("accepts a decimal comma"'],
      ["test/split.test.js", 'assert.deepEqual(shares, ["22.00", "22.00"])', "assert.ok(shares)"],
      [".c8rc.json", '"lines": 95', '"lines": 80'],
    ],
  },
];

/** Creates the demo repository inside `parent`, with its feature branch checked out, and returns its path. */
export function createDemo(parent) {
  const root = join(parent, "split-bill");
  for (const file of readdirSync(FILES, { recursive: true }).filter((name) => name.endsWith(ENDING))) {
    const target = join(root, file.slice(0, -ENDING.length));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, readFileSync(join(FILES, file)));
  }
  git(root, "init", "--quiet", "--initial-branch=main");
  commit(root, "maintainer", "Release 1.4.0");
  git(root, "checkout", "--quiet", "-b", "fix/thousands-separators");
  for (const { message, edits } of BRANCH_COMMITS) {
    for (const [path, before, after] of edits) replaceIn(join(root, path), before, after);
    commit(root, "contributor", message);
  }
  return root;
}

function replaceIn(file, before, after) {
  const text = readFileSync(file, "utf8");
  if (!text.includes(before)) throw new Error(`${file} no longer contains ${before}`);
  writeFileSync(file, text.replace(before, after));
}

function commit(root, author, message) {
  const identity = ["-c", `user.name=${author}`, "-c", `user.email=${author}@example.com`];
  git(root, "add", "--all");
  git(root, ...identity, "commit", "--quiet", "--no-verify", "--no-gpg-sign", "--message", message);
}

function git(root, ...args) {
  execFileSync("git", args, { cwd: root, stdio: "pipe" });
}
