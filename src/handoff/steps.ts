import type { Commit } from "../change/model";
import { restrictionNotice } from "../git/authors";
import { changedPaths } from "../git/changed-paths";
import { declaredWrites } from "../git/declared-writes";
import { commitsBetween } from "../git/history";
import { currentBranch, mergeBase } from "../git/repository";
import { readStatus } from "../git/status";
import { commitPaths } from "../git/work-tree";
import { decisiveLines, whyCouldNotRun } from "../process/diagnose";
import { count, listSome, shortSha } from "../text/format";
import type { Branch } from "./branch";
import { type Command, howItEnded, runConfigured } from "./commands";
import { blocks } from "./markdown";
import type { Run } from "./model";
import { Blocked, finishing, requireConsent } from "./run";

type Step = Command & { name: string };

const DEFAULT_SUBJECT = "Update documents for the handoff";

// The commit itself records that the steps ran, so a retry cannot run them twice and make a new revision.
const TRAILER = "Premerge-Handoff: steps";
const SKIPPED = "The step ";

/**
 * Runs the configured steps, after one confirmation that also covers the gate's command, and commits what they
 * changed. Returns what a reviewer should know about them.
 */
export async function runSteps(run: Run, branch: Branch): Promise<string[]> {
  const { steps = [] } = branch.config;
  if (steps.length === 0) {
    run.progress?.("Skipping the steps: none is configured");
    await confirmCommands(run, branch, []);
    return [];
  }
  const base = await mergeBase(run.repository, branch.base, "HEAD");
  const last = (await commitsBetween(run.repository.git, base, "HEAD")).at(-1);
  if (!last) throw nothingToHandOff(branch);
  if (isStepsCommit(last)) {
    await confirmCommands(run, branch, []);
    return [...last.body.split("\n").filter((line) => line.startsWith(SKIPPED)), await describeCommit(run, last.sha)];
  }
  const runnable = steps.filter(hasCommand);
  await confirmCommands(run, branch, runnable);
  const remarks: string[] = [];
  for (const step of steps) {
    const skipped = hasCommand(step) ? await runStep(run, branch, step, base) : "it has no command";
    if (skipped) remarks.push(`${SKIPPED}"${step.name}" was skipped: ${skipped}.`);
  }
  const commit = await commitChanges(run, branch, remarks);
  if (commit !== undefined) run.result.written.push(`committed ${shortSha(commit)} for the steps`);
  await requireNothingLeft(run, branch);
  return commit === undefined ? remarks : [...remarks, await describeCommit(run, commit)];
}

function hasCommand(step: { name: string; run?: string }): step is Step {
  return step.run !== undefined;
}

async function confirmCommands(
  run: Run,
  { name, config: { gate }, otherAuthor }: Branch,
  steps: Step[],
): Promise<void> {
  const commands = gate ? [...steps, { name: "Review gate", ...gate }] : steps;
  if (commands.length === 0) return;
  const effect = steps.length > 0 ? [`What the steps declare that they write is committed to ${name}.`] : [];
  const restriction = otherAuthor === undefined ? [] : [restrictionNotice(otherAuthor)];
  await requireConsent(run, {
    title: `Run ${count(commands.length, "command")} before the handoff?`,
    details: [...commands.map((command) => `${command.name}: ${command.run}`), ...restriction, ...effect],
    yes: "Run",
  });
}

export function nothingToHandOff({ name, base }: Branch): Blocked {
  return new Blocked("no-commits", `${name} has no commit that ${base.name} lacks.`, "Commit the work first.");
}

export function isStepsCommit({ body }: Commit): boolean {
  return body.split("\n").includes(TRAILER);
}

/** Returns why the step was skipped, if it was. */
async function runStep(run: Run, branch: Branch, step: Step, base: string) {
  run.progress?.(`Running ${step.name}`);
  const unfinished = `The step "${step.name}" did not finish.`;
  const result = await finishing(unfinished, "Anything that the steps changed is in the work tree, uncommitted.", () =>
    runConfigured(run, branch, step, { base, name: step.name }),
  );
  if (result.ended === "exited" && result.exitCode === 0) return undefined;
  if (whyCouldNotRun(result) === "a command was not found") return "its command is not installed";
  throw new Blocked(
    "step-failed",
    `The step "${step.name}" ${howItEnded(result)}.`,
    "Mend it, commit or discard what the steps changed, and run again.",
    [...decisiveLines(result.tail).lines, `Log: ${result.logFile}`],
  );
}

async function commitChanges(
  { repository: { git }, savedPaths = new Set() }: Run,
  { name, config, ownFiles, env }: Branch,
  remarks: string[],
) {
  if ((await currentBranch(git)) !== name) {
    throw new Blocked("step-failed", `${name} is no longer checked out after the steps.`, "Switch back and run again.");
  }
  const { dirty } = await readStatus(git);
  const usersOwn = new Set([...ownFiles, ...savedPaths]);
  const declared = config.steps?.flatMap(({ writes = [] }) => declaredWrites(dirty, { writes, usersOwn })) ?? [];
  const paths = declared.map(({ path }) => path);
  if (paths.length === 0) return undefined;
  return commitPaths(
    git.with({ env }),
    [...new Set(paths)],
    blocks(config.commitMessage ?? DEFAULT_SUBJECT, ...remarks, TRAILER),
  );
}

/** Any other change may be the user's own, so it is left. The gate must not judge a tree that no commit holds. */
async function requireNothingLeft({ repository: { git } }: Run, { ownFiles }: Branch): Promise<void> {
  const left = (await readStatus(git)).dirty.filter(({ path }) => !ownFiles.includes(path));
  if (left.length === 0) return;
  throw new Blocked(
    "dirty-tree",
    `${count(left.length, "file")} changed while the steps ran, and stayed out of their commit.`,
    "Commit, stash or remove what is listed, and run again. If a step writes it, add it to that step's writes.",
    left.map(({ path, state }) => `${path} (${state})`),
  );
}

async function describeCommit({ repository: { git } }: Run, sha: string): Promise<string> {
  const paths = (await changedPaths(git, `${sha}^`, sha)).map(({ path }) => `\`${path}\``);
  return `The handoff steps changed ${listSome(paths, 10)}, in commit ${shortSha(sha)}.`;
}
