import { count, listSome } from "../text/format";
import type { CheckRun, Result, Row } from "./model";

export interface Verdict {
  state: "PASS" | "FAIL";
  /** What was not tested, in a few words each. A PASS is green only if there is none. */
  incomplete: string[];
  /** The state of the commit status. */
  status: "success" | "pending" | "failure";
}

const MOST_CAUSES = 3;
const REACHED_A_RESULT: readonly Result[] = ["PASS", "FAIL", "NO COVERAGE"];

export function isBlocking({ result }: Row): boolean {
  return result === "FAIL" || result === "NOT RUN";
}

/** The changed code that no validation saw, where the verdict has no other word for it. */
export function passedOver({ rows, unchecked, unvalidated = [] }: CheckRun): string[] {
  const listed = new Set(unchecked);
  return rows.some(reachedAResult) ? unvalidated.filter((path) => !listed.has(path)) : [];
}

const reachedAResult = (row: Row) => !row.builtIn && REACHED_A_RESULT.includes(row.result);

export function verdictOf(run: CheckRun): Verdict {
  const { rows, unchecked, disturbed, strict } = run;
  if (rows.some(isBlocking)) return { state: "FAIL", incomplete: [], status: "failure" };
  const skipped = rows.filter((row) => row.skipped);
  const unverified = rows.filter((row) => row.result === "NOT VERIFIED" && !row.skipped);
  const noneRan = !rows.some(reachedAResult);
  const unseen = passedOver(run).length;
  const gaps = [
    { applies: unverified.length > 0, text: `${unverified.length} not verified` },
    { applies: skipped.length > 0, text: `${skipped.length} skipped`, usersOwn: true },
    { applies: unchecked.length > 0, text: count(unchecked.length, "unchecked path") },
    { applies: unseen > 0, text: `${count(unseen, "source file")} with no validation` },
    { applies: noneRan, text: "no repository validation ran", usersOwn: skipped.some((row) => !row.builtIn) },
    { applies: disturbed, text: "the tree changed during the run" },
  ].filter(({ applies }) => applies);
  const incomplete = gaps.map(({ text }) => text);
  if (strict && gaps.length > 0) return { state: "FAIL", incomplete, status: "failure" };
  return { state: "PASS", incomplete, status: gaps.every(({ usersOwn }) => usersOwn) ? "success" : "pending" };
}

/** Why a `PASS` does not tell whether the branch is fit, with the remedy. The command line then exits 2. */
export function doubtOf({ rows, unvalidated = [], disturbed, leftChanged }: CheckRun): string | undefined {
  const stuck = rows.filter(({ couldNotRun }) => couldNotRun);
  const causes = stuck.filter((row) => row === stuck.find(({ note }) => note === row.note)).slice(0, MOST_CAUSES);
  const sentences = causes.flatMap(({ name, note = "" }) => `${name}: ${note}`.split(/(?<=\.) /));
  // One remedy often mends several.
  if (causes.length > 0) return sentences.filter((it, index) => !sentences.includes(it, index + 1)).join(" ");
  if (unvalidated.length > 0) return `No validation ran on ${listSome(unvalidated)}. Add one to .premerge.yml.`;
  if (!disturbed) return undefined;
  const what = leftChanged.length > 0 ? listSome(leftChanged) : "The tree";
  return `${what} changed during the run. Run the check again; if a validation did that, declare it under writes or have git ignore it.`;
}

/** `PASS`, `FAIL`, or for example `PASS (incomplete: 1 not verified)`. */
export function verdictText({ state, incomplete }: Verdict): string {
  return incomplete.length > 0 ? `${state} (incomplete: ${incomplete.join(", ")})` : state;
}
