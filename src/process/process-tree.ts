import { execFile, spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

const GRACE_MS = 2_000;
const POLL_MS = 20;

/** Ends a process group and all that descends from it: politely first, then by force. */
export async function endProcessTree(leader: number): Promise<void> {
  if (process.platform === "win32") {
    await outputOf("taskkill", ["/pid", String(leader), "/t", "/f"]);
    return;
  }
  if (!send(-leader, 0)) return;
  // Descendants that started a group of their own can be found only while their parents live.
  let targets = [-leader, ...(await descendantsOf(leader))].filter((target) => send(target, "SIGTERM"));
  for (let waited = 0; targets.length > 0 && waited < GRACE_MS; waited += POLL_MS) {
    await sleep(POLL_MS);
    targets = targets.filter((target) => send(target, 0));
  }
  for (const target of targets) send(target, "SIGKILL");
}

/** Ends a process group if this process dies first, even by SIGKILL. Call the result to stand the guard down. */
export function guardAgainstCrash(leader: number): () => void {
  if (process.platform === "win32") return () => undefined;
  // Our death closes the pipe, which makes `read` fail.
  const guard = spawn("/bin/sh", ["-c", `read -r line || kill -s KILL -- -${leader}`], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  guard.on("error", () => undefined).stdin.on("error", () => undefined);
  return () => guard.stdin.end("\n");
}

export function isRunning(pid: number): boolean {
  return send(pid, 0);
}

async function descendantsOf(leader: number): Promise<number[]> {
  const listing = await outputOf("/bin/ps", ["-A", "-o", "pid=", "-o", "ppid="]);
  const processes = [...listing.matchAll(/\b(\d+) +(\d+)/g)].map(([, pid, parent]) => [Number(pid), Number(parent)]);
  const family = new Set([leader]);
  for (const member of family) {
    for (const [pid, parent] of processes) if (parent === member && pid !== undefined) family.add(pid);
  }
  return [...family].slice(1);
}

function send(target: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, signal);
  } catch {
    return false;
  }
}

function outputOf(program: string, args: string[]): Promise<string> {
  return new Promise((done) => execFile(program, args, { windowsHide: true }, (_error, stdout) => done(stdout)));
}
