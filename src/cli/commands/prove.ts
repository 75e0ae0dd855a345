import { type Command, Option } from "commander";
import { baseOption, formatOption, runCommand } from "../context";

export interface ProveFlags {
  base?: string;
  pr?: string;
  yes?: boolean;
  format: "text" | "json";
}

export function addProveCommand(program: Command): void {
  program
    .command("prove")
    .description("run the base's tests on this change, and its new tests on the base, in temporary worktrees")
    .addOption(baseOption())
    .addOption(new Option("--pr <number|url>", "prove a pull request of this clone's repository").conflicts("base"))
    .option("--yes", "run someone else's pull request without asking")
    .addOption(formatOption())
    .action((flags: ProveFlags, command: Command) =>
      runCommand(command, async (context) => (await import("./prove-run")).runProve(context, flags)),
    );
}
