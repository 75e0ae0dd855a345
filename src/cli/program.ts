import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { codeOf, messageOf, PremergeError } from "../errors";
import { useProxyFromEnvironment } from "../process/proxy";
import { addCheckCommands } from "./commands/check";
import { addCompareCommand } from "./commands/compare";
import { addHandoffCommand } from "./commands/handoff";
import { addHookCommands } from "./commands/hook";
import { addMcpCommand } from "./commands/mcp";
import { addPreflightCommand } from "./commands/preflight";
import { addProveCommand } from "./commands/prove";
import { addRebaseCheckCommands } from "./commands/rebase-check";
import { addReviewCommand } from "./commands/review";
import { addTriageCommand } from "./commands/triage";
import { printProgress } from "./context";

const program = new Command("premerge")
  .description("Evidence about a change before it merges.")
  .version(version)
  .option("-C <directory>", "run as if started in this folder")
  .exitOverride()
  .configureOutput({
    outputError: (text) => printProgress(`premerge: ${text.replace(/^error: /, "").trim()} (see premerge --help)`),
  });

addReviewCommand(program);
addTriageCommand(program);
addPreflightCommand(program);
addRebaseCheckCommands(program);
addCheckCommands(program);
addHandoffCommand(program);
addCompareCommand(program);
addProveCommand(program);
addHookCommands(program);
addMcpCommand(program);

useProxyFromEnvironment();

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error) => {
  if (codeOf(error) !== "EPIPE") throw error;
});

// Left to find them, commander misreads the arguments when the editor's Electron serves as Node.
program.parseAsync(process.argv).catch((error: unknown) => {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  if (error instanceof CommanderError) return;
  const remedy = error instanceof PremergeError ? "" : " This is a bug in Premerge; PREMERGE_DEBUG=1 shows where.";
  printProgress(`premerge: ${messageOf(error)}${remedy}`);
  if (process.env.PREMERGE_DEBUG) console.error(error);
});
