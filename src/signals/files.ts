import { isReviewable, textOf, type Change, type ChangedFile, type Gap } from "../change/model";
import type { Evidence, Metadata, SignalInput, Stage } from "./model";

/** Why the list of changed files may lack some. Empty when it is complete. */
export function listGaps(change: Change, metadata?: Stage<Metadata>): Gap[] {
  if (change.incomplete !== undefined) return [{ reason: change.incomplete }];
  const expected = metadata?.state === "read" ? (metadata.value.pullRequest?.changedFiles ?? 0) : 0;
  const arrived = change.files.length;
  return expected > arrived ? [{ reason: `Only ${arrived} of the pull request's ${expected} files were read.` }] : [];
}

/** Whether it is known that no file changed. */
export function isEmptyChange({ files, metadata }: SignalInput): boolean {
  if (files.state === "unavailable") return false;
  const { change } = files.value;
  return change.files.length === 0 && listGaps(change, metadata).length === 0;
}

const CHANGELOG_FOLDER = /(?:^|\/)(?:\.changeset|changelogs?(?:\.d)?|newsfragments)\//;

/** Tests, docs and changelog entries come with a change. Adding them must not make it look larger or more scattered. */
export function isCompanion(file: ChangedFile): boolean {
  return file.class === "test" || file.class === "docs" || (file.class === "other" && CHANGELOG_FOLDER.test(file.path));
}

/** The files by which the size of a change is judged. */
export function mainFiles({ files }: Change): ChangedFile[] {
  return files.filter((file) => isReviewable(file) && !isCompanion(file));
}

export function changedLines(files: readonly ChangedFile[]): number {
  return files.reduce((total, file) => total + file.addedLines + file.removedLines, 0);
}

export function largestFirst(files: readonly ChangedFile[]): ChangedFile[] {
  return files.toSorted((a, b) => changedLines([b]) - changedLines([a]));
}

/** A row that gives a file's size and opens it where it starts to differ. */
export function fileRow(file: ChangedFile): Evidence {
  return { tag: file.status, text: sizeOf(file), path: file.path, line: firstChangedLine(file) };
}

function sizeOf({ before, after, addedLines, removedLines }: ChangedFile): string {
  if (before.kind === "unread" || after.kind === "unread") return "not read";
  const { kind } = after.kind === "absent" ? before : after;
  return kind === "text" ? `+${addedLines} −${removedLines}` : kind;
}

function firstChangedLine(file: ChangedFile): number {
  const [before, after] = [textOf(file.before) ?? "", textOf(file.after) ?? ""];
  let line = 1;
  for (let index = 0; index < after.length - 1 && before[index] === after[index]; index++) {
    if (after[index] === "\n") line++;
  }
  return line;
}
