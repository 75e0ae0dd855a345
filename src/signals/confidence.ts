import { gapIn, isReviewable, type ChangedFile } from "../change/model";
import { count, listSome } from "../text/format";
import { listGaps } from "./files";
import type { AnalyzedChange, Confidence, Metadata, Stage } from "./model";

/** How much of the change was read. `metadata` only tells how many files to expect. */
export function confidenceOf(
  files: Stage<AnalyzedChange>,
  metadata?: Stage<Metadata>,
): { level: Confidence; reason: string } {
  if (files.state === "unavailable") return { level: "limited", reason: files.reason };
  const { change } = files.value;
  const [missing] = listGaps(change, metadata);
  if (missing) return { level: "limited", reason: missing.reason };
  const unread = change.files.filter((file) => isReviewable(file) && gapIn(file));
  const tooLarge = unread.filter(isOverLimit);
  if (tooLarge.length > 0) return { level: "limited", reason: describe(tooLarge, "went over a size limit") };
  if (unread.length === 0) return { level: "full", reason: "Every reviewable text file was read." };
  return { level: "partial", reason: describe(unread, "could not be read") };
}

function isOverLimit({ before, after }: ChangedFile): boolean {
  return [before, after].some((side) => side.kind === "unread" && side.overLimit);
}

function describe(files: ChangedFile[], problem: string): string {
  return `${count(files.length, "file")} ${problem}: ${listSome(files.map((file) => file.path))}.`;
}
