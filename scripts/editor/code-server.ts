import { join } from "node:path";
import { condaPackage } from "../lib/conda";
import { editorEnvironment, runProgram, startProgram } from "./processes";
import { profileArguments } from "./profile";

const CODE_SERVER = condaPackage("code-server", "4.114.0");

// It needs the Node that came with it: on an older one the page loads, but the extension host dies.
const NODE = join(CODE_SERVER.prefix, "bin/node");
const ENTRY = join(CODE_SERVER.prefix, "share/code-server/out/node/entry.js");

export const { isInstalled: hasCodeServer, install: installCodeServer } = CODE_SERVER;

const commandLine = (profile) => [
  ENTRY,
  "--config",
  join(profile.userData, "config.yaml"),
  ...profileArguments(profile),
];
const environment = () => ({ ...editorEnvironment(), EXTENSIONS_GALLERY: "{}" });

export function installInCodeServer(profile, vsix) {
  runProgram(NODE, [...commandLine(profile), "--install-extension", vsix, "--force"], environment());
}

/** Serves the editor on a free loopback port. Only a server that lives for one test run goes without a password. */
export function startCodeServer(profile, { password = undefined, trust = false }) {
  const args = [
    ...commandLine(profile),
    ...["--bind-addr", "127.0.0.1:0", "--auth", password ? "password" : "none"],
    ...["--disable-telemetry", "--disable-update-check", "--disable-getting-started-override"],
    ...(trust ? [] : ["--disable-workspace-trust"]),
  ];
  const env = { ...environment(), PASSWORD: password, HASHED_PASSWORD: undefined };
  return startProgram(NODE, args, { env, ready: /HTTP server listening on (http:\S+)\s/ });
}

/** The address of a window on a folder or workspace file, optionally with an extension under development. */
export function windowUrl(address, target, developmentPath = undefined) {
  const url = new URL(address);
  url.searchParams.set(target.endsWith(".code-workspace") ? "workspace" : "folder", target);
  if (developmentPath) {
    const payload = [["extensionDevelopmentPath", `vscode-remote://${url.host}${encodeURI(developmentPath)}`]];
    url.searchParams.set("payload", JSON.stringify(payload));
  }
  return url.href;
}
