import type { Ecosystem, LockedPackage, Manifest, Reader } from "./model";

export interface Format<T> {
  ecosystem: Ecosystem;
  /** Loads the reader, so that a change pays only for the formats that it touches. */
  load(): Promise<Reader<T>>;
}

type Row<T> = [name: RegExp, ecosystem: Ecosystem, load: Format<T>["load"]];

const MANIFESTS: Row<Manifest>[] = [
  [/^package\.json$/, "npm", async () => (await import("./manifests/npm")).readPackageJson],
  [/^pnpm-workspace\.yaml$/, "npm", async () => (await import("./manifests/npm")).readPnpmWorkspace],
  [/^pyproject\.toml$/, "python", async () => (await import("./manifests/pyproject")).readPyproject],
  [/^Pipfile$/, "python", async () => (await import("./manifests/pyproject")).readPipfile],
  [/^setup\.py$/, "python", async () => (await import("./manifests/setup-py")).readSetupPy],
  [/^setup\.cfg$/, "python", async () => (await import("./manifests/setup-cfg")).readSetupCfg],
  [/constraints.{0,80}\.(?:txt|in)$/, "python", async () => (await import("./manifests/requirements")).readConstraints],
  [/\.(?:txt|in)$/, "python", async () => (await import("./manifests/requirements")).readRequirements],
  [/^go\.mod$/, "go", async () => (await import("./manifests/go")).readGoMod],
  [/^Cargo\.toml$/, "cargo", async () => (await import("./manifests/cargo")).readCargoToml],
  [/^Gemfile$|^gems\.rb$|\.gem(?:spec|file)$/, "ruby", async () => (await import("./manifests/ruby")).readGems],
  [/^composer\.json$/, "php", async () => (await import("./manifests/composer")).readComposerJson],
  [/^pom\.xml$/, "jvm", async () => (await import("./manifests/maven")).readPom],
  [/\.gradle(?:\.kts)?$/, "jvm", async () => (await import("./manifests/gradle")).readGradle],
  [/\.versions\.toml$/, "jvm", async () => (await import("./manifests/version-catalog")).readVersionCatalog],
  [
    /\.(?:\w\wproj|props|targets)$|^packages\.config$/,
    "nuget",
    async () => (await import("./manifests/nuget")).readNuget,
  ],
  [/^pubspec\.yaml$/, "dart", async () => (await import("./manifests/pubspec")).readPubspec],
  [/^mix\.exs$/, "elixir", async () => (await import("./manifests/mix")).readMix],
];

const LOCKFILES: Row<LockedPackage[]>[] = [
  [/^(?:package-lock|npm-shrinkwrap)\.json$/, "npm", async () => (await import("./lockfiles/npm")).readPackageLock],
  [/^yarn\.lock$/, "npm", async () => (await import("./lockfiles/npm")).readYarnLock],
  [/^pnpm-lock\.yaml$/, "npm", async () => (await import("./lockfiles/npm")).readPnpmLock],
  [/^bun\.lock$/, "npm", async () => (await import("./lockfiles/npm")).readBunLock],
  [/^(?:poetry|uv|pdm)\.lock$|^pylock\./, "python", async () => (await import("./lockfiles/python")).readPythonLock],
  [/^Pipfile\.lock$/, "python", async () => (await import("./lockfiles/python")).readPipfileLock],
  [/^Cargo\.lock$/, "cargo", async () => (await import("./lockfiles/others")).readCargoLock],
  [/[Gg]emfile\.lock$|^gems\.locked$/, "ruby", async () => (await import("./lockfiles/others")).readGemfileLock],
  [/^composer\.lock$/, "php", async () => (await import("./lockfiles/others")).readComposerLock],
  [/^go(?:\.work)?\.sum$/, "go", async () => (await import("./lockfiles/others")).readGoSum],
  [/\.lockfile$/, "jvm", async () => (await import("./lockfiles/others")).readGradleLock],
  [/^packages\.lock\.json$/, "nuget", async () => (await import("./lockfiles/others")).readNugetLock],
  [/^pubspec\.lock$/, "dart", async () => (await import("./lockfiles/others")).readPubspecLock],
  [/^mix\.lock$/, "elixir", async () => (await import("./lockfiles/others")).readMixLock],
];

function formatIn<T>(rows: Row<T>[], path: string): Format<T> | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const row = rows.find(([pattern]) => pattern.test(name));
  return row && { ecosystem: row[1], load: row[2] };
}

export const manifestFormat = (path: string) => formatIn(MANIFESTS, path);
export const lockfileFormat = (path: string) => formatIn(LOCKFILES, path);
