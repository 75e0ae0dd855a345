import type { Command } from "commander";
import type { BranchFlags } from "../check/branch";
import { baseOption, formatOption, runCommand } from "../context";

export function addRebaseCheckCommands(program: Command): void {
  program
    .command("rebase-check")
    .description("fetch the base and say whether the branch is up to date, behind or in conflict")
    .addOption(baseOption())
    .addOption(formatOption())
    .action((flags: BranchFlags, command: Command) =>
      runCommand(command, async (context) => (await import("../check/branch")).runRebaseCheck(context, flags)),
    );
  program
    .command("rebase")
    .description("rebase the branch onto its base, or leave everything as it was")
    .addOption(baseOption())
    .option("--yes", "ask nothing")
    .addOption(formatOption())
    .action((flags: BranchFlags, command: Command) =>
      runCommand(command, async (context) => (await import("../check/branch")).runRebase(context, flags)),
    );
}
