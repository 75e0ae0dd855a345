import { type Change, type ChangedFile, textOf } from "../change/model";

export type Side = "before" | "after";

/**
 * Both sides of the whole repository, as far as they were read. It notes what it was asked for and lacks, so that
 * the caller can read that in one batch and analyze again. Until then, the answer is "unknown".
 */
export class RepositoryFiles {
  private readonly changed: Record<Side, Map<string, ChangedFile>>;
  private readonly listings: Partial<Record<Side, ReadonlySet<string>>> = {};
  private readonly missing = new Set<string>();
  private lacksListing = false;

  constructor(private readonly change: Change) {
    const { files } = change;
    this.changed = {
      before: new Map(files.filter(({ status }) => status !== "added").map((it) => [it.oldPath ?? it.path, it])),
      after: new Map(files.filter(({ status }) => status !== "deleted").map((it) => [it.path, it])),
    };
  }

  /** Undefined if there is no such file, or it was not read. */
  text(path: string, side: Side): string | undefined {
    const file = this.changed[side].get(path);
    if (file) return textOf(file[side]);
    if (this.isChanged(path)) return undefined;
    const text = this.change.context.get(path);
    if (text === undefined && (!this.change.listing || this.paths(side).has(path))) this.missing.add(path);
    return text;
  }

  /** Every path on a side. Only the changed ones while `isListed` is false. */
  paths(side: Side): ReadonlySet<string> {
    this.lacksListing = !this.isListed;
    return (this.listings[side] ??= new Set([
      ...(this.change.listing ?? []).filter((path) => !this.changed.before.has(path)),
      ...this.changed[side].keys(),
    ]));
  }

  get isListed(): boolean {
    return this.change.listing !== undefined;
  }

  isChanged(path: string): boolean {
    return this.changed.before.has(path) || this.changed.after.has(path);
  }

  get wanted(): string[] | undefined {
    return this.lacksListing || this.missing.size > 0 ? [...this.missing] : undefined;
  }
}
