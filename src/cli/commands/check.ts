import type { Command } from "commander";
import type { CheckFlags } from "../check/run";
import { baseOption, formatOption, runCommand } from "../context";

const PUBLISH = "publish the summary as a comment and a commit status on the pull request";
const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export function addCheckCommands(program: Command): void {
  program
    .command("check")
    .description("say whether the branch is fit to send: preflight, rebase check and the validations that it calls for")
    .addOption(baseOption())
    .option("--rebase", "rebase onto the base first")
    .option("--skip <name=reason>", "skip a validation; may be repeated", collect)
    .option("--plan", "show what would run, and run nothing")
    .option("--failed", "keep what passed in the latest check of this commit, and run the rest")
    .option("--yes", "ask nothing: accept a long run, but do not rebase")
    .option("--strict", "fail unless everything was verified")
    .option("--publish", PUBLISH)
    .option("--verbose", "show the commands' output as it comes")
    .addOption(formatOption())
    .action((flags: CheckFlags, command: Command) =>
      runCommand(command, async (context) => (await import("../check/run")).runCheckCommand(context, flags)),
    );
  program
    .command("summary")
    .description("print the summary of the branch's latest check")
    .option("--publish", PUBLISH)
    .addOption(formatOption())
    .action((flags: CheckFlags, command: Command) =>
      runCommand(command, async (context) => (await import("../check/run")).runSummary(context, flags)),
    );
  program
    .command("init")
    .description("write a check section into .premerge.yml, from the repository's own scripts")
    .addOption(formatOption())
    .action((flags: CheckFlags, command: Command) =>
      runCommand(command, async (context) => (await import("../check/run")).runInit(context, flags)),
    );
}
