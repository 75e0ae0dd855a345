import { PremergeError } from "../errors";
import { plainLine } from "../text/escape";
import { truncate } from "../text/format";

export const GITHUB_COM = "github.com";

export interface RepositoryAddress {
  /** Lower case, with a port only if it is not the default one. */
  host: string;
  owner: string;
  name: string;
}

/** A pull request or issue as a user names it. A bare number leaves the repository to the clone. */
export interface Reference {
  number: number;
  repository?: RepositoryAddress;
}

export function fullName({ owner, name }: RepositoryAddress): string {
  return `${owner}/${name}`;
}

export function webUrl(repository: RepositoryAddress): string {
  return `https://${repository.host}/${fullName(repository)}`;
}

/** The parts of a record key. GitHub ignores case, so the key does too. */
export function repositoryKey({ host, owner, name }: RepositoryAddress): string[] {
  return [host, owner.toLowerCase(), name.toLowerCase()];
}

export function sameRepository(a: RepositoryAddress, b: RepositoryAddress): boolean {
  return repositoryKey(a).join("/") === repositoryKey(b).join("/");
}

/** The repository that a git remote's URL names. The host of an SSH URL may still be an alias. */
export function parseRemoteUrl(remoteUrl: string): { repository: RepositoryAddress; ssh: boolean } | undefined {
  const url = URL.parse(remoteUrl.replace(/^((?:[^@/:]+@)?[^/:]{2,}):(?!\/\/)\/?/, "ssh://$1/"));
  if (!url || !/^(https?|git|(git\+)?ssh):$/.test(url.protocol)) return undefined;
  const host = url.protocol.startsWith("http") ? url.host : url.hostname;
  const [owner, name, ...rest] = url.pathname.split("/").filter(Boolean);
  const repository = rest.length === 0 ? addressOf(host, owner, name) : undefined;
  return repository && { repository, ssh: url.protocol.endsWith("ssh:") };
}

/** Reads `OWNER/NAME`, `HOST/OWNER/NAME` or a URL. */
export function parseRepositoryName(text: string, usualHost: string): RepositoryAddress | undefined {
  const fromUrl = parseRemoteUrl(text)?.repository;
  const [name, owner, host = usualHost, ...rest] = text.split("/").reverse();
  return fromUrl ?? (rest.length === 0 ? addressOf(host, owner, name) : undefined);
}

// GraphQL's Int is 32 bits wide.
const LARGEST_NUMBER = 2 ** 31 - 1;

/** Reads `12`, `#12`, `[HOST/]OWNER/NAME#12`, or the URL of any of the pull request's (or issue's) pages. */
export function parseReference(input: string, kind: "pull request" | "issue" = "pull request"): Reference {
  const section = kind === "issue" ? "issues" : "pull";
  const reference = matchReference(input.trim(), section);
  if (reference && reference.number > 0 && reference.number <= LARGEST_NUMBER) return reference;
  const shown = truncate(plainLine(input.trim()).replace(/\/\/[^/@]*@/, "//"), 100);
  throw new PremergeError(
    "bad-argument",
    `"${shown}" does not name ${kind === "issue" ? "an" : "a"} ${kind}.`,
    `Give a number, or a URL such as https://github.com/OWNER/NAME/${section}/12.`,
  );
}

function matchReference(text: string, section: string): Reference | undefined {
  if (/^#?\d+$/.test(text)) return { number: Number(text.replace("#", "")) };
  const [, shortName, shortNumber] = /^([^/#]+(?:\/[^/#]+){1,2})#(\d+)$/.exec(text) ?? [];
  if (shortName !== undefined) {
    const repository = parseRepositoryName(shortName, defaultHost());
    return repository && { repository, number: Number(shortNumber) };
  }
  const url = URL.parse(text.includes("://") ? text : `https://${text}`);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  const [owner, name, foundSection, number = ""] = url.pathname.split("/").filter(Boolean);
  const repository = addressOf(url.host, owner, name);
  const digits = /^(\d+)(\.diff|\.patch)?$/.exec(number)?.[1];
  return repository && digits && foundSection === section ? { repository, number: Number(digits) } : undefined;
}

function addressOf(host: string, owner = "", nameWithEnding = ""): RepositoryAddress | undefined {
  const name = nameWithEnding.replace(/\.git$/, "");
  const valid = /^[\w.-]+(:\d+)?$/.test(host) && [owner, name].every((part) => /^(?!\.+$)[\w.-]+$/.test(part));
  return valid ? { host: canonicalHost(host), owner, name } : undefined;
}

/** A host as a user or a URL gives it, in the one form that tokens are bound to. */
export function canonicalHost(text: string): string {
  const host = text
    .trim()
    .toLowerCase()
    .replace(/^https?:\/\/|\/.*/gs, "");
  return /^(www|ssh)\.github\.com$/.test(host) ? GITHUB_COM : host;
}

/** The host of a name that gives none, as for the GitHub CLI. */
export function defaultHost(): string {
  return canonicalHost(process.env.GH_HOST ?? "") || GITHUB_COM;
}
