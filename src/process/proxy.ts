/**
 * Makes `fetch` honour `HTTPS_PROXY` and `NO_PROXY`, which Node's does not. The editor has its own proxy support.
 * Plain http is only ever used on this machine, and must not show a token to a proxy.
 */
export function useProxyFromEnvironment(): void {
  const proxy = [process.env.https_proxy, process.env.HTTPS_PROXY].find(Boolean);
  if (proxy === undefined) return;
  const httpsProxy = proxy.includes("://") ? proxy : `http://${proxy}`;
  const direct = fetch;
  let tunnelled: typeof fetch | undefined;
  globalThis.fetch = async (address, options) => {
    if (!new Request(address).url.startsWith("https:")) return direct(address, options);
    if (!URL.canParse(httpsProxy)) throw new Error("HTTPS_PROXY is not an address such as http://proxy:8080");
    tunnelled ??= (await import("./tunnel")).fetchThrough(httpsProxy);
    return tunnelled(address, options);
  };
}
