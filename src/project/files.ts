import { isGenerated } from "../change/path-patterns";
import { foldersAbove } from "../change/related-paths";
import { globTest } from "../config/globs";
import { withPatternLimit } from "../config/patterns";
import type { Git } from "../git/git";
import { readFilesAt } from "../git/objects";
import { isTable, type Table } from "../signals/data";
import { readWorkTreeFiles } from "../store/work-tree-files";
import type { ProjectFiles } from "./model";

export async function filesOfCommit(git: Git, commit: string): Promise<ProjectFiles> {
  const paths = new Set(await git.fields(["ls-tree", "-r", "-z", "--name-only", "--full-tree", commit]));
  return only(paths, (wanted) => readFilesAt(git, commit, wanted));
}

/** Tracked and untracked files as they stand, without ignored ones. `git` must be at the root of the work tree. */
export async function filesOfWorkTree(git: Git): Promise<ProjectFiles> {
  const [listed, deleted] = await Promise.all([
    git.fields(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]),
    git.fields(["ls-files", "-z", "--deleted"]),
  ]);
  const paths = new Set(listed);
  for (const path of deleted) paths.delete(path);
  return only(paths, (wanted) => readWorkTreeFiles(git.directory, wanted));
}

function only(paths: ReadonlySet<string>, read: ProjectFiles["read"]): ProjectFiles {
  return { paths, read: (wanted) => read(wanted.filter((path) => paths.has(path))) };
}

// A manifest here is a test's input, or a template with blanks in it.
const NO_PACKAGES = /(?:^|\/)(?:[^/]*fixtures?(?:__)?|testdata|__tests__|__mocks__|[^/]*\{\{[^/]*)\//;

/** The folders that hold a file with one of these names, outermost first. */
export function foldersWith({ paths }: ProjectFiles, names: readonly string[]): string[] {
  const folders = new Set<string>();
  for (const path of paths) {
    const start = path.lastIndexOf("/") + 1;
    if (names.includes(path.slice(start)) && !NO_PACKAGES.test(path) && !isGenerated(path)) {
      folders.add(path.slice(0, start));
    }
  }
  return [...folders].sort();
}

/** A folder and those that hold it, innermost first. */
export const foldersAround = (folder: string) => foldersAbove(folder).reverse();

/** A manifest that does not parse declares nothing. Its tool will say what is wrong with it. */
export async function parsed(text: string | undefined, parse: (text: string) => Promise<unknown>): Promise<Table> {
  const value = text === undefined ? undefined : await parse(text).catch(() => undefined);
  return isTable(value) ? value : {};
}

/** For each folder that is a member of a workspace, the innermost such workspace. `globs` are by workspace folder. */
export function workspaceRoots(folders: readonly string[], globs: ReadonlyMap<string, string[]>): Map<string, string> {
  const declared = [...globs].filter(([, list]) => list.some((glob) => !glob.startsWith("!")));
  const tidy = (glob: string) => glob.replace(/^(!?)\.\//, "$1").replace(/\/$/, "") || ".";
  const tests = new Map(declared.map(([root, list]) => [root, globTest(list.map(tidy))]));
  const rootOf = (folder: string) =>
    foldersAround(folder).find((root) => root !== folder && tests.get(root)?.(folder.slice(root.length, -1)));
  return withPatternLimit(
    folders.length,
    () => new Map(folders.flatMap((folder) => [rootOf(folder) ?? []].flat().map((root) => [folder, root] as const))),
  );
}
