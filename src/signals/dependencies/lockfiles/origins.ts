import { DEFAULT_ORIGIN } from "../model";

// The domains of each ecosystem's public registry. Moving between their hosts changes no source.
const DEFAULT_DOMAINS = [
  "npmjs.org",
  "yarnpkg.com",
  "pypi.org",
  "python.org",
  "pythonhosted.org",
  "crates.io",
  "rubygems.org",
  "packagist.org",
  "pub.dev",
  "dartlang.org",
];

/** A registry is known by its host. */
export function registryOrigin(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed?.host) return url;
  if (parsed.protocol === "http:") return `http://${parsed.host}`;
  return DEFAULT_DOMAINS.some((domain) => `.${parsed.host}`.endsWith(`.${domain}`)) ? DEFAULT_ORIGIN : parsed.host;
}

/** A repository or an archive, without the protocol, revision and version, which ordinary updates change. */
export function urlOrigin(url: string, version = ""): string {
  const place = url
    .replace(/[#?].*/, "")
    .replace(/^(?:git\+)?(?:(?:https|ssh|git):\/\/(?:[^@/]*@)?|git@)([^/:]+)(?::(?!\d))?\/?/, "$1/")
    .replace(/^github:/, "github.com/")
    .replace(/^(?:codeload\.github\.com|api\.github\.com\/repos)\/([^/]+\/[^/]+).*/, "github.com/$1")
    .replace(/\.git$|\/$/, "")
    .replace(/\b[\da-f]{40}\b/g, "*");
  const [host = "", ...path] = place.split("/");
  const unversioned = version.includes(".") ? path.map((part) => part.replaceAll(version, "*")) : path;
  return [host, ...unversioned].join("/").toLowerCase();
}

/** An origin that serves something other than its usual package of that name. */
export function qualified(origin: string, detail: string | undefined): string {
  return detail ? `${origin} (${detail})` : origin;
}
