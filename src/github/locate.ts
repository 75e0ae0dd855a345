import { PremergeError } from "../errors";
import type { Git } from "../git/git";
import { readSettings } from "../git/settings";
import { plainLine } from "../text/escape";
import { canonicalHost, defaultHost, parseRemoteUrl, parseRepositoryName, type RepositoryAddress } from "./address";
import { type GitHubSettings, isCloudHost, namedHosts } from "./hosts";
import { resolveSshAlias } from "./ssh-alias";
import { findToken } from "./tokens";

export interface GitHubRemote {
  name: string;
  repository: RepositoryAddress;
}

/** Where a clone stands on GitHub. */
export interface GitHubLocation {
  /** The repository that holds the pull requests: for a fork, its upstream. */
  repository: RepositoryAddress;
  /** Each remote that is on GitHub, the preferred one first. */
  remotes: GitHubRemote[];
}

/** Undefined if no remote is on GitHub. Makes no network call. */
export async function findGitHubLocation(git: Git, settings: GitHubSettings = {}): Promise<GitHubLocation | undefined> {
  const config = await readConfig(git);
  const names = [...config.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  // `gh repo set-default` records the user's choice among several remotes.
  const chosen = names.find((name) => config.get(`remote.${name}.gh-resolved`) === "base");
  const preferred = [chosen, "upstream", "origin"].flatMap((name) => names.filter((it) => it === name));
  const hasShorthands = [...config.keys()].some((key) => key.endsWith(".insteadof"));
  const found = await Promise.all(
    [...new Set([...preferred, ...names])].map(async (name) => {
      const repository =
        (await repositoryAt(config.get(`remote.${name}.url`), settings)) ??
        (hasShorthands && (await repositoryAt(await git.answer(["remote", "get-url", "--", name]), settings)));
      return repository ? [{ name, repository }] : [];
    }),
  );
  const remotes = found.flat();
  const override = [settings.repository, process.env.GH_REPO, config.get("premerge.repository")].find(Boolean);
  const repository = override === undefined ? remotes[0]?.repository : parseOverride(override, remotes);
  return repository && { repository, remotes };
}

export async function requireGitHubLocation(git: Git, settings: GitHubSettings = {}): Promise<GitHubLocation> {
  const location = await findGitHubLocation(git, settings);
  if (location) return location;
  throw new PremergeError(
    "no-github-remote",
    "No remote of this repository is on GitHub.",
    "Add one, set GH_HOST to your Enterprise host, or run git config premerge.repository OWNER/NAME.",
  );
}

async function readConfig(git: Git): Promise<Map<string, string>> {
  const config = new Map<string, string>();
  for (const [key, value] of await readSettings(git)) {
    // Git fetches from a remote's first URL, and takes the last value of any other key.
    if (!key.endsWith(".url") || !config.has(key)) config.set(key, value);
  }
  return config;
}

async function repositoryAt(url: string | undefined, settings: GitHubSettings): Promise<RepositoryAddress | undefined> {
  const parsed = url === undefined ? undefined : parseRemoteUrl(url);
  if (!parsed) return undefined;
  const { repository, ssh } = parsed;
  const isNamed = (host: string) => isCloudHost(host) || namedHosts(settings).includes(host);
  if (isNamed(repository.host)) return repository;
  const real = ssh ? await resolveSshAlias(repository.host) : undefined;
  const host = canonicalHost(real ?? repository.host);
  // Having a token for a host is what tells an Enterprise server from GitLab.
  return isNamed(host) || (await findToken(host, settings)) ? { ...repository, host } : undefined;
}

function parseOverride(text: string, remotes: readonly GitHubRemote[]): RepositoryAddress {
  const repository = parseRepositoryName(text.trim(), remotes[0]?.repository.host ?? defaultHost());
  if (repository) return repository;
  throw new PremergeError(
    "bad-argument",
    `"${plainLine(text)}" does not name a GitHub repository.`,
    "Write OWNER/NAME or HOST/OWNER/NAME in GH_REPO, git config premerge.repository or premerge.github.repository.",
  );
}
