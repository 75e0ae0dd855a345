/** An address that a credential may be sent to: https, or plain http on this machine, with no user name in it. */
export function parseSecureUrl(text: string): URL | undefined {
  const url = URL.parse(text);
  if (!url || url.username !== "") return undefined;
  const isLocal = url.protocol === "http:" && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
  return url.protocol === "https:" || isLocal ? url : undefined;
}
