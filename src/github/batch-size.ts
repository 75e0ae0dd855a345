import { isTooHeavy } from "./errors";

/** How far a size was cut, as plain data. */
export interface Cut {
  steps: number;
  /** Epoch milliseconds. */
  at: number;
}

const GROW_AFTER_MS = 3_600_000;

/**
 * No size of query is safe on every repository. This finds one that does not time out and stays with it, trying the
 * next larger one once an hour.
 */
export class BatchSize {
  cut: Cut = { steps: 0, at: 0 };

  /** Largest first. */
  constructor(private readonly sizes: readonly number[]) {}

  /** `shrinkable` tells `ask` that a timeout will be met with a smaller size, and so needs no retry. */
  async run<T>(ask: (size: number, shrinkable: boolean) => Promise<T>): Promise<T> {
    const { steps: known, at } = this.cut;
    const first = Date.now() - at > GROW_AFTER_MS ? Math.max(0, known - 1) : known;
    for (let steps = first; ; steps++) {
      const shrinkable = steps < this.sizes.length - 1;
      try {
        const answer = await ask(this.sizes[steps] ?? 1, shrinkable);
        // Only a size that worked is kept: if even the smallest fails, size was not the trouble.
        if (steps !== known || first !== known) this.cut = { steps, at: Date.now() };
        return answer;
      } catch (error) {
        if (!shrinkable || !isTooHeavy(error)) throw error;
      }
    }
  }
}
