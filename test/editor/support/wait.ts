import { setTimeout as delay } from "node:timers/promises";

/** Long enough for a loaded machine. A test that passes never waits this long. */
export const PATIENCE = 30_000;

/** Calls `check` until it returns something truthy, and returns that. An error counts as "not yet". */
export function waitUntil(check, { timeout = PATIENCE } = {}) {
  return eventually(
    async () => {
      const value = await check();
      if (value) return value;
      throw new Error(`Still ${value} after ${timeout} ms: ${check}`);
    },
    { timeout },
  );
}

/** A tree that is redrawn under the pointer drops a click or a hover. Like a user, this then acts again. */
export function actUntil(act, hasEffect) {
  return eventually(async () => {
    await act();
    return waitUntil(hasEffect, { timeout: 5000 });
  });
}

/** Repeats assertions until they hold. When time is up it throws their last error, with its diff. */
export async function eventually(assertions, { timeout = PATIENCE } = {}) {
  const deadline = Date.now() + timeout;
  for (;;) {
    try {
      return await assertions();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await delay(100);
  }
}
