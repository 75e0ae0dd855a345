/** What Premerge tells an agent at the end of its turn. */
export interface Reply {
  /** Sends the agent back to work with this text. */
  block?: string;
  /** For the user; the agent may stop. */
  notice?: string;
}

/** How one coding agent's hooks are configured and answered. */
interface Agent {
  /** Its settings files, from the root of the work tree or from the home folder. */
  personal: string;
  shared: string;
  /** The start of a session, a prompt, and the end of a turn. */
  events: [string, string, string];
  /** What its settings file must hold besides `hooks`. */
  required?: Record<string, unknown>;
  /** On Windows it runs hooks in PowerShell, not in Git's bash. */
  powerShell?: boolean;
  entry(command: string, event: string): object;
  answer(reply: Reply, isPrompt: boolean): object;
}

const TIMEOUT_SECONDS = 120;
const commandHook = (command: string) => ({ type: "command", command, timeout: TIMEOUT_SECONDS });
const decision = ({ block }: Reply) => (block === undefined ? undefined : { decision: "block", reason: block });

export type AgentName = "claude" | "vscode" | "cursor";

export const AGENTS: Record<AgentName, Agent> = {
  claude: {
    personal: ".claude/settings.local.json",
    shared: ".claude/settings.json",
    events: ["SessionStart", "UserPromptSubmit", "Stop"],
    entry: (command) => ({ hooks: [commandHook(command)] }),
    answer: (reply) => ({ ...decision(reply), systemMessage: reply.notice }),
  },
  vscode: {
    personal: ".github/hooks/premerge.local.json",
    shared: ".github/hooks/premerge.json",
    events: ["SessionStart", "UserPromptSubmit", "Stop"],
    powerShell: true,
    entry: commandHook,
    // VS Code's own agent reads the inner decision. Copilot's, which loads the same files, reads the outer one.
    answer: (reply) => ({
      ...decision(reply),
      hookSpecificOutput: decision(reply) && { hookEventName: "Stop", ...decision(reply) },
      systemMessage: reply.notice,
    }),
  },
  cursor: {
    personal: "~/.cursor/hooks.json",
    shared: ".cursor/hooks.json",
    events: ["sessionStart", "beforeSubmitPrompt", "stop"],
    required: { version: 1 },
    powerShell: true,
    // Cursor's own limit of five follow-ups would switch the hook off in a long conversation.
    entry: (command, event) => ({ command, timeout: TIMEOUT_SECONDS, loop_limit: event === "stop" ? null : undefined }),
    answer: ({ block }, isPrompt) => (isPrompt ? { continue: true } : { followup_message: block }),
  },
};

export type HookTarget = AgentName | "git";

export const HOOK_TARGETS: Record<HookTarget, string> = {
  claude: "Claude Code",
  vscode: "VS Code",
  cursor: "Cursor",
  git: "git",
};
