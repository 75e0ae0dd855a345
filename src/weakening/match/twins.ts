import { groupBy, memoized } from "../collections";
import type { FileModel, Kept } from "../model/file";
import { lazy } from "../code/lower";
import type { Unit } from "../model/model";

const MOST_NEIGHBOURS = 200;

const withoutLayout = (text: string) => text.replace(/\s+/g, "");

interface Twins {
  /** It was a copy of a test that stays unchanged: in its suite but for its title, or in a second suite of that name. */
  hasTwin: (test: Unit) => boolean;
  /** A test of the same title stays in one of those two places. */
  hasNamesake: (test: Unit) => boolean;
}

export function twinsAmong(files: FileModel[]): Twins {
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
  const hasTwin = (test: Unit) => {
    const { source, title, end, parent, tables } = test;
    if (tables.length > 0 || !parent) return false;
    const code = source.slice({ start: title.end, end });
    return (
      (code.includes("\n") && keptBeside(test).some(({ before }) => source.text.endsWith(code, before.end))) ||
      namesakesOf(parent).some((text) => text.includes(withoutLayout(source.slice(test))))
    );
  };
  const hasNamesake = (test: Unit) => {
    const { source, title, parent } = test;
    if (!parent || test.tables.length > 0 || !/^["']/.test(source.slice(title))) return false;
    const head = withoutLayout(source.slice({ start: test.start, end: title.end }));
    const opens = ({ before }: Kept) => withoutLayout(source.slice({ ...before, end: before.start + head.length * 3 }));
    return (
      keptBeside(test).some((each) => opens(each).startsWith(head)) ||
      namesakesOf(parent).some((text) => text.includes(head))
    );
  };
  return { hasTwin, hasNamesake };
}
