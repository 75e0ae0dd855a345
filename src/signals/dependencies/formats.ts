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
];

const LOCKFILES: Row<LockedPackage[]>[] = [];

function formatIn<T>(rows: Row<T>[], path: string): Format<T> | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const row = rows.find(([pattern]) => pattern.test(name));
  return row && { ecosystem: row[1], load: row[2] };
}

export const manifestFormat = (path: string) => formatIn(MANIFESTS, path);
export const lockfileFormat = (path: string) => formatIn(LOCKFILES, path);
