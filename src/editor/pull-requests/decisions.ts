import { movement } from "../../change/revision";
import * as records from "../../review/decision";
import type { ReviewReport } from "../../review/report";
import type { RecordStore } from "../../store/records";
import type { DecisionForm } from "../../webview/review/protocol";
import type { PullRequestTarget } from "./target";

type Typed = Pick<records.DecisionDraft, "choice" | "note">;

const CHOICES = Object.entries(records.DECISIONS).map(([id, label]) => ({ id, label }));

/** The decision in one review panel. It is made on the commits that the user began with, until they say otherwise. */
export class DecisionKeeper {
  private saved?: records.Decision;
  private typed?: Typed;
  private basis?: records.Basis;
  // In order, so that a late draft cannot come back after the decision that it became.
  private queue: Promise<unknown> = Promise.resolve();
  private readonly place: Parameters<typeof records.latestDecision>;

  constructor(store: RecordStore, { pullRequest }: PullRequestTarget) {
    this.place = [store, pullRequest.repository, pullRequest.number];
  }

  load(): Promise<void> {
    return this.inTurn(async () => {
      this.saved = await records.latestDecision(...this.place);
      const draft = this.basis ? undefined : await records.readDraft(...this.place);
      if (draft) [this.basis, this.typed] = [draft, draft];
    });
  }

  /** Tells it what the panel shows. With `accepted`, the user has seen that this is another change. */
  see(report: ReviewReport, accepted = false): void {
    const shown = records.basisOf(report);
    if (accepted || !this.basis || !movement(this.basis, shown)) this.basis = shown;
  }

  formFor(report: ReviewReport): DecisionForm {
    const shown = records.basisOf(report);
    const { saved, typed: draft, basis = shown } = this;
    return {
      ...{ choices: CHOICES, noteLimit: records.NOTE_LIMIT, draft, head: basis.head, moved: movement(basis, shown) },
      saved: saved && { ...saved, stale: movement(saved, shown), onBasis: !movement(saved, basis) },
    };
  }

  keep(typed = this.typed): Promise<void> {
    this.typed = typed;
    // Of keystrokes that come faster than the disk, only the last is written.
    return this.inTurn(async () => {
      if (typed && typed === this.typed && this.basis)
        await records.saveDraft(...this.place, this.draftOf(typed, this.basis));
    });
  }

  save(typed: Typed): Promise<void> {
    const { basis } = this;
    this.typed = typed;
    return this.inTurn(async () => {
      if (basis) this.saved = await records.saveDecision(...this.place, this.draftOf(typed, basis));
      if (this.typed === typed) this.typed = undefined;
    });
  }

  private draftOf({ choice, note }: Typed, basis: records.Basis): records.DecisionDraft {
    return { ...basis, choice, note };
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    const done = this.queue.then(step);
    this.queue = done.catch(() => undefined);
    return done;
  }
}
