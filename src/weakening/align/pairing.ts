import { addTo, groupBy } from "../collections";

const WORDS_ASKED = 12;
const ENTRIES_READ = 24;
const CANDIDATES = 8;

/** Finds the items that share the rarest words with a query, at a cost that does not grow with their number. */
export class WordIndex<T> {
  private readonly entries = new Map<string, T[]>();

  constructor(items: Iterable<T>, wordsOf: (item: T) => Iterable<string>) {
    for (const item of items) for (const word of wordsOf(item)) addTo(this.entries, word, item);
  }

  /** `position`, from 0 to 1, says which part of a long list of equal candidates to prefer. */
  near(words: Iterable<string>, position = 0): T[] {
    const lists = [...words].map((word) => this.entries.get(word)).filter((list) => list !== undefined);
    const votes = new Map<T, number>();
    for (const list of lists.sort((a, b) => a.length - b.length).slice(0, WORDS_ASKED)) {
      const first = Math.max(0, Math.min(list.length - ENTRIES_READ, Math.round(position * list.length) - 2));
      for (const item of list.slice(first, first + ENTRIES_READ))
        votes.set(item, (votes.get(item) ?? 0) + 1 / list.length);
    }
    return [...votes]
      .sort((a, b) => b[1] - a[1])
      .slice(0, CANDIDATES)
      .map(([item]) => item);
  }
}

/** Pairs the items of two lists in steps, from the surest evidence to the weakest. */
export class Pairing<T> {
  readonly pairs: [before: T, after: T][] = [];
  readonly before: Set<T>;
  readonly after: Set<T>;

  constructor(before: Iterable<T>, after: Iterable<T>) {
    this.before = new Set(before);
    this.after = new Set(after);
  }

  /** Items with equal keys pair in order; with `unique`, only if no third item has that key. */
  byKey(key: (item: T) => string | undefined, { afterKey = key, unique = false } = {}): this {
    if (this.isDone()) return this;
    const waiting = groupBy(this.after, afterKey);
    for (const [value, group] of groupBy(this.before, key)) {
      const others = (value === undefined ? undefined : waiting.get(value)) ?? [];
      if (unique && group.length + others.length !== 2) continue;
      for (const [position, item] of group.entries()) {
        const other = others[position];
        if (other !== undefined) this.join(item, other);
      }
    }
    return this;
  }

  /** The best-scoring candidates pair first. A score of 0 or less is no pair. */
  byScore(wordsOf: (item: T) => Iterable<string>, score: (before: T, after: T) => number): this {
    if (this.isDone()) return this;
    const index = new WordIndex(this.after, wordsOf);
    const scored = [...this.before].flatMap((before, position) =>
      index
        .near(wordsOf(before), position / this.before.size)
        .map((after) => ({ before, after, score: score(before, after) })),
    );
    for (const { before, after } of scored.filter((each) => each.score > 0).sort((a, b) => b.score - a.score)) {
      if (this.before.has(before) && this.after.has(after)) this.join(before, after);
    }
    return this;
  }

  join(before: T, after: T): void {
    this.before.delete(before);
    this.after.delete(after);
    this.pairs.push([before, after]);
  }

  private isDone(): boolean {
    return this.before.size === 0 || this.after.size === 0;
  }
}
