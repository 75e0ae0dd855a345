import { lstat, mkdir, mkdtemp, realpath, rmdir, stat, utimes, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { codeOf, messageOf, PremergeError } from "../errors";
import { digestOf } from "./digest";
import { namesIn, readTextIfAny } from "./files";
import { isInside, removeAll, sizeOf } from "./folders";
import { withLock } from "./lock";

const DEFAULT_GIGABYTES = 10;
const KEPT_MS = 14 * 24 * 3_600_000;
const NAME = /^[0-9a-f]{12}-\d+$/;
// Holds the folder's size in bytes. Its own time is that of the last use.
const SIZE_FILE = "size";

export interface ScratchFolder {
  path: string;
  /** Says that something large was added, so that the folder is measured again. */
  grew(): Promise<void>;
}

export interface ScratchRequest {
  /** The same key gives the same folder, with what was left in it. */
  key: readonly string[];
  /** The folder never lies inside this one. */
  outside: string;
  /** Told of a folder that could not be kept or removed. */
  warn: (message: string) => void;
}

/** Lends a folder that is kept between runs. While one run holds it, another with the same key gets a second one. */
export async function withScratchFolder<T>(
  { key, outside, warn }: ScratchRequest,
  work: (folder: ScratchFolder) => Promise<T>,
): Promise<T> {
  const limit = sizeLimit();
  const root = await scratchRoot(outside);
  const name = Buffer.from(digestOf(key), "base64url").toString("hex", 0, 6);
  for (let copy = 1; ; copy++) {
    const path = join(root, `${name}-${copy}`);
    const done = await ifFree(path, async () => {
      await mkdir(path, { recursive: true });
      const result = await work({ path, grew: () => removeAll(join(path, SIZE_FILE)) });
      await utimes(join(path, SIZE_FILE), new Date(), new Date()).catch(() => undefined);
      return result;
    });
    if (!done) continue;
    await trim(root, limit, warn).catch((error: unknown) => warn(`Could not tidy ${root}: ${messageOf(error)}`));
    return done.result;
  }
}

function sizeLimit(): number {
  const gigabytes = Number(process.env.PREMERGE_SCRATCH_GB?.trim() || DEFAULT_GIGABYTES);
  if (gigabytes >= 0) return gigabytes * 1e9;
  throw new PremergeError("bad-argument", "PREMERGE_SCRATCH_GB is no size.", "Set it to a number of gigabytes.");
}

/** The user's cache folder or, where a sandbox forbids that, the temporary one. */
async function scratchRoot(outside: string): Promise<string> {
  const { PREMERGE_SCRATCH_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const cache = join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  const user = process.getuid?.() ?? 0;
  const places = PREMERGE_SCRATCH_DIR
    ? [resolve(PREMERGE_SCRATCH_DIR)]
    : [resolve(XDG_CACHE_HOME || LOCALAPPDATA || cache, "premerge", "scratch"), join(tmpdir(), `premerge-${user}`)];
  for (const place of places.filter((it) => !isInside(outside, it))) {
    try {
      await mkdir(place, { recursive: true, mode: 0o700 });
      // Anyone can make a folder of this name among the temporary ones.
      if (place === places[1] && (await lstat(place)).uid !== user) continue;
      await rmdir(await mkdtemp(join(place, "writable-")));
      return await realpath(place);
    } catch {
      continue;
    }
  }
  throw new PremergeError(
    "storage",
    `Could not keep scratch trees in ${places.join(" or ")}.`,
    "Point PREMERGE_SCRATCH_DIR at a folder outside the repository that you can write.",
  );
}

/** Undefined if another run holds the folder. */
async function ifFree<T>(folder: string, action: () => Promise<T>): Promise<{ result: T } | undefined> {
  const lock = { path: `${folder}.lock`, busy: "", held: false };
  try {
    return await withLock(lock, async () => {
      lock.held = true;
      return { result: await action() };
    });
  } catch (error) {
    if (!lock.held && codeOf(error) === "busy") return undefined;
    throw error;
  }
}

/** Keeps the most recently used folders that fit the limit. */
async function trim(root: string, limit: number, warn: (message: string) => void): Promise<void> {
  const folders = [];
  for (const name of (await namesIn(root)).filter((it) => NAME.test(it))) {
    const path = join(root, name);
    const file = join(path, SIZE_FILE);
    if (!(await readTextIfAny(file))) await ifFree(path, async () => writeFile(file, String(await sizeOf(path))));
    const [size, status] = await Promise.all([readTextIfAny(file), stat(file).catch(() => undefined)]);
    if (status) folders.push({ path, size: Number(size), usedAt: status.mtimeMs });
  }
  let room = limit;
  for (const [index, { path, size, usedAt }] of folders.sort((a, b) => b.usedAt - a.usedAt).entries()) {
    if (size <= room && Date.now() - usedAt < KEPT_MS) room -= size;
    else if ((await ifFree(path, () => removeAll(path))) && index === 0 && limit > 0) {
      warn(`The scratch trees take ${(size / 1e9).toFixed(1)} GB and were not kept. Raise PREMERGE_SCRATCH_GB.`);
    }
  }
}
