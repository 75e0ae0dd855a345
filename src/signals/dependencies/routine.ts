import { textOf } from "../../change/model";
import { namesSource } from "./explained";
import { lockedChanges } from "./lockfile-changes";
import type { DependencyChange } from "./manifest-changes";
import type { Ecosystem, LockedPackage } from "./model";
import type { Sides } from "./read";
import type { Survey } from "./survey";

type MentionTest = (name: string, ecosystem: Ecosystem | undefined) => boolean;

const ABOUT_UPDATES =
  /\b(?:deps|dependabot|renovate|lock ?file)\b|\b(?:bump|up(?:date|grade))\w* .{0,40}dependenc|dependenc\w+ (?:bump|up(?:date|grade))/i;
const VERSION = /\d+(?:\.\d+)*/g;
const OWN_VERSION_LINE = /^[ \t]*"?version"?\s*[:=].*/gm;

/**
 * Whether the change does to dependencies only what it says, and nothing that needs a decision: it brings in no
 * package, changes no source, and takes no step back or to a version that may break.
 */
export function isRoutine(survey: Survey, title: string, isMentioned: MentionTest): boolean {
  if (survey.unread.length > 0 || survey.origins.length > 0) return false;
  const isAnnounced: MentionTest = ABOUT_UPDATES.test(title) ? () => true : isMentioned;
  const isAccountedFor = (lockfile: Sides<LockedPackage[]>) => {
    if (lockfile.before.length === 0 || lockfile.after.length === 0) return false;
    if (survey.changes.some(({ manifest }) => manifest.ecosystem === lockfile.ecosystem)) return true;
    const { added, removed, "re-versioned": updated } = lockedChanges(lockfile);
    if (added.length > 0 || !updated.every((name) => stepsUpIn(lockfile, name))) return false;
    const names = [...removed, ...updated];
    return names.length > 0 ? names.every((name) => isAnnounced(name, lockfile.ecosystem)) : isRelease(lockfile);
  };
  return (
    survey.changes.every((it) => isCompatible(it) && isAnnounced(it.dependency.name, it.manifest.ecosystem)) &&
    survey.lockfiles.every(isAccountedFor)
  );
}

function isCompatible({ kind, dependency, previous }: DependencyChange): boolean {
  if (dependency.role === "source" || namesSource(dependency)) return false;
  if (kind === "removed") return true;
  if (previous?.section !== dependency.section || previous.name !== dependency.name) return false;
  return stepsUp(previous.version, dependency.version);
}

const stepsUp = (from: string, to: string) =>
  seriesOf(from) === seriesOf(to) && from.localeCompare(to, "en", { numeric: true }) < 0;

function stepsUpIn({ before, after }: Sides<LockedPackage[]>, name: string): boolean {
  const versionsIn = (all: LockedPackage[]) => all.flatMap((it) => (it.name === name ? it.version : []));
  const old = versionsIn(before);
  return versionsIn(after).every((to) => old.some((from) => from === to || stepsUp(from, to)));
}

/** A constraint with each version cut to the part whose change may break: `^1` for `^1.2.3`, `0.4` for `0.4.1`. */
function seriesOf(constraint: string): string {
  return constraint.replace(VERSION, (version) => /^(?:0\.)*\d+/.exec(version)?.[0] ?? version);
}

/** A lockfile repeats the project's own version. */
function isRelease({ file: { before, after } }: Sides<LockedPackage[]>): boolean {
  return textOf(before)?.replace(OWN_VERSION_LINE, "") === textOf(after)?.replace(OWN_VERSION_LINE, "");
}
