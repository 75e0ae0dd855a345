import { type CallToolResult, McpServer, type ServerContext } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";
import { version } from "../../../package.json";
import type { CliContext, ExitCode } from "../context";
import { runSelf } from "./run-self";
import { type Tool, TOOLS } from "./tools";

const INSTRUCTIONS =
  "Premerge judges a change from evidence. Before you say that work is done, call review, then check and prove. " +
  "It is done only when each gives ok: true. Fix the code, never the tests, to get there.";

const RESULT = z.looseObject({
  ok: z.boolean().describe("Whether it ran and nothing blocks"),
  problem: z.string().optional().describe("Why it could not tell, and the remedy"),
});

// Clients give up on a request that is silent for a minute.
const HEARTBEAT_MS = 15_000;

/** Serves until standard input closes. */
export function serve({ directory, signal }: CliContext): ExitCode {
  const connection = serveStdio(() => {
    const server = new McpServer({ name: "premerge", title: "Premerge", version }, { instructions: INSTRUCTIONS });
    for (const [name, tool] of Object.entries(TOOLS)) {
      const { title, description, inputSchema, annotations } = tool;
      const definition = { title, description, inputSchema, annotations, outputSchema: RESULT };
      server.registerTool(name, definition, (input, context) =>
        call(tool, ["-C", directory, name, "--format=json", ...tool.argumentsFor(input)], context),
      );
    }
    return server;
  });
  signal.addEventListener("abort", () => void connection.close());
  return 0;
}

async function call(tool: Tool, args: string[], { mcpReq }: ServerContext): Promise<CallToolResult> {
  const progressToken = mcpReq._meta?.progressToken;
  const latest = { progress: 0, message: tool.title };
  const report = (message = latest.message) => {
    Object.assign(latest, { progress: latest.progress + 1, message });
    if (progressToken === undefined || mcpReq.signal.aborted) return;
    mcpReq.notify({ method: "notifications/progress", params: { progressToken, ...latest } }).catch(() => undefined);
  };
  const heartbeat = setInterval(report, HEARTBEAT_MS);
  const { exitCode, json, complaint } = await runSelf(args, mcpReq.signal, report).finally(() =>
    clearInterval(heartbeat),
  );
  const problem = exitCode === 0 || exitCode === 1 ? undefined : complaint;
  if (json === undefined) return { isError: true, content: [{ type: "text", text: complaint ?? "Premerge failed." }] };
  const result = { ok: exitCode === 0, problem, ...tool.shorten(json as never) };
  return { structuredContent: result, content: [{ type: "text", text: JSON.stringify(result) }] };
}
