import { profileFor } from "../config/check-rules";
import type { Config } from "../config/schema";
import { PremergeError } from "../errors";
import { editedConfig, usableConfigAt } from "./config-at";
import type { Git } from "./git";
import { countCommits } from "./merge";
import { type Branch, readRefs, type Refs, TRUNKS } from "./refs";
import { type Repository, resolveCommit } from "./repository";

export interface Base {
  /** As a user writes it: `origin/main`, a tag or a SHA. */
  name: string;
  /** Its tip, not the merge base. */
  sha: string;
  source: "chosen" | "pull-request" | "config" | "default-branch";
  /** The remote's copy of this local branch, if each has commits that the other lacks. */
  divergedFrom?: string;
}

export interface BaseHints {
  /** `--base`. It outranks the choice that is stored with the branch. */
  chosen?: string;
  /** The branch that this branch's pull request aims at. */
  pullRequestBase?: string;
  /** The revision whose base is wanted, if that is not the checkout. */
  head?: string;
}

const FETCH_OR_CHOOSE = "Fetch it, or name another base with --base or Premerge: Choose Base.";

/** The base for review, check, prove and handoff alike. Reads only what the clone already has. */
export async function resolveBase(repository: Repository, hints: BaseHints, knownRefs?: Refs): Promise<Base> {
  const { git } = repository;
  const refs = knownRefs ?? (await readRefs(git));
  const found = (base: Omit<Base, "source"> | undefined, source: Base["source"], what: string): Base => {
    if (base) return { name: base.name, sha: base.sha, source, divergedFrom: base.divergedFrom };
    throw missingBase(repository, `${what} is not in this clone.`, FETCH_OR_CHOOSE);
  };
  const chosen = chosenBase(refs, hints);
  if (chosen !== undefined) {
    const stored = hints.chosen === undefined ? ", chosen in the branch's git setting premergeBase," : "";
    return found(await findChosen(git, refs, chosen, hints.head), "chosen", `The base "${chosen}"${stored}`);
  }
  if (hints.pullRequestBase !== undefined) {
    const name = hints.pullRequestBase;
    return found(findBranch(refs, name), "pull-request", `The pull request's base "${name}"`);
  }

  const trunk = defaultBranch(refs);
  if (!trunk) {
    const problem = "No base branch was found: there is no remote default branch, main or master.";
    throw missingBase(repository, problem, "Name one with --base or Premerge: Choose Base.");
  }
  const name = await configuredBase(git, refs, trunk);
  const configured = name === undefined ? undefined : findBranch(refs, name);
  if (name === undefined || (!configured && (await mendsBaseName(git, refs, trunk, name, hints.head)))) {
    return { name: trunk.name, sha: trunk.sha, source: "default-branch" };
  }
  return found(configured, "config", `The configured base "${name}"`);
}

export function chosenBase({ branches, current }: Refs, { chosen, head = "HEAD" }: BaseHints): string | undefined {
  return chosen ?? branches.find(({ name }) => name === (head === "HEAD" ? current : head))?.chosenBase;
}

/** Whoever names `main` means the branch, not their own old copy of it. */
async function findChosen(git: Git, refs: Refs, name: string, head = "HEAD") {
  const own = refs.branches.find((it) => it.name === name);
  const shared = findBranch(refs, name);
  if (!own || !shared) {
    const sha = await resolveCommit(git, name);
    return sha === undefined ? shared : { name, sha };
  }
  if (own.sha === shared.sha) return shared;
  const between = (from: Branch, to: string) => countCommits(git, "--end-of-options", `${from.sha}..${to}`);
  const [ahead, behind] = await Promise.all([between(shared, own.sha), between(own, shared.sha)]);
  if (ahead === 0) return shared;
  if (behind === 0) return own;
  // Either may have been rewritten. The branch started from the one that holds more of its history.
  const [sinceOwn, sinceShared] = await Promise.all([between(own, head), between(shared, head)]);
  return sinceShared < sinceOwn ? shared : { ...own, divergedFrom: shared.name };
}

/** The branch that the default branch's configuration names, so that a change cannot pick its own base. */
export async function configuredBase(git: Git, refs: Refs, trunk: Branch): Promise<string | undefined> {
  return baseIn(await usableConfigAt(git, trunk), refs);
}

async function mendsBaseName(git: Git, refs: Refs, trunk: Branch, missing: string, head?: string): Promise<boolean> {
  const edited = await editedConfig(git, trunk, head);
  return edited !== undefined && baseIn(edited, refs) !== missing;
}

function baseIn(config: Config, refs: Refs): string | undefined {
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

/** A remote that was added to a clone has no recorded default, and its branch still outranks the user's copy. */
export function defaultBranch(refs: Refs): Branch | undefined {
  const forkDefault = refs.originDefault?.branch;
  const usual = [...(forkDefault === undefined ? [] : [forkDefault]), ...TRUNKS];
  const candidates = usual.flatMap((name) => findBranch(refs, name) ?? []);
  return refs.remoteDefault ?? candidates.find((it) => it.remote) ?? candidates[0];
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
