import * as vscode from "vscode";

const SCOPE = "repo";
const USUAL = ["read:user", "user:email", SCOPE, "workflow"];

// VS Code finds a session by its exact scopes. These are ours, those of its own Git extension, Copilot and
// GitHub Pull Requests, and none, which finds any one session.
const SCOPE_LISTS = [[SCOPE], USUAL, [...USUAL, "project", "read:org"], []];

/** A session that this extension may use and whose scopes suffice. It never prompts. */
export async function findSession(provider: string): Promise<vscode.AuthenticationSession | undefined> {
  for (const scopes of SCOPE_LISTS) {
    const session = await vscode.authentication.getSession(provider, scopes, { silent: true });
    if (session?.scopes.includes(SCOPE)) return session;
  }
  return undefined;
}

/** Asks leave to use a sign-in that the editor has, and for a new one only if that does not do. */
export async function requestSession(provider: string): Promise<void> {
  const { getAccounts, getSession } = vscode.authentication;
  if ((await getAccounts(provider)).length > 0) await getSession(provider, [], { createIfNone: true });
  if (!(await findSession(provider))) await getSession(provider, [SCOPE], { createIfNone: true });
}

export async function replaceSession(provider: string): Promise<void> {
  await vscode.authentication.getSession(provider, [SCOPE], { forceNewSession: true });
}
