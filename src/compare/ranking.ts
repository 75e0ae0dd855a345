import type { Signal } from "../signals/model";
import type { Candidate, Todo } from "./model";

export interface Criterion {
  /** Completes "Decided by …". */
  name: string;
  /** Lower is better. `field` is the candidates that are still level. */
  score(candidate: Candidate, field: readonly Candidate[]): number;
  /** The candidate's value as a reader should see it. */
  show(candidate: Candidate, field: readonly Candidate[]): string;
}

function todosOf({ gates }: Candidate): Todo[] {
  return Object.values(gates).flatMap(({ todo }) => todo ?? []);
}

/** What it must do, without repeats: one unreadable thing can leave several gates unknown. */
export function stepsOf(candidate: Candidate): string[] {
  return candidate.open ? [...new Set(todosOf(candidate).map(({ text }) => text))] : [];
}

function fewer(name: string, amount: (candidate: Candidate) => number): Criterion {
  return { name, score: amount, show: (candidate) => `has ${amount(candidate)}` };
}

const signals = (matches: (signal: Signal) => boolean) => (candidate: Candidate) =>
  candidate.details?.signals.filter(matches).length ?? 0;

const changedLines = ({ details }: Candidate) => (details ? details.additions + details.deletions : 0);
const testsAdded = ({ details }: Candidate) => details?.contents?.tests.length ?? 0;

function replaces(newer: Candidate, older: Candidate): boolean {
  return [newer.details?.supersedes.includes(older.number), older.details?.supersededBy.includes(newer.number)].some(
    Boolean,
  );
}

/** Two that each claim to replace the other cancel out. */
function successorOf(candidate: Candidate, field: readonly Candidate[]): Candidate | undefined {
  return field.find((other) => replaces(other, candidate) && !replaces(candidate, other));
}

export const MERIT: readonly Criterion[] = [
  fewer(
    "fewer high signals",
    signals(({ priority }) => priority === "high"),
  ),
  fewer(
    "fewer medium or inconclusive signals",
    signals(({ state, priority, off }) => priority === "medium" || (state === "inconclusive" && !off)),
  ),
  {
    name: "declared supersession",
    score: (candidate, field) => Number(successorOf(candidate, field) !== undefined),
    show(candidate, field) {
      const successor = successorOf(candidate, field);
      return successor ? `is superseded by #${successor.number}` : "stands";
    },
  },
  { name: "the smaller diff", score: changedLines, show: (it) => `changes ${changedLines(it)} lines` },
  { name: "more tests added", score: (it) => -testsAdded(it), show: (it) => `adds ${testsAdded(it)}` },
  {
    name: "the latest commit",
    score: ({ details }) => -(Date.parse(details?.lastCommitAt ?? "") || 0),
    show: ({ details }) => `at ${details?.lastCommitAt ?? "an unknown time"}`,
  },
  { name: "the lower number", score: ({ number }) => number, show: () => "" },
];

export const READINESS: readonly Criterion[] = [
  fewer("fewer substantive failures", (candidate) => todosOf(candidate).filter(({ trivial }) => !trivial).length),
  fewer("fewer trivial failures", (candidate) => todosOf(candidate).filter(({ trivial }) => trivial).length),
  ...MERIT,
];

export interface Choice {
  best?: Candidate;
  /** The criterion that left one candidate, and those that were level until then. */
  decider?: { criterion: Criterion; field: readonly Candidate[] };
}

/** Narrows the field by one criterion after another. Unlike sorting, that copes with a circle of supersessions. */
export function choose(field: readonly Candidate[], [criterion, ...later]: readonly Criterion[]): Choice {
  if (field.length <= 1 || !criterion) return { best: field[0] };
  const lowest = Math.min(...field.map((candidate) => criterion.score(candidate, field)));
  const level = field.filter((candidate) => criterion.score(candidate, field) === lowest);
  return level.length === 1 ? { best: level[0], decider: { criterion, field } } : choose(level, later);
}

export function rank(field: readonly Candidate[], criteria: readonly Criterion[]): Candidate[] {
  const { best } = choose(field, criteria);
  const others = field.filter((candidate) => candidate !== best);
  return best ? [best, ...rank(others, criteria)] : [];
}
