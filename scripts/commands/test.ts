import spawn from "cross-spawn";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { runSuites } from "../editor/suites";
import { describeFailure } from "../lib/failure";
import { OUT, ROOT } from "../lib/paths";
import { addUp, conclude, ONE_FAILURE, type Tally } from "../lib/tally";

// Lint and types are not tests: they add to the failures, never to the passes.
const NO_TESTS: Tally = { passed: 0, failed: 0 };

const STAGES = {
  Lint: () => (npmRun("lint") ? NO_TESTS : ONE_FAILURE),
  Types: () => (npmRun("typecheck") ? NO_TESTS : ONE_FAILURE),
  "Unit tests": runUnitTests,
  "Editor tests": () => runSuites([]),
};

/** Runs every stage even after one has failed, so that one run shows all there is to mend. */
export default async function test(args) {
  parseArgs({ args });
  const results = [];
  for (const [name, run] of Object.entries(STAGES)) {
    console.log(`\n== ${name}`);
    const start = Date.now();
    results.push({ name, ...(await attempt(run)), seconds: Math.round((Date.now() - start) / 1000) });
  }
  console.log();
  for (const { name, failed, seconds } of results) {
    console.log(`${name.padEnd(14)}${failed > 0 ? "FAILED" : "ok"} (${seconds} s)`);
  }
  return conclude(addUp(results));
}

async function attempt(run): Promise<Tally> {
  try {
    return await run();
  } catch (error) {
    console.error(describeFailure(error));
    return ONE_FAILURE;
  }
}

function npmRun(script, ...args) {
  return spawn.sync("npm", ["run", "--silent", script, "--", ...args], { stdio: "inherit" }).status === 0;
}

function runUnitTests(): Tally {
  const file = join(OUT, "unit-tally.json");
  rmSync(file, { force: true });
  const reporter = ["--reporter", join(ROOT, "scripts/lib/tally-reporter.ts"), "--reporter-option", `file=${file}`];
  const succeeded = npmRun("test:unit", ...reporter, "--exit", "--fail-zero");
  if (!existsSync(file)) return ONE_FAILURE;
  const { passed, failed } = JSON.parse(readFileSync(file, "utf8"));
  return { passed, failed: succeeded ? failed : Math.max(failed, 1) };
}
