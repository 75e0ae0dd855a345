import spawn from "cross-spawn";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { removeTemporaryFolders, temporaryFolder } from "../../test/support/temporary";
import { SetupError } from "../lib/failure";
import { CACHE, DATA, findProgram, ROOT } from "../lib/paths";
import { withoutLogging } from "../lib/quiet";
import { writeVsix } from "../lib/vsix";
import { forcedKind, hasDisplay, obtainEditor } from "./choose";
import { installInCodeServer, startCodeServer, windowUrl } from "./code-server";
import { editorEnvironment, exitOnSignals } from "./processes";
import { profileArguments, QUIET_SETTINGS, writeSettings } from "./profile";

const INSTALLED_EDITORS = ["code", "/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code"];

/**
 * Opens a folder for a person, with the extension loaded, and resolves when they are done. The editor inherits this
 * process's environment. `trust` keeps workspace trust on.
 */
export async function openEditor(folder, { trust }) {
  const installed = forcedKind() !== "code-server" && hasDisplay() && findProgram(...INSTALLED_EDITORS);
  if (installed) return openDesktop(installed, [folder], trust);
  const editor = await obtainEditor();
  if (editor.kind === "code-server") return serve(folder, trust);
  const profile = { userData: join(CACHE, "user-data"), extensions: join(CACHE, "extensions") };
  return openDesktop(editor.cli, [folder, ...profileArguments(profile)], trust);
}

async function openDesktop(cli, args, trust) {
  console.log("Opening VS Code. Close its window to stop.");
  const flags = ["--new-window", "--wait", `--extensionDevelopmentPath=${ROOT}`];
  if (!trust) flags.push("--disable-workspace-trust");
  const [code] = await once(spawn(cli, [...args, ...flags], { stdio: "inherit", env: editorEnvironment() }), "exit");
  if (code)
    throw new SetupError(`${cli} ended with ${code}. To use a browser instead, set PREMERGE_EDITOR=code-server.`);
}

async function serve(folder, trust) {
  exitOnSignals();
  process.once("exit", removeTemporaryFolders);
  // Drafts and decisions are kept in the user data, so that must outlive the server.
  const profile = { userData: join(DATA, "code-server"), extensions: temporaryFolder() };
  if (!existsSync(profile.userData)) writeSettings(profile, "User", QUIET_SETTINGS);
  const vsix = join(temporaryFolder(), "premerge.vsix");
  await withoutLogging(() => writeVsix(vsix));
  installInCodeServer(profile, vsix);
  const password = randomBytes(12).toString("hex");
  const { address, ended } = await startCodeServer(profile, { password, trust });
  console.log(`\nOpen      ${windowUrl(address, folder)}\nPassword  ${password}\n\nPress Ctrl+C to stop.`);
  await ended;
}
