import { TEST_INTEGRITY } from "../config/check-rules";
import { authorshipOf, restrictionNotice } from "../git/authors";
import type { Git } from "../git/git";
import { requireWorkTree } from "../git/repository";
import type { BranchPullRequest } from "../github/branch-pull-request";
import { RunFolder } from "../store/run-files";
import { repositoryDataDirectory } from "../store/records";
import { checkoutRows } from "./checkout";
import type { CheckContext } from "./context";
import { passGate, type RebaseChoice, standingProblem, standingRows } from "./gate";
import type { CheckRun, Problem, Row } from "./model";
import { Planner } from "./planner";
import { inspectWorkTree } from "./preflight";
import { type PlanPreview, previewOf } from "./preview";
import { openPullRequest } from "./pull-request";
import { exclusively } from "./rebase";
import type { Comparison, RebaseStatus } from "./rebase-check";
import { latestRun } from "./record";
import { readOwnRules } from "./rules";
import { Runner } from "./runner";
import { requireKnownSkips } from "./skips";
import { Toolchain } from "./toolchain";

export interface CheckRequest {
  rebase: RebaseChoice;
  strict?: boolean;
  /** Stop after planning. */
  planOnly?: boolean;
  /** Keep what passed in the latest run, if that tested the same commit against the same base. */
  failedOnly?: boolean;
}

export type CheckOutcome =
  | { outcome: "stopped"; problem: Problem }
  | { outcome: "no-changes" | "declined"; message: string }
  | { outcome: "planned"; plan: PlanPreview }
  | { outcome: "finished"; run: CheckRun; proposed: boolean };

const UNATTENDED = {
  // Runners then neither watch nor write new snapshots.
  CI: "true",
  // Else pnpm reinstalls before a script, in several at once, and under CI it does not ask before it purges.
  pnpm_config_verify_deps_before_run: "warn",
};

const DECLINED: CheckOutcome = { outcome: "declined", message: "Nothing was run." };

/** The whole check: preflight, rebase check, plan and run. The editor and the command line both call this. */
export function runCheck(outside: CheckContext, request: CheckRequest): Promise<CheckOutcome> {
  return exclusively(outside, async () => {
    const { repository, github, warn } = outside;
    const pulling = openPullRequest(repository, github, warn);
    const hints = pulling.then((pull) => ({
      ...outside.hints,
      pullRequestBase: pull?.baseRefName ?? outside.hints.pullRequestBase,
    }));
    // A mistake in the configuration is reported first, even while the file is uncommitted.
    const [tree] = await Promise.all([inspectWorkTree(repository, hints), readOwnRules(repository)]);
    if (tree.problem) return { outcome: "stopped", problem: tree.problem };
    const context = { ...outside, hints: await hints };
    const gate = await passGate(context, tree, request.planOnly ? "never" : request.rebase);
    if (gate.problem) return { outcome: "stopped", problem: gate.problem };
    return planAndRun(context, request, { branch: tree.branch, comparison: gate.comparison, pull: await pulling });
  });
}

interface Subject {
  branch: string;
  comparison: Comparison;
  pull?: BranchPullRequest;
}

async function planAndRun(context: CheckContext, request: CheckRequest, subject: Subject): Promise<CheckOutcome> {
  const { repository } = context;
  const { status } = subject.comparison;
  const planner = await Planner.create(repository.git, subject.comparison);
  const { change, proposed } = planner;
  if (change.changed.length === 0) {
    return {
      outcome: "no-changes",
      message: `Nothing to check: the branch has no changes against ${status.base.name}.`,
    };
  }
  const problem = await standingProblem(context, subject.comparison);
  if (problem) return { outcome: "stopped", problem };

  const plan = await planner.plan(status.head);
  requireKnownSkips(context.skips, [...planner.names, ...plan.jobs.map(({ name }) => name), TEST_INTEGRITY]);
  const kept = request.failedOnly ? await rowsToKeep(context, subject.branch, status) : [];
  const toRun = { ...plan, jobs: plan.jobs.filter((job) => !kept.some(({ name }) => name === job.name)) };
  const preview = previewOf(toRun, context.skips, { base: status.base, profile: planner.profile, proposed });
  if (request.planOnly) return { outcome: "planned", plan: preview };
  const { otherAuthor, env } = await authorshipOf(repository.git, status.mergeBase, status.head, subject.pull);
  if (otherAuthor !== undefined && !(await acceptsForeignCode(context, otherAuthor, preview))) return DECLINED;
  if (!(await context.approve(preview))) return DECLINED;

  const workTree = requireWorkTree(repository);
  const run = await startRun(repository.git, subject, preview, request);
  run.rows.push(...checkoutRows(workTree, change));
  run.policyEdits = planner.policyEdits;
  if (otherAuthor !== undefined) context.progress(restrictionNotice(otherAuthor));
  const deleted = change.changed.flatMap(({ path, deleted }) => (deleted ? path : []));
  const commandEnv = { ...env, ...UNATTENDED, PREMERGE_BASE: status.mergeBase };
  const runner = new Runner(context, {
    names: planner.names,
    run,
    plan,
    kept,
    env,
    toolchain: new Toolchain(workTree, await planner.project(), commandEnv, deleted),
    folder: await RunFolder.create(repositoryDataDirectory(repository)),
    replan: (handedOver) => planner.plan(run.head, handedOver),
  });
  const setupProblem = await runner.runAll();
  return setupProblem ? { outcome: "stopped", problem: setupProblem } : { outcome: "finished", run, proposed };
}

async function rowsToKeep(context: CheckContext, branch: string, status: RebaseStatus): Promise<Row[]> {
  const last = await latestRun(context.repository, branch, context.warn);
  if (last?.head === status.head && last.base.sha === status.base.sha && !last.disturbed) {
    return last.rows.filter(({ result, skipped }) => skipped ?? (result === "PASS" || result === "NO COVERAGE"));
  }
  context.warn("The latest check did not test this commit against this base, so every validation runs.");
  return [];
}

async function acceptsForeignCode(context: CheckContext, author: string, plan: PlanPreview): Promise<boolean> {
  const steps = [...plan.setup, ...plan.validations.filter((it) => it.applicable && it.skipped === undefined)];
  if (steps.length === 0) return true;
  const warning = "Their code will run on this machine, and can read your files and credentials.";
  const details = [warning, ...new Set(steps.map(({ run }) => run))];
  return context.confirm({
    id: "foreign",
    message: `This branch is by ${author}. Run its commands?`,
    details,
    accept: "Run",
  });
}

async function startRun(git: Git, subject: Subject, plan: PlanPreview, request: CheckRequest): Promise<CheckRun> {
  const { status } = subject.comparison;
  const notes = [
    plan.profile !== undefined && `Profile: ${plan.profile}.`,
    status.forwardTarget === "branch-sits-on-it" && `The branch sits on ${status.base.name} and was compared with it.`,
    status.forwardTarget === "not-checked" && "The forward target could not be checked.",
  ];
  return {
    branch: subject.branch,
    head: status.head,
    tree: (await git.text(["rev-parse", `${status.head}^{tree}`])).trim(),
    base: status.base,
    startedAt: new Date().toISOString(),
    strict: request.strict ?? false,
    rows: standingRows(status),
    unchecked: [],
    policyEdits: [],
    leftChanged: [],
    disturbed: false,
    notes: notes.filter((note) => note !== false),
    hints: [],
  };
}
