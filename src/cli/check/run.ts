import { runCheck } from "../../check/check";
import type { CheckContext } from "../../check/context";
import type { CheckRun } from "../../check/model";
import type { PlanPreview } from "../../check/preview";
import { createConfiguration } from "../../check/init";
import { requireLatestRun } from "../../check/record";
import { summaryOf } from "../../check/summary";
import { doubtOf, verdictOf } from "../../check/verdict";
import { PremergeError } from "../../errors";
import { openRepository, type Repository, requireHead } from "../../git/repository";
import { plainLine } from "../../text/escape";
import { count, shortSha } from "../../text/format";
import { type CliContext, type ExitCode, printProgress } from "../context";
import { confirm } from "../prompt";
import { branchContext, type BranchFlags, isInteractive } from "./branch";
import { planLines, print, printWarning, problemLines, progressPrinter } from "./print";

export interface CheckFlags extends BranchFlags {
  rebase?: boolean;
  skip?: string[];
  plan?: boolean;
  failed?: boolean;
  strict?: boolean;
  publish?: boolean;
  verbose?: boolean;
}

export async function runCheckCommand(cli: CliContext, flags: CheckFlags): Promise<ExitCode> {
  const context = await checkContext(cli, flags);
  const rebase = flags.rebase ? "always" : isInteractive(flags) ? "ask" : "never";
  const result = await runCheck(context, {
    rebase,
    strict: flags.strict,
    planOnly: flags.plan,
    failedOnly: flags.failed,
  });
  switch (result.outcome) {
    case "stopped":
      print(flags, result, problemLines(result.problem));
      return result.problem.code === "setup-failed" ? 2 : 1;
    case "no-changes":
    case "declined":
      print(flags, result, [result.message]);
      return result.outcome === "declined" ? 2 : 0;
    case "planned":
      print(flags, result, planLines(result.plan));
      return 0;
    case "finished": {
      const wasCancelled = cli.signal.aborted;
      const exitCode = await report(context.repository, result.run, {
        ...flags,
        publish: flags.publish && !wasCancelled,
      });
      if (result.proposed && !wasCancelled && exitCode !== 2)
        await offerToSave(cli, flags, context.repository, result.run);
      return exitCode;
    }
  }
}

export async function runSummary({ directory, signal }: CliContext, flags: CheckFlags): Promise<ExitCode> {
  const repository = await openRepository(directory, { signal });
  const [run, head] = await Promise.all([requireLatestRun(repository, printWarning), requireHead(repository.git)]);
  if (run.head !== head) printWarning(`The check tested ${shortSha(run.head)}; HEAD is now ${shortSha(head)}.`);
  const exitCode = await report(repository, run, flags);
  return run.head === head ? exitCode : 1;
}

export async function runInit({ directory, signal }: CliContext, flags: CheckFlags): Promise<ExitCode> {
  const path = await createConfiguration(await openRepository(directory, { signal }));
  print(flags, { path }, [`Wrote ${path}. Look it over and commit it.`]);
  return 0;
}

async function checkContext(cli: CliContext, flags: CheckFlags): Promise<CheckContext> {
  const skips = parseSkips(flags.skip ?? []);
  return {
    ...(await branchContext(cli, flags)),
    analyzer: cli.analyzer,
    github: {},
    warn: printWarning,
    approve: (plan) => approve(cli, flags, plan),
    onUpdate: progressPrinter(),
    onOutput: (_name, text) => flags.verbose && process.stderr.write(text.split("\n").map(plainLine).join("\n")),
    skips,
    savedPaths: new Set(),
  };
}

function parseSkips(values: readonly string[]): Map<string, string> {
  const entries = values.map((value): [string, string] => {
    const [name = "", reason = ""] = value.split(/=(.*)/s).map((part) => part.trim());
    if (name !== "" && reason !== "") return [name, reason];
    throw new PremergeError(
      "bad-argument",
      `--skip ${value} needs a name and a reason.`,
      'Write --skip "NAME=REASON".',
    );
  });
  return new Map(entries);
}

async function approve({ signal }: CliContext, flags: CheckFlags, plan: PlanPreview): Promise<boolean> {
  planLines(plan).forEach(printProgress);
  const duration = `The check will take about ${count(plan.minutes, "minute")}.`;
  if (isInteractive(flags)) {
    if (plan.long) return confirm(`${duration} Run it?`, true, signal);
    return plan.proposed && plan.validations.length > 0 ? confirm("Run these commands?", true, signal) : true;
  }
  if (plan.long && !flags.yes) throw new PremergeError("needs-answer", duration, "Pass --yes to run it.");
  return true;
}

async function report(repository: Repository, run: CheckRun, flags: CheckFlags): Promise<ExitCode> {
  const { state, incomplete } = verdictOf(run);
  const doubt = state === "PASS" ? doubtOf(run) : undefined;
  const summary = summaryOf(run);
  const lines = [...summary.trimEnd().split("\n"), ...run.hints.flatMap((hint) => ["", hint])];
  let published;
  try {
    published = flags.publish ? await (await import("../../check/publish")).publishRun(repository, run, {}) : undefined;
  } finally {
    // The result is worth having even if it could not be published.
    print(flags, { outcome: "finished", state, incomplete, doubt, ...run, summary, published }, lines);
  }
  if (published) printProgress(`Published as ${published.status}: ${published.url}`);
  if (doubt !== undefined) printProgress(`premerge: ${doubt}`);
  return state === "FAIL" ? 1 : doubt === undefined ? 0 : 2;
}

async function offerToSave(cli: CliContext, flags: CheckFlags, repository: Repository, run: CheckRun): Promise<void> {
  if (!isInteractive(flags) || run.rows.every(({ builtIn }) => builtIn)) {
    printProgress("This repository has no check section in .premerge.yml. Run premerge init to write one.");
  } else if (await confirm("Save these validations in .premerge.yml?", false, cli.signal)) {
    printProgress(`Wrote ${await createConfiguration(repository)}. Look it over and commit it.`);
  }
}
