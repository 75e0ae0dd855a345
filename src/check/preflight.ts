import { isCi, isCode, isGenerated, isManifest, isTestConfig } from "../change/path-patterns";
import { foldersAbove } from "../change/related-paths";
import { codeOf } from "../errors";
import { type Base, type BaseHints, resolveBase } from "../git/base";
import { changedPaths } from "../git/changed-paths";
import { unfinishedOperation } from "../git/guard";
import { readRefs, type Refs } from "../git/refs";
import { mergeBase, type Repository, requireHead, requireWorkTree } from "../git/repository";
import { personallyIgnored, readStatus, trackedFiles } from "../git/status";
import { count } from "../text/format";
import type { Problem } from "./model";

export interface CleanTree {
  problem?: undefined;
  branch: string;
  refs: Refs;
  base?: Base;
  ignored: string[];
}

/** Hints that GitHub has yet to give need not hold up the reading of a large tree. */
type Hints = BaseHints | Promise<BaseHints>;

/** The first reason why the branch is not fit to check or hand over, if there is one. It uses no network. */
export async function preflight(repository: Repository, hints: BaseHints): Promise<Problem | undefined> {
  const tree = await inspectWorkTree(repository, hints);
  if (tree.problem) return tree.problem;
  return hiddenSourceProblem(repository, tree.ignored, tree.base ?? (await resolveBase(repository, hints)));
}

/** The part of the preflight that works even if the base is yet to be fetched: a feature branch and a clean tree. */
export async function inspectWorkTree(repository: Repository, hints: Hints): Promise<CleanTree | { problem: Problem }> {
  requireWorkTree(repository);
  const { git } = repository;
  const [status, operation, { refs, base }] = await Promise.all([
    readStatus(git),
    unfinishedOperation(git),
    readRefsAndBase(repository, hints),
    requireHead(git),
  ]);
  if (operation) return { problem: { code: "operation-under-way", ...operation } };
  if (refs.current === undefined) {
    return { problem: { code: "detached", message: "HEAD is detached.", remedy: SWITCH_BRANCH, files: [] } };
  }
  const onBase = base && onBaseProblem(refs, base);
  if (onBase) return { problem: onBase };
  if (status.dirty.length === 0) return { branch: refs.current, refs, base, ignored: status.ignoredFiles };
  return {
    problem: {
      code: "dirty-tree",
      message: `The work tree has ${count(status.dirty.length, "uncommitted change")}.`,
      remedy: "Commit, stash or remove what is listed.",
      files: status.dirty.map(({ path, state }) => ({ path, detail: state === "unwatched" ? UNWATCHED : state })),
    },
  };
}

async function readRefsAndBase(repository: Repository, hints: Hints): Promise<{ refs: Refs; base?: Base }> {
  const [refs, known] = await Promise.all([readRefs(repository.git), hints]);
  try {
    return { refs, base: await resolveBase(repository, known, refs) };
  } catch (error) {
    if (codeOf(error) === "no-base") return { refs };
    throw error;
  }
}

const UNWATCHED = "modified, but marked assume-unchanged or skip-worktree";
const SWITCH_BRANCH = "Switch to a feature branch, or start one with git switch -c NAME.";

export function onBaseProblem({ branches, current }: Refs, base: Base): Problem | undefined {
  const baseBranch = branches.find(({ name }) => name === base.name)?.branch;
  if (baseBranch === undefined || baseBranch !== current) return undefined;
  return { code: "on-base", message: `You are on the base branch, ${baseBranch}.`, remedy: SWITCH_BRANCH, files: [] };
}

const EDITOR_LITTER = /(?:^|\/)(?:\.(?:idea|vscode|vs|history|settings)\/|\.?#|\._|\.(?:nvim|lazy)\.lua$|flycheck_)/;
const MERGE_LITTER = /_(?:BACKUP|BASE|LOCAL|REMOTE)_\d+\.\w+$|_flymake\.\w+$/;

function isSourceOrBuildFile(path: string): boolean {
  if (EDITOR_LITTER.test(path) || MERGE_LITTER.test(path) || isGenerated(path)) return false;
  return isCode(path) || isManifest(path) || isTestConfig(path) || isCi(path);
}

/** A file that builds here, and that nobody else will get, would make the check prove nothing. */
export async function hiddenSourceProblem(
  repository: Repository,
  ignored: readonly string[],
  base: Base,
): Promise<Problem | undefined> {
  const { git } = repository;
  const candidates = await personallyIgnored(git, ignored.filter(isSourceOrBuildFile));
  if (candidates.length === 0) return undefined;

  const [changed, tracked] = await Promise.all([
    mergeBase(repository, base, "HEAD").then((from) => changedPaths(git, from, "HEAD")),
    trackedFiles(git),
  ]);
  const modules = new Set(tracked.filter(isManifest).map((path) => foldersAbove(path).at(-1)));
  const moduleOf = (path: string) => foldersAbove(path).findLast((folder) => modules.has(folder)) ?? "";
  const changedModules = new Set(changed.map(({ path }) => moduleOf(path)));
  const hidden = candidates.filter(({ path }) => changedModules.has(moduleOf(path)));
  if (hidden.length === 0) return undefined;
  return {
    code: "hidden-source",
    message: `Your personal ignore rules hide ${count(hidden.length, "source file")} from git.`,
    remedy: "Commit each with git add -f, move it away, or ignore it in .gitignore.",
    files: hidden.map(({ path, rule }) => ({ path, detail: `ignored by ${rule}` })),
  };
}
