import type { Gap } from "../../change/model";
import { groupBy } from "../../weakening/collections";
import type { Dependency, Manifest } from "./model";
import { canonicalName } from "./names";
import type { Sides } from "./read";

export interface DependencyChange {
  kind: "added" | "removed" | "re-versioned" | "moved";
  manifest: Sides<Manifest>;
  /** On the head side, unless it was removed. */
  dependency: Dependency;
  /** For one that was re-versioned or moved. */
  previous?: Dependency;
}

const versionOf = (dependency: Dependency) => dependency.version.replace(/\s+/g, "").replaceAll("'", '"');
const sameVersion = (a: Dependency, b: Dependency) => versionOf(a) === versionOf(b);
const sameSection = (a: Dependency, b: Dependency) => a.section === b.section;

// A package can be listed in several sections, so the closest entries pair up first.
const PAIRINGS: [DependencyChange["kind"] | undefined, (a: Dependency, b: Dependency) => boolean][] = [
  [undefined, (a, b) => sameSection(a, b) && sameVersion(a, b)],
  ["re-versioned", sameSection],
  ["moved", sameVersion],
  ["re-versioned", () => true],
];

export function changesIn(manifest: Sides<Manifest>): DependencyChange[] {
  const keyOf = (dependency: Dependency) => canonicalName(dependency.name, manifest.ecosystem);
  const remaining = groupBy(manifest.before.dependencies, keyOf);
  const changes: DependencyChange[] = [];
  let unpaired = manifest.after.dependencies;
  for (const [kind, matches] of PAIRINGS) {
    unpaired = unpaired.filter((dependency) => {
      const candidates = remaining.get(keyOf(dependency)) ?? [];
      const index = candidates.findIndex((candidate) => matches(candidate, dependency));
      if (index < 0) return true;
      const [previous] = candidates.splice(index, 1);
      if (kind) changes.push({ kind, manifest, dependency, previous });
      return false;
    });
  }
  return [
    ...unpaired.map((dependency) => ({ kind: "added" as const, manifest, dependency })),
    ...changes,
    ...[...remaining.values()].flat().map((dependency) => ({ kind: "removed" as const, manifest, dependency })),
  ];
}

export function gapsIn({ file, before, after, gap }: Sides<Manifest>): Gap[] {
  if (gap) return [gap];
  const code = (manifest: Manifest) => (manifest.computed ?? []).toSorted().join("").replace(/\s+/g, "");
  if (code(before) === code(after)) return [];
  return [{ path: file.path, reason: "has changed code that may declare dependencies" }];
}
