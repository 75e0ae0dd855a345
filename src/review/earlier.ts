import type { OpenSnapshot } from "../change/unchanged";
import { codeOf } from "../errors";
import { resolveBase } from "../git/base";
import { type ChangedEntry, committedEntries, overlay } from "../git/changed-entries";
import type { Git } from "../git/git";
import type { Repository } from "../git/repository";
import { type Difference, snapshotOf } from "../git/snapshot";
import type { Finding } from "../weakening/finding";
import { type Analysis, type Analyzer, analyzeSnapshot } from "./analysis";

/** A branch whose policy applies. */
interface Policy {
  name: string;
  sha: string;
}

/** Work that a change brought in without making it: a commit, and perhaps what was uncommitted on it. */
export interface EarlierWork {
  head: string;
  uncommitted?: ChangedEntry[];
}

interface OwnPart {
  difference: Difference;
  policy: Policy;
  earlier: readonly EarlierWork[];
  /** `taken` holds the paths left out, whose edit is exactly that of earlier work. */
  read?: (git: Git, difference: Difference, taken: ReadonlySet<string>) => Promise<OpenSnapshot>;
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

/** Analyses a change, less the edits and the findings that are some earlier work's. */
export async function analyzeOwnPart(
  git: Git,
  analyzer: Analyzer,
  { difference, policy, earlier, read = snapshotOf }: OwnPart,
): Promise<Analysis> {
  const all = overlay(difference.committed, difference.uncommitted);
  const theirs = (await Promise.all(earlier.map((work) => differenceOf(git, work, difference)))).flat();
  const ours = new Set(all.map(editOf));
  const taken = new Set(
    theirs.flatMap(({ committed }) => committed.filter((entry) => ours.has(editOf(entry))).map(({ path }) => path)),
  );
  const less = (whole: Difference): Difference => ({
    ...whole,
    committed: whole.committed.filter(({ path }) => !taken.has(path)),
    uncommitted: whole.uncommitted.filter(({ path }) => !taken.has(path)),
  });
  const own = await analyzeSnapshot(await read(git, less(difference), taken), policy.name, analyzer);
  if (own.weakening.findings.length === 0) return own;
  const known = new Set<string>();
  for (const other of theirs) {
    const { weakening } = await analyzeSnapshot(await snapshotOf(git, less(other)), policy.name, analyzer);
    for (const finding of weakening.findings) known.add(identityOf(finding));
  }
  const findings = own.weakening.findings.filter((finding) => !known.has(identityOf(finding)));
  return { ...own, weakening: { ...own.weakening, findings } };
}

/** What earlier work changed since it parted from the base of a change, if anything. */
async function differenceOf(git: Git, { head, uncommitted = [] }: EarlierWork, { base, policyAt }: Difference) {
  const fork = await git.answer(["merge-base", base, head]);
  if (fork === undefined || (fork === head && uncommitted.length === 0)) return [];
  return [{ base: fork, head, policyAt, commits: [], committed: await committedEntries(git, fork, head), uncommitted }];
}

function editOf({ path, oldPath, before, after }: ChangedEntry): string {
  return JSON.stringify([path, oldPath, before.id, after.id]);
}
