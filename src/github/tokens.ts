import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { canonicalHost, GITHUB_COM } from "./address";
import { type GitHubSettings, isCloudHost, namedHosts } from "./hosts";

export interface Token {
  value: string;
  /** Where it came from, in words for an error message. */
  source: string;
}

const CLOUD_VARIABLES = ["GH_TOKEN", "GITHUB_TOKEN"];
const ENTERPRISE_VARIABLES = ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];
const GH_TIMEOUT_MS = 5000;

/** The first token that belongs to a host: the editor's session, the environment, then the GitHub CLI's. */
export async function findToken(host: string, settings: GitHubSettings): Promise<Token | undefined> {
  const session = await settings.session?.(host);
  if (session) return { value: session, source: "your editor's GitHub session" };
  for (const name of variablesFor(host, settings)) {
    const value = process.env[name]?.trim();
    if (value) return { value, source: name };
  }
  const stored = await storedByGh(host);
  return stored ? { value: stored, source: "gh auth token" } : undefined;
}

function variablesFor(host: string, settings: GitHubSettings): string[] {
  const { GH_HOST = "", GITHUB_SERVER_URL = "" } = process.env;
  // A workflow's token belongs to the server that runs the workflow.
  const workflowHost = canonicalHost(GITHUB_SERVER_URL) || undefined;
  const tenant = canonicalHost(GH_HOST).endsWith(".ghe.com") ? canonicalHost(GH_HOST) : undefined;
  return [
    ...(host === (tenant ?? workflowHost ?? GITHUB_COM) ? CLOUD_VARIABLES : []),
    ...(host !== GITHUB_COM && namedHosts(settings).includes(host) ? ENTERPRISE_VARIABLES : []),
  ];
}

function storedByGh(host: string): Promise<string | undefined> {
  // gh would hand these variables back for any host that it is asked about.
  const hidden = new Set([...CLOUD_VARIABLES, ...ENTERPRISE_VARIABLES]);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !hidden.has(name)));
  // Windows looks for a program in the current folder first, which may be someone else's repository.
  const options = { env, cwd: homedir(), timeout: GH_TIMEOUT_MS, windowsHide: true };
  return new Promise((resolve) => {
    execFile("gh", ["auth", "token", `--hostname=${host}`], options, (error, stdout) =>
      resolve(error ? undefined : stdout.trim()),
    );
  });
}

export function howToSignIn(host: string): string {
  if (host === GITHUB_COM) return "Sign in to GitHub in the editor, set GH_TOKEN, or run gh auth login.";
  const variable = isCloudHost(host) ? "GH_TOKEN" : "GH_ENTERPRISE_TOKEN";
  return `If that is your GitHub Enterprise host, set GH_HOST and ${variable}, or run gh auth login --hostname ${host}.`;
}
