import { gapIn, isReviewable, type ChangedFile } from "../change/model";
import type { Thresholds } from "../config/review-policy";
import { count } from "../text/format";
import { groupBy } from "../weakening/collections";
import { changedLines, fileRow, isCompanion, largestFirst, mainFiles } from "./files";
import type { Evidence, ReadChange } from "./model";
import { attention, fact, joinClauses, measured, noMatch, type Verdict } from "./verdict";
import { areaOf } from "./workspaces";

const LARGEST_FILES = 5;

/** Is the change too large or too scattered to read in one sitting? */
export function scopeSpread({ change, missing, workspaces }: ReadChange, thresholds: Thresholds): Verdict {
  const files = change.files.filter(isReviewable);
  const main = mainFiles(change);
  const [lines, companionLines] = [changedLines(main), changedLines(files.filter(isCompanion))];
  const areas = new Set(main.map((file) => areaOf(file.path, workspaces))).size || Math.min(files.length, 1);
  const bars = [...groupBy(files, (file) => areaOf(file.path, workspaces))]
    .map(([label, group]) => ({ label, value: changedLines(group) }))
    .sort((a, b) => b.value - a.value);
  const sizes = [
    measured("Reviewable files", main.length, thresholds.reviewableFiles),
    measured("Top-level paths", areas, thresholds.topLevelPaths),
    measured("Changed lines", lines, thresholds.changedLines),
    measured("Lines of tests and docs, counted apart", companionLines, thresholds.testAndDocLines),
  ];
  const phrases = [
    count(main.length, "reviewable file"),
    count(areas, "top-level path"),
    count(lines, "line"),
    `${count(companionLines, "line")} of tests and docs`,
  ];
  const crossed = phrases.filter((_, index) => sizes[index]?.crossed);
  // Workspaces can only split the paths further, and never into more paths than there are files.
  const couldSplit = areas < thresholds.topLevelPaths && main.length >= thresholds.topLevelPaths;
  const details = {
    measurements: [...sizes, fact("Lockfiles and generated files left out", change.files.length - files.length)],
    evidence: largestFiles(files),
    bars,
    unread: [...missing, ...files.flatMap((file) => gapIn(file) ?? []), ...(couldSplit ? workspaces.unread : [])],
  };
  if (crossed.length === 0) {
    return noMatch(
      {
        clear: sizeSentence(main, companionLines),
        inconclusive: "What was read is under every threshold, but part of the change was not read.",
      },
      details,
    );
  }
  return attention(
    {
      priority: crossed.length >= 2 ? "high" : "medium",
      reason: `The change touches ${joinClauses(crossed)}.`,
      caveat: "A rename, a reformat or another mechanical edit can be wide and still quick to read.",
      question: "Could this be split, and if not, which files should be read first?",
    },
    details,
  );
}

function sizeSentence(main: ChangedFile[], companionLines: number): string {
  const clauses = [
    ...(main.length > 0 ? [`${count(changedLines(main), "line")} in ${count(main.length, "reviewable file")}`] : []),
    ...(companionLines > 0 ? [`${count(companionLines, "line")} of tests and docs`] : []),
  ];
  return clauses.length > 0 ? `The change touches ${joinClauses(clauses)}.` : "No reviewable line changed.";
}

function largestFiles(files: ChangedFile[]): Evidence[] {
  const sorted = largestFirst(files);
  const rest = sorted.slice(LARGEST_FILES);
  const summary = { text: `${count(rest.length, "more file")} with ${count(changedLines(rest), "changed line")}` };
  return [...sorted.slice(0, LARGEST_FILES).map(fileRow), ...(rest.length > 0 ? [summary] : [])];
}
