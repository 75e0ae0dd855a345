import { codeOf, messageOf } from "../errors";
import { stackedWarning } from "../git/base";
import { commitsBetween } from "../git/history";
import { type Conflict, conflictsBetween, countCommits, isAncestor } from "../git/merge";
import { readRefs, type Refs } from "../git/refs";
import { fetchBranch, fetchFullHistory } from "../git/remote";
import { mergeBase, requireHead, resolveCommit } from "../git/repository";
import { count, shortSha } from "../text/format";
import type { BranchContext } from "./context";
import { fetchBase, type FetchedBase } from "./fetch-base";
import type { Problem } from "./model";
import { readRules, type Rules } from "./rules";

interface Tip {
  name: string;
  sha: string;
}

export interface RebaseStatus {
  /** `unknown`: not behind the base as last seen, but that may be stale. */
  state: "up-to-date" | "behind" | "conflicts" | "unknown";
  head: string;
  /** What to rebase onto and diff against: the base, or the forward target if the branch sits on that. */
  base: Tip;
  mergeBase: string;
  behind: number;
  conflicts: Conflict[];
  /** The name of the base or of the forward target, whichever `conflicts` are with. */
  conflictsWith?: string;
  forwardTarget?: "merges" | "conflicts" | "branch-sits-on-it" | "not-checked";
  /** Why the base may lack commits that its remote has. */
  stale?: string;
  warnings: string[];
}

/** A status with what was read to find it, which a check and a rebase go on to use. */
export interface Comparison {
  status: RebaseStatus;
  fetched: FetchedBase;
  rules: Rules;
}

/** Fetches the base and says how the branch stands to it. It changes no branch and no file. */
export async function checkRebase(context: BranchContext, refs?: Refs): Promise<Comparison> {
  return compareWithBase(context, await fetchBase(context, refs ?? (await readRefs(context.repository.git))));
}

export async function compareWithBase(context: BranchContext, fetched: FetchedBase): Promise<Comparison> {
  const { repository } = context;
  const [head, rules] = await Promise.all([requireHead(repository.git), readRules(repository, fetched.base)]);
  const status = await standing(context, fetched, fetched.base, head);
  const commits = await commitsBetween(repository.git, fetched.base.sha, head);
  const stacked = stackedWarning(fetched.refs, fetched.base, commits);
  if (stacked) status.warnings.push(stacked);
  if (fetched.localOnly) status.warnings.push(`No remote has ${fetched.base.name}, so the local branch was used.`);
  const target = rules.forwardTarget;
  return { status: target ? await withForwardTarget(context, fetched, target, status) : status, fetched, rules };
}

async function standing(context: BranchContext, fetched: FetchedBase, tip: Tip, head: string): Promise<RebaseStatus> {
  const { git } = context.repository;
  const common = await mergeBaseOrDeepen(context, fetched.refs, tip, head);
  const [behind, conflicts] =
    common === tip.sha
      ? [0, []]
      : await Promise.all([countCommits(git, `${head}..${tip.sha}`), conflictsBetween(git, tip.sha, head)]);
  const current = fetched.stale === undefined ? "up-to-date" : "unknown";
  return {
    state: conflicts.length > 0 ? "conflicts" : behind > 0 ? "behind" : current,
    head,
    base: { name: tip.name, sha: tip.sha },
    mergeBase: common,
    behind,
    conflicts,
    conflictsWith: conflicts.length > 0 ? tip.name : undefined,
    stale: fetched.stale,
    warnings: [],
  };
}

async function mergeBaseOrDeepen(context: BranchContext, { remote }: Refs, tip: Tip, head: string): Promise<string> {
  try {
    return await mergeBase(context.repository, tip, head);
  } catch (error) {
    if (codeOf(error) !== "shallow" || !remote) throw error;
    const details = [`This shallow clone lacks the commit where the branch left ${tip.name}.`];
    const message = `Fetch the full history from ${remote.name}?`;
    if (!(await context.confirm({ id: "deepen", message, details, accept: "Fetch History" }))) throw error;
    context.progress("Fetching the full history");
    await fetchFullHistory(context.repository.git, remote.name);
    context.repository.shallow = false;
    return mergeBase(context.repository, tip, head);
  }
}

const TARGET_REF = "refs/premerge/forward-target";

async function withForwardTarget(
  context: BranchContext,
  fetched: FetchedBase,
  { url, base: targetBranch }: NonNullable<Rules["forwardTarget"]>,
  status: RebaseStatus,
): Promise<RebaseStatus> {
  const { git } = context.repository;
  const { base, refs } = fetched;
  const branch = targetBranch ?? refs.branches.find(({ name }) => name === base.name)?.branch ?? base.name;
  const name = `the forward target's ${branch}`;
  const notChecked = (reason: string): RebaseStatus => ({
    ...status,
    forwardTarget: "not-checked",
    warnings: [...status.warnings, `The forward target was not checked: ${reason}`],
  });

  context.progress(`Fetching ${name}`);
  const result = await fetchBranch(git, url, branch, TARGET_REF);
  const sha = result.state === "fetched" ? await resolveCommit(git, TARGET_REF) : undefined;
  if (sha === undefined) return notChecked(`${result.state === "failed" ? result.reason : `it has no ${branch}`}.`);
  const target = await standing(context, fetched, { name, sha }, status.head).catch((error: unknown) => {
    if (codeOf(error) === "cancelled") throw error;
    return messageOf(error);
  });
  if (typeof target === "string") return notChecked(target);

  const sitsOnTarget = !(await isAncestor(git, target.mergeBase, base.sha));
  const [main, other] = sitsOnTarget ? [target, status] : [status, target];
  const { state, conflicts, conflictsWith } = main.state !== "conflicts" && other.state === "conflicts" ? other : main;
  const forwardTarget = sitsOnTarget ? "branch-sits-on-it" : target.state === "conflicts" ? "conflicts" : "merges";
  return { ...main, state, conflicts, conflictsWith, forwardTarget, warnings: status.warnings };
}

/** One sentence. */
export function describeStatus({ state, base, behind, conflicts, conflictsWith, stale }: RebaseStatus): string {
  const caveat = stale === undefined ? "" : ` That may be out of date: ${stale}.`;
  switch (state) {
    case "up-to-date":
      return `The branch is up to date with ${base.name}.`;
    case "unknown":
      return `The branch may be behind: ${stale ?? ""}.`;
    case "behind":
      return `The branch is ${count(behind, "commit")} behind ${base.name} and merges cleanly.${caveat}`;
    case "conflicts":
      return `The branch conflicts with ${conflictsWith ?? ""} in ${count(conflicts.length, "file")}.${caveat}`;
  }
}

export function conflictFiles(conflicts: readonly Conflict[]): Problem["files"] {
  return conflicts.map(({ path, commits }) => ({
    path,
    detail: commits.map(({ sha, subject }) => `${shortSha(sha)} ${subject}`).join("; "),
  }));
}
