import { normalizeText } from "../text/decode";

export interface AgentEvent {
  /** `other` needs no answer, such as a turn that the user cut short. */
  kind: "session" | "prompt" | "stop" | "other";
  session: string;
  /** Where the agent works. */
  directories: string[];
}

const KINDS = new Map<string, AgentEvent["kind"]>([
  ["sessionstart", "session"],
  ["userpromptsubmit", "prompt"],
  ["beforesubmitprompt", "prompt"],
  ["stop", "stop"],
]);

/** One reader serves all agents, since VS Code and Cursor also run the hooks in Claude Code's settings. */
export function parseEvent(json: string): AgentEvent | undefined {
  const fields = objectIn(json);
  const texts = (...names: string[]) =>
    names.flatMap((name) => fields[name]).filter((value): value is string => typeof value === "string" && value !== "");
  const [name] = texts("hook_event_name", "hookEventName");
  if (name === undefined) return undefined;
  const cutShort = fields.status === "aborted" || fields.status === "error";
  return {
    kind: (cutShort ? undefined : KINDS.get(name.toLowerCase())) ?? "other",
    session: texts("conversation_id", "session_id", "sessionId")[0] ?? "",
    // Cursor gives a Windows folder as the path of a URL.
    directories: texts("cwd", "workspace_roots").map((path) => path.replace(/^\/(?=[a-z]:[\\/])/i, "")),
  };
}

function objectIn(json: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(normalizeText(json)) as object) };
  } catch {
    return {};
  }
}
