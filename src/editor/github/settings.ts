import * as vscode from "vscode";
import { canonicalHost, GITHUB_COM } from "../../github/address";
import type { GitHubSettings } from "../../github/hosts";
import { findSession } from "./session";

const SESSION_PATIENCE_MS = 5000;

/** The editor's part in reaching GitHub. What decides where a token goes is read from the user's settings alone. */
export function githubSettings(folder?: vscode.Uri): GitHubSettings {
  const settings = vscode.workspace.getConfiguration("premerge.github", folder);
  const signInHost = enterpriseSignInHost();
  return {
    session: silentToken,
    apiUrl: settings.get<string>("apiUrl"),
    enterpriseHosts: [...settings.get<string[]>("enterpriseHosts", []), ...(signInHost ? [signInHost] : [])],
    repository: settings.get<string>("repository"),
  };
}

/** The id of VS Code's sign-in provider for a host, if it has one. */
export function providerFor(host: string): string | undefined {
  if (host === GITHUB_COM) return "github";
  return host === enterpriseSignInHost() ? "github-enterprise" : undefined;
}

function enterpriseSignInHost(): string | undefined {
  const settings = vscode.workspace.getConfiguration("github-enterprise");
  const uri = settings.get<string>("uri");
  // A workspace can set this one too, and is not believed.
  return uri && uri === settings.inspect("uri")?.globalValue ? canonicalHost(uri) : undefined;
}

async function silentToken(host: string): Promise<string | undefined> {
  const provider = providerFor(host);
  if (provider === undefined) return undefined;
  const session = findSession(provider).catch(() => undefined);
  // The call never returns where the provider is disabled.
  const patience = new Promise<undefined>((resolve) => setTimeout(() => resolve(undefined), SESSION_PATIENCE_MS));
  return (await Promise.race([session, patience]))?.accessToken;
}
