import { join } from "node:path";
import { StandInGitHub } from "../support/github";
import { temporaryFolder } from "../support/temporary";

const test = (name, body) => ({
  [`${name}.test.js`]: `const assert = require("node:assert/strict");
const { test } = require("node:test");
const { ${name} } = require("./${name}");

test("${name}", async () => {
  ${body}
});
`,
});

export default async function () {
  // While this file exists, the test of the second changed file notes its process in it, and waits.
  const gate = join(temporaryFolder(), "gate");
  const wait = `const fs = require("node:fs"), gate = ${JSON.stringify(gate)};
  if (fs.existsSync(gate)) fs.writeFileSync(gate, String(process.pid), { flag: "r+" });
  while (fs.existsSync(gate)) await new Promise((resolve) => setTimeout(resolve, 20));`;
  const base = {
    "bulk.js": "exports.bulk = (count) => count > 10;\n",
    "fee.js": "exports.fee = () => 2;\n",
    "tax.js": "exports.tax = (net) => net / 5;\n",
    ...test("bulk", "assert.equal(bulk(20), true);"),
    ...test("fee", `${wait}\n  assert.equal(fee(), 2);`),
    ...test("tax", "assert.equal(tax(10), 2);"),
  };
  const change = {
    "bulk.js": "exports.bulk = (count) => count > 9;\n",
    "fee.js": "exports.fee = () => 1 + 1;\n",
    ...test("tax", "assert.ok(tax(10));"),
  };
  const github = await StandInGitHub.start();
  const hosted = github.addRepository("acme/shop", base);
  const clone = hosted.clone();
  hosted.openPullRequest({ title: "Lower the bulk limit", author: "contributor", files: change });
  clone.git("checkout", "--quiet", "-b", "work");
  clone.commit({ ...change, "notes.md": "Not the pull request.\n" });
  return { folders: [clone.root], env: { ...github.env, TEST_GATE: gate }, dispose: () => github.stop() };
}
