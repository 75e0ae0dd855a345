import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } from "@vscode/test-electron";
import { mkdirSync } from "node:fs";
import { SetupError } from "../lib/failure";
import { CACHE } from "../lib/paths";
import { hasCodeServer, installCodeServer, installInCodeServer } from "./code-server";
import { editorEnvironment, runProgram } from "./processes";
import { profileArguments } from "./profile";

// The release that code-server is built on, so that both editors have the same page structure.
const DESKTOP_VERSION = "1.114.0";

export type Editor = { kind: "desktop"; executable?: string; cli: string } | { kind: "code-server" };

export function forcedKind() {
  const kind = process.env.PREMERGE_EDITOR;
  if (!kind || kind === "desktop" || kind === "code-server") return kind || undefined;
  throw new SetupError(`PREMERGE_EDITOR is "${kind}". Set it to desktop or code-server, or unset it.`);
}

export const hasDisplay = () =>
  process.platform !== "linux" || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Desktop VS Code, or code-server where that cannot be had. An installed code-server is the memory of that choice. */
export async function obtainEditor(): Promise<Editor> {
  const forced = forcedKind();
  const kinds = forced ? [forced] : hasCodeServer() ? ["code-server"] : ["desktop", "code-server"];
  const problems = [];
  for (const kind of kinds) {
    try {
      return kind === "desktop" ? await obtainDesktop() : obtainCodeServer();
    } catch (error) {
      problems.push(`- ${error.message}`);
    }
  }
  throw new SetupError(["No editor is available. Mend one of these and run again:", ...problems].join("\n"));
}

async function obtainDesktop(): Promise<Editor> {
  if (!hasDisplay()) {
    throw new SetupError("Desktop VS Code needs a display. Install xvfb and put `xvfb-run -a` before the command.");
  }
  mkdirSync(CACHE, { recursive: true });
  try {
    const executable = await downloadAndUnzipVSCode({ version: DESKTOP_VERSION, cachePath: CACHE, timeout: 8000 });
    return { kind: "desktop", executable, cli: resolveCliPathFromVSCodeExecutablePath(executable) };
  } catch (error) {
    throw new SetupError(`Desktop VS Code could not be downloaded (${error.message ?? error}). Check your connection.`);
  }
}

function obtainCodeServer(): Editor {
  installCodeServer();
  return { kind: "code-server" };
}

export function installExtension(editor: Editor, profile, vsix) {
  if (editor.kind === "code-server") return installInCodeServer(profile, vsix);
  const args = [...profileArguments(profile), "--install-extension", vsix, "--force"];
  runProgram(editor.cli, args, { ...editorEnvironment(), DONT_PROMPT_WSL_INSTALL: "1" });
}
