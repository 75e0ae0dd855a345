import { textOf, type Change } from "../../change/model";
import type { OriginChange } from "./lockfile-changes";
import type { DependencyChange } from "./manifest-changes";
import { LOCAL_ORIGIN, type Dependency, type Manifest } from "./model";
import { canonicalName } from "./names";
import type { Sides } from "./read";

// Where a package manager is told which registry to use.
const REGISTRY_SETTINGS =
  /(?:^|\/)(?:\.npmrc|\.yarnrc(?:\.yml)?|bunfig\.toml|uv\.toml|pip\.conf|\.cargo\/config(?:\.toml)?)$/;
// A URL, a protocol or alias, `owner/repository`, a Composer branch, or an option that picks a source.
const NAMES_SOURCE = /\/|^[a-z+]+:|^dev-|\b(?:git|github|index|source|registry|hosted|organization|repo|package)[=: ]/;

/** Gives the test of whether something outside the lockfile asks for a package's new source. */
export function createExplainer(change: Change, manifests: Sides<Manifest>[], changes: DependencyChange[]) {
  const settings = change.files.filter((file) => REGISTRY_SETTINGS.test(file.path));
  return ({ lockfile: { ecosystem }, name, from, to }: OriginChange): boolean => {
    const isSame = (other = "") => canonicalName(other, ecosystem) === canonicalName(name, ecosystem);
    const places = `${to} ${from ?? ""}`.match(/(?<![\w-])[\w-]+\.[\w./-]+/g) ?? [];
    const namesPlace = (text = "") => places.some((place) => text.toLowerCase().replaceAll(":", "/").includes(place));
    const related = changes.filter(({ manifest }) => manifest.ecosystem === ecosystem);
    const entries = related.flatMap(({ dependency, previous }) => (previous ? [dependency, previous] : [dependency]));
    const own = entries.filter((entry) => isSame(entry.name));
    const isSibling =
      [from, to].includes(LOCAL_ORIGIN) &&
      manifests.some(({ before, after }) => isSame(before.name) || isSame(after.name));
    return (
      isSibling ||
      own.some(namesSource) ||
      entries.some((entry) => namesPlace(entry.role === "source" ? entry.name : entry.version)) ||
      settings.some((file) => namesPlace(textOf(file.before)) !== namesPlace(textOf(file.after))) ||
      // A new package may be brought in by any changed one, from wherever that one says.
      (from === undefined && own.length === 0 && related.length > 0)
    );
  };
}

// A plain version bump does not account for a new source, though both edits name the same package.
export function namesSource({ role, version }: Dependency): boolean {
  return role === "local" || NAMES_SOURCE.test(version);
}
