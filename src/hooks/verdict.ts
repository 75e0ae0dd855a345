import type { Content } from "../change/model";
import { PremergeError } from "../errors";
import type { Repository } from "../git/repository";
import type { WorkState } from "../git/work-state";
import type { Analyzer } from "../review/analysis";
import { blockingFindings, unreadAmong } from "../review/blocking";
import { identityOf } from "../review/earlier";
import { findingSummary } from "../review/wording";
import { plainLine } from "../text/escape";
import { count, truncate } from "../text/format";
import type { Reply } from "./agents";
import type { Turn } from "./record";
import { analyzeSince, type TipAnalysis } from "./since";

const MOST_BLOCKS = 3;
const MOST_LISTED = 10;
const LONGEST_LINE = 400;

const WHAT_TO_DO =
  "Put each check back, and fix the code so that it passes. If the user asked for one of these edits, or it is not " +
  "yours, leave it and tell the user why.";
const HOW_TO_ACKNOWLEDGE = 'For an edit that is right, add a comment above it: "premerge-ignore RULE: the reason".';
const LAST_BLOCK = "This is the last reminder. In your answer, name each of these that still stands.";

/** What to tell the agent or the user about a turn that changed something, and the turn's new count of blocks. */
export async function judgeTurn(
  repository: Repository,
  analyzer: Analyzer,
  turn: Turn,
  now: WorkState,
  contents: Record<string, Content> | undefined,
): Promise<{ reply: Reply; blocks: Turn["blocks"] }> {
  if (!contents && turn.start.entries.length > 0) {
    throw new PremergeError("no-start", "The record of its start is gone.", "Run premerge review to see the branch.");
  }
  const analyses = await analyzeSince(repository, analyzer, { ...turn.start, contents: contents ?? {} }, now);
  const allowed = analyses.some(({ config }) => config.review?.allowAcknowledgements);
  const found = analyses.flatMap(({ weakening: { findings }, branch }) =>
    blockingFindings({ findings, acknowledgementsAllowed: allowed }, "medium").map((finding) => ({
      identity: identityOf(finding),
      line: `${branch === undefined ? "" : `On the branch ${branch}: `}${findingSummary(finding)}`,
    })),
  );
  const unread = unreadNotice(analyses);
  if (found.length === 0) return { reply: { notice: unread }, blocks: turn.blocks };

  const list = listOf(found.map(({ line }) => line));
  const earlierBlocks = Math.min(...found.map(({ identity }) => turn.blocks[identity] ?? 0));
  if (earlierBlocks >= MOST_BLOCKS) {
    const heading = `Premerge sent the agent back ${MOST_BLOCKS} times and has now let it stop. What still stands:`;
    return { reply: { notice: paragraphs(heading, list, unread) }, blocks: turn.blocks };
  }
  const block = paragraphs(
    `Premerge: since this turn began, the tests check less in ${count(found.length, "place")}.`,
    list,
    WHAT_TO_DO,
    allowed ? HOW_TO_ACKNOWLEDGE : undefined,
    earlierBlocks === MOST_BLOCKS - 1 ? LAST_BLOCK : undefined,
  );
  const counted = found.map(({ identity }) => [identity, (turn.blocks[identity] ?? 0) + 1] as const);
  return { reply: { block, notice: unread }, blocks: { ...turn.blocks, ...Object.fromEntries(counted) } };
}

function unreadNotice(analyses: readonly TipAnalysis[]): string | undefined {
  const unread = unreadAmong(
    analyses.flatMap(({ change: { incomplete }, weakening }) => [
      ...(incomplete === undefined ? [] : [{ reason: incomplete }]),
      ...weakening.unread,
    ]),
  );
  return unread && plainLine(`Premerge could not review all of this turn. ${unread}`);
}

function listOf(lines: readonly string[]): string {
  const shown = lines.slice(0, MOST_LISTED).map((line) => `- ${truncate(plainLine(line), LONGEST_LINE)}`);
  return [...shown, ...(lines.length > shown.length ? [`- and ${lines.length - shown.length} more`] : [])].join("\n");
}

function paragraphs(...texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join("\n\n");
}
