import { firstWhere, groupBy, memoized } from "../collections";
import type { FileModel } from "../model/file";
import type { Sides, Unit } from "../model/model";

/** Tells whether a new test stands between the same two surviving tests as an old one did. */
export function placesIn(
  files: FileModel[],
  pairs: { before: Unit; after: Unit }[],
): (test: Unit, other: Unit) => boolean {
  const edited = groupBy(
    pairs.filter(({ before, after }) => before.kind === "test" && before.sides === after.sides),
    ({ before }) => before.sides,
  );
  const kept = new Map(files.map((file) => [file.sides, file.kept]));
  const landmarks = memoized((sides: Sides) =>
    [...(kept.get(sides) ?? []), ...(edited.get(sides) ?? [])].sort((a, b) => a.before.start - b.before.start),
  );
  return (test, other) => {
    if (test.sides !== other.sides) return false;
    const sorted = landmarks(test.sides);
    const next = firstWhere(sorted, ({ before }) => before.start > test.start);
    return (sorted[next - 1]?.after.start ?? -1) < other.start && other.start < (sorted[next]?.after.start ?? Infinity);
  };
}
