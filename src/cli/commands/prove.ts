import { type Command, Option } from "commander";
import { baseOption, formatOption, runCommand } from "../context";

export interface ProveFlags {
  base?: string;
  pr?: string;
  uncommitted?: boolean;
  mutate?: boolean;
  mutateOnly?: boolean;
  budget?: string;
  strict?: boolean;
  yes?: boolean;
  format: "text" | "json";
}

export function addProveCommand(program: Command): void {
  program
    .command("prove")
    .description("run the base's tests on this change, and its new tests on the base, in scratch trees")
    .addOption(baseOption())
    .addOption(new Option("--pr <number|url>", "prove a pull request of this clone's repository").conflicts("base"))
    .addOption(new Option("--uncommitted", "prove the work tree as it stands, untracked files too").conflicts("pr"))
    .option("--mutate", "also plant small bugs in the changed lines, and show those that no test notices")
    .option("--mutate-only", "plant the bugs, and leave out the runs against the base")
    .option("--budget <time>", "how long the tests may run on planted bugs, such as 30s or 5m (default: 1m)")
    .option("--strict", "exit 1 also if an old test fails because behaviour changed, or a planted bug goes unnoticed")
    .option("--yes", "run someone else's pull request without asking")
    .addOption(formatOption())
    .action((flags: ProveFlags, command: Command) =>
      runCommand(command, async (context) => (await import("./prove-run")).runProve(context, flags)),
    );
}
