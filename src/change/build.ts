import type { Config } from "../config/schema";
import { createClassifier } from "./classify";
import { countChangedLines } from "./line-counts";
import type { Change, ChangedFile, Snapshot } from "./model";

/** Classifies and measures a snapshot's files under the base branch's policy. */
export function buildChange(snapshot: Snapshot, config: Config): Change {
  const classify = createClassifier(config, snapshot.policy);
  const files = snapshot.files.map((file): ChangedFile => {
    const fileClass = classify(file.path);
    const oldClass = file.oldPath === undefined ? fileClass : classify(file.oldPath);
    return { ...file, class: fileClass, oldClass, ...countChangedLines(file) };
  });
  return { ...snapshot, files: files.sort((a, b) => (a.path < b.path ? -1 : 1)) };
}
