import { posix } from "node:path";
import type { Command, CommandKind, Ecosystem, Package, Project } from "./model";

/** The innermost package of an ecosystem that holds a path. */
export function packageOf({ packages }: Project, path: string, ecosystem: Ecosystem): Package | undefined {
  const around = packages.filter((it) => it.ecosystem === ecosystem && path.startsWith(it.folder));
  return around.sort((a, b) => b.folder.length - a.folder.length)[0];
}

/** The other packages of the workspace of which this is the root. */
export function membersOf({ packages }: Project, { ecosystem, folder }: Package): Package[] {
  return packages.filter((it) => it.ecosystem === ecosystem && it.root === folder && it.folder !== folder);
}

/** The repository's own packages that one uses, directly or not, in the order in which to build them. */
export function dependenciesOf({ packages }: Project, start: Package): Package[] {
  const kin = new Map(packages.filter((it) => it.ecosystem === start.ecosystem).map((it) => [it.folder, it]));
  const reached = new Set([start.folder]);
  for (const folder of reached) for (const next of kin.get(folder)?.dependsOn ?? []) reached.add(next);
  return [...kin.values()].filter((it) => it !== start && reached.has(it.folder));
}

export function commandOf({ commands }: Package, kind: CommandKind): Command | undefined {
  return commands.find((command) => command.kind === kind);
}

/** A cycle is broken where it is entered. */
export function inDependencyOrder(packages: readonly Package[]): Package[] {
  const byKey = new Map(packages.map((it) => [`${it.ecosystem} ${it.folder}`, it]));
  const entered = new Set<Package>();
  const visit = (it: Package | undefined): Package[] => {
    if (!it || entered.has(it)) return [];
    entered.add(it);
    return [...it.dependsOn.flatMap((folder) => visit(byKey.get(`${it.ecosystem} ${folder}`))), it];
  };
  return packages.flatMap(visit);
}

/** Fills in `dependsOn`. A name counts within one workspace; elsewhere it means the published package. */
export function linked(drafts: readonly (Omit<Package, "dependsOn"> & { uses: Use[] })[]): Package[] {
  const byName = new Map(drafts.map((it) => [`${it.root}\0${it.name ?? ""}`, it.folder]));
  const folders = new Set(drafts.map(({ folder }) => folder));
  return drafts.map(({ uses, ...it }) => {
    const used = uses.flatMap((use) => ("name" in use ? byName.get(`${it.root}\0${use.name}`) : use.folder) ?? []);
    return { ...it, dependsOn: [...new Set(used)].filter((folder) => folder !== it.folder && folders.has(folder)) };
  });
}

export type Use = { name: string } | { folder: string };

/** A dependency that is given as a relative path. */
export function useOfPath(from: string, path: string): Use {
  return { folder: posix.join(from, path, "/").replace(/^\.?\//, "") };
}
