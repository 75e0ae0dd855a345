const ISSUE_PATH =
  /\/(?:issues?|pull|discussions|merge_requests|work_?items|_workitems\/edit|tickets?|story|bugs?|browse)\/(?:[A-Z][A-Z\d]*-)?\d+|show_bug\.cgi\?id=\d+|\/advisories\/GHSA-/i;
const URL = /https?:\/\/[^\s<>()[\]"']+/g;
const NUMBER = /(?<![\w&#/.-])(?:[\w.-]+\/[\w.-]+|AB)?#[1-9]\d{0,5}(?!\w)/g;
const TRACKER_KEY = /(?<![\w.-])(?:([A-Z][A-Z\d]{1,11})|gh|bpo)-[1-9]\d{0,6}(?![\w]|[.-]\d)/g;
// Trackers suggest branch names such as `maintainer/eng-123-retry-uploads`.
const BRANCH_KEY = /(?:^|\/)(([A-Z][A-Z\d]{1,11}(?=-\d+(?:[-_/]|$))|[a-z]{2,5}(?=-\d+-[a-z]))-[1-9]\d*)/;

// Standards, algorithms, licences, platforms and plain words that are written like a tracker key.
const NOT_TRACKERS = new Set(
  `UTF UCS ISO IEC IEEE ANSI ASCII LATIN CP WINDOWS RFC PEP PSR JSR JEP ECMA ES BCP EIP ERC BIP FIPS NIST SP SOC WCAG
   SHA SHA2 SHA3 MD CRC AES DES RSA ECDSA HMAC BLAKE2B PKCS TLS SSL HTTP OAUTH BASE CWE CVE X86 ARM AVX SSE INT UINT FP
   GPL LGPL AGPL BSD MPL EPL APACHE CC MIT UTC GMT GPT COVID JDK JAVA NODE PHP PY PYTHON GO RUBY NET IE IOS MACOS RHEL
   API SDK STEP PHASE PART TOP PATCH TEST TRY WIP FIX ADD USE BUMP V1 V2 V3`.split(/\s+/),
);

export interface IssueLink {
  text: string;
  url?: string;
}

/** Issue numbers, issue URLs and tracker keys in prose. Code is not searched: `#333` there is a colour. */
export function issueLinksIn(text: string): IssueLink[] {
  const prose = text.replace(/```[^]*?```|`[^`]*`/g, " ");
  const urls = (prose.match(URL) ?? []).filter((url) => ISSUE_PATH.test(url)).map((url) => url.replace(/[.,;:]$/, ""));
  const words = prose.replace(URL, " ");
  const keys = [...words.matchAll(TRACKER_KEY)].filter(([, team]) => !NOT_TRACKERS.has(team ?? "")).map(([key]) => key);
  return [
    ...[...new Set([...(words.match(NUMBER) ?? []), ...keys])].map((name) => ({ text: name })),
    ...[...new Set(urls)].map((url) => ({ text: url, url })),
  ];
}

export function trackerKeyInBranch(branch: string): string | undefined {
  const [, key, team] = BRANCH_KEY.exec(branch) ?? [];
  return team === undefined || NOT_TRACKERS.has(team.toUpperCase()) ? undefined : key?.toUpperCase();
}
