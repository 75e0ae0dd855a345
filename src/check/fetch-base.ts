import { type Base, chosenBase, configuredBase, defaultBranch, findBranch, resolveBase } from "../git/base";
import { type Branch, readRefs, type Refs } from "../git/refs";
import { askDefaultBranch, fetchBranch, type FetchResult, recordDefaultBranch } from "../git/remote";
import { resolveCommit } from "../git/repository";
import type { BranchContext } from "./context";

export interface FetchedBase {
  base: Base;
  /** As they are after the fetch. */
  refs: Refs;
  /** Why the base may lack commits that its remote has. */
  stale?: string;
  /** The base is a local branch that no remote has. */
  localOnly?: boolean;
}

interface RemoteBranch {
  remote: string;
  branch: string;
}

/** Resolves the base as a review does, but from what its remote has now. */
export async function fetchBase(context: BranchContext, knownRefs: Refs): Promise<FetchedBase> {
  const { repository, hints } = context;
  const fetcher = new Fetcher(context, knownRefs);
  const name = chosenBase(knownRefs, hints) ?? hints.pullRequestBase ?? (await fetcher.unnamedBase());
  const wanted = name === undefined ? undefined : await fetcher.sourceOf(name);
  if (wanted) await fetcher.fetch(wanted);
  const { refs } = fetcher;
  const base = await resolveBase(repository, hints, refs);
  const isLocal = refs.branches.some((it) => it.name === base.name && !it.remote);

  const source = await fetcher.sourceOf(base.name);
  const result = source && (await fetcher.fetch(source));
  if (!source || !result) return { base, refs, localOnly: isLocal };
  if (result.state === "no-such-branch" && isLocal) return { base, refs, localOnly: true };
  if (result.state !== "fetched") {
    const reason = result.state === "failed" ? result.reason : "the remote has no such branch";
    return { base, refs, stale: `${source.remote}/${source.branch} could not be fetched (${reason})` };
  }
  return { base, refs, stale: base.divergedFrom && `${base.name} has diverged from ${base.divergedFrom}` };
}

/** The user's own copy of a base. A branch of the same name on any other remote is someone else's. */
export function localCopyOf({ branches, remote }: Refs, base: { name: string }): Branch | undefined {
  const remoteCopy = branches.find((it) => it.name === base.name && it.remote && it.remote === remote?.name);
  return branches.find((it) => !it.remote && it.branch === remoteCopy?.branch);
}

/** Fetches each branch at most once, and keeps `refs` current. */
class Fetcher {
  private readonly results = new Map<string, FetchResult>();

  constructor(
    private readonly context: BranchContext,
    public refs: Refs,
  ) {}

  /** The base when nobody named one. The default branch comes first, because its configuration may name another. */
  async unnamedBase(): Promise<string | undefined> {
    const { git } = this.context.repository;
    const remote = this.refs.remote?.name;
    if (remote === undefined) return undefined;
    const told = this.refs.remoteDefault ? undefined : await askDefaultBranch(git, remote);
    if (told !== undefined) await recordDefaultBranch(git, remote, told);
    const branch = told ?? defaultBranch(this.refs)?.branch;
    if (branch === undefined) return undefined;
    await this.fetch({ remote, branch });
    const trunk = defaultBranch(this.refs);
    return trunk && ((await configuredBase(git, this.refs, trunk)) ?? trunk.name);
  }

  /** Where a base comes from. A tag or a SHA never moves, and so has no source. */
  async sourceOf(name: string): Promise<RemoteBranch | undefined> {
    const known = findBranch(this.refs, name);
    if (!known && (await resolveCommit(this.context.repository.git, name))) return undefined;
    const prefix = this.refs.remotes.find((it) => name.startsWith(`${it.name}/`))?.name;
    const remote = known?.remote ?? prefix ?? this.refs.remote?.name;
    const branch = known?.branch ?? (prefix === undefined ? name : name.slice(prefix.length + 1));
    return remote === undefined ? undefined : { remote, branch };
  }

  async fetch({ remote, branch }: RemoteBranch): Promise<FetchResult> {
    const { git } = this.context.repository;
    const name = `${remote}/${branch}`;
    const known = this.results.get(name);
    if (known) return known;
    this.context.progress(`Fetching ${name}`);
    const result = await fetchBranch(git, remote, branch, `refs/remotes/${name}`);
    this.results.set(name, result);
    this.refs = await readRefs(git);
    return result;
  }
}
