import { gapIn, type ChangedFile, type Content, type Gap } from "../../change/model";
import { timeToRead, withinTime } from "../../text/time-limit";
import { type Problem, problemOf } from "../data";
import { lockfileFormat, manifestFormat, type Format } from "./formats";
import type { Ecosystem, LockedPackage, Manifest, Reader } from "./model";

/** Both sides of a file. If either could not be read, both are empty and `gap` says why. */
export interface Sides<T> {
  file: ChangedFile;
  ecosystem?: Ecosystem;
  before: T;
  after: T;
  gap?: Gap;
}

type Parser<T> = (read: Reader<T>, text: string) => Promise<T | Problem>;

const MOST_CACHED_CHARACTERS = 32 * 1024 * 1024;
const MOST_CACHED_FILES = 64;

async function readInTime<T>(read: Reader<T>, text: string): Promise<T | Problem> {
  try {
    return await withinTime(timeToRead(text.length), () => read(text));
  } catch (error) {
    return problemOf(error);
  }
}

/** The editor reviews the same lockfile again at every pause in typing, and parsing one can take a second. */
function createParser<T>(): Parser<T> {
  const recent: { read: Reader<T>; text: string; result: T | Problem }[] = [];
  const characters = () => recent.reduce((total, entry) => total + entry.text.length, 0);
  return async (read, text) => {
    const cached = recent.find((entry) => entry.read === read && entry.text === text);
    if (cached) return cached.result;
    const result = await readInTime(read, text);
    recent.unshift({ read, text, result });
    while (recent.length > MOST_CACHED_FILES || characters() > MOST_CACHED_CHARACTERS) recent.pop();
    return result;
  };
}

function createSidesReader<T extends object>(
  formatOf: (path: string) => Format<T> | undefined,
  parse: Parser<T>,
  empty: T,
) {
  const readSide = async (path: string, content: Content): Promise<T | Problem> => {
    if (content.kind === "absent") return empty;
    const read = await formatOf(path)?.load();
    return read && content.kind === "text" ? parse(read, content.text) : "does not parse";
  };
  return async (file: ChangedFile): Promise<Sides<T>> => {
    const oldPath = file.oldPath ?? file.path;
    // A file renamed from or to another class is a manifest or lockfile on one side only.
    const [wasOne, isOne] = [file.oldClass, file.class].map((name) => name === "manifest" || name === "lockfile");
    const ecosystem = formatOf(isOne ? file.path : oldPath)?.ecosystem;
    const failed = (gap: Gap) => ({ file, ecosystem, before: empty, after: empty, gap });
    const unread = gapIn(file);
    if (unread) return failed(unread);
    if (!ecosystem) return failed({ path: file.path, reason: "is in a format whose dependencies are not read" });
    const before = wasOne ? await readSide(oldPath, file.before) : empty;
    const after = isOne ? await readSide(file.path, file.after) : empty;
    if (typeof after === "string") return failed({ path: file.path, reason: after });
    if (typeof before === "string") return failed({ path: file.path, reason: `${before} on the base side` });
    return { file, ecosystem, before, after };
  };
}

const parseManifest = createParser<Manifest>();
export const readManifest = createSidesReader(manifestFormat, parseManifest, { dependencies: [] });
export const readLockfile = createSidesReader(lockfileFormat, createParser<LockedPackage[]>(), []);

/** Those unchanged root manifests that belong to one ecosystem and parse. */
export async function readContext(context: ReadonlyMap<string, string>, ecosystem?: Ecosystem): Promise<Manifest[]> {
  const manifests = [...context].map(async ([path, text]) => {
    const format = manifestFormat(path);
    return format && format.ecosystem === ecosystem ? parseManifest(await format.load(), text) : undefined;
  });
  return (await Promise.all(manifests)).filter((manifest) => typeof manifest === "object");
}
