import { durationMs } from "../../config/check-rules";
import { PremergeError } from "../../errors";
import { openRepository } from "../../git/repository";
import { openAccess } from "../../github/access";
import { parseReference } from "../../github/address";
import type { Proof } from "../../prove/model";
import { prove } from "../../prove/prove";
import { pullRequestSubject } from "../../prove/pull-request";
import { branchSubject } from "../../prove/subject";
import { proofAsText } from "../../prove/text";
import { type CliContext, type ExitCode, printJson, printProgress, printResult } from "../context";
import { confirm, hasTerminal } from "../prompt";
import type { ProveFlags } from "./prove";

const EXIT_CODES: Record<Proof["verdict"], ExitCode> = {
  proven: 0,
  unproven: 0,
  "behaviour-changed": 0,
  "failure-hidden": 1,
  "not-exercised": 1,
  inconclusive: 2,
};

const onWarning = (message: string) => printProgress(`Warning: ${message}`);

export async function runProve(context: CliContext, flags: ProveFlags): Promise<ExitCode> {
  const runMutate = flags.mutate || flags.mutateOnly ? (await import("./prove-mutate")).runMutate : undefined;
  const budgetMs = flags.budget === undefined ? undefined : durationMs(flags.budget);
  if (flags.budget !== undefined && !(runMutate && budgetMs)) {
    throw new PremergeError(
      "bad-usage",
      "--budget takes a time, and goes with --mutate.",
      "Write --mutate --budget 30s.",
    );
  }
  const { repository, subject } = await locate(context, flags);
  const consent = async (question: string, risk: string) => {
    if (flags.yes) return true;
    if (hasTerminal()) return confirm(`${question} ${risk}`, false, context.signal);
    throw new PremergeError("needs-consent", `This is someone else's pull request. ${risk}`, "Add --yes to run it.");
  };
  const dialogue = { consent, onProgress: printProgress, onWarning };
  const proof = flags.mutateOnly ? undefined : await prove(repository, context.analyzer, subject, dialogue);
  // A proof that ran something has asked already.
  const agreed = proof?.log === undefined ? dialogue : { ...dialogue, consent: () => Promise.resolve(true) };
  const planted = await runMutate?.(repository, context.analyzer, subject, { ...agreed, budgetMs }, flags);
  if (flags.format === "json") printJson({ ...planted?.json, ...proof });
  else printResult([proof && proofAsText(proof), planted?.text].filter(Boolean).join("\n\n"));
  if (proof?.verdict === "inconclusive") {
    printProgress(`premerge: Inconclusive. ${proof.summary}${proof.log === undefined ? "" : ` See ${proof.log}.`}`);
  }
  const own = !proof ? 0 : flags.strict && proof.verdict === "behaviour-changed" ? 1 : EXIT_CODES[proof.verdict];
  return own === 0 ? (planted?.exitCode ?? 0) : own;
}

async function locate({ directory, signal }: CliContext, { pr, base, uncommitted }: ProveFlags) {
  if (pr !== undefined) {
    const { number, repository } = parseReference(pr);
    return pullRequestSubject(await openAccess(directory, repository, { signal }), number);
  }
  const repository = await openRepository(directory, { signal });
  return { repository, subject: await branchSubject(repository, { chosen: base, uncommitted }, onWarning) };
}
