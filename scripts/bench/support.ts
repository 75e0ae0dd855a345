/** One line of the table. A benchmark's default export returns a list of these. */
export type Row = {
  name: string;
  value: number;
  /** Such as "ms", "MB" or "×". */
  unit: string;
  /** What the figure is compared with, such as "node -e 0: 41 ms". */
  baseline?: string;
  /** The target, in the same unit. A row with neither bound only informs. */
  atMost?: number;
  atLeast?: number;
};

export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** The median milliseconds of each action. They take turns, so a busy moment slows all of them alike. */
export async function medianTimes(actions: (() => unknown)[], { runs = 9, warmUps = 1 } = {}) {
  const samples = actions.map(() => []);
  for (let run = 0; run < warmUps + runs; run++) {
    for (const [index, action] of actions.entries()) {
      const start = performance.now();
      await action();
      samples[index].push(performance.now() - start);
    }
  }
  return samples.map((times) => median(times.slice(warmUps)));
}
