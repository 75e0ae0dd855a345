import { monitorEventLoopDelay } from "node:perf_hooks";

/** The longest that the event loop was kept waiting during some work, in milliseconds. */
export async function longestBlockDuring(work) {
  const histogram = monitorEventLoopDelay({ resolution: 1 });
  histogram.enable();
  await work();
  histogram.disable();
  return histogram.max / 1e6;
}
