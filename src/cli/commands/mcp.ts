import type { Command } from "commander";
import { runCommand } from "../context";

export function addMcpCommand(program: Command): void {
  program
    .command("mcp")
    .description("serve review, prove, check and triage as tools of a coding agent, over standard input and output")
    .action((_flags: object, command: Command) =>
      runCommand(command, async (context) => (await import("../mcp/server")).serve(context)),
    );
}
