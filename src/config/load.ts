import { CONFIG_PATHS } from "../change/related-paths";
import { ConfigError } from "./error";
import type { Config } from "./schema";

/** The configuration among some files, keyed by path. `branch` says in errors where they were read from. */
export async function loadConfig(files: ReadonlyMap<string, string>, branch?: string): Promise<Config> {
  const [path, rival] = CONFIG_PATHS.filter((candidate) => files.has(candidate));
  if (path === undefined) return {};
  const source = branch === undefined ? path : `${path} on ${branch}`;
  if (rival !== undefined) throw new ConfigError(source, 1, `${rival} exists too.`, "Keep one of the two.");
  const { parseConfig } = await import("./parse");
  return parseConfig(files.get(path) ?? "", source);
}
