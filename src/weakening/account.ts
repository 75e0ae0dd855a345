import { count } from "../text/format";
import type { JudgedEdit, Outcome } from "./finding";

const VERBS: Record<Outcome, [one: string, several: string]> = {
  kept: ["keeps or adds checks", "keep or add checks"],
  changed: ["changes expectations", "change expectations"],
  weakened: ["weakens", "weaken"],
  "not-judged": ["not judged", "not judged"],
};

/** Such as "41 test edits: 36 keep or add checks, 3 change expectations, 1 weakens, 1 not judged". */
export function accountOf(edits: readonly JudgedEdit[]): string {
  const parts = Object.entries(VERBS).flatMap(([outcome, verbs]) => {
    const amount = edits.filter((edit) => edit.outcome === outcome).length;
    return amount > 0 ? count(amount, ...verbs) : [];
  });
  return `${count(edits.length, "test edit")}: ${parts.join(", ")}`;
}
