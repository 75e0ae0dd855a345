import { count } from "../text/format";
import type { CheckRun, Result, Row } from "./model";

export interface Verdict {
  state: "PASS" | "FAIL";
  /** What was not tested, in a few words each. A PASS is green only if there is none. */
  incomplete: string[];
  /** The state of the commit status. */
  status: "success" | "pending" | "failure";
}

const REACHED_A_RESULT: readonly Result[] = ["PASS", "FAIL", "NO COVERAGE"];

export function isBlocking({ result }: Row): boolean {
  return result === "FAIL" || result === "NOT RUN";
}

export function verdictOf({ rows, unchecked, disturbed, strict }: CheckRun): Verdict {
  if (rows.some(isBlocking)) return { state: "FAIL", incomplete: [], status: "failure" };
  const skipped = rows.filter((row) => row.skipped);
  const unverified = rows.filter((row) => row.result === "NOT VERIFIED" && !row.skipped);
  const noneRan = !rows.some((row) => !row.builtIn && REACHED_A_RESULT.includes(row.result));
  const gaps = [
    { applies: unverified.length > 0, text: `${unverified.length} not verified` },
    { applies: skipped.length > 0, text: `${skipped.length} skipped`, usersOwn: true },
    { applies: unchecked.length > 0, text: count(unchecked.length, "unchecked path") },
    { applies: noneRan, text: "no repository validation ran", usersOwn: skipped.some((row) => !row.builtIn) },
    { applies: disturbed, text: "the tree changed during the run" },
  ].filter(({ applies }) => applies);
  const incomplete = gaps.map(({ text }) => text);
  if (strict && gaps.length > 0) return { state: "FAIL", incomplete, status: "failure" };
  return { state: "PASS", incomplete, status: gaps.every(({ usersOwn }) => usersOwn) ? "success" : "pending" };
}

/** `PASS`, `FAIL`, or for example `PASS (incomplete: 1 not verified)`. */
export function verdictText({ state, incomplete }: Verdict): string {
  return incomplete.length > 0 ? `${state} (incomplete: ${incomplete.join(", ")})` : state;
}
