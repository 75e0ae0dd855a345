import { isTooHeavy } from "./errors";

/** No size of query is safe on every repository. This finds one that does not time out, and stays with it. */
export class BatchSize {
  private step = 0;

  /** Largest first. */
  constructor(private readonly sizes: readonly number[]) {}

  /** `shrinkable` tells `ask` that a timeout will be met with a smaller size, and so needs no retry. */
  async run<T>(ask: (size: number, shrinkable: boolean) => Promise<T>): Promise<T> {
    const shrinkable = this.step < this.sizes.length - 1;
    try {
      return await ask(this.sizes[this.step] ?? 1, shrinkable);
    } catch (error) {
      if (!isTooHeavy(error)) throw error;
      // If even the smallest size fails, size was not the trouble.
      this.step = shrinkable ? this.step + 1 : 0;
      if (!shrinkable) throw error;
      return this.run(ask);
    }
  }
}
