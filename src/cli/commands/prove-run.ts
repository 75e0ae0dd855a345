import { openRepository } from "../../git/repository";
import type { Proof } from "../../prove/model";
import { branchSubject, prove } from "../../prove/prove";
import { proofAsText } from "../../prove/text";
import { createGrammars } from "../../syntax/parser";
import { WeakeningAnalyzer } from "../../weakening/analyze";
import { type CliContext, type ExitCode, printJson, printProgress, printResult } from "../context";
import type { ProveFlags } from "./prove";

const EXIT_CODES: Record<Proof["verdict"], ExitCode> = {
  proven: 0,
  unproven: 0,
  "failure-hidden": 1,
  "not-exercised": 1,
  inconclusive: 2,
};

export async function runProve(context: CliContext, flags: ProveFlags): Promise<ExitCode> {
  const repository = await openRepository(context.directory, { signal: context.signal });
  const onWarning = (message: string) => printProgress(`Warning: ${message}`);
  const subject = await branchSubject(repository, { chosen: flags.base }, onWarning);
  const analyzer = new WeakeningAnalyzer(createGrammars(context.grammarDirectory));
  const proof = await prove(repository, analyzer, subject, { onProgress: printProgress, onWarning });
  if (flags.format === "json") printJson(proof);
  else printResult(proofAsText(proof));
  if (proof.verdict === "inconclusive") {
    printProgress(`premerge: Inconclusive. ${proof.summary}${proof.log === undefined ? "" : ` See ${proof.log}.`}`);
  }
  return EXIT_CODES[proof.verdict];
}
