import * as vscode from "vscode";
import { registerAgents } from "./editor/agents/register";
import { registerCheck } from "./editor/check/register";
import { registerCompare } from "./editor/compare/register";
import { registerConfiguration } from "./editor/configuration";
import { registerHandoff } from "./editor/handoff/register";
import { registerProve } from "./editor/prove/register";
import { registerPullRequests } from "./editor/pull-requests/register";
import { registerReview } from "./editor/review/register";
import { createServices } from "./editor/services";

// Ctrl+K starts a chord in these. In Cursor and other forks it is a key of its own, which any chord would take over.
const CHORD_EDITORS = /^(Visual Studio Code|VSCodium|Code - OSS|code-server)/;

export function activate(context: vscode.ExtensionContext): void {
  const services = createServices(context);
  const pullRequests = registerPullRequests(services);
  registerReview(services, async (id) => (await pullRequests).restore(id));
  registerCheck(services);
  registerHandoff(services);
  registerCompare(services, async () => (await pullRequests).lists);
  registerProve(services);
  registerAgents(services);
  registerConfiguration(services);
  void vscode.commands.executeCommand("setContext", "premerge.chords", CHORD_EDITORS.test(vscode.env.appName));
}
