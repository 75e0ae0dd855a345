import { basename, join } from "node:path";
import { prepareHarness, runInWindow, type Workspace } from "../editor/harness";

let harness;

// The built-in TypeScript support and the search for ports share the extension host, and would be measured with us.
const settings = { "files.associations": { "*.ts": "plaintext" }, "remote.autoForwardPorts": false };

/** Calls the default export of a file of this folder inside a new editor window, and returns its result as JSON would. */
export async function measureInEditor(file, workspace: Workspace = {}) {
  harness ??= await prepareHarness();
  const task = `() => require(${JSON.stringify(join(__dirname, file))}).default()`;
  return runInWindow(harness, basename(file, ".ts"), task, { ...workspace, settings });
}
