import {
  applyEdits,
  findNodeAtLocation,
  type JSONPath,
  modify,
  type Node,
  type ParseError,
  parseTree,
} from "jsonc-parser";
import { PremergeError } from "../errors";
import { AGENTS, type AgentName } from "./agents";

/** An agent's settings with one Premerge hook on each event. All else stays as it was written. */
export function withAgentHooks(text: string, file: string, agent: AgentName, launcher: string): string {
  const { events, required = {} } = AGENTS[agent];
  const settings = new Settings(text, file);
  for (const [key, value] of Object.entries(required)) if (!settings.at([key])) settings.set([key], value);
  for (const event of events) {
    const command = `${launcher} hook run ${agent}`;
    const [installed] = settings.hooksOf(agent, event);
    if (installed) settings.set([...installed, "command"], command);
    else settings.set(["hooks", event, -1], AGENTS[agent].entry(command, event));
  }
  return settings.text;
}

/** An agent's settings without Premerge's hooks; empty if they were all that it held. */
export function withoutAgentHooks(text: string, file: string, agent: AgentName): string {
  const { events, required = {} } = AGENTS[agent];
  const settings = new Settings(text, file);
  const installed = events.flatMap((event) => settings.hooksOf(agent, event));
  if (installed.length === 0) return text;
  for (const path of installed.reverse()) settings.remove(path);
  return settings.keysOf([]).every((key) => key in required) ? "" : settings.text;
}

class Settings {
  text: string;

  constructor(
    text: string,
    private readonly file: string,
  ) {
    this.text = text.trim() === "" ? "{}\n" : text;
    const errors: ParseError[] = [];
    parseTree(this.text, errors, { disallowComments: true });
    if (errors[0]) throw this.refusal(errors[0], "it is not valid JSON");
    this.expect([], "object");
    this.expect(["hooks"], "object");
  }

  at(path: JSONPath): Node | undefined {
    const root = parseTree(this.text);
    return root && findNodeAtLocation(root, path);
  }

  keysOf(path: JSONPath): string[] {
    return (this.at(path)?.children ?? []).map((property) => String(property.children?.[0]?.value));
  }

  /** Where Premerge's hooks for an event stand: directly in its list, or in a group of hooks. */
  hooksOf(agent: AgentName, event: string): JSONPath[] {
    const ours = new RegExp(`(?:premerge|cli\\.js).* hook run ${agent}$`);
    const items = (path: JSONPath) => (this.at(path)?.children ?? []).map((_, index) => [...path, index]);
    this.expect(["hooks", event], "array");
    return items(["hooks", event])
      .flatMap((entry) => [entry, ...items([...entry, "hooks"])])
      .filter((path) => ours.test(String(this.at([...path, "command"])?.value)));
  }

  set(path: JSONPath, value: unknown): void {
    if (value !== undefined && this.at(path)?.value === value) return;
    const indent = /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? "  ";
    const formattingOptions = { insertSpaces: indent !== "\t", tabSize: indent.length };
    this.text = applyEdits(this.text, modify(this.text, path, value, { formattingOptions }));
  }

  /** Removes a value, and each list or group that held nothing else. */
  remove(path: JSONPath): void {
    const parent = path.slice(0, -1);
    const isGroup = path.at(-1) === "hooks" && parent.length > 0;
    if (isGroup || (parent.length > 0 && this.at(parent)?.children?.length === 1)) this.remove(parent);
    else this.set(path, undefined);
  }

  private expect(path: JSONPath, type: "object" | "array"): void {
    const node = this.at(path);
    if (!node) return;
    if (node.type !== type) throw this.refusal(node, `${path.join(".") || "the file"} must be an ${type}`);
    // Agents read the last of two equal keys, and an edit would go to the first.
    const twice = type === "object" && this.keysOf(path).find((key, index, keys) => keys.indexOf(key) !== index);
    if (twice) throw this.refusal(node, `the key "${twice}" stands twice`);
  }

  private refusal({ offset }: { offset: number }, why: string): PremergeError {
    const line = this.text.slice(0, offset).split("\n").length;
    return new PremergeError("bad-settings", `${this.file}, line ${line}: ${why}.`, "Mend it and run this again.");
  }
}
