import {
  type IssueText,
  type LinkedPullRequest,
  readClosers,
  readMentions,
  readRecentlyOpen,
} from "../github/issue-links";
import type { GitHubReader } from "../github/reader";
import { listSome } from "../text/format";
import { attempt } from "./attempt";
import { filesNamedIn, type Lead, touchingFiles, withSimilarTitles } from "./likeness";
import { MOST_CANDIDATES, type Origin } from "./model";

export interface Found {
  leads: Lead[];
  warnings: string[];
}

const ENOUGH = 2;

export function pickedLeads(numbers: readonly number[]): Lead[] {
  return numbers.map((number) => ({ number, origin: { kind: "picked", text: "Picked by you" } }));
}

/** An issue's candidates, those that can win first. Throws unless all that close it are known. */
export async function findCandidates(
  reader: GitHubReader,
  issue: IssueText,
  picked: readonly number[],
): Promise<Found> {
  const [closers, mentions] = await Promise.all([
    readClosers(reader, issue.number),
    attempt(() => readMentions(reader, issue.number)),
  ]);
  const leadsOf = (pulls: readonly LinkedPullRequest[], open: boolean, origin: Origin) =>
    pulls
      .filter(({ state }) => (state === "OPEN") === open)
      .map(({ number }) => ({ number, origin }))
      .sort((a, b) => a.number - b.number);
  const closes = { kind: "closes", text: `Closes #${issue.number}` } as const;
  const mentioned = { kind: "mentions", text: `Mentions #${issue.number}` } as const;
  const linked = distinct([
    ...pickedLeads(picked),
    ...leadsOf(closers, true, closes),
    ...leadsOf(mentions.state === "read" ? mentions.value : [], true, mentioned),
    ...leadsOf(closers, false, closes),
  ]);
  const { leads, warnings } =
    linked.length < ENOUGH ? await widen(reader, issue, linked) : { leads: linked, warnings: [] };
  const leftOut = leads.slice(MOST_CANDIDATES).map(({ number }) => `#${number}`);
  if (leftOut.length > 0) warnings.push(`Only ${MOST_CANDIDATES} are compared. Left out: ${listSome(leftOut, 10)}.`);
  if (mentions.state === "unavailable") warnings.push(`Mentions of the issue were not read. ${mentions.reason}`);
  return { leads: leads.slice(0, MOST_CANDIDATES), warnings };
}

async function widen(reader: GitHubReader, issue: IssueText, linked: Lead[]): Promise<Found> {
  const names = filesNamedIn(issue);
  const open = await attempt(() => readRecentlyOpen(reader, names.length > 0));
  if (open.state === "unavailable") {
    return { leads: linked, warnings: [`Other open pull requests were not searched. ${open.reason}`] };
  }
  const { pulls, total } = open.value;
  const byFile = distinct([...linked, ...touchingFiles(pulls, names)]);
  const partial = `Only the ${pulls.length} most recently updated of ${total} open pull requests were searched.`;
  return {
    leads: byFile.length < ENOUGH ? distinct([...byFile, ...withSimilarTitles(pulls, issue.title)]) : byFile,
    warnings: pulls.length < total ? [partial] : [],
  };
}

/** Keeps the first reason for each pull request. */
function distinct(leads: readonly Lead[]): Lead[] {
  return leads.filter((lead, index) => leads.findIndex(({ number }) => number === lead.number) === index);
}
