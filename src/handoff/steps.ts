import type { Commit } from "../change/model";
import { changedPaths } from "../git/changed-paths";
import { commitsBetween } from "../git/history";
import { currentBranch, mergeBase, requireHead } from "../git/repository";
import { readStatus } from "../git/status";
import { commitPaths } from "../git/work-tree";
import { decisiveLines, whyCouldNotRun } from "../process/diagnose";
import { count, listSome, shortSha } from "../text/format";
import type { Branch } from "./branch";
import { type Command, howItEnded, runConfigured } from "./commands";
import type { Run } from "./model";
import { Blocked, requireConsent } from "./run";

const DEFAULT_SUBJECT = "Update documents for the handoff";

// The commit itself records that the steps ran, so a retry cannot run them twice and make a new revision.
const TRAILER = "Premerge-Handoff: steps";

/**
 * Runs the configured steps, after one confirmation that also covers the gate's command, and commits what they
 * changed. Returns what a reviewer should know about them.
 */
export async function runSteps(run: Run, branch: Branch): Promise<string[]> {
  const { steps = [], gate } = branch.config;
  if (steps.length === 0) run.progress?.("No steps are configured");
  if (steps.length === 0 && !gate) return [];
  const { repository } = run;
  const head = await requireHead(repository.git);
  const base = await mergeBase(repository, branch.base, head);
  const commits = await commitsBetween(repository.git, base, head);
  if (commits.length === 0) throw nothingToHandOff(branch);
  const earlier = commits.slice(-1).find(isStepsCommit);
  const due = earlier ? [] : steps;

  const commands = [...due, ...(gate ? [{ name: "Review gate", ...gate }] : [])].filter((step) => step.run);
  if (commands.length > 0) {
    await requireConsent(run, {
      title: `Run ${count(commands.length, "command")} before the handoff?`,
      details: [
        ...commands.map((step) => `${step.name}: ${step.run ?? ""}`),
        ...(due.length > 0 ? [`What the steps change is committed to ${branch.name}.`] : []),
      ],
      yes: "Run",
    });
  }
  const remarks: string[] = [];
  for (const [index, { name, run: command, timeout }] of due.entries()) {
    const step = command === undefined ? undefined : { name, run: command, timeout };
    const skipped = step ? await runStep(run, branch, step, base, index) : "it has no command";
    if (skipped) remarks.push(`The step "${name}" was skipped: ${skipped}.`);
  }
  const commit = earlier?.sha ?? (due.length > 0 ? await commitChanges(run, branch) : undefined);
  return commit === undefined ? remarks : [...remarks, await describeCommit(run, commit)];
}

export function nothingToHandOff({ name, base }: Branch): Blocked {
  return new Blocked("no-commits", `${name} has no commit that ${base.name} lacks.`, "Commit the work first.");
}

export function isStepsCommit({ body }: Commit): boolean {
  return body.split("\n").includes(TRAILER);
}

/** Returns why the step was skipped, if it was. */
async function runStep(run: Run, branch: Branch, step: Command & { name: string }, base: string, index: number) {
  run.progress?.(`Running ${step.name}`);
  const result = await runConfigured(run, branch, step, { base, logName: `step-${index + 1}` });
  if (result.ended === "exited" && result.exitCode === 0) return undefined;
  if (whyCouldNotRun(result) === "a command was not found") return "its command is not installed";
  throw new Blocked(
    "step-failed",
    `The step "${step.name}" ${howItEnded(result)}.`,
    "Mend it, commit or discard what the steps changed, and run again.",
    [...decisiveLines(result.tail).lines, `Log: ${result.logFile}`],
  );
}

async function commitChanges({ repository: { git } }: Run, { name, config, ownFiles }: Branch) {
  if ((await currentBranch(git)) !== name) {
    throw new Blocked("step-failed", `${name} is no longer checked out after the steps.`, "Switch back and run again.");
  }
  const paths = (await readStatus(git)).dirty.map(({ path }) => path).filter((path) => !ownFiles.includes(path));
  if (paths.length === 0) return undefined;
  return commitPaths(git, [...new Set(paths)], `${config.commitMessage ?? DEFAULT_SUBJECT}\n\n${TRAILER}`);
}

async function describeCommit({ repository: { git } }: Run, sha: string): Promise<string> {
  const paths = (await changedPaths(git, `${sha}^`, sha)).map(({ path }) => `\`${path}\``);
  return `The handoff steps changed ${listSome(paths, 10)}, in commit ${shortSha(sha)}.`;
}
