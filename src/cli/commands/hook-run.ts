import { text } from "node:stream/consumers";
import { type AgentName, AGENTS, type Reply } from "../../hooks/agents";
import { parseEvent } from "../../hooks/event";
import { answerEvent } from "../../hooks/run";
import { type CliContext, type ExitCode, printJson, printProgress } from "../context";

const NO_EVENT: Reply = { notice: "Premerge reviewed nothing: standard input holds no JSON event of a coding agent." };

/** Exits 0 whatever happens: agents read the answer only then, and take exit 2 for a block. */
export async function runHook({ directory, signal, analyzer }: CliContext, agent: AgentName): Promise<ExitCode> {
  const event = parseEvent(process.stdin.isTTY ? "" : await text(process.stdin));
  // Claude Code's `cwd` follows the agent's shell, also out of the project.
  const project = agent === "claude" ? (process.env.CLAUDE_PROJECT_DIR ?? []) : [];
  const directories = [project, event?.directories.length ? event.directories : directory].flat();
  const reply = event ? await answerEvent(agent, { ...event, directories }, analyzer, { signal }) : NO_EVENT;
  printJson(AGENTS[agent].answer(reply, event?.kind === "prompt"));
  for (const line of reply.notice?.split("\n") ?? []) printProgress(line);
  return 0;
}
