import { codeOf } from "../errors";
import { resolveBase } from "../git/base";
import { type ChangedEntry, committedEntries } from "../git/changed-entries";
import type { Repository } from "../git/repository";
import { snapshotOf } from "../git/snapshot";
import type { Finding } from "../weakening/finding";
import { type Analyzer, analyzeSnapshot } from "./analysis";

/** A branch whose policy applies. */
export interface Policy {
  name: string;
  sha: string;
}

/** Work that a change brought in without making it: a commit, and perhaps what was uncommitted on it. */
export interface EarlierWork {
  head: string;
  uncommitted?: ChangedEntry[];
}

/** The base branch, for a review that does not diff from it. Where there is none, `otherwise` serves. */
export function policyFor(repository: Repository, otherwise: string): Promise<Policy> {
  return resolveBase(repository, {}).catch((error: unknown) => {
    if (codeOf(error) !== "no-base") throw error;
    return { name: "HEAD", sha: otherwise };
  });
}

/** The same for a finding wherever its lines move. */
export function identityOf({ rule, path, test, message }: Finding): string {
  return JSON.stringify([rule, path, test ?? message.replace(/\bline \d+/g, "")]);
}

/** An analyzer for a change from `base` that leaves out what earlier work had found against it already. */
export async function withoutEarlier(
  { git }: Repository,
  analyzer: Analyzer,
  { base, policy, earlier }: { base: string; policy: Policy; earlier: readonly EarlierWork[] },
): Promise<Analyzer> {
  const known = new Set<string>();
  for (const { head, uncommitted = [] } of earlier) {
    const fork = await git.answer(["merge-base", base, head]);
    if (fork === undefined || (fork === head && uncommitted.length === 0)) continue;
    const committed = await committedEntries(git, fork, head);
    const difference = { base: fork, head, policyAt: policy.sha, commits: [], committed, uncommitted };
    const { weakening } = await analyzeSnapshot(await snapshotOf(git, difference), policy.name, analyzer);
    for (const finding of weakening.findings) known.add(identityOf(finding));
  }
  return {
    analyze: async (change) => {
      const result = await analyzer.analyze(change);
      return { ...result, findings: result.findings.filter((finding) => !known.has(identityOf(finding))) };
    },
  };
}
