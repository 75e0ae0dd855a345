import { posix } from "node:path";
import { isTest } from "../../change/path-patterns";

const SUPPORT =
  /(?:^|[/._-])(?:test|spec|fixture|mock|harness)[\w-]*(?:[/.]|$)|[a-z](?:test|Test)s?(?:ing|utils?|helpers?)?[/.]/;

/** Whether a path, or the name of a module, is that of tests or of what serves them. */
export const isTestCode = (path: string) => isTest(path) || SUPPORT.test(path);

const INDEX = /\/(?:index|__init__|mod)$/;

/** `a/b` for `a/b.ts`, `a/b/index.js` and `a/b/__init__.py`. */
export const moduleOf = (path: string) =>
  path.replace(/\.(?:[cm]?[jt]sx?|py|rb|rs|go|java|cs|php)$/, "").replace(INDEX, "");

export const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

export const beside = (path: string, relative: string) => posix.join(folderOf(path), relative).replace(/\/$/, "");

/** The files whose module ends in one of some names, nearest to a file first. */
export function filesOf(modules: string[], from: string, paths: () => string[]): string[] {
  if (modules.length === 0) return [];
  const endings = modules.map((name) => `/${name}`);
  const found = paths().filter((path) => endings.some((ending) => `/${moduleOf(path)}`.endsWith(ending)));
  const distance = (path: string) => posix.relative(folderOf(from), path).split("/").length;
  return found.sort((a, b) => distance(a) - distance(b));
}

/** The first group of each match. */
export const groupsIn = (text: string, pattern: RegExp) =>
  Array.from(text.matchAll(pattern), ([, group = ""]) => group);
