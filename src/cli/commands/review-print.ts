import { appendFileSync } from "node:fs";
import { explanation } from "../../review/formats/explanation";
import { reviewAsAnnotations } from "../../review/formats/github";
import { reviewAsMarkdown } from "../../review/formats/markdown";
import { reviewAsSarif } from "../../review/formats/sarif";
import { reviewAsText } from "../../review/formats/text";
import type { ReviewReport } from "../../review/report";
import { findingSummary } from "../../review/wording";
import { plainLine } from "../../text/escape";
import { withoutRepeats } from "../../weakening/repeats";
import { printJson, printProgress, printResult } from "../context";
import type { ReviewFlags } from "./review";

const PRINTERS: Record<ReviewFlags["format"], (report: ReviewReport) => void> = {
  text: (report) => printResult(reviewAsText(report)),
  json: printJson,
  markdown: (report) => printResult(reviewAsMarkdown(report)),
  sarif: (report) => printJson(reviewAsSarif(report)),
  github(report) {
    for (const annotation of reviewAsAnnotations(report)) printResult(annotation);
    const summary = process.env.GITHUB_STEP_SUMMARY;
    if (summary) appendFileSync(summary, `${reviewAsMarkdown(report)}\n`);
  },
};

export function printReview(report: ReviewReport, { format, quiet, explain }: ReviewFlags): void {
  if (format === "text" && quiet) printFindings(report);
  else if (format === "text" && explain) printResult(explanation(report));
  else PRINTERS[format](report);
}

function printFindings({ findings, warnings }: ReviewReport): void {
  for (const finding of withoutRepeats(findings)) printResult(plainLine(findingSummary(finding)));
  for (const warning of warnings) printProgress(`Warning: ${warning}`);
}
