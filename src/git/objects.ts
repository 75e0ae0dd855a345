import { setImmediate } from "node:timers/promises";
import { decodeText } from "../text/decode";
import type { Git } from "./git";

const BLOBS_BETWEEN_PAUSES = 250;

/** Sizes of the blobs that exist among some object ids. */
export async function blobSizes(git: Git, ids: readonly string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const input = `${ids.join("\n")}\n`;
  let result = await git.run(["cat-file", "--batch-check"], { input });
  if (result.exitCode !== 0) {
    // In a partial clone that cannot fetch, git stops at the first missing blob. Ask again for those that are there.
    const present = ["--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin"];
    const listing = await git.run(["rev-list", ...present], { input });
    result = await git.run(["cat-file", "--batch-check"], { input: listing.stdout });
  }
  const rows = result.stdout.toString().matchAll(/^([0-9a-f]+) blob (\d+)$/gm);
  return new Map([...rows].map(([, id = "", size]) => [id, Number(size)]));
}

/** Contents of the blobs that exist among some object names, in one process. */
export async function* readBlobs(git: Git, names: readonly string[]): AsyncGenerator<[name: string, bytes: Buffer]> {
  if (names.length === 0) return;
  const output = await git.bytes(["cat-file", "--batch"], { input: `${names.join("\n")}\n` });
  let at = 0;
  for (const [index, name] of names.entries()) {
    // A pull request is read on the editor's own thread, which must stay responsive.
    if (index % BLOBS_BETWEEN_PAUSES === 0) await setImmediate();
    const headerEnd = output.indexOf("\n", at);
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)$/.exec(output.toString("utf8", at, headerEnd)) ?? [];
    at = headerEnd + 1;
    if (size === undefined) continue;
    if (type === "blob") yield [name, output.subarray(at, at + Number(size))];
    at += Number(size) + 1;
  }
}

/** The text, by path, of those paths that are files at a commit. */
export async function readFilesAt(git: Git, commit: string, paths: readonly string[]): Promise<Map<string, string>> {
  const wanted = paths.filter((path) => !path.includes("\n"));
  const texts = await readTogether(
    git,
    wanted.map((path) => `${commit}:${path}`),
  );
  return new Map(
    wanted.flatMap((path) => {
      const text = texts.get(`${commit}:${path}`);
      return text === undefined ? [] : [[path, text]];
    }),
  );
}

const batches = new WeakMap<Git, { names: Set<string>; texts: Promise<Map<string, string>> }>();

/** Reads that are asked for in one turn of the event loop share a process. */
function readTogether(git: Git, wanted: readonly string[]): Promise<Map<string, string>> {
  const read = async (names: Set<string>) => {
    await setImmediate();
    batches.delete(git);
    const texts = new Map<string, string>();
    for await (const [name, bytes] of readBlobs(git, [...names]))
      texts.set(name, decodeText(bytes) ?? bytes.toString());
    return texts;
  };
  const names = batches.get(git)?.names ?? new Set();
  const texts = batches.get(git)?.texts ?? read(names);
  batches.set(git, { names, texts });
  for (const name of wanted) names.add(name);
  return texts;
}
