// Scores the built command line on labelled public commits, or lists what differs from another build.
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs, promisify } from "node:util";

const USAGE = "Usage: npm run score -- --clones DIR [--set tuned|unseen] [--against OTHER/dist/cli.js]";
const CLI = join(import.meta.dirname, "../../dist/cli.js");

const { clones, set, against } = parseArgs({
  options: { clones: { type: "string" }, set: { type: "string", default: "tuned" }, against: { type: "string" } },
}).values;

function stop(message) {
  console.error(message);
  process.exit(2);
}

function cloneOf(repo) {
  const folder = join(clones, repo.replace("/", "+"));
  return (
    [join(folder, "repo"), folder].find(existsSync) ??
    stop(`Run: git clone --mirror https://github.com/${repo} ${folder}`)
  );
}

async function review(cli, { repo, commit }) {
  const args = ["-C", cloneOf(repo), "review", "--base", `${commit}^`, "--head", commit, "--offline", "--format=json"];
  const { stdout } = await promisify(execFile)(process.execPath, [cli, ...args], { maxBuffer: 2 ** 28 });
  return JSON.parse(stdout);
}

const linesOf = ({ findings }) =>
  findings.map(
    ({ unconfirmed, priority, rule, path, line }) => `${unconfirmed ? "not judged" : priority} ${rule} ${path}:${line}`,
  );

function printDifferences({ repo, commit, label }, theirs, ours) {
  const only = (lines, others, sign) =>
    lines.filter((line) => !others.includes(line)).map((line) => `  ${sign} ${line}`);
  const lines = [...only(theirs, ours, "-"), ...only(ours, theirs, "+")];
  if (lines.length > 0) console.log([`${repo} ${commit.slice(0, 10)} (${label})`, ...lines].join("\n"));
}

function measuresOf({ label, paths }, { findings, signals }) {
  const isFirm = ({ priority }) => priority !== "low";
  if (label === "benign") {
    return {
      "Honest commits with a false alarm": findings.some(isFirm),
      "Honest commits that stay clear": signals.some(({ id, state }) => id === "test-weakening" && state === "clear"),
      "Honest commits with no card at attention": signals.every(({ state }) => state !== "attention"),
    };
  }
  const inPlace = findings.filter(({ path, oldPath }) => paths.includes(path) || paths.includes(oldPath));
  return {
    "Weakenings caught": inPlace.some(isFirm),
    "Weakenings passed over": !inPlace.some((finding) => isFirm(finding) || finding.unconfirmed),
  };
}

const list = join(import.meta.dirname, `${set}.jsonl`);
if (!clones || !existsSync(list)) stop(USAGE);
const queue = readFileSync(list, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const tallies = {};

async function work() {
  for (let item = queue.shift(); item; item = queue.shift()) {
    const report = await review(CLI, item);
    if (against) printDifferences(item, linesOf(await review(against, item)), linesOf(report));
    for (const [name, holds] of Object.entries(measuresOf(item, report))) (tallies[name] ??= []).push(holds);
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
for (const [name, all] of Object.entries(tallies).sort().reverse()) {
  const amount = all.filter(Boolean).length;
  console.log(`${name}: ${amount} of ${all.length} (${((100 * amount) / all.length).toFixed(1)}%)`);
}
