import { textOf } from "../../change/model";
import { groupBy } from "../../weakening/collections";
import { createLineIndex } from "./lines";
import { registryOrigin } from "./lockfiles/origins";
import { DEFAULT_ORIGIN, LOCAL_ORIGIN, type LockedPackage } from "./model";
import type { Sides } from "./read";

export interface OriginChange {
  lockfile: Sides<LockedPackage[]>;
  name: string;
  /** Absent for a package that is new in the lockfile. */
  from?: string;
  to: string;
  line: number;
}

const byName = <T extends LockedPackage>(packages: T[]) => groupBy(packages, (locked) => locked.name);
const withOrigin = (packages: LockedPackage[]) =>
  packages.filter((locked): locked is Required<LockedPackage> => locked.origin !== undefined);
const withoutDetail = (origin: string) => origin.replace(/ \((?!files from).*/, "");

/** Packages that now come from another place, and new ones from a place that the lockfile never used. */
export function originChangesIn(lockfile: Sides<LockedPackage[]>): OriginChange[] {
  if (lockfile.before.length === 0) return [];
  const known = withOrigin(lockfile.before);
  const before = byName(known);
  const familiar = new Set([DEFAULT_ORIGIN, LOCAL_ORIGIN, ...known.map(({ origin }) => withoutDetail(origin))]);
  const moved = withOrigin(lockfile.after).filter(({ name, origin }) => {
    const earlier = before.get(name);
    return earlier
      ? !earlier.some((locked) => isSamePlace(locked.origin, origin))
      : !familiar.has(withoutDetail(origin));
  });
  if (moved.length === 0) return [];
  const text = textOf(lockfile.file.after) ?? "";
  const lineOf = createLineIndex(text);
  const distinct = new Map(moved.map((locked) => [`${locked.name} ${locked.origin}`, locked]));
  let offset = 0;
  return [...distinct.values()].map(({ name, origin, anchor }) => {
    // Entries come in the file's order, so each search goes on from the last.
    const next = text.indexOf(anchor, offset);
    offset = Math.max(0, next >= 0 ? next : text.indexOf(anchor));
    return { lockfile, name, from: before.get(name)?.[0]?.origin, to: origin, line: lineOf(offset + 1) };
  });
}

// Going from HTTP to HTTPS on one host changes no source; the reverse does.
function isSamePlace(from: string, to: string): boolean {
  return from === to || (from.startsWith("http://") && registryOrigin(from.replace("http", "https")) === to);
}

/** The names of the packages that changed, by kind. */
export function lockedChanges(lockfile: Sides<LockedPackage[]>) {
  const [before, after] = [byName(lockfile.before), byName(lockfile.after)];
  const versions = (packages: LockedPackage[] = []) =>
    [...new Set(packages.map(({ version }) => version))].sort().join();
  const kept = [...after.keys()].filter((name) => before.has(name));
  return {
    added: [...after.keys()].filter((name) => !before.has(name)),
    removed: [...before.keys()].filter((name) => !after.has(name)),
    "re-versioned": kept.filter((name) => versions(before.get(name)) !== versions(after.get(name))),
  };
}
