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
  for (const deadline = Date.now() + GRACE_MS; targets.length > 0 && Date.now() < deadline;) {
    await sleep(POLL_MS);
    targets = await stillRunning(targets);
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
  const processes = await listProcesses();
  const family = new Set([leader]);
  for (const member of family) {
    for (const { pid, parent } of processes) if (parent === member) family.add(pid);
  }
  return [...family].slice(1);
}

/** A zombie takes signals but has ended, and a container without an init process never collects it. */
async function stillRunning(targets: readonly number[]): Promise<number[]> {
  const present = targets.filter((target) => send(target, 0));
  const processes = present.length > 0 ? await listProcesses() : [];
  if (processes.length === 0) return present;
  const running = new Set(processes.flatMap(({ pid, group, isZombie }) => (isZombie ? [] : [pid, -group])));
  return present.filter((target) => running.has(target));
}

/** Empty where there is no `ps`. */
async function listProcesses() {
  const listing = await outputOf("/bin/ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "stat="]);
  return [...listing.matchAll(/^ *(\d+) +(\d+) +(\d+) +(\S)/gm)].map(([, pid, parent, group, state]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    isZombie: state === "Z",
  }));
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
