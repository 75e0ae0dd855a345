import spawn from "cross-spawn";
import { SetupError } from "../lib/failure";

const KEPT_OUTPUT = 4000;

/** Runs a program to its end, quietly unless it fails. */
export function runProgram(program, args, env = process.env) {
  const { status, error, stdout, stderr } = spawn.sync(program, args, { env, encoding: "utf8" });
  if (status !== 0) throw new SetupError(`${program} ${args.join(" ")} failed:\n${error?.message ?? stdout + stderr}`);
}

/**
 * Starts a program that ends, with all that it started, when this process does. Resolves once its output matches
 * `ready`, with the first group of that match and a promise that rejects when the program ends.
 */
export async function startProgram(program, args, { ready, env = process.env }) {
  const child = spawn(program, args, {
    env,
    detached: process.platform !== "win32",
    stdio: ["ignore", "pipe", "pipe"],
  });
  // First in line, so that nothing still writes to a folder that a later listener removes.
  process.prependOnceListener("exit", () => killTree(child.pid));
  let output = "";
  const ended = new Promise((_resolve, reject) => {
    child.once("error", reject);
    child.once("exit", (code, signal) => reject(new SetupError(`${program} ended (${code ?? signal}):\n${output}`)));
  });
  const announced = new Promise((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        const match = ready.exec(output + chunk);
        if (match) resolve(match[1]);
        output = (output + chunk).slice(-KEPT_OUTPUT);
      });
    }
  });
  return { address: await Promise.race([announced, ended]), ended };
}

function killTree(pid) {
  if (pid === undefined) return;
  if (process.platform === "win32") {
    spawn.sync("taskkill", ["/pid", String(pid), "/t", "/f"]);
    return;
  }
  try {
    process.kill(-pid, "SIGKILL");
  } catch (error) {
    if (error.code !== "ESRCH" && error.code !== "EPERM") throw error;
  }
}

/** A signal skips the `exit` listeners that clean up, unless it is turned into an exit. */
export function exitOnSignals() {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(130));
}

/** Started from a VS Code terminal, a new editor would otherwise hand over to the one that owns the terminal. */
export function editorEnvironment() {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(VSCODE_|ELECTRON_RUN_AS_NODE$)/.test(name));
  // VSCODE_CLI keeps the editor from replacing this environment with a login shell's.
  return { ...Object.fromEntries(inherited), VSCODE_CLI: "1" };
}
