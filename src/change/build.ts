import { withPatternLimit } from "../config/patterns";
import type { Config } from "../config/schema";
import { createClassifier } from "./classify";
import { countChangedLines } from "./line-counts";
import type { Change, ChangedFile, FileVersions, Snapshot } from "./model";

// While someone types, every file but one is the same object from one build to the next.
const knownCounts = new WeakMap<FileVersions, ReturnType<typeof countChangedLines>>();

/** Classifies and measures a snapshot's files under the base branch's policy. */
export function buildChange(snapshot: Snapshot, config: Config): Change {
  const classified = withPatternLimit(snapshot.files.length, () => {
    const classify = createClassifier(config, snapshot.policy);
    return snapshot.files.map((file) => {
      const fileClass = classify(file.path);
      return { file, fileClass, oldClass: file.oldPath === undefined ? fileClass : classify(file.oldPath) };
    });
  });
  const files = classified.map(({ file, fileClass, oldClass }): ChangedFile => {
    const counts = knownCounts.get(file) ?? countChangedLines(file);
    knownCounts.set(file, counts);
    return { ...file, class: fileClass, oldClass, ...counts };
  });
  return { ...snapshot, files: files.sort((a, b) => (a.path < b.path ? -1 : 1)) };
}
