import picomatch from "picomatch";
import { gapIn, textOf, type Change, type Gap } from "../change/model";
import { foldersAbove } from "../change/related-paths";
import { withPatternLimit } from "../config/patterns";
import { at, listAt, parseJson, parseToml, parseYaml, problemOf, stringAt, stringsAt } from "./data";
import type { Workspaces } from "./model";

interface Declaration {
  path: string;
  /** Text without this declares no workspace, and its parser need not load. */
  marker: RegExp;
  globs(text: string): string[] | Promise<string[]>;
}

const captures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1] ?? "");

async function tomlMembers(text: string, ...keys: string[]): Promise<string[]> {
  const workspace = at(await parseToml(text), ...keys);
  return [...stringsAt(workspace, "members"), ...stringsAt(workspace, "exclude").map((glob) => `!${glob}`)];
}

function gradleProjects(text: string): string[] {
  const includes = captures(text, /^[ \t]*include\b[\s(]*((?:["'][^"'\n]+["'][\s,]*)+)/gm).join(" ");
  return captures(includes, /["']:?([^"']+)["']/g).map((project) => project.replaceAll(":", "/"));
}

const DECLARATIONS: Declaration[] = [
  {
    path: "package.json",
    marker: /"workspaces"/,
    async globs(text) {
      const workspaces = at(await parseJson(text), "workspaces");
      return [...stringsAt(workspaces), ...stringsAt(workspaces, "packages")];
    },
  },
  {
    path: "pnpm-workspace.yaml",
    marker: /packages/,
    globs: async (text) => stringsAt(await parseYaml(text), "packages"),
  },
  { path: "lerna.json", marker: /"packages"/, globs: async (text) => stringsAt(await parseJson(text), "packages") },
  { path: "Cargo.toml", marker: /members/, globs: (text) => tomlMembers(text, "workspace") },
  { path: "pyproject.toml", marker: /members\s*=/, globs: (text) => tomlMembers(text, "tool", "uv", "workspace") },
  { path: "go.work", marker: /use/, globs: (text) => captures(text, /^[ \t]*(?:use\s+)?"?(\.\/[^\s"]+)/gm) },
  { path: "pom.xml", marker: /<module>/, globs: (text) => captures(text, /<module>\s*([^<\s]+)/g) },
  { path: "settings.gradle", marker: /include/, globs: gradleProjects },
  { path: "settings.gradle.kts", marker: /include/, globs: gradleProjects },
  {
    path: "composer.json",
    marker: /"path"/,
    globs: async (text) =>
      listAt(await parseJson(text), "repositories")
        .filter((repository) => stringAt(repository, "type") === "path")
        .flatMap((repository) => stringsAt(repository, "url")),
  },
];

/** The packages of a monorepo, as its root manifests declare them on either side of the change. */
export async function findWorkspaces(change: Change): Promise<Workspaces> {
  const globs: string[] = [];
  const unread: Gap[] = [];
  let packages = new Set<string>();
  for (const declaration of DECLARATIONS) {
    const { path, marker } = declaration;
    const file = change.files.find((candidate) => candidate.path === path);
    const texts = file ? [textOf(file.before), textOf(file.after)] : [change.context.get(path)];
    try {
      const marked = texts.filter((text): text is string => text !== undefined && marker.test(text));
      const declared = (await Promise.all(marked.map(async (text) => declaration.globs(text)))).flat();
      if (declared.length > 0) packages = foldersMatching([...globs, ...declared], change);
      globs.push(...declared);
    } catch (error) {
      if (!file || !gapIn(file)) unread.push({ path, reason: `${problemOf(error)}, so its workspaces are not known` });
    }
  }
  return { of: (path) => foldersOf(path).findLast((folder) => packages.has(folder)), unread };
}

const foldersOf = (path: string) => foldersAbove(path).map((folder) => folder.slice(0, -1));

function foldersMatching(globs: string[], { files }: Change): Set<string> {
  const folders = [...new Set(files.flatMap(({ path, oldPath = path }) => [path, oldPath].flatMap(foldersOf)))];
  return withPatternLimit(folders.length, () => {
    const included = matcherOf(globs.filter((glob) => !glob.startsWith("!")));
    const excluded = matcherOf(globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)));
    return new Set(folders.filter((folder) => included(folder) && !excluded(folder)));
  });
}

// `packages/**` would make a package of every folder, and which of them hold a manifest is not known.
function matcherOf(globs: string[]): (folder: string) => boolean {
  const folders = globs.map((glob) => glob.replace(/^\.\/|\/$/g, "").replace(/\*\*(?:\/\*)?$/, "*")).filter(Boolean);
  return folders.length > 0 ? picomatch(folders, { dot: true }) : () => false;
}

/** The workspace or top-level folder that holds a path. Files at the root are one area. */
export function areaOf(path: string, workspaces: Workspaces): string {
  return workspaces.of(path) ?? (path.includes("/") ? path.slice(0, path.indexOf("/")) : "(root)");
}
