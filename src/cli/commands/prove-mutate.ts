import type { Repository } from "../../git/repository";
import type { Mutation } from "../../mutate/model";
import { mutate, type MutationRequest } from "../../mutate/mutate";
import { mutationAsText } from "../../mutate/text";
import { isMissed } from "../../mutate/wording";
import type { ProofSubject } from "../../prove/subject";
import type { Analyzer } from "../../review/analysis";
import { grammarsFor } from "../analyzer";
import { type ExitCode, printProgress } from "../context";
import type { ProveFlags } from "./prove";

export async function runMutate(
  repository: Repository,
  analyzer: Analyzer,
  subject: ProofSubject,
  request: Omit<MutationRequest, "grammars">,
  { strict = false }: ProveFlags,
) {
  const result = await mutate(repository, analyzer, subject, { ...request, grammars: (it) => grammarsFor()(it) });
  const { version, base, head, uncommitted, mutants, outcome, summary, losses, gaps, log } = result;
  const exitCode = exitCodeOf(result, strict);
  if (exitCode === 2) {
    printProgress(`premerge: Inconclusive. ${summary}${outcome === "partial" ? " Raise --budget." : ""}`);
  }
  const json = { version, base, head, uncommitted, mutants, mutation: { outcome, summary, losses, gaps, log } };
  return { json, text: mutationAsText(result), exitCode };
}

function exitCodeOf({ outcome, mutants, losses }: Mutation, strict: boolean): ExitCode {
  if (strict && (mutants.some(isMissed) || losses.length > 0)) return 1;
  return outcome === "inconclusive" || (strict && outcome === "partial") ? 2 : 0;
}
