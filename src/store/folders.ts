import { createReadStream } from "node:fs";
import { cp, lstat, lutimes, mkdir, readdir, readFile, readlink, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { foldersAbove } from "../change/related-paths";
import { nodeCrypto } from "./crypto";
import { namesIn, storageFailure } from "./files";
import { takeText } from "./run-files";

/** A file or a symbolic link. Where one is optional, undefined means that the path does not exist. */
export type FileState = { bytes: Buffer; mode?: number } | { link: string };

/** Files by their paths below a folder, with `/` between the parts. */
export type FileStates = ReadonlyMap<string, FileState | undefined>;

const statusOf = (path: string) => lstat(path).catch(() => undefined);

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

export function removeAll(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 }).catch((error: unknown) => {
    throw storageFailure("remove", path, error);
  });
}

/** Makes a folder hold nothing but some text files. */
export async function resetFolder(folder: string, texts: Readonly<Record<string, string>>): Promise<void> {
  await removeAll(folder);
  await mkdir(folder);
  await Promise.all(Object.entries(texts).map(([name, text]) => writeFile(join(folder, name), text)));
}

/** The bytes that a folder takes on disk. */
export async function sizeOf(path: string): Promise<number> {
  const status = await statusOf(path);
  const names = status?.isDirectory() ? await readdir(path) : [];
  const sizes = await Promise.all(names.map((name) => sizeOf(join(path, name))));
  return sizes.reduce((sum, size) => sum + size, Math.max(status?.size ?? 0, 512 * (status?.blocks ?? 0)));
}

/** What lies below a folder apart from some files and the `folders` that hold them. A stray folder is one entry. */
export async function strayEntries(
  root: string,
  files: Iterable<string>,
  folders: Iterable<string>,
): Promise<string[]> {
  // Some file systems spell a name in their own way.
  const spell = (path: string) => path.normalize().toLowerCase().replace(/\/$/, "");
  const known = new Set([...files, ...folders, ".git"].map(spell));
  const listings = [...folders].map(async (folder) => (await namesIn(join(root, folder))).map((name) => folder + name));
  return (await Promise.all(listings)).flat().filter((path) => !known.has(spell(path)));
}

/** A digest of a file's bytes or a link's target; empty for anything else. */
export async function digestOfFile(path: string): Promise<string> {
  const status = await statusOf(path);
  const hash = nodeCrypto().createHash("sha256");
  if (status?.isSymbolicLink()) hash.update(`link ${await readlink(path)}`);
  else if (status?.isFile()) for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  else return "";
  return hash.digest("base64url");
}

export async function readFiles(root: string, paths: readonly string[]): Promise<Map<string, FileState | undefined>> {
  const files = new Map<string, FileState | undefined>();
  for (const path of paths) {
    const file = join(root, path);
    const status = (await obstacleTo(root, path)) === undefined ? await statusOf(file) : undefined;
    if (status?.isSymbolicLink()) files.set(path, { link: await readlink(file) });
    else files.set(path, status?.isFile() ? { bytes: await readFile(file), mode: status.mode } : undefined);
  }
  return files;
}

/** Replaces some files for as long as an action runs. Nothing is written through a link. */
export async function withFiles<T>(root: string, files: FileStates, action: () => Promise<T>): Promise<T> {
  const paths = [...files.keys()];
  const obstacles = await Promise.all(paths.map(async (path) => (await obstacleTo(root, path)) ?? []));
  const before = await readFiles(root, [...paths, ...obstacles.flat()]);
  try {
    await writeFiles(root, files);
    return await action();
  } finally {
    await writeFiles(root, before);
  }
}

async function writeFiles(root: string, files: FileStates): Promise<void> {
  for (const path of files.keys()) await clear(root, path);
  for (const [path, state] of files) {
    if (!state) continue;
    const file = await makeRoom(root, path);
    await ("link" in state ? symlink(state.link, file) : writeFile(file, state.bytes, { mode: state.mode }));
  }
}

/** Makes some paths below `to` as they are below `from`, deleting those that are no file or link there. */
export async function copyFiles(from: string, to: string, paths: readonly string[]): Promise<void> {
  for (const path of paths) await clear(to, path);
  for (const path of paths) {
    const status = (await obstacleTo(from, path)) === undefined ? await statusOf(join(from, path)) : undefined;
    if (!status?.isFile() && !status?.isSymbolicLink()) continue;
    await cp(join(from, path), await makeRoom(to, path), { verbatimSymlinks: true });
    // Some systems copy the file's time, by which a build would take it for one that it has seen.
    await lutimes(join(to, path), new Date(), new Date());
  }
}

async function clear(root: string, path: string): Promise<void> {
  if ((await obstacleTo(root, path)) === undefined) await removeAll(join(root, path));
}

async function makeRoom(root: string, path: string): Promise<string> {
  await removeAll(join(root, (await obstacleTo(root, path)) ?? path));
  await mkdir(dirname(join(root, path)), { recursive: true });
  return join(root, path);
}

/** The link or file that stands where a path needs a folder. */
async function obstacleTo(root: string, path: string): Promise<string | undefined> {
  for (const folder of foldersAbove(path).slice(1)) {
    const name = folder.slice(0, -1);
    if ((await statusOf(join(root, name)))?.isDirectory() === false) return name;
  }
  return undefined;
}

/** Reads and removes the files below a folder whose paths match, passing over installed packages. */
export async function takeMatching(root: string, matches: (path: string) => boolean, folder = ""): Promise<string[]> {
  const texts = [];
  for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(() => [])) {
    const path = folder + entry.name;
    if (entry.isFile() && matches(path)) texts.push((await takeText(join(root, path))) ?? "");
    if (!entry.isDirectory() || [".git", "node_modules"].includes(entry.name)) continue;
    texts.push(...(await takeMatching(root, matches, `${path}/`)));
  }
  return texts;
}
