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

type CommonJs = (module: { exports: object }, exports: object, require: unknown, ...place: string[]) => void;

/**
 * Runs a built program, and keeps the compiled code of its files from run to run. Compiling them and resolving their
 * names would be a third of a short run. Node's own compile cache does the first alone, and needs Node 22.
 */
export function runCached(folder: string, entry: string): void {
  const requireAsUsual = createRequire(join(folder, entry));
  const path = process.env.NODE_DISABLE_COMPILE_CACHE ? undefined : cachePath(folder);
  if (path === undefined) {
    requireAsUsual(entry);
    return;
  }
  const { ino, ctimeMs } = statSync(join(folder, entry));
  const build = `${ino}-${ctimeMs}`;
  const code = readCache(path, build);
  const loaded = new Map<string, { script: Script; exports: object }>();
  const load = (name: string): unknown => {
    if (!name.startsWith("./")) return requireAsUsual(name);
    let module = loaded.get(name);
    if (!module) {
      const filename = join(folder, name);
      const source = `(function(module,exports,require,__filename,__dirname){${readFileSync(filename, "utf8")}\n})`;
      module = { script: new Script(source, { filename, cachedData: code.get(name) }), exports: {} };
      loaded.set(name, module);
      (module.script.runInThisContext() as CommonJs)(module, module.exports, load, filename, dirname(filename));
    }
    return module.exports;
  };
  // At the end, the code also holds each function that was called.
  process.once("beforeExit", () => {
    // Nothing is left to do, and this way out skips taking the heap apart.
    if ([...loaded.values()].every(({ script }) => script.cachedDataRejected === false)) process.exit();
    for (const [name, { script }] of loaded) code.set(name, script.createCachedData());
    saveCache(path, { build, code }).catch(() => undefined);
  });
  load(entry);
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
