import { PremergeError } from "../errors";
import type { Budget } from "../github/connection";
import type { Meter } from "../github/reader";

const SHARE = 1 / 5;

/** Lets background work spend a fifth of each hour's quota, and never the last fifth. Share one for each host. */
export function createAllowance(): Meter {
  const hours = new Map<Budget, { spent: number; endsAt?: number }>();
  return (budget, reported) => {
    const known = hours.get(budget);
    const hour = known && Date.now() < (known.endsAt ?? Infinity) ? known : { spent: 0, endsAt: undefined };
    const quota = reported && Date.now() < reported.resetAt ? reported : undefined;
    hours.set(budget, hour);
    hour.endsAt ??= quota?.resetAt;
    if (quota && (hour.spent >= quota.limit * SHARE || quota.remaining <= quota.limit * SHARE)) {
      const problem = "Test integrity marks are paused to spare your API quota.";
      throw new PremergeError("over-allowance", problem, "Expand or open a pull request to check it now.");
    }
    hour.spent++;
  };
}

const POINTS_AN_HOUR = 5000;
const PULL_REQUESTS_A_POINT = 25;

/** The time between polls: as wanted, or longer if polling lists of these sizes would cost over a fifth of the quota. */
export function pollSeconds(wanted: number, listSizes: readonly number[]): number {
  const points = listSizes.reduce((total, size) => total + Math.max(1, Math.ceil(size / PULL_REQUESTS_A_POINT)), 0);
  return Math.max(wanted, (points * 3600) / (POINTS_AN_HOUR * SHARE));
}
