import { existsSync, realpathSync } from "node:fs";
import { mkdir, readdir, symlink } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";

export const hasPackages = (folder: string) => existsSync(join(folder, "node_modules"));

/**
 * Makes one folder's installed Node packages available in another. Each is linked alone, so that the caches which
 * runners keep in `node_modules` are written to the borrower's.
 */
export async function lendPackages(from: string, to: string): Promise<void> {
  const [source, target] = [join(from, "node_modules"), join(to, "node_modules")];
  await mkdir(target, { recursive: true });
  const taken = new Set(await readdir(target));
  for (const entry of await readdir(source, { withFileTypes: true })) {
    const isPackage = !entry.isFile() && (entry.name === ".bin" || !entry.name.startsWith("."));
    if (isPackage && !taken.has(entry.name)) {
      await symlink(join(source, entry.name), join(target, entry.name), "junction");
    }
  }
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

const WINDOWS = process.platform === "win32";

/** The Python of the first virtual environment in one of some folders, else the one on `PATH`. */
export function pythonFor(folders: readonly string[]): string {
  const program = WINDOWS ? "Scripts/python.exe" : "bin/python";
  const candidates = folders.flatMap((folder) => [".venv", "venv"].map((name) => join(folder, name, program)));
  return candidates.find((path) => existsSync(path)) ?? (WINDOWS ? "python" : "python3");
}
