import { EnvHttpProxyAgent, fetch, type RequestInit } from "undici";

/** A `fetch` that tunnels through a proxy, except to the hosts in `NO_PROXY`. */
export function fetchThrough(httpsProxy: string): typeof globalThis.fetch {
  const dispatcher = new EnvHttpProxyAgent({ httpProxy: "", httpsProxy });
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Node's fetch is an older undici
  return (address, options) => fetch(address as string, { ...(options as RequestInit), dispatcher });
}
