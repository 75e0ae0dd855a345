import * as vscode from "vscode";
import { cancelled, codeOf, messageOf, PremergeError } from "../../errors";
import { GitHubError } from "../../github/errors";
import { type Action, remedyFor } from "../messages";
import { replaceSession, requestSession } from "./session";
import { providerFor } from "./settings";

/** Asks the user to sign in. `again` replaces a session whose token GitHub no longer accepts. */
export async function signIn(host: string, again: boolean): Promise<void> {
  const provider = providerFor(host);
  if (provider === undefined) {
    const remedy = `Set github-enterprise.uri to https://${host} in your user settings, or run gh auth login.`;
    throw new PremergeError("no-provider", `VS Code is not set up to sign in to ${host}.`, remedy);
  }
  await (again ? replaceSession : requestSession)(provider).catch((error: unknown) => {
    if (/cancel|consent/i.test(messageOf(error))) throw cancelled();
    throw new PremergeError("sign-in", `Signing in failed: ${messageOf(error)}.`, "Retry, or run gh auth login.");
  });
}

/** The one action that mends a failure to read from a host, if there is one besides retrying. */
export function remedyOn(host: string, error: unknown, root?: vscode.Uri): Action | undefined {
  const url = error instanceof GitHubError ? error.details.authorizeUrl : undefined;
  if (url) return { label: "Authorize Single Sign-On", command: "vscode.open", arguments: [vscode.Uri.parse(url)] };
  const code = codeOf(error) ?? "";
  const again = ["bad-token", "sso-required", "denied"].includes(code);
  if (!again && code !== "signed-out") return remedyFor(code, root);
  return { label: again ? "Sign In Again" : "Sign In", command: "premerge.signIn", arguments: [{ host, again }] };
}
