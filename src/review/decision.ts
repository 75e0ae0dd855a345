import { PremergeError } from "../errors";
import { type RepositoryAddress, repositoryKey } from "../github/address";
import type { RecordFormat, RecordStore } from "../store/records";
import type { ReviewReport } from "./report";

export const DECISIONS = {
  ready: "Ready for focused review",
  "changes-requested": "Changes requested",
  "needs-validation": "Needs deeper validation",
  "accepted-risk": "Accepted risk",
};

export const NOTE_LIMIT = 2000;

/** A reviewer's private conclusion. It is stale once the pull request's head is no longer `head`. */
export interface Decision {
  choice: keyof typeof DECISIONS;
  note: string;
  head: string;
  savedAt: string;
  /** The signals that were at attention. */
  attention: string[];
}

const isChoice = (choice: unknown): choice is Decision["choice"] => Object.keys(DECISIONS).includes(String(choice));

// Oldest first: a new decision is added to the earlier ones, so that none is ever lost.
const HISTORY: RecordFormat<{ decisions: Decision[] }> = {
  version: 1,
  parse(data) {
    const { decisions } = data as { decisions: Record<keyof Decision, unknown>[] };
    const valid = decisions.every(
      ({ choice, note, head, savedAt, attention }) =>
        isChoice(choice) && Array.isArray(attention) && [note, head, savedAt].every((it) => typeof it === "string"),
    );
    if (!valid) throw new Error("This is not a list of decisions.");
    return { decisions: decisions as Decision[] };
  },
};

const keyOf = (repository: RepositoryAddress, number: number) => [
  "decisions",
  ...repositoryKey(repository),
  String(number),
];

export async function latestDecision(store: RecordStore, repository: RepositoryAddress, number: number) {
  return (await store.read(keyOf(repository, number), HISTORY))?.decisions.at(-1);
}

/** Records a decision on the head that `report` reviewed. */
export async function saveDecision(
  store: RecordStore,
  repository: RepositoryAddress,
  number: number,
  { choice, note, report }: { choice: string; note: string; report: Pick<ReviewReport, "head" | "signals"> },
): Promise<Decision> {
  if (!isChoice(choice)) throw new PremergeError("bad-argument", "That is not a decision.", "Choose one of the four.");
  if (note.length > NOTE_LIMIT) {
    throw new PremergeError("bad-argument", `The note has ${note.length} characters.`, `Shorten it to ${NOTE_LIMIT}.`);
  }
  const attention = report.signals.filter(({ state }) => state === "attention").map(({ id }) => id);
  const decision = { choice, note, head: report.head, savedAt: new Date().toISOString(), attention };
  await store.update(keyOf(repository, number), HISTORY, (old) => ({
    decisions: [...(old?.decisions ?? []), decision],
  }));
  return decision;
}
