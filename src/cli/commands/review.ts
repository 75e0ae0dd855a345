import { type Command, Option } from "commander";
import type { Priority } from "../../weakening/finding";
import { baseOption, formatOption, runCommand } from "../context";

export interface ReviewFlags {
  base?: string;
  head?: string;
  pr?: string;
  staged?: boolean;
  quiet?: boolean;
  explain?: boolean;
  bodyFile?: string;
  offline?: boolean;
  format: "text" | "json" | "markdown" | "sarif" | "github";
  failOn: Priority | "never";
}

export function addReviewCommand(program: Command): void {
  program
    .command("review")
    .description("show where a change deserves a look: weakened tests and five more signals")
    .addOption(baseOption())
    .option("--head <ref>", "review this revision, without uncommitted work")
    .addOption(
      new Option("--pr <pull-request>", "review a pull request, by number or URL, without checking it out").conflicts([
        "base",
        "head",
        "offline",
      ]),
    )
    .addOption(new Option("--staged", "review only the commit being made: the index").conflicts(["base", "head", "pr"]))
    .option("--body-file <file>", "the change's description, in place of its commit messages")
    .option("--offline", "make no network call")
    .addOption(formatOption("markdown", "sarif", "github"))
    .option("--quiet", "as text, print only the findings, one a line")
    .addOption(new Option("--explain", "as text, print the outcome of every test edit, and why").conflicts("quiet"))
    .addOption(
      new Option("--fail-on <priority>", "exit 1 on a finding of this priority or higher")
        .choices(["high", "medium", "low", "never"])
        .default("never"),
    )
    .action((flags: ReviewFlags, command: Command) =>
      runCommand(command, async (context) => (await import("./review-run")).runReview(context, flags)),
    );
}
