// Draws the sample behind the everyday-noise figure in docs/weakened-tests.md.
// Usage: npx tsx scripts/sample-findings.ts CLONE[@REVISION]...
import { createHash } from "node:crypto";
import { join } from "node:path";
import { buildChange } from "../src/change/build";
import { isTest } from "../src/change/path-patterns";
import { openRepository } from "../src/git/repository";
import { readSnapshot } from "../src/git/snapshot";
import { createGrammars } from "../src/syntax/parser";
import { WeakeningAnalyzer } from "../src/weakening/analyze";
import { withoutRepeats } from "../src/weakening/repeats";

const [COMMITS, SAMPLE] = [200, 100];
const analyzer = new WeakeningAnalyzer(
  createGrammars(join(__dirname, "../node_modules/@vscode/tree-sitter-wasm/wasm")),
);

async function commitsThatTouchTests({ git }, revision) {
  const log = await git.text([
    "log",
    "--no-merges",
    "--min-parents=1",
    "-3000",
    "--format=%x00%H %P",
    "--name-only",
    "--no-renames",
    revision,
  ]);
  const commits = log.split("\0").map((entry) => entry.trim().split("\n"));
  return commits
    .filter(([, ...paths]) => paths.some(isTest))
    .slice(0, COMMITS)
    .map(([header]) => header.split(" "));
}

async function findingsIn(clone) {
  const [directory, revision = "HEAD"] = clone.split("@");
  const repository = await openRepository(directory);
  const commits = await commitsThatTouchTests(repository, revision);
  const lines = [];
  let [flagged, inconclusive, repeats] = [0, 0, 0];
  for (const [head, sha] of commits) {
    const snapshot = await readSnapshot(repository, { base: { name: sha, sha }, head, includeWorkTree: false });
    const { findings, unread } = await analyzer.analyze(buildChange(snapshot, {}));
    const serious = withoutRepeats(findings).filter(({ priority }) => priority !== "low");
    lines.push(
      ...serious.map(({ rule, path, line, message }) => `${head.slice(0, 10)} ${rule} ${path}:${line} ${message}`),
    );
    flagged += Number(serious.length > 0);
    inconclusive += Number(serious.length === 0 && (unread.length > 0 || findings.some((it) => it.unconfirmed)));
    repeats += findings.filter(({ priority, repeat }) => priority !== "low" && repeat).length;
  }
  console.error(
    `${clone}: ${lines.length} findings and ${repeats} repeats in ${flagged} of ${commits.length} commits; ${inconclusive} more inconclusive`,
  );
  return lines.map((line) => ({ directory, line, lot: createHash("sha256").update(line).digest("hex") }));
}

async function main(clones) {
  const all = [];
  for (const clone of clones) all.push(...(await findingsIn(clone)));
  const drawn = new Set(all.toSorted((a, b) => a.lot.localeCompare(b.lot)).slice(0, SAMPLE));
  for (const { directory, line } of all.filter((each) => drawn.has(each))) console.log(directory, line);
}

void main(process.argv.slice(2));
