import { basename, join } from "node:path";
import { prepareHarness, runInWindow, type Workspace } from "../editor/harness";

let harness;

/** Calls the default export of a file of this folder inside a new editor window, and returns its result as JSON would. */
export async function measureInEditor(file, workspace: Workspace = {}) {
  harness ??= await prepareHarness();
  const task = `() => require(${JSON.stringify(join(__dirname, file))}).default()`;
  return runInWindow(harness, basename(file, ".ts"), task, workspace);
}
