import { setTimeout as sleep } from "node:timers/promises";
import { cancelled } from "../errors";

/** Waits, or throws the `cancelled` error as soon as the signal is aborted. */
export async function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  await sleep(milliseconds, undefined, { signal }).catch(() => {
    throw cancelled();
  });
}
