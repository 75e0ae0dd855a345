import type { Command } from "commander";
import type { BranchFlags } from "../check/branch";
import { formatOption, runCommand } from "../context";

export function addRebaseCheckCommands(program: Command): void {
  program
    .command("rebase-check")
    .description("fetch the base and say whether the branch is up to date, behind or in conflict")
    .option("--base <ref>", "the branch that the change merges into")
    .addOption(formatOption())
    .action((flags: BranchFlags, command: Command) =>
      runCommand(command, async (context) => (await import("../check/branch")).runRebaseCheck(context, flags)),
    );
  program
    .command("rebase")
    .description("rebase the branch onto its base, or leave everything as it was")
    .option("--base <ref>", "the branch that the change merges into")
    .option("--yes", "ask nothing")
    .addOption(formatOption())
    .action((flags: BranchFlags, command: Command) =>
      runCommand(command, async (context) => (await import("../check/branch")).runRebase(context, flags)),
    );
}
