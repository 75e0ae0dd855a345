import { PremergeError } from "../errors";
import { fetchPullCommits, isFullClone } from "../git/pull-refs";
import type { GitHubAccess } from "../github/access";
import { webUrl } from "../github/address";
import { readEachPullRequest } from "../github/checked-pull-requests";
import { type IssueText, readIssueText } from "../github/issue-links";
import type { PullRequest } from "../github/pull-request";
import type { GitHubReader } from "../github/reader";
import type { Analyzer } from "../review/analysis";
import { askedFor } from "../text/acceptance";
import { attempt } from "./attempt";
import { findCandidates, pickedLeads } from "./candidates";
import { inspect, type Inspection, toCandidate } from "./inspect";
import type { Lead } from "./likeness";
import { type Candidate, type Comparison, competes, type Issue, MOST_CANDIDATES } from "./model";
import { decide } from "./verdict";

/** An issue, whose candidates are looked for, or pull requests that the user picked, or both. */
export interface CompareRequest {
  issue?: number;
  picked: readonly number[];
}

export interface CompareOptions {
  analyzerFor: (number: number) => Analyzer;
  onProgress?: (message: string) => void;
}

/** Says which pull request to merge, or that none can be merged yet. It only reads. */
export async function compare(
  access: GitHubAccess,
  request: CompareRequest,
  options: CompareOptions,
): Promise<Comparison> {
  const { reader } = access;
  const picked = [...new Set(request.picked)];
  if (picked.length > MOST_CANDIDATES) {
    const problem = `${picked.length} pull requests are too many to compare.`;
    throw new PremergeError("bad-argument", problem, `Pick at most ${MOST_CANDIDATES}.`);
  }
  options.onProgress?.("Finding the candidates…");
  const named = request.issue === undefined ? undefined : await readIssueText(reader, request.issue);
  const { leads, warnings } = named
    ? await findCandidates(reader, named, picked)
    : { leads: pickedLeads(picked), warnings: [] };
  const warn = (message: string) => void warnings.push(message);
  const { pulls, candidates } = await collect(access, leads, options, warn);
  const issue = named ?? (await sharedIssue(reader, pulls, warn));
  return {
    issue: issue && toIssue(reader, issue),
    ...decide(candidates),
    warnings: [...warnings, ...cautions(issue, pulls, candidates)],
  };
}

/** Reads each pull request before and after the slow work, so that the gates are fresh and a moved head shows. */
async function collect(
  access: GitHubAccess,
  leads: readonly Lead[],
  { analyzerFor, onProgress }: CompareOptions,
  warn: (message: string) => void,
) {
  const numbers = leads.map(({ number }) => number);
  const before = await readEachPullRequest(access.reader, numbers, { settle: false });
  await fetchCommits(access, before);
  const inspections: Inspection[] = [];
  for (const pull of before) {
    onProgress?.(`Reviewing #${pull.number} (${inspections.length + 1} of ${before.length})…`);
    inspections.push(await inspect(access, pull, analyzerFor(pull.number)));
  }
  if (leads.length > 0) onProgress?.("Confirming the heads…");
  const pulls = await readEachPullRequest(access.reader, numbers, { settle: true });
  const candidates = leads.flatMap(({ origin }, index) => {
    const [inspection, latest] = [inspections[index], pulls[index]];
    return inspection && latest ? toCandidate(access, inspection, latest, origin, warn) : [];
  });
  return { pulls, candidates: await Promise.all(candidates) };
}

/** One fetch for all. If it fails, the files come from the API. */
async function fetchCommits({ clone }: GitHubAccess, pulls: readonly PullRequest[]): Promise<void> {
  if (!clone || !(await isFullClone(clone.repository))) return;
  await attempt(() => fetchPullCommits(clone.repository.git, clone.remote, pulls));
}

/** The issue of this repository that most of the pull requests close, if more than half do. */
async function sharedIssue(reader: GitHubReader, pulls: readonly PullRequest[], warn: (message: string) => void) {
  const closed = pulls.flatMap(({ closes }) => closes).filter((name) => name.startsWith("#"));
  const closers = (name: string) => closed.filter((other) => other === name).length;
  const [name] = closed.filter((it) => 2 * closers(it) > pulls.length).sort((a, b) => closers(b) - closers(a));
  if (name === undefined) return undefined;
  const issue = await attempt(() => readIssueText(reader, Number(name.slice(1))));
  if (issue.state === "read") return issue.value;
  warn(`Issue ${name} was not read. ${issue.reason}`);
  return undefined;
}

function toIssue({ repository }: GitHubReader, { number, title, body }: IssueText): Issue {
  return { number, title, url: `${webUrl(repository)}/issues/${number}`, criteria: askedFor(body) };
}

/** What the gates do not look at and a maintainer should know before merging. */
function cautions(issue: IssueText | undefined, pulls: readonly PullRequest[], candidates: readonly Candidate[]) {
  const rivals = pulls.filter(({ number }) => candidates.some((it) => it.number === number && competes(it)));
  const bases = [...new Set(rivals.map(({ baseBranch }) => baseBranch))];
  const unlisted = candidates.filter(({ details }) => !details?.contents).map(({ number }) => `#${number}`);
  return [
    issue?.open === false && `Issue #${issue.number} is already closed.`,
    ...rivals.map(({ state, number }) => state === "MERGED" && `#${number} is already merged.`),
    bases.length > 1 && `They merge into different branches (${bases.join(", ")}), each under its own policy.`,
    unlisted.length > 0 && `Not every file of ${unlisted.join(", ")} was read, so others may share more than is shown.`,
  ].filter((caution) => caution !== false);
}
