import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { Script } from "node:vm";

interface Cache {
  build: string;
  /** V8's code, by file. */
  code: Map<string, Buffer>;
}

const DAYS_KEPT = 14;

/**
 * Keeps the compiled code of a folder's files from run to run, since compiling is a third of a short run. Node's own
 * compile cache needs Node 22.
 */
export function useCompileCache(folder: string): void {
  const { ino, ctimeMs } = statSync(join(folder, "cli.js"));
  const build = `${ino}-${ctimeMs}`;
  const path = process.env.NODE_DISABLE_COMPILE_CACHE ? undefined : cachePath(folder);
  if (path === undefined) return;
  const code = readCache(path, build);
  const scripts = new Map<string, Script>();
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Node 20 has no other way to load a CommonJS file.
  const loaders = createRequire(folder).extensions;
  const loadAsUsual = loaders[".js"];
  loaders[".js"] = (module, filename) => {
    if (dirname(filename) !== folder) return loadAsUsual(module, filename) as unknown;
    const source = `(function(module,exports,require,__dirname,__filename){${readFileSync(filename, "utf8")}\n})`;
    const script = new Script(source, { filename, cachedData: code.get(filename) });
    scripts.set(filename, script);
    const run = script.runInThisContext() as (...parameters: unknown[]) => unknown;
    return run(module, module.exports, module.require.bind(module), folder, filename);
  };
  // At the end, the code also holds each function that was called.
  process.once("beforeExit", () => {
    if ([...scripts.values()].every((script) => script.cachedDataRejected === false)) return;
    for (const [filename, script] of scripts) code.set(filename, script.createCachedData());
    saveCache(path, { build, code }).catch(() => undefined);
  });
}

/** In the user's own folder, since it holds code that will run. */
function cachePath(folder: string): string | undefined {
  try {
    const root = [process.env.XDG_CACHE_HOME, process.env.LOCALAPPDATA].find(Boolean) ?? join(homedir(), ".cache");
    return join(root, "premerge", `code-${process.versions.v8}-${folder.replace(/\W/g, "").slice(-100)}`);
  } catch {
    return undefined;
  }
}

function readCache(path: string, build: string): Cache["code"] {
  try {
    const cache = deserialize(readFileSync(path)) as Cache;
    // V8 compares no more of the source than its length.
    if (cache.build === build) return cache.code;
  } catch {
    // The cache is written anew.
  }
  return new Map();
}

async function saveCache(path: string, cache: Cache): Promise<void> {
  const { removeOlderThan, writeAtomically } = await import("../store/files");
  await removeOlderThan(dirname(path), DAYS_KEPT);
  await writeAtomically(path, serialize(cache));
}
