import type { Command } from "commander";
import type { BranchFlags } from "../check/branch";
import { baseOption, formatOption, runCommand } from "../context";

export function addPreflightCommand(program: Command): void {
  program
    .command("preflight")
    .description("check for a feature branch, a clean tree and source files hidden from git")
    .addOption(baseOption())
    .addOption(formatOption())
    .action((flags: BranchFlags, command: Command) =>
      runCommand(command, async (context) => (await import("../check/branch")).runPreflight(context, flags)),
    );
}
