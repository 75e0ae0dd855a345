import { textOf, type ChangedFile, type FileClass, type Gap } from "../../change/model";
import { groupBy } from "../../weakening/collections";
import type { ReadChange } from "../model";
import { createExplainer } from "./explained";
import { originChangesIn, type OriginChange } from "./lockfile-changes";
import { changesIn, gapsIn, type DependencyChange } from "./manifest-changes";
import { LOCAL_ORIGIN, type Ecosystem, type LockedPackage, type Manifest } from "./model";
import { canonicalName } from "./names";
import { readContext, readLockfile, readManifest, type Sides } from "./read";

/** What a change does to dependencies, across all its manifests and lockfiles. */
export interface Survey {
  changes: DependencyChange[];
  /** Additions of someone else's package that no manifest had. */
  fresh: DependencyChange[];
  lockfiles: Sides<LockedPackage[]>[];
  origins: OriginChange[];
  /** Changes of origin that no manifest accounts for. */
  unexplained: Set<OriginChange>;
  unread: Gap[];
}

export async function surveyDependencies(read: ReadChange): Promise<Survey> {
  const ofClass = (name: FileClass) =>
    read.change.files.filter((file) => (file.class === name || file.oldClass === name) && isEdited(file));
  const manifests = await Promise.all(ofClass("manifest").map(readManifest));
  const lockfiles = await Promise.all(ofClass("lockfile").map(readLockfile));
  const changes = manifests.flatMap(changesIn);
  const origins = lockfiles.flatMap(originChangesIn);
  // "New" and "alone" claim that something is in no manifest, which takes having read them all.
  const unsure = new Set(manifests.filter((manifest) => manifest.gap).map((manifest) => manifest.ecosystem));
  const isSure = (ecosystem?: Ecosystem) => read.missing.length === 0 && !unsure.has(ecosystem);

  const additions = changes.filter(
    ({ kind, dependency, manifest }) => kind === "added" && !dependency.role && isSure(manifest.ecosystem),
  );
  const fresh: DependencyChange[] = [];
  for (const [ecosystem, group] of groupBy(additions, ({ manifest }) => manifest.ecosystem)) {
    const isKnown = await knownPackages(ecosystem, manifests, lockfiles, read);
    fresh.push(...group.filter((addition) => !isKnown(addition)));
  }
  const isExplained = createExplainer(read.change, manifests, changes);
  const alone = origins.filter((origin) => isSure(origin.lockfile.ecosystem) && !isExplained(origin));
  const unread = [...read.missing, ...manifests.flatMap(gapsIn), ...lockfiles.flatMap(({ gap }) => gap ?? [])];
  return { changes, fresh, lockfiles, origins, unexplained: new Set(alone), unread };
}

function isEdited(file: ChangedFile): boolean {
  const text = textOf(file.after);
  return text === undefined || text !== textOf(file.before) || file.class !== file.oldClass;
}

/** Gives the test of whether the repository already used a package, or is its home. */
async function knownPackages(
  ecosystem: Ecosystem | undefined,
  manifests: Sides<Manifest>[],
  lockfiles: Sides<LockedPackage[]>[],
  { change, workspaces }: ReadChange,
): Promise<(addition: DependencyChange) => boolean> {
  const canonical = (names: (string | undefined)[]) =>
    new Set(names.map((name) => canonicalName(name ?? "", ecosystem)));
  const changed = manifests.filter((manifest) => manifest.ecosystem === ecosystem);
  const earlier = [...changed.map(({ before }) => before), ...(await readContext(change.context, ecosystem))];
  const locked = lockfiles.filter((lockfile) => lockfile.ecosystem === ecosystem).flatMap(({ after }) => after);
  const known = canonical([
    ...earlier
      .flatMap(({ dependencies }) => dependencies.filter(({ role }) => role !== "indirect"))
      .map(({ name }) => name),
    ...[...earlier, ...changed.map(({ after }) => after)].map(({ name }) => name),
    ...locked.filter(({ origin }) => origin === LOCAL_ORIGIN).map(({ name }) => name),
  ]);
  const fetched = canonical(locked.map(({ name }) => name));
  return ({ dependency, manifest }) => {
    const name = canonicalName(dependency.name, ecosystem);
    // A sibling's manifest is read only if it changed; failing that, a workspace's own npm scope stands for it.
    const scope = /^@[^/]+\//.exec(manifest.after.name ?? "")?.[0];
    const inOwnScope = scope !== undefined && name.startsWith(scope) && workspaces.of(manifest.file.path) !== undefined;
    return known.has(name) || (inOwnScope && !fetched.has(name));
  };
}
