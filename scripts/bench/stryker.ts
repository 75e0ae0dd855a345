import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CLI_PATH } from "../../test/support/cli";
import { temporaryFolder } from "../../test/support/temporary";
import { medianTimes } from "./support";

// The newest that runs on Node 20. With its 200 packages it is no dependency of the project.
export const STRYKER = "9.6.1";

/** Gives a `node_modules` folder with Stryker and Vitest, which is kept for the next run. */
export function installStryker() {
  const folder = join(tmpdir(), `premerge-stryker-${STRYKER}`);
  if (!existsSync(join(folder, "node_modules/.package-lock.json"))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), "{}");
    const packages = [`@stryker-mutator/core@${STRYKER}`, `@stryker-mutator/vitest-runner@${STRYKER}`, "vitest@4.1"];
    execFileSync("npm", ["install", "--no-audit", "--no-fund", ...packages], { cwd: folder, stdio: "ignore" });
  }
  return join(folder, "node_modules");
}

export function plantBugs(root, base, flag = "--mutate-only") {
  const args = [CLI_PATH, "prove", flag, "--base", base, "--budget", "10m", "--format", "json"];
  const { mutants, mutation } = JSON.parse(spawnSync(process.execPath, args, { cwd: root }).stdout.toString());
  assert.equal(mutation.outcome, "complete", mutation.summary);
  return mutants;
}

const CAUGHT = /^(?:killed|timed-out|timeout)$/i;

/** Times both tools on the lines in which Premerge plants bugs, and compares them on the bugs that both make. */
export async function compareWithStryker(root, base, runs) {
  const ours = plantBugs(root, base);
  const folder = temporaryFolder();
  const [config, report] = [join(folder, "stryker.json"), join(folder, "report.json")];
  const mutate = [...new Set(ours.map(({ path, line }) => `${path}:${line}-${line}`))];
  writeFileSync(
    config,
    JSON.stringify({ testRunner: "vitest", mutate, reporters: ["json"], jsonReporter: { fileName: report } }),
  );
  const [stryker, premerge] = await medianTimes(
    [
      () => execFileSync(process.execPath, ["node_modules/.bin/stryker", "run", config], { cwd: root }),
      () => plantBugs(root, base),
    ],
    { runs, warmUps: 0 },
  );
  const edited = (path, start, length, replacement) => {
    const text = readFileSync(join(root, path), "utf8");
    const at = text.split("\n", start.line - 1).reduce((sum, line) => sum + line.length + 1, start.column - 1);
    return path + (text.slice(0, at) + replacement + text.slice(at + length)).replace(/\s/g, "");
  };
  const theirs = Object.entries<{ source; mutants }>(JSON.parse(readFileSync(report, "utf8")).files).flatMap(
    ([path, { mutants }]) =>
      mutants.map(({ location: { start, end }, replacement, status }) => ({
        code: edited(path, start, end.column - start.column, replacement),
        status,
      })),
  );
  const shared = ours.flatMap((it) => {
    const twin = theirs.find(({ code }) => code === edited(it.path, it, it.original.length, it.replacement));
    return twin ? [{ ...it, agrees: CAUGHT.test(twin.status) === CAUGHT.test(it.status) }] : [];
  });
  return { stryker, premerge, ours: ours.length, theirs: theirs.length, shared };
}
