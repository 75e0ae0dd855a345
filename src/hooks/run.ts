import { codeOf, messageOf } from "../errors";
import type { GitOptions } from "../git/git";
import { openRepository, type Repository } from "../git/repository";
import type { Analyzer } from "../review/analysis";
import { plainLine } from "../text/escape";
import type { AgentName, Reply } from "./agents";
import type { AgentEvent } from "./event";
import { TurnRecord } from "./record";
import { endTurn, startTurn } from "./turn";

/** Answers one event for each work tree that the agent is in. A failure is a notice, never a block. */
export async function answerEvent(
  agent: AgentName,
  { kind, session, directories }: AgentEvent,
  analyzer: Analyzer,
  options: GitOptions,
): Promise<Reply> {
  if (kind === "other") return {};
  const replies: Reply[] = [];
  const tell = (notice: string) => replies.push({ notice: plainLine(notice) });
  const fail = (error: unknown) => tell(`Premerge could not review this turn. ${messageOf(error)}`);
  const trees = (await openAll(directories, options, fail)).map((repository) => ({
    repository,
    record: new TurnRecord(repository, [agent, session], tell),
  }));
  const began = async () => {
    for (const { record } of trees) {
      const turn = await record.read();
      if (turn) return turn.startedAt;
    }
    return undefined;
  };
  for (const { repository, record } of trees) {
    try {
      if (kind === "stop") replies.push(await endTurn(repository, record, analyzer, began));
      else await startTurn(repository, record, kind);
    } catch (error) {
      fail(error);
    }
  }
  const joined = (part: keyof Reply) => replies.flatMap((reply) => reply[part] ?? []).join("\n\n") || undefined;
  // The end of the turn reports a start that failed.
  return kind === "stop" ? { block: joined("block"), notice: joined("notice") } : {};
}

/** A folder outside any repository is no failure as long as another is in one. */
async function openAll(directories: readonly string[], options: GitOptions, fail: (error: unknown) => void) {
  const opened = await Promise.allSettled([...new Set(directories)].map((path) => openRepository(path, options)));
  const byWorkTree = new Map<string, Repository>();
  for (const result of opened) {
    if (result.status === "fulfilled" && result.value.workTree) byWorkTree.set(result.value.workTree, result.value);
  }
  for (const result of opened) {
    if (result.status === "rejected" && (byWorkTree.size === 0 || codeOf(result.reason) !== "no-repository")) {
      fail(result.reason);
    }
  }
  return [...byWorkTree.values()];
}
