import { groupBy, memoized } from "../collections";
import type { FileModel } from "../model/file";
import { lazy } from "../code/lower";
import type { Unit } from "../model/model";

const MOST_NEIGHBOURS = 200;

const withoutLayout = (text: string) => text.replace(/\s+/g, "");

/**
 * Tells whether a test was a copy of one that stays unchanged: in the same suite but for its title, or in a second
 * suite of the same name.
 */
export function twinsAmong(files: FileModel[]): (test: Unit) => boolean {
  const kept = lazy(() =>
    groupBy(
      files.flatMap((file) => file.kept),
      ({ parent }) => parent,
    ),
  );
  const keptBeside = ({ parent }: Unit) => (kept().get(parent) ?? []).slice(0, MOST_NEIGHBOURS);
  const namesakesOf = memoized((suite: Unit): string[] => {
    const { source, parent } = suite;
    if (!parent) return [];
    const head = source.slice({ start: suite.start, end: source.lineEnd(suite.title.end) });
    const namesakes = keptBeside(suite).filter(({ before }) => source.text.startsWith(head, before.start));
    return [...namesakes.map(({ before }) => withoutLayout(source.slice(before))), ...namesakesOf(parent)];
  });
  return (test) => {
    const { source, title, end, parent, tables } = test;
    if (tables.length > 0 || !parent) return false;
    const code = source.slice({ start: title.end, end });
    return (
      (code.includes("\n") && keptBeside(test).some(({ before }) => source.text.endsWith(code, before.end))) ||
      namesakesOf(parent).some((text) => text.includes(withoutLayout(source.slice(test))))
    );
  };
}
