import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describeFailure } from "../lib/failure";
import { ROOT, selectFiles } from "../lib/paths";
import { addUp, ONE_FAILURE, type Tally } from "../lib/tally";
import { prepareHarness, runInWindow } from "./harness";

/** Runs suites of `test/editor`, each in a window of its own. One that crashes counts as a failure. */
export async function runSuites(names, { vsix = undefined, ...options } = {}): Promise<Tally> {
  const suites = selectFiles(join(ROOT, "test/editor"), ".test.ts", names);
  const harness = await prepareHarness(vsix);
  const tallies = [];
  for (const suite of suites) {
    console.log(`\n${suite.name} (${harness.editor.kind})`);
    try {
      tallies.push(await runSuite(harness, suite, options));
    } catch (error) {
      console.error(describeFailure(error));
      tallies.push(ONE_FAILURE);
    }
  }
  return addUp(tallies);
}

async function runSuite(harness, { name, file }, options) {
  const workspaceFile = file.replace(/\.test\.ts$/, ".workspace.ts");
  const workspace = existsSync(workspaceFile) ? await createRequire(file)(workspaceFile).default() : {};
  const load = `() => require(${JSON.stringify(file)})`;
  const task = `() => require("./test/editor/support/mocha").runMocha(${load}, ${JSON.stringify({ name, ...options })})`;
  return runInWindow(harness, name, task, workspace);
}
