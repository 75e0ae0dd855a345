import { PremergeError } from "../errors";
import { parseSecureUrl } from "../text/url";
import { canonicalHost, GITHUB_COM } from "./address";

/** What a front adds to the environment. The command line has nothing to add. */
export interface GitHubSettings {
  /** The editor's signed-in token for a host, the first source of tokens. It must not prompt. */
  session?: (host: string) => Promise<string | undefined>;
  /** Replaces the API's address. Only from a machine-scoped setting. */
  apiUrl?: string;
  /** Enterprise hosts that may receive `GH_ENTERPRISE_TOKEN`. Only from a machine-scoped setting. */
  enterpriseHosts?: readonly string[];
  /** `[HOST/]OWNER/NAME`, in place of what the remotes say. */
  repository?: string;
}

export interface Endpoint {
  rest: string;
  graphql: string;
  /** GitHub's own servers ask for a pause between writes. */
  writeIntervalMs: number;
}

/** The Enterprise hosts that the user named, as opposed to those that a remote or a pasted URL names. */
export function namedHosts(settings: GitHubSettings): string[] {
  return [process.env.GH_HOST ?? "", ...(settings.enterpriseHosts ?? [])].map(canonicalHost).filter(Boolean);
}

export function isCloudHost(host: string): boolean {
  return host === GITHUB_COM || host.endsWith(".ghe.com");
}

export function endpointOf(host: string, settings: GitHubSettings): Endpoint {
  const override = overrideFor(host, settings);
  const rest = override ?? (isCloudHost(host) ? `https://api.${host}` : `https://${host}/api/v3`);
  const writeIntervalMs = override === undefined && isCloudHost(host) ? 1000 : 0;
  return { rest, graphql: `${rest.replace(/\/api\/v3$/, "/api")}/graphql`, writeIntervalMs };
}

function overrideFor(host: string, settings: GitHubSettings): string | undefined {
  const override = [settings.apiUrl, process.env.PREMERGE_GITHUB_API_URL].find(Boolean);
  if (override === undefined) return undefined;
  const url = parseSecureUrl(override);
  if (!url) {
    throw new PremergeError(
      "bad-argument",
      "The GitHub API address is not a plain https URL.",
      "Correct PREMERGE_GITHUB_API_URL or the premerge.github.apiUrl setting.",
    );
  }
  return belongsToAnother(url, host, settings) ? undefined : (url.origin + url.pathname).replace(/(?<!\/)\/+$/, "");
}

/** An address on one GitHub must not receive the token of another. Any other address is taken for a proxy. */
function belongsToAnother(url: URL, host: string, settings: GitHubSettings): boolean {
  const owner = url.host.replace(/^api\./, "");
  if (owner === host) return false;
  const isEnterpriseServer = url.protocol === "https:" && /^\/api\/v3\/?$/.test(url.pathname);
  return isCloudHost(owner) || namedHosts(settings).includes(owner) || (isEnterpriseServer && isCloudHost(host));
}
