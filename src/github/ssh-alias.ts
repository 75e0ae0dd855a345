import { readdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import picomatch from "picomatch";
import SSHConfig from "ssh-config";
import { normalizeText } from "../text/decode";

const MOST_NESTED_INCLUDES = 3;

/** The host that the user's SSH configuration gives for an alias, if it gives one and can be read. */
export async function resolveSshAlias(alias: string): Promise<string | undefined> {
  try {
    const text = await readWithIncludes(join(homedir(), ".ssh", "config"), MOST_NESTED_INCLUDES);
    // Remote hosts are compared in lower case, and canonicalizing one would ask DNS.
    const config = SSHConfig.parse(text.toLowerCase().replace(/^[ \t]*canonicalizehostname\b.*$/gm, ""));
    const { hostname } = config.compute(alias, { ignoreCase: true, matchExec: false });
    return typeof hostname === "string" ? hostname.replaceAll("%h", alias) : undefined;
  } catch {
    // Every review comes this way, even of a repository that is not on GitHub.
    return undefined;
  }
}

async function readWithIncludes(path: string, depth: number): Promise<string> {
  const text = normalizeText(await readFile(path, "utf8").catch(() => ""));
  const lines = text.split("\n").map(async (line) => {
    const patterns = /^\s*include[\s=]+([^\s=].*)$/i.exec(line)?.[1]?.match(/"[^"]+"|\S+/g);
    if (!patterns || depth === 0) return line;
    const paths = (await Promise.all(patterns.map(includedFiles))).flat();
    return (await Promise.all(paths.map((included) => readWithIncludes(included, depth - 1)))).join("\n");
  });
  return (await Promise.all(lines)).join("\n");
}

async function includedFiles(pattern: string): Promise<string[]> {
  const path = resolve(homedir(), ".ssh", pattern.replaceAll('"', "").replace(/^~(?=\/)/, homedir()));
  const names = await readdir(dirname(path)).catch(() => []);
  const matches = picomatch(basename(path));
  return names.filter((name) => matches(name)).map((name) => join(dirname(path), name));
}
