import { textOf, type ChangedFile } from "../../change/model";
import { count, truncate } from "../../text/format";
import { memoized } from "../../weakening/collections";
import { fileRow } from "../files";
import type { Evidence } from "../model";
import { joinClauses } from "../verdict";
import { mapLines } from "./lines";
import { lockedChanges, type OriginChange } from "./lockfile-changes";
import type { DependencyChange } from "./manifest-changes";
import type { Dependency, LockedPackage } from "./model";
import type { Sides } from "./read";

const LONGEST_VERSION = 160;

// Registry and git URLs can hold a token, and cards are pasted into comments.
export const shown = (text: string) => truncate(text.replace(/(?<=:\/\/)[^/@\s]+@/g, ""), LONGEST_VERSION);

export function dependencyRow(change: DependencyChange): Evidence {
  return { tag: change.kind, text: describe(change), path: change.manifest.file.path, line: lineOf(change) };
}

function describe({ kind, dependency, previous }: DependencyChange): string {
  const sections = [...new Set([previous?.section, dependency.section])].filter(Boolean).join(" → ");
  const entry =
    previous && kind === "re-versioned"
      ? describeUpdate(previous, dependency)
      : `${shown(dependency.name)} ${shown(dependency.version)}`.trim();
  return sections ? `${entry} (${sections})` : entry;
}

/** Options that are the same on both sides are left out. */
function describeUpdate(previous: Dependency, current: Dependency): string {
  const optionsOf = ({ version }: Dependency) => /[;,]? [\w-]+[=:].*/.exec(version)?.[0] ?? "";
  const shared = optionsOf(previous) === optionsOf(current) ? optionsOf(current) : "";
  const versionOf = ({ version }: Dependency) => shown(version.replace(shared, "")) || "any version";
  const newName = previous.name.toLowerCase() === current.name.toLowerCase() ? "" : `${shown(current.name)} `;
  return `${shown(previous.name)} ${versionOf(previous)} → ${newName}${versionOf(current)}`;
}

const headLinesOf = memoized(({ before, after }: ChangedFile) => mapLines(textOf(before) ?? "", textOf(after) ?? ""));

/** A removed entry is shown where it was. */
function lineOf({ kind, dependency: { line }, manifest: { file } }: DependencyChange): number {
  if (kind !== "removed" || file.status === "deleted") return line;
  return headLinesOf(file)[line - 1] ?? 1;
}

export function originRow({ lockfile, name, from, to, line }: OriginChange): Evidence {
  const text =
    from === undefined ? `${name} is new and comes from ${shown(to)}` : `${name}: ${shown(from)} → ${shown(to)}`;
  return { tag: "source", text, path: lockfile.file.path, line };
}

export function lockfileRow(lockfile: Sides<LockedPackage[]>): Evidence {
  const counts = Object.entries(lockedChanges(lockfile)).filter(([, names]) => names.length > 0);
  const clauses = counts.map(
    ([kind, { length }], index) => `${index === 0 ? count(length, "package") : length} ${kind}`,
  );
  const text = lockfile.gap ? "Packages not compared" : joinClauses(clauses) || "Same packages and versions";
  return { ...fileRow(lockfile.file), tag: "lockfile", text };
}
