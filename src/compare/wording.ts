import type { Candidate, Comparison, Gate, Verdict } from "./model";

/** Breaks up the words that recommend a merge, so that nobody else's text can say them to a script or a reader. */
export function defuse(text: string): string {
  return text.replace(/(merge)[\s\p{Cf}]+(?=pr(?![a-z]))/giu, "$1-");
}

/** The only place where those words are made. */
export function verdictLine(verdict: Verdict): string {
  if (verdict.mode === "happy") return `MERGE PR #${verdict.winner}`;
  return verdict.closest === undefined ? "No winner" : `No winner. Closest to ready: #${verdict.closest}`;
}

export function headingOf({ issue, candidates }: Pick<Comparison, "issue" | "candidates">): string {
  if (issue) return issue.title ? `Issue #${issue.number}: ${issue.title}` : `Issue #${issue.number}`;
  const numbers = candidates.map(({ number }) => number).sort((a, b) => a - b);
  return `Pull requests ${numbers.map((number) => `#${number}`).join(", ")}`;
}

export const GATE_WORDS: Record<Gate["state"], string> = {
  passed: "Pass",
  "not-required": "Not required",
  failed: "Fail",
  unknown: "Unknown",
};

export const NO_CRITERIA = "The issue lists no acceptance criteria.";
export const CRITERIA_NOTE = "Premerge does not judge whether a pull request meets them.";
export const NOT_COMPETING = "not in the verdict";

export function nameOf({ number, title }: Candidate): string {
  return `#${number} ${title}`.trim();
}
