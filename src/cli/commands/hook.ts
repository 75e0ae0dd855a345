import { Argument, type Command } from "commander";
import { type AgentName, AGENTS, HOOK_TARGETS, type HookTarget } from "../../hooks/agents";
import { formatOption, runCommand } from "../context";

export interface HookFlags {
  shared?: boolean;
  format: "text" | "json";
}

const SET_UP = {
  install: "make a coding agent, or git, stop at weakened tests",
  uninstall: "remove that hook, and nothing else",
};

export function addHookCommands(program: Command): void {
  const hook = program.command("hook").description("stop a coding agent or a commit that weakens tests");
  for (const action of ["install", "uninstall"] as const) {
    hook
      .command(action)
      .description(SET_UP[action])
      .addArgument(new Argument("<target>").choices(Object.keys(HOOK_TARGETS)))
      .option("--shared", "in the team's settings, which are committed, in place of your own")
      .addOption(formatOption())
      .action((target: HookTarget, flags: HookFlags, command: Command) =>
        runCommand(command, async (context) => (await import("./hook-set-up")).setUp(context, action, target, flags)),
      );
  }
  hook
    .command("run")
    .description("answer the agent's event on standard input; the installed hook runs this")
    .addArgument(new Argument("<agent>").choices(Object.keys(AGENTS)))
    // To an agent, exit 2 means "block", so a mistyped command would never let it stop.
    .exitOverride(({ exitCode }) => process.exit(exitCode))
    .action((agent: AgentName, _flags: object, command: Command) =>
      runCommand(command, async (context) => (await import("./hook-run")).runHook(context, agent)),
    );
}
