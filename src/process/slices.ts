import { setImmediate } from "node:timers/promises";

const ITEMS_A_SLICE = 50;

/** Maps a list that may be long, letting other work run in between, so that the editor stays responsive. */
export async function mapInSlices<T, R>(items: readonly T[], convert: (item: T) => R): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) {
    if (results.push(convert(item)) % ITEMS_A_SLICE === 0) await setImmediate();
  }
  return results;
}
