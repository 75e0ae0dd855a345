import { CONFIG_PATHS } from "../change/related-paths";
import { ConfigError } from "./error";
import type { Config } from "./schema";

// One command reads the same file from the default branch, the base and the work tree.
let last: { text: string; config: Config } | undefined;

/** The configuration among some files, keyed by path. `branch` says in errors where they were read from. */
export async function loadConfig(files: ReadonlyMap<string, string>, branch?: string): Promise<Config> {
  const [path, rival] = CONFIG_PATHS.filter((candidate) => files.has(candidate));
  if (path === undefined) return {};
  const source = branch === undefined ? path : `${path} on ${branch}`;
  if (rival !== undefined) throw new ConfigError(source, 1, `${rival} exists too.`, "Keep one of the two.");
  const text = files.get(path) ?? "";
  if (last?.text !== text) {
    const { parseConfig } = await import("./parse");
    last = { text, config: parseConfig(text, source) };
  }
  return last.config;
}

/** Undefined if the files have a mistake. */
export async function validConfig(files: ReadonlyMap<string, string>): Promise<Config | undefined> {
  try {
    return await loadConfig(files);
  } catch (error) {
    if (error instanceof ConfigError) return undefined;
    throw error;
  }
}

/**
 * A base's configuration. A mistake in it must not block the change that mends it, which is then judged by the
 * sections that are sound and by the defaults, never by its own rules.
 */
export async function loadBaseConfig(
  files: ReadonlyMap<string, string>,
  branch: string,
  isMended: () => Promise<boolean>,
): Promise<{ config: Config; warnings: string[] }> {
  try {
    return { config: await loadConfig(files, branch), warnings: [] };
  } catch (error) {
    if (!(error instanceof ConfigError) || !(await isMended())) throw error;
    const warning = `This change mends ${error.source}, line ${error.line}. Until it merges, defaults replace what is invalid there.`;
    return { config: error.soundSections, warnings: [warning] };
  }
}
