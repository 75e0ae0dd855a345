import { withPatternLimit } from "../config/patterns";
import type { Config } from "../config/schema";
import { createClassifier } from "./classify";
import { countChangedLines } from "./line-counts";
import type { Change, ChangedFile, FileVersions, Snapshot } from "./model";

export type FileMeasures = Omit<ChangedFile, keyof FileVersions>;

// While someone types, every file but one is the same object from one build to the next.
const knownCounts = new WeakMap<FileVersions, ReturnType<typeof countChangedLines>>();

export function buildChange(snapshot: Snapshot, config: Config, measures = measureFiles(snapshot, config)): Change {
  const files = snapshot.files.map((file, index) => ({ ...file, ...measures[index] }) as ChangedFile);
  return { ...snapshot, files: files.sort((a, b) => (a.path < b.path ? -1 : 1)) };
}

/** Classifies and measures a snapshot's files, in their order, under the base branch's policy. */
export function measureFiles(snapshot: Snapshot, config: Config): FileMeasures[] {
  const classified = withPatternLimit(snapshot.files.length, () => {
    const classify = createClassifier(config, snapshot.policy);
    return snapshot.files.map((file) => {
      const fileClass = classify(file.path);
      return { file, fileClass, oldClass: file.oldPath === undefined ? fileClass : classify(file.oldPath) };
    });
  });
  return classified.map(({ file, fileClass, oldClass }) => {
    const counts = knownCounts.get(file) ?? countChangedLines(file);
    knownCounts.set(file, counts);
    return { class: fileClass, oldClass, ...counts };
  });
}
