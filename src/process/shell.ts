import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { dirname } from "node:path";
import { messageOf } from "../errors";
import { storageFailure } from "../store/files";
import { commandEnvironment } from "./environment";
import { endProcessTree, guardAgainstCrash } from "./process-tree";

export interface ShellOptions {
  directory: string;
  /** The whole environment; by default `commandEnvironment()`. */
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  timeoutMs?: number;
  /** All output is appended here. Its folder is created. */
  logFile?: string;
  onOutput?: (text: string, stream: "stdout" | "stderr") => void;
  /** For a command that must not stop halfway: it runs to its end even if this process dies. */
  survivesCrash?: boolean;
}

export interface ShellResult {
  ended: "exited" | "timeout" | "cancelled";
  /** As a shell gives it: 128 plus the number of a fatal signal, and 127 if nothing could start. */
  exitCode: number;
  /** The last 256 KB of both streams together. */
  tail: string;
}

const TAIL_CHARACTERS = 256_000;
const DRAIN_MS = 1_000;

/**
 * Runs a command in the platform's shell with stdin closed. When it ends, times out or is cancelled, whatever it left
 * running is ended too. A failing command is a result; only a log that cannot be written throws.
 */
export async function runShell(command: string, options: ShellOptions): Promise<ShellResult> {
  if (options.signal?.aborted) return { ended: "cancelled", exitCode: 130, tail: "" };
  const output = new Output(options);
  const child = spawn(command, {
    shell: true,
    cwd: options.directory,
    env: options.env ?? commandEnvironment(),
    stdio: ["ignore", "pipe", "pipe"],
    // Its own process group, which can be ended as a whole.
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  if (child.pid === undefined) {
    const reason = messageOf(((await once(child, "error")) as unknown[])[0]);
    output.add(`The shell or the folder ${options.directory} was not found (${reason}).\n`, "stderr");
    return { ended: "exited", exitCode: 127, tail: output.close() };
  }
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text: string) => output.add(text, stream));
  }
  const end = await supervise(child, child.pid, options);
  return { ...end, tail: output.close() };
}

async function supervise(child: ChildProcess, pid: number, { signal, timeoutMs, survivesCrash }: ShellOptions) {
  const standDown = survivesCrash ? undefined : guardAgainstCrash(pid);
  const closed = once(child, "close");
  let interrupt: (reason: ShellResult["ended"]) => void = () => undefined;
  const cancel = () => interrupt("cancelled");
  signal?.addEventListener("abort", cancel);
  const timer = timeoutMs === undefined ? undefined : setTimeout(() => interrupt("timeout"), timeoutMs);
  const ended = await new Promise<ShellResult["ended"]>((resolve) => {
    interrupt = resolve;
    child.once("exit", () => resolve("exited"));
  });
  clearTimeout(timer);
  signal?.removeEventListener("abort", cancel);

  if (ended !== "exited" || process.platform !== "win32") await endProcessTree(pid);
  standDown?.();
  // A daemon that detached itself may hold the pipes open for ever.
  const drain = setTimeout(() => child.stdio.forEach((stream) => stream?.destroy()), DRAIN_MS);
  await closed;
  clearTimeout(drain);
  return { ended, exitCode: child.exitCode ?? 128 + constants.signals[child.signalCode ?? "SIGKILL"] };
}

class Output {
  private tail = "";
  private log?: number;
  private failure?: unknown;

  constructor(private readonly options: ShellOptions) {
    if (options.logFile === undefined) return;
    try {
      mkdirSync(dirname(options.logFile), { recursive: true });
      this.log = openSync(options.logFile, "a", 0o600);
    } catch (error) {
      throw this.logFailure(error);
    }
  }

  add(text: string, stream: "stdout" | "stderr"): void {
    this.tail += text;
    if (this.tail.length > 2 * TAIL_CHARACTERS) this.tail = this.tail.slice(-TAIL_CHARACTERS);
    try {
      // Writing synchronously holds a fast command back, so its output never piles up in memory.
      if (this.log !== undefined) writeFileSync(this.log, text);
    } catch (error) {
      this.failure = error;
    }
    this.options.onOutput?.(text, stream);
  }

  /** Returns the tail. */
  close(): string {
    if (this.log !== undefined) closeSync(this.log);
    if (this.failure !== undefined) throw this.logFailure(this.failure);
    return this.tail.slice(-TAIL_CHARACTERS);
  }

  private logFailure(error: unknown): Error {
    return storageFailure("write", this.options.logFile ?? "the log", error);
  }
}
