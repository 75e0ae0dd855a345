import { profileFor } from "../config/check-rules";
import { PremergeError } from "../errors";
import type { Git } from "./git";
import { configAt } from "./config-at";
import { type Branch, readRefs, type Refs } from "./refs";
import { type Repository, resolveCommit } from "./repository";

export interface Base {
  /** As a user writes it: `origin/main`, a tag or a SHA. */
  name: string;
  /** Its tip, not the merge base. */
  sha: string;
  source: "chosen" | "pull-request" | "config" | "default-branch";
}

export interface BaseHints {
  /** `--base`, or the user's choice for this branch. */
  chosen?: string;
  /** The branch that this branch's pull request aims at. */
  pullRequestBase?: string;
}

const FETCH_OR_CHOOSE = "Fetch it, or name another base with --base or Premerge: Choose Base.";

/** The base for review, check and handoff alike. Reads only what the clone already has. */
export async function resolveBase(repository: Repository, hints: BaseHints, knownRefs?: Refs): Promise<Base> {
  const { git } = repository;
  if (hints.chosen !== undefined) {
    const sha = await resolveCommit(git, hints.chosen);
    if (sha) return { name: hints.chosen, sha, source: "chosen" };
  }
  const refs = knownRefs ?? (await readRefs(git));
  const named = (branch: string, source: Base["source"], role: string): Base => {
    const found = findBranch(refs, branch);
    if (found) return { name: found.name, sha: found.sha, source };
    throw missingBase(repository, `${role} "${branch}" is not in this clone.`, FETCH_OR_CHOOSE);
  };
  if (hints.chosen !== undefined) return named(hints.chosen, "chosen", "The base");
  if (hints.pullRequestBase !== undefined)
    return named(hints.pullRequestBase, "pull-request", "The pull request's base");

  const trunk = defaultBranch(refs);
  if (!trunk) {
    const problem = "No base branch was found: there is no remote default branch, main or master.";
    throw missingBase(repository, problem, "Name one with --base or Premerge: Choose Base.");
  }
  const base = await configuredBase(git, refs, trunk);
  if (base !== undefined) return named(base, "config", "The configured base");
  return { name: trunk.name, sha: trunk.sha, source: "default-branch" };
}

/** The branch that the default branch's configuration names, so that a change cannot pick its own base. */
export async function configuredBase(git: Git, refs: Refs, trunk: Branch): Promise<string | undefined> {
  const config = await configAt(git, trunk);
  return profileFor(config.check, refs.remote?.url)?.base ?? config.base;
}

function missingBase({ shallow }: Repository, problem: string, remedy: string): PremergeError {
  return new PremergeError("no-base", shallow ? `${problem} The clone is shallow.` : problem, remedy);
}

/** The base remote's copy of a branch, else whatever branch has that name. */
export function findBranch({ branches, remote }: Refs, name: string): Branch | undefined {
  return (
    branches.find((it) => it.branch === name && it.remote === (remote?.name ?? "origin")) ??
    branches.find((it) => it.name === name)
  );
}

export function defaultBranch(refs: Refs): Branch | undefined {
  const trunks = ["main", "master"];
  const local = trunks.flatMap((name) => refs.branches.filter((it) => it.name === name));
  return refs.remoteDefault ?? local[0] ?? trunks.flatMap((name) => findBranch(refs, name) ?? [])[0];
}

/** A warning if the branch holds another local branch's unmerged commits, which would then be reviewed as its own. */
export function stackedWarning(refs: Refs, base: Base, commits: readonly { sha: string }[]): string | undefined {
  const earlier = new Set(commits.slice(0, -1).map(({ sha }) => sha));
  const baseBranch = refs.branches.find((it) => it.name === base.name)?.branch;
  const below = refs.branches.find(
    (it) => !it.remote && earlier.has(it.sha) && it.branch !== refs.current && it.branch !== baseBranch,
  );
  if (!below || base.source === "chosen" || base.source === "pull-request") return undefined;
  return `This branch seems stacked on ${below.name}. Choose that as the base to leave its commits out.`;
}
