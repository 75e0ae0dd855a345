import { type Command, Option } from "commander";
import { type Destination, DESTINATIONS } from "../../config/handoff-defaults";
import { baseOption, formatOption, runCommand } from "../context";

export interface HandoffFlags {
  issue?: string;
  to?: Destination;
  base?: string;
  bodyFile?: string;
  dryRun?: boolean;
  yes?: boolean;
  format: "text" | "json";
}

export function addHandoffCommand(program: Command): void {
  program
    .command("handoff")
    .description("turn a finished branch into a comment for its reviewer, and move its issue to review")
    .option("--issue <id>", "ENG-123, a number or a URL; by default found from the branch")
    .addOption(new Option("--to <destination>", "where the comment goes; clipboard prints it").choices(DESTINATIONS))
    .addOption(baseOption())
    .option("--body-file <file>", "the draft from --dry-run, completed")
    .option("--dry-run", "print the draft and write nothing")
    .option("--yes", "never prompt: run the steps, post, and halt on a blocking finding")
    .addOption(formatOption())
    .action((flags: HandoffFlags, command: Command) =>
      runCommand(command, async (context) => (await import("./handoff-run")).runHandoff(context, flags)),
    );
}
