import type * as vscode from "vscode";
import { inRepository, registerCommands } from "../commands";
import type { Services } from "../services";
import { removeLinearKey, setLinearKey } from "./linear-key";
import { markPrompts } from "./prompt-marks";

export function registerHandoff(services: Services): void {
  const { context } = services;
  const delivering = (action: "copy" | "post") => async (uri?: vscode.Uri) =>
    (await import("./deliver")).deliver(services, action, uri);
  context.subscriptions.push(markPrompts());
  registerCommands(services, {
    "premerge.generateHandoff": inRepository(services, async (repository) =>
      (await import("./generate")).generateDraft(services, repository),
    ),
    "premerge.copyHandoff": delivering("copy"),
    "premerge.postHandoff": delivering("post"),
    "premerge.setLinearKey": () => setLinearKey(context.secrets),
    "premerge.removeLinearKey": () => removeLinearKey(context.secrets),
  });
}
