import type { Command } from "commander";
import { formatOption, runCommand } from "../context";

export interface CompareFlags {
  issue?: string;
  spec?: string;
  format: "text" | "json" | "markdown";
}

export function addCompareCommand(program: Command): void {
  program
    .command("compare")
    .description("say which of several pull requests to merge, or that none can be merged yet")
    .argument("[pull-requests...]", "numbers or URLs")
    .option("--issue <issue>", "compare the pull requests for this issue, given as a number or a URL")
    .option("--spec <file>", "judge gates that were collected elsewhere, with no network call")
    .addOption(formatOption("markdown"))
    .action((targets: string[], flags: CompareFlags, command: Command) =>
      runCommand(command, async (context) => (await import("./compare-run")).runCompare(context, targets, flags)),
    );
}
