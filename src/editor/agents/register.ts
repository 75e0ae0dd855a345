import { existsSync } from "node:fs";
import * as vscode from "vscode";
import { messageOf } from "../../errors";
import { inRepository, registerCommands } from "../commands";
import type { Services } from "../services";

export function registerAgents(services: Services): void {
  const { context, log } = services;
  const copies = vscode.Uri.joinPath(context.globalStorageUri, "cli").fsPath;
  registerCommands(services, {
    "premerge.setUpHook": inRepository(services, async (repository) =>
      (await import("./set-up-hook")).setUpHook(repository, context.extensionPath, copies),
    ),
  });
  // Installed hooks follow an update of the extension or of the editor.
  if (existsSync(copies)) {
    import("../../store/command-line")
      .then(({ keepCommandLine }) => keepCommandLine(context.extensionPath, copies))
      .catch((error: unknown) => log.warn(messageOf(error)));
  }
  // Editors that are built on VS Code may lack this API.
  if ("McpStdioServerDefinition" in vscode) context.subscriptions.push(offerMcpServers(services));
}

/** One server for each open repository, of which an untrusted workspace has none. */
function offerMcpServers({ context, repositories }: Services): vscode.Disposable {
  const { version } = context.extension.packageJSON as { version: string };
  return vscode.lm.registerMcpServerDefinitionProvider("premerge", {
    onDidChangeMcpServerDefinitions: repositories.onDidChange,
    provideMcpServerDefinitions: () =>
      repositories.all.map(({ name, root }, _, all) => {
        const label = all.length === 1 ? "Premerge" : `Premerge (${name})`;
        const args = [context.asAbsolutePath("dist/cli.js"), "-C", root.fsPath, "mcp"];
        return new vscode.McpStdioServerDefinition(
          label,
          process.execPath,
          args,
          { ELECTRON_RUN_AS_NODE: "1" },
          version,
        );
      }),
  });
}
