import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

interface Outcome {
  exitCode: number | null;
  json: unknown;
  /** The line that says why it could not run or could not tell. */
  complaint?: string;
}

/**
 * Runs a command in a process of its own. So a tool gives the very verdict of the command line, and the server hears
 * of a cancellation even while files are being parsed.
 */
export async function runSelf(args: string[], signal: AbortSignal, onLine: (line: string) => void): Promise<Outcome> {
  signal.throwIfAborted();
  const child = spawn(process.execPath, [join(__dirname, "cli.js"), ...args], { stdio: ["ignore", "pipe", "pipe"] });
  signal.addEventListener("abort", () => child.kill());
  const lines: string[] = [];
  createInterface({ input: child.stderr }).on("line", (line) => {
    if (line.trim() === "") return;
    lines.push(line);
    onLine(line);
  });
  const [output] = await Promise.all([text(child.stdout), once(child, "close")]);
  const complaint = (lines.findLast((line) => line.startsWith("premerge: ")) ?? lines.at(-1))?.replace(
    "premerge: ",
    "",
  );
  return { exitCode: child.exitCode, json: output === "" ? undefined : JSON.parse(output), complaint };
}
