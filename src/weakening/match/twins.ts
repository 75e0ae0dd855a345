import { groupBy } from "../collections";
import type { FileModel } from "../model/file";
import { lazy } from "../code/lower";
import type { Unit } from "../model/model";

const MOST_NEIGHBOURS = 200;

/** Tells whether a test was a copy, but for its title, of one that stays unchanged in the same suite. */
export function twinsAmong(files: FileModel[]): (test: Unit) => boolean {
  const kept = lazy(() =>
    groupBy(
      files.flatMap((file) => file.kept),
      ({ parent }) => parent,
    ),
  );
  return ({ source, title, end, parent, tables }) => {
    const code = source.slice({ start: title.end, end });
    const neighbours = tables.length > 0 ? [] : (kept().get(parent) ?? []).slice(0, MOST_NEIGHBOURS);
    return code.includes("\n") && neighbours.some(({ before }) => source.text.endsWith(code, before.end));
  };
}
