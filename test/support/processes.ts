import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

/** A zombie has ended too; a container without an init process never collects one. */
export function hasEnded(pid) {
  return /^(Z|$)/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim());
}

/** Waits for a condition, and fails if it never holds. */
export async function until(condition) {
  for (const deadline = Date.now() + 30_000; !(await condition()); await sleep(25)) {
    if (Date.now() > deadline) throw new Error(`Never became true: ${condition}`);
  }
}
