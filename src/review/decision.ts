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

/** What a decision is made on. */
export interface Basis {
  head: string;
  /** The base branch. Older records lack it. */
  base?: string;
  /** The signals that were at attention. */
  attention: string[];
}

/** A decision that is being written. It is kept until it is saved, whatever becomes of its panel. */
export interface DecisionDraft extends Basis {
  choice?: string;
  note: string;
}

/** A reviewer's private conclusion. */
export interface Decision extends Basis {
  choice: keyof typeof DECISIONS;
  note: string;
  savedAt: string;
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

const DRAFT: RecordFormat<DecisionDraft> = {
  version: 1,
  parse(data) {
    const { choice, note, head, base, attention } = data as DecisionDraft;
    if (![note, head].every((it) => typeof it === "string") || !Array.isArray(attention)) {
      throw new Error("This is not a draft of a decision.");
    }
    return { choice, note, head, base, attention };
  },
};

const keyOf = (kind: "decisions" | "decision-drafts", repository: RepositoryAddress, number: number) => [
  kind,
  ...repositoryKey(repository),
  String(number),
];

export function basisOf({ head, baseName, signals }: Pick<ReviewReport, "head" | "baseName" | "signals">): Basis {
  return { head, base: baseName, attention: signals.filter(({ state }) => state === "attention").map(({ id }) => id) };
}

export async function latestDecision(store: RecordStore, repository: RepositoryAddress, number: number) {
  return (await store.read(keyOf("decisions", repository, number), HISTORY))?.decisions.at(-1);
}

export function readDraft(store: RecordStore, repository: RepositoryAddress, number: number) {
  return store.read(keyOf("decision-drafts", repository, number), DRAFT);
}

export function saveDraft(store: RecordStore, repository: RepositoryAddress, number: number, draft: DecisionDraft) {
  return store.write(keyOf("decision-drafts", repository, number), DRAFT, draft);
}

/** Turns a draft into a decision. Saving the same one again adds nothing. */
export async function saveDecision(
  store: RecordStore,
  repository: RepositoryAddress,
  number: number,
  { choice, note, head, base, attention }: DecisionDraft,
): Promise<Decision | undefined> {
  if (!isChoice(choice)) throw new PremergeError("bad-argument", "That is not a decision.", "Choose one of the four.");
  if (note.length > NOTE_LIMIT) {
    throw new PremergeError("bad-argument", `The note has ${note.length} characters.`, `Shorten it to ${NOTE_LIMIT}.`);
  }
  const decision = { choice, note, head, base, savedAt: new Date().toISOString(), attention };
  const { decisions } = await store.update(keyOf("decisions", repository, number), HISTORY, (old) => {
    const last = old?.decisions.at(-1);
    const isRepeat = last?.choice === choice && last.note === note && last.head === head && last.base === base;
    return { decisions: [...(old?.decisions ?? []), ...(isRepeat ? [] : [decision])] };
  });
  await store.remove(keyOf("decision-drafts", repository, number));
  return decisions.at(-1);
}
