import { posix } from "node:path";
import { foldersAbove } from "../change/related-paths";
import type { Git } from "../git/git";
import { readFilesAt } from "../git/objects";
import { filesAt } from "../git/scratch-tree";
import type { Ecosystem, Project, ProjectFiles } from "../project/model";
import { readProject } from "../project/read";
import { readWorkTreeFiles } from "../store/work-tree-files";
import type { Work } from "./model";

export type Side = "base" | "head";
export type Sides<T> = Record<Side, T>;

export const SIDES = ["base", "head"] as const;
export const OTHER = { base: "head", head: "base" } as const;

/** What one side holds: a commit, with any uncommitted work laid over it. */
export interface Tree extends Project, ProjectFiles {
  sha: string;
  /** The paths that are as in the user's checkout, not as in the commit. */
  uncommitted: string[];
  /** A digest of each file's content, by path. */
  digests: ReadonlyMap<string, string>;
  /** Those that hold a file. Each ends in `/`; the root is the empty string. */
  folders: ReadonlySet<string>;
}

export async function readTree(git: Git, sha: string, work: Work = {}): Promise<Tree> {
  const digests = await filesAt(git, sha);
  for (const [path, digest] of Object.entries(work)) {
    if (digest === "") digests.delete(path);
    else digests.set(path, digest);
  }
  const paths = new Set(digests.keys());
  const read = async (wanted: readonly string[]) => {
    const present = (uncommitted: boolean) =>
      wanted.filter((path) => paths.has(path) && Object.hasOwn(work, path) === uncommitted);
    const texts = await Promise.all([
      readFilesAt(git, sha, present(false)),
      readWorkTreeFiles(git.directory, present(true)),
    ]);
    return new Map(texts.flatMap((it) => [...it]));
  };
  const folders = new Set(["", ...[...new Set([...paths].map(folderOf))].flatMap(foldersAbove)]);
  return { ...(await readProject({ paths, read })), read, sha, uncommitted: Object.keys(work), digests, folders };
}

export const packagesOf = ({ packages }: Project, ecosystem: Ecosystem) =>
  packages.filter((it) => it.ecosystem === ecosystem);

/** The packages that hold a path, innermost first. */
export const packagesAround = (project: Project, path: string, ecosystem: Ecosystem) =>
  packagesOf(project, ecosystem)
    .filter(({ folder }) => path.startsWith(folder))
    .sort((a, b) => b.folder.length - a.folder.length);

export const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

/** A file's name up to its first dot. */
export const stemOf = (path: string) => posix.basename(path).replace(/(?<=.)\..*/s, "");
