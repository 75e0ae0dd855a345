import type * as vscode from "vscode";
import { registerCheck } from "./editor/check/register";
import { registerCompare } from "./editor/compare/register";
import { registerConfiguration } from "./editor/configuration";
import { registerHandoff } from "./editor/handoff/register";
import { registerProve } from "./editor/prove/register";
import { registerPullRequests } from "./editor/pull-requests/register";
import { registerReview } from "./editor/review/register";
import { createServices } from "./editor/services";

export function activate(context: vscode.ExtensionContext): void {
  const services = createServices(context);
  registerReview(services);
  registerPullRequests(services);
  registerCheck(services);
  registerHandoff(services);
  registerCompare(services);
  registerProve(services);
  registerConfiguration(services);
}
