import { isDeepStrictEqual } from "node:util";
import { ReadingBudget } from "../change/content";
import { LIMITS } from "../change/limits";
import { PremergeError } from "../errors";
import { NO_FILE } from "../git/changed-entries";
import { readEntries } from "../git/entry-contents";
import { headMoves } from "../git/reflog";
import type { Repository } from "../git/repository";
import { readWorkState, type WorkState } from "../git/work-state";
import type { Analyzer } from "../review/analysis";
import { AGENTS, type Reply } from "./agents";
import type { Turn, TurnRecord } from "./record";

// Git ignores them, and an edit to them could switch the hook off.
const PERSONAL_SETTINGS = [AGENTS.claude.personal, AGENTS.vscode.personal];

/** Records the state of the work tree, so that what the user did before is not the agent's. */
export async function startTurn({ git }: Repository, record: TurnRecord, kind: "session" | "prompt"): Promise<void> {
  const [turn, start] = await Promise.all([record.read(), readWorkState(git, PERSONAL_SETTINGS)]);
  // A compaction, a queued prompt or an interruption must not make the agent's unreviewed edits earlier work.
  if (turn?.phase === "working" || (turn?.phase === "opened" && kind === "session")) return;
  if (!turn) await record.removeOldSessions();
  const entries = start.entries.slice(0, LIMITS.files).map((entry) => ({ ...entry, before: NO_FILE }));
  const files = await readEntries(git, entries, new ReadingBudget());
  await record.writeFiles(Object.fromEntries(files.map(({ path, after }) => [path, after])));
  await record.write({ phase: kind === "prompt" ? "working" : "opened", startedAt: Date.now(), start, blocks: {} });
}

/** Reviews what happened since the start. `began` tells when the turn started in another work tree, if it did. */
export async function endTurn(
  repository: Repository,
  record: TurnRecord,
  analyzer: Analyzer,
  began: () => Promise<number | undefined>,
): Promise<Reply> {
  const [recorded, now] = await Promise.all([record.read(), readWorkState(repository.git, PERSONAL_SETTINGS)]);
  const turn = recorded ?? (await turnInNewWorkTree(repository, await began()));
  if (!turn) {
    await startTurn(repository, record, "session");
    throw new PremergeError("no-start", "Its start was not recorded.", "The next turn will be reviewed.");
  }
  let next: Turn = { ...turn, phase: "ended" };
  try {
    if (isUnchanged(turn.start, now)) return {};
    const { judgeTurn } = await import("./verdict");
    const { reply, blocks } = await judgeTurn(repository, analyzer, turn, now, await record.readFiles());
    if (reply.block !== undefined) next = { ...turn, phase: "working", blocks };
    return reply;
  } finally {
    await record.write(next);
  }
}

function isUnchanged(start: WorkState, now: WorkState): boolean {
  return start.head === now.head && isDeepStrictEqual([start.stamps, start.lastMoves], [now.stamps, now.lastMoves]);
}

/** A work tree that the agent added during its turn started as a clean checkout. */
async function turnInNewWorkTree({ git }: Repository, startedAt = Infinity): Promise<Turn | undefined> {
  const first = (await headMoves(git)).at(-1);
  if (!first || first.time < Math.floor(startedAt / 1000)) return undefined;
  const start = { head: first.sha, entries: [], stamps: {}, lastMoves: [first] };
  return { phase: "working", startedAt, start, blocks: {} };
}
