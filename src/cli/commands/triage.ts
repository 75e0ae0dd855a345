import type { Command } from "commander";
import { formatOption, runCommand } from "../context";

export interface TriageFlags {
  peek?: boolean;
  ignoreSelf?: boolean;
  cursorDir?: string;
  mockState?: string;
  format: "text" | "json";
}

export function addTriageCommand(program: Command): void {
  program
    .command("triage")
    .description("give one pull request, or each open one, a verdict and a reason")
    .argument("[pull-request]", "a number or a URL")
    .option("--peek", "leave the cursor alone, so that new comments stay new")
    .option("--ignore-self", "do not count the comments of the token's owner")
    .option("--cursor-dir <directory>", "keep the cursors in this folder")
    .option("--mock-state <file>", "read the pull request from the output of gh pr view --json, with no network call")
    .addOption(formatOption())
    .action((target: string | undefined, flags: TriageFlags, command: Command) =>
      runCommand(command, async (context) => (await import("./triage-run")).runTriage(context, target, flags)),
    );
}
