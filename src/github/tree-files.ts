import { clauseOf } from "../text/escape";
import { BatchSize } from "./batch-size";
import { GitHubError } from "./errors";
import type { GitHubReader } from "./reader";

export interface FileAt {
  commit: string;
  path: string;
}

export interface TreeFile {
  /** Git's mode, in octal. */
  mode: string;
  /** Absent for a folder or a submodule. */
  blob?: { size: number; bytes(): Promise<Buffer> };
}

interface EntryNode {
  mode: number;
  oid: string;
  object: { byteSize?: number; text?: string | null } | null;
}

const ENTRY = "fragment Entry on TreeEntry { mode oid object { ... on Blob { byteSize text } } }";

/** What lies at each place where something does. Many files come in one request. */
export async function readTreeFiles(reader: GitHubReader, places: readonly FileAt[]): Promise<Map<FileAt, TreeFile>> {
  const files = new Map<FileAt, TreeFile>();
  const batchSize = new BatchSize([60, 15, 4, 1]);
  for (let at = 0; at < places.length;) {
    await batchSize.run(async (size, shrinkable) => {
      const entries = await readEntries(reader, places.slice(at, at + size), shrinkable);
      for (const [place, entry] of entries) files.set(place, toTreeFile(reader, entry));
      at += size;
    });
  }
  return files;
}

async function readEntries(
  reader: GitHubReader,
  places: readonly FileAt[],
  shrinkable: boolean,
): Promise<[FileAt, EntryNode][]> {
  const selections = places.map(
    ({ commit }, index) => `at${index}: object(oid: ${JSON.stringify(commit)}) {
      ... on Commit { file(path: $path${index}) { ...Entry } } }`,
  );
  const declarations = places.map((_place, index) => `$path${index}: String!`).join(" ");
  const { data, errors } = await reader.query<{ repository: Record<string, { file: EntryNode | null } | null> }>(
    `query Files($owner: String!, $name: String!, ${declarations}) {
      repository(owner: $owner, name: $name) { ${selections.join("\n")} } } ${ENTRY}`,
    Object.fromEntries(places.map(({ path }, index) => [`path${index}`, path])),
    { shrinkable },
  );
  // Taking a withheld file for an absent one would review the change without its policy.
  const denial = errors.find(({ type }) => type !== "NOT_FOUND")?.message;
  if (denial !== undefined || Object.values(data.repository).includes(null)) {
    const problem = `The files are unreadable: ${clauseOf(denial ?? "GitHub does not have the commit")}.`;
    throw new GitHubError("denied", problem, "Check that the token may read the repository's contents.");
  }
  return places.flatMap((place, index) => {
    const entry = data.repository[`at${index}`]?.file;
    return entry ? [[place, entry]] : [];
  });
}

function toTreeFile(reader: GitHubReader, { mode, oid, object }: EntryNode): TreeFile {
  const { byteSize: size, text } = object ?? {};
  const bytes = async () => {
    // GraphQL cuts long text short, and gives none or a lossy one for what is not UTF-8.
    if (typeof text === "string" && Buffer.byteLength(text) === size) return Buffer.from(text);
    const { content } = await reader.get<{ content: string }>("/repos/{owner}/{repo}/git/blobs/{oid}", { oid });
    return Buffer.from(content, "base64");
  };
  return { mode: mode.toString(8), blob: size === undefined ? undefined : { size, bytes } };
}

/** Every file of a commit. GitHub cuts the list at 100,000 entries; a name that leads past them stays unknown. */
export async function listTree(reader: GitHubReader, commit: string): Promise<string[]> {
  const { tree } = await reader.get<{ tree: { path: string; type: string }[] }>(
    "/repos/{owner}/{repo}/git/trees/{commit}",
    { commit, recursive: 1 },
  );
  return tree.filter(({ type }) => type === "blob").map(({ path }) => path);
}
