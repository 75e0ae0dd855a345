import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { SetupError } from "./failure";

export const ROOT = resolve(__dirname, "../..");
export const OUT = join(ROOT, "out");

/** Editors are large, so every checkout of one user shares them. */
export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "premerge-dev");

/** What a person made in an editor that `npm start` served. Unlike a cache, it cannot be fetched again. */
export const DATA = join(process.env.XDG_DATA_HOME || join(homedir(), ".local/share"), "premerge-dev");

/** A path as the developer meant it: npm runs scripts in the project's root, wherever it was called. */
export const fromCaller = (path) => resolve(process.env.INIT_CWD ?? ".", path);

/** The first of these programs that is installed. Each is a name on PATH or an absolute path. */
export function findProgram(...programs) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const endings = process.platform === "win32" ? [".exe", ".cmd", ""] : [""];
  return programs
    .flatMap((program) => folders.flatMap((folder) => endings.map((ending) => resolve(folder, program + ending))))
    .find((path) => existsSync(path));
}

/** The files `NAME + ending` of a folder: the named ones, or all of them. */
export function selectFiles(folder, ending, names) {
  const known = readdirSync(folder)
    .filter((file) => file.endsWith(ending))
    .map((file) => basename(file, ending))
    .sort();
  const wanted = names.length > 0 ? names.map((name) => basename(name, ending)) : known;
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown) throw new SetupError(`There is no ${unknown}${ending}. Choose from: ${known.join(", ")}.`);
  return wanted.map((name) => ({ name, file: join(folder, name + ending) }));
}
