import type { Destination } from "../config/handoff-defaults";
import { PremergeError } from "../errors";
import { truncate } from "../text/format";

const KEY = "[a-z][a-z\\d]{0,9}-[1-9]\\d{0,8}";
const GIVEN_KEY = new RegExp(`^(?:https://linear\\.app/[^/]+/issue/)?(${KEY})(?:$|(?<=/issue/.*)[/?#])`, "i");
const KEY_IN_BRANCH = new RegExp(`(?<![a-z\\d])${KEY}(?![a-z\\d])`, "gi");

// Nearly every small number is some issue's, so one counts only where it leads a part of the name or follows a word
// for an issue: not the 20 of fix/node-20, a version or a date.
const NUMBER_IN_BRANCH = /(?:^|[/#]|(?<![a-z\d])(?:issues?|gh|bug|fix(?:es)?)[-_]?)([1-9]\d{0,8})(?=$|\/|[-_]\D)/gi;

/** The destination that the form of an issue's name implies. */
export function destinationOf(issue: string): Destination {
  if (GIVEN_KEY.test(issue.trim())) return "linear";
  return issue.includes("/pull/") ? "pull-request" : "github-issue";
}

/** Reads `ENG-123` in any letter case, or the issue's URL. */
export function parseLinearId(text: string): string {
  const id = GIVEN_KEY.exec(text.trim())?.[1];
  if (id !== undefined) return id.toUpperCase();
  const problem = `"${truncate(text, 100)}" does not name a Linear issue.`;
  throw new PremergeError("bad-argument", problem, "Give an identifier such as ENG-123, or the issue's URL.");
}

/** What may be an issue in a branch's name, in order. Only the tracker can tell. */
export function issuesInBranch(branch: string, destination: "linear" | "github-issue"): string[] {
  const found =
    destination === "linear"
      ? [...branch.matchAll(KEY_IN_BRANCH)].map(([key]) => key.toUpperCase())
      : [...branch.matchAll(NUMBER_IN_BRANCH)].map(([, number = ""]) => number);
  return [...new Set(found)];
}
