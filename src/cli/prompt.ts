import { createInterface } from "node:readline";
import { cancelled } from "../errors";
import { plainLine } from "../text/escape";

/** Whether a person can see a question and answer it. Without one, decide or stop; never wait. */
export function hasTerminal(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY && process.env.PREMERGE_AUTONOMOUS !== "1";
}

/** One trimmed line from the terminal. Ctrl+C, Ctrl+D and the signal throw the `cancelled` error. */
export function ask(question: string, signal?: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    const terminal = createInterface({ input: process.stdin, output: process.stderr, signal });
    terminal.once("close", () => reject(cancelled()));
    terminal.question(`${plainLine(question)} `, (answer) => {
      resolve(answer.trim());
      terminal.close();
    });
  });
}

/** Asks until the answer is yes, no or empty, which means `byDefault`. */
export async function confirm(question: string, byDefault: boolean, signal?: AbortSignal): Promise<boolean> {
  for (;;) {
    const answer = await ask(`${question} ${byDefault ? "[Y/n]" : "[y/N]"}`, signal);
    if (answer === "") return byDefault;
    if (/^(y|yes|n|no)$/i.test(answer)) return /^y/i.test(answer);
  }
}
