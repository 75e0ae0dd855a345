export type Tally = { passed: number; failed: number };

export const ONE_FAILURE: Tally = { passed: 0, failed: 1 };

export const addUp = (tallies: Tally[]): Tally => ({
  passed: tallies.reduce((sum, tally) => sum + tally.passed, 0),
  failed: tallies.reduce((sum, tally) => sum + tally.failed, 0),
});

/** Prints the closing line and returns the exit code. A run of no tests is not a success. */
export function conclude({ passed, failed }: Tally) {
  console.log(`\n${passed} passed, ${failed} failed`);
  return failed === 0 && passed > 0 ? 0 : 1;
}
