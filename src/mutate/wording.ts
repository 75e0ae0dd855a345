import { count, truncate } from "../text/format";
import type { Bug, Loss, Mutant, Mutation, Status } from "./model";

const code = (text: string) => `\`${truncate(text.replace(/\s+/g, " "), 60)}\``;

/** Such as "`>` becomes `>=`". */
const bugClause = ({ original, replacement }: Bug) =>
  `${code(original)} ${replacement === "" ? "is dropped" : `becomes ${code(replacement)}`}`;

export const missedLabel = (mutant: Mutant) =>
  mutant.status === "survived" ? `No test fails if ${bugClause(mutant)}` : `No test runs ${code(mutant.original)}`;

export const lossLabel = (loss: Loss) =>
  `The old test caught a bug that the new one misses: ${bugClause(loss)} at ${loss.path}:${loss.line}.`;

export const isMissed = ({ status }: Mutant) => status === "survived" || status === "not-covered";

/** The bugs that no test noticed, at most one a line, and a survivor before one that no test reached. */
export function missedByLine(mutants: readonly Mutant[]): Mutant[] {
  const lines = new Map<string, Mutant>();
  for (const mutant of mutants.filter(isMissed)) {
    const key = `${mutant.line} ${mutant.path}`;
    const known = lines.get(key);
    if (!known || (known.status !== "survived" && mutant.status === "survived")) lines.set(key, mutant);
  }
  return [...lines.values()];
}

const TALLIES: Record<Status, string> = {
  killed: "caught",
  "timed-out": "timed out",
  survived: "survived",
  "not-covered": "reached by no test",
  invalid: "did not compile",
  "not-run": "not run",
};

export function summaryOf({ outcome, mutants, losses, gaps }: Omit<Mutation, "summary">): string {
  const tallies = Object.entries(TALLIES).flatMap(([status, label]) => {
    const amount = mutants.filter((it) => it.status === status).length;
    return amount > 0 ? `${amount} ${label}` : [];
  });
  const [gap] = gaps;
  return [
    ...(outcome === "inconclusive" && gap ? [`${gap.path === undefined ? "" : `${gap.path}: `}${gap.reason}`] : []),
    mutants.length > 0
      ? `Of ${count(mutants.length, "bug")} planted in the changed lines: ${tallies.join(", ")}.`
      : "No changed line offers a bug to plant.",
    ...(losses.length > 0
      ? [`${count(losses.length, "edited test misses", "edited tests miss")} a bug that the old version caught.`]
      : []),
    ...(outcome === "partial" ? ["The time budget ran out."] : []),
  ].join(" ");
}
