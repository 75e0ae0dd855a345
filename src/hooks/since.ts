import { ABSENT } from "../change/content";
import { type Content, textOf } from "../change/model";
import { type OpenSnapshot, type TreeReader, UnchangedFiles } from "../change/unchanged";
import { differs } from "../change/versions";
import { type ChangedEntry, committedEntries, NO_FILE, overlay } from "../git/changed-entries";
import type { Git } from "../git/git";
import { commitsBetween } from "../git/history";
import { headMoves, movesAfter, parentsOf } from "../git/reflog";
import { readRefs } from "../git/refs";
import type { Repository } from "../git/repository";
import { type Difference, emptyTree, snapshotOf, treeReader } from "../git/snapshot";
import { stampOf, type WorkState } from "../git/work-state";
import type { Analysis, Analyzer } from "../review/analysis";
import { analyzeOwnPart, type EarlierWork, policyFor } from "../review/earlier";

/** A work tree as it was, with what its uncommitted files held. */
export interface Start extends WorkState {
  contents: Record<string, Content>;
}

/** `branch` is set for one that is no longer checked out. */
export type TipAnalysis = Analysis & { branch?: string };

/**
 * Analyses what was done in a work tree since a start: on its checkout, and on each branch that got commits from it.
 * HEAD's reflog tells the commits made here from those that a checkout, a pull or a merge brought in.
 */
export async function analyzeSince(
  repository: Repository,
  analyzer: Analyzer,
  start: Start,
  now: WorkState,
): Promise<TipAnalysis[]> {
  const { git } = repository;
  const startHead = start.head ?? (await emptyTree(git));
  const [history, base] = await Promise.all([readHistory(git, start, now), policyFor(repository, startHead)]);
  const policy = history.made.has(base.sha) ? { ...base, sha: startHead } : base;
  const startWork = { head: startHead, uncommitted: start.entries.map((entry) => asItWas(start, entry)) };
  const checkout = { sha: now.head ?? startHead, branch: now.branch };
  const analyses: TipAnalysis[] = [];
  for (const tip of [checkout, ...history.leftBranches]) {
    const origin = history.originOf(tip.sha) ?? startHead;
    const continues = origin === startHead || (tip.branch !== undefined && tip.branch === start.branch);
    const from = continues ? startHead : origin;
    const [commits, committed] = await Promise.all([
      start.head === undefined || from === tip.sha ? [] : commitsBetween(git, from, tip.sha),
      committedEntries(git, from, tip.sha),
    ]);
    const uncommitted = tip === checkout ? now.entries : [];
    const difference = { base: from, head: tip.sha, policyAt: policy.sha, commits, committed, uncommitted };
    const fromStart = continues && tip === checkout;
    const earlier = fromStart ? history.broughtIn : [...history.broughtIn, startWork];
    const read = fromStart ? snapshotSince.bind(undefined, start) : undefined;
    const analysis = await analyzeOwnPart(git, analyzer, { difference, policy, earlier, read });
    analyses.push({ ...analysis, branch: tip === checkout ? undefined : tip.branch });
  }
  return analyses;
}

async function readHistory(git: Git, start: Start, now: WorkState) {
  const moves = movesAfter(now.lastMoves.length > 0 ? await headMoves(git) : [], start.lastMoves);
  const made = await parentsOf(git, [...new Set(moves.filter((move) => move.made).map(({ sha }) => sha))]);
  const reached = [...moves.map(({ sha }) => sha), ...[...made.values()].flat()];
  const inHead = new Set(now.head === undefined ? [] : [now.head]);
  for (const sha of inHead) for (const parent of made.get(sha) ?? []) inHead.add(parent);
  const branches = [...made.keys()].every((sha) => inHead.has(sha)) ? [] : (await readRefs(git)).branches;
  /** The commit that the new ones under a tip were built on. Without a reflog, all counts as built on the start. */
  const originOf = (sha: string | undefined): string | undefined => {
    if (now.lastMoves.length === 0) return undefined;
    return sha !== undefined && made.has(sha) ? originOf(made.get(sha)?.[0]) : sha;
  };
  return {
    made,
    originOf,
    broughtIn: [...new Set(reached)].flatMap((head): EarlierWork[] =>
      made.has(head) || head === start.head ? [] : [{ head }],
    ),
    leftBranches: branches.filter(({ sha, remote }) => !remote && made.has(sha) && !inHead.has(sha)),
  };
}

function asItWas({ contents }: Start, entry: ChangedEntry): ChangedEntry {
  return { ...entry, after: { mode: entry.after.mode, content: contents[entry.path] ?? ABSENT } };
}

/** A difference from the start's commit, as one from the start's work tree. */
async function snapshotSince(
  start: Start,
  git: Git,
  difference: Difference,
  taken: ReadonlySet<string>,
): Promise<OpenSnapshot> {
  const wasUncommitted = (path = "") => Object.hasOwn(start.stamps, path);
  const undone = start.entries.map((entry) => ({ ...entry, before: asItWas(start, entry).after, after: entry.before }));
  const committed = difference.committed.flatMap(({ oldPath, ...entry }) =>
    oldPath !== undefined && (wasUncommitted(oldPath) || wasUncommitted(entry.path))
      ? [
          { path: oldPath, before: entry.before, after: NO_FILE },
          { ...entry, before: NO_FILE },
        ]
      : [{ ...entry, oldPath }],
  );
  const touched = overlay(overlay(undone, committed), difference.uncommitted).filter(
    ({ path }) => !wasUncommitted(path) || (!taken.has(path) && start.stamps[path] !== stampOf(git, path)),
  );
  const snapshot = await snapshotOf(git, { ...difference, committed: [], uncommitted: touched });
  const unchanged = new UnchangedFiles(startReader(treeReader(git, difference.base), start));
  return { ...snapshot, files: snapshot.files.filter(differs), unchanged };
}

function startReader(committed: TreeReader, { contents, stamps }: Start): TreeReader {
  const isCommitted = (path: string) => !Object.hasOwn(stamps, path);
  return {
    list: async () => [...(await committed.list()).filter(isCommitted), ...Object.keys(contents)],
    async read(paths) {
      const texts = await committed.read(paths.filter(isCommitted));
      for (const path of paths) {
        const text = textOf(contents[path] ?? ABSENT);
        if (text !== undefined) texts.set(path, text);
      }
      return texts;
    },
  };
}
