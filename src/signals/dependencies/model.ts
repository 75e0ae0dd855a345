export type Ecosystem = "npm" | "python" | "go" | "cargo" | "ruby" | "php" | "jvm" | "nuget" | "dart" | "elixir";

export interface Dependency {
  name: string;
  /** The constraint as written, with its source and extras; empty if there is none. */
  version: string;
  section: string;
  line: number;
  /**
   * Set for what is not a direct dependency on someone else's package: a package of the same repository, a version
   * set for a package that something else brings in, or a registry or further file that the manifest reads.
   */
  role?: "local" | "indirect" | "source";
}

export interface Manifest {
  /** The package that it defines. */
  name?: string;
  dependencies: Dependency[];
  /** Code that may declare dependencies and cannot be read without running it. A change to it is a gap. */
  computed?: string[];
}

export interface LockedPackage {
  name: string;
  version: string;
  /** Where it comes from, without what a new version changes: a registry host, a git URL, a tarball. Absent if unrecorded. */
  origin?: string;
  /** Text that marks its entry in the lockfile. */
  anchor: string;
}

export const LOCAL_ORIGIN = "this repository";
export const DEFAULT_ORIGIN = "the default registry";

/** Throws on text that it cannot parse. */
export type Reader<T> = (text: string) => T | Promise<T>;
