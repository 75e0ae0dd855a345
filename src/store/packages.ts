import { constants, existsSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, readlink, realpath, symlink, writeFile } from "node:fs/promises";
import { basename, delimiter, dirname, join, relative, resolve, sep } from "node:path";
import { cancelled } from "../errors";
import { digestOf } from "./digest";
import { isInside } from "./folders";

const CACHE = /^\.(?:cache|tmp|vite|vitest|vite-temp)$/;

const entriesOf = (modules: string) => readdirSync(modules).filter((name) => !CACHE.test(name));

/** A `node_modules` that holds only a runner's cache is no install. */
export function hasPackages(folder: string): boolean {
  const modules = join(folder, "node_modules");
  return existsSync(modules) && entriesOf(modules).length > 0;
}

/** Changes whenever a package manager adds, removes or replaces one of a folder's Node packages. */
export function packagesStamp(folder: string): string {
  const modules = join(folder, "node_modules");
  return digestOf(entriesOf(modules).map((name) => [name, lstatSync(join(modules, name)).mtimeMs]));
}

interface Trees {
  from: string;
  to: string;
  signal?: AbortSignal;
}

/**
 * Copies the Node packages that are installed in a folder of one tree to the same folder of another. Links and launchers
 * that lead into the first tree then lead into the second. Hard links would let a test write into the original.
 */
export async function copyPackages(folder: string, trees: Trees): Promise<void> {
  const source = await realpath(join(trees.from, folder, "node_modules"));
  const target = join(trees.to, folder, "node_modules");
  const moved = (path: string) => {
    if (isInside(source, path)) return join(target, relative(source, path));
    return isInside(trees.from, path) ? join(trees.to, relative(trees.from, path)) : path;
  };
  const copy = async (from: string): Promise<void> => {
    if (trees.signal?.aborted) throw cancelled();
    await mkdir(moved(from), { recursive: true });
    const entries = await readdir(from, { withFileTypes: true });
    const copies = entries.map(async (entry) => {
      const path = join(from, entry.name);
      if (entry.isSymbolicLink()) return symlink(moved(resolve(from, await readlink(path))), moved(path), "junction");
      if (entry.isDirectory()) return from === source && CACHE.test(entry.name) ? undefined : copy(path);
      if (!entry.isFile()) return;
      await copyFile(path, moved(path), constants.COPYFILE_FICLONE);
      // pnpm writes the tree's place into its launchers and its records.
      if (from === source || basename(from) === ".bin") await replaceIn(moved(path), trees);
    });
    // Nothing may still be writing when the folder is given back.
    await Promise.allSettled(copies);
    await Promise.all(copies);
  };
  await copy(source);
}

async function replaceIn(file: string, { from, to }: Trees): Promise<void> {
  const bytes = await readFile(file);
  if (bytes.includes(from) && !bytes.includes(0))
    await writeFile(
      file,
      bytes
        .toString()
        .split(from + sep)
        .join(to + sep),
    );
}

/** The real folder in which Node would find a package from a folder. */
export function packageLocation(name: string, from: string, env: NodeJS.ProcessEnv): string | undefined {
  const folders = [from];
  for (const folder of folders) if (dirname(folder) !== folder) folders.push(dirname(folder));
  const global = (env.NODE_PATH ?? "").split(delimiter).filter(Boolean);
  const places = [...folders.map((folder) => join(folder, "node_modules")), ...global];
  const found = places.map((place) => join(place, name)).find((path) => existsSync(path));
  return found && realpathSync(found);
}
