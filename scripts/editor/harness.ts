import { runTests } from "@vscode/test-electron";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isolateEnvironment } from "../../test/support/environment";
import { removeTemporaryFolders, temporaryFolder } from "../../test/support/temporary";
import { createDemo } from "../demo/create";
import { SetupError } from "../lib/failure";
import { OUT } from "../lib/paths";
import { withoutLogging } from "../lib/quiet";
import { writeVsix } from "../lib/vsix";
import { findBrowser } from "./browser";
import { writeDriver } from "./bundle";
import { type Editor, installExtension, obtainEditor } from "./choose";
import { exitOnSignals } from "./processes";
import { QUIET_SETTINGS, writeSettings } from "./profile";

/** What the default export of a `NAME.workspace.ts` returns. */
export type Workspace = {
  /** Several make a multi-root workspace. The default is the demo repository. */
  folders?: string[];
  settings?: Record<string, unknown>;
  env?: Record<string, string>;
  /** Turns workspace trust on, so that the folders open in Restricted Mode. */
  trust?: boolean;
  /** Runs after the window has closed. */
  dispose?: () => unknown;
};

type Harness = { editor: Editor; extensions: string; drivers: string };

const TEST_SETTINGS = {
  ...QUIET_SETTINGS,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "files.simpleDialog.enable": true,
  "security.workspace.trust.startupPrompt": "never",
  "window.dialogStyle": "custom",
  "window.menuStyle": "custom",
  "window.titleBarStyle": "custom",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.reduceMotion": "on",
};

/** Gets an editor and installs the extension in it, from a fresh package unless one is given. */
export async function prepareHarness(givenVsix = undefined): Promise<Harness> {
  const editor = await obtainEditor();
  if (editor.kind === "code-server") findBrowser();
  exitOnSignals();
  process.once("exit", removeTemporaryFolders);
  isolateEnvironment();
  const vsix = givenVsix ?? join(temporaryFolder(), "premerge.vsix");
  if (!givenVsix) await withoutLogging(() => writeVsix(vsix));
  const extensions = temporaryFolder();
  installExtension(editor, { userData: temporaryFolder(), extensions }, vsix);
  mkdirSync(OUT, { recursive: true });
  const drivers = mkdtempSync(join(OUT, "drivers-"));
  process.once("exit", () => rmSync(drivers, { recursive: true, force: true }));
  return { editor, extensions, drivers };
}

/** Opens a new window with a clean profile and returns what `task`, the source of a function, returned there. */
export async function runInWindow({ editor, extensions, drivers }: Harness, name, task, workspace: Workspace = {}) {
  const scratch = temporaryFolder();
  const profile = { userData: join(scratch, "data"), extensions };
  const resultFile = join(scratch, "result.json");
  const driver = mkdtempSync(join(drivers, "driver-"));
  try {
    writeSettings(profile, "User", { ...TEST_SETTINGS, ...workspace.settings });
    writeSettings(profile, "Machine", workspace.settings ?? {});
    const target = writeTarget(scratch, workspace.folders ?? [createDemo(temporaryFolder())]);
    const session = join(scratch, "session.json");
    writeFileSync(session, JSON.stringify({ editor, profile, target, trust: workspace.trust, resultFile }));
    const options = {
      vscodeExecutablePath: writeLauncher(scratch),
      extensionDevelopmentPath: driver,
      extensionTestsPath: await writeDriver(driver, task),
      // What the editor leaves in the temporary folder goes with `scratch`. On macOS its socket paths would be too long.
      extensionTestsEnv: { ...(process.platform === "linux" && { TMPDIR: scratch }), ...workspace.env },
      launchArgs: [`--session=${session}`],
      reuseMachineInstall: true,
    };
    await withoutLogging(() => runTests(options)).catch(() => {
      throw new SetupError(`${name} did not finish. The editor's logs are in ${logFolder(name)}.`);
    });
    return JSON.parse(readFileSync(resultFile, "utf8"));
  } finally {
    keepLogs(profile, name);
    await workspace.dispose?.();
  }
}

function writeTarget(scratch, folders) {
  if (folders.length === 1) return folders[0];
  const file = join(scratch, "test.code-workspace");
  writeFileSync(file, JSON.stringify({ folders: folders.map((path) => ({ path })) }));
  return file;
}

function writeLauncher(scratch) {
  const tsx = pathToFileURL(require.resolve("tsx"));
  const command = `"${process.execPath}" --import "${tsx}" "${join(__dirname, "launcher.ts")}"`;
  const windows = process.platform === "win32";
  const file = join(scratch, windows ? "launch.cmd" : "launch");
  const script = windows ? `@${command.replaceAll("%", "%%")} %*\r\n` : `#!/bin/sh\nexec ${command} "$@"\n`;
  writeFileSync(file, script, { mode: 0o755 });
  return file;
}

const logFolder = (name) => join(OUT, "editor-logs", name);

function keepLogs(profile, name) {
  const logs = join(profile.userData, "logs");
  rmSync(logFolder(name), { recursive: true, force: true });
  if (existsSync(logs)) cpSync(logs, logFolder(name), { recursive: true });
}
