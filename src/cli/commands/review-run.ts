import { openRepository } from "../../git/repository";
import { blockingFindings } from "../../review/blocking";
import { reviewBranch } from "../../review/branch";
import { reviewAsMarkdown } from "../../review/formats/markdown";
import { reviewAsSarif } from "../../review/formats/sarif";
import { reviewAsText } from "../../review/formats/text";
import type { ReviewReport } from "../../review/report";
import { createGrammars } from "../../syntax/parser";
import { WeakeningAnalyzer } from "../../weakening/analyze";
import { type CliContext, type ExitCode, printJson, printResult, readFlagFile } from "../context";
import type { ReviewFlags } from "./review";

const PRINTERS: Record<ReviewFlags["format"], (report: ReviewReport) => void> = {
  text: (report) => printResult(reviewAsText(report)),
  json: printJson,
  markdown: (report) => printResult(reviewAsMarkdown(report)),
  sarif: (report) => printJson(reviewAsSarif(report)),
};

export async function runReview(context: CliContext, flags: ReviewFlags): Promise<ExitCode> {
  const body = flags.bodyFile === undefined ? undefined : await readFlagFile(context, "--body-file", flags.bodyFile);
  const repository = await openRepository(context.directory, { signal: context.signal, offline: flags.offline });
  const analyzer = new WeakeningAnalyzer(createGrammars(context.grammarDirectory));
  const report = await reviewBranch(repository, analyzer, { base: { chosen: flags.base }, head: flags.head, body });
  PRINTERS[flags.format](report);
  return flags.failOn !== "never" && blockingFindings(report, flags.failOn).length > 0 ? 1 : 0;
}
