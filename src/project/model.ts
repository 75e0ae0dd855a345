import type { Table } from "../signals/data";

/** What a repository builds, and how. Folders end in `/`; the root is the empty string. */
export interface Project {
  /** Every file. */
  paths: ReadonlySet<string>;
  /** Each after those that it depends on. A folder has one for each ecosystem. Fixtures and vendored code have none. */
  packages: Package[];
}

export type Ecosystem = "node" | "python" | "go" | "cargo" | "maven" | "gradle" | "make";

export type PackageManager = "npm" | "pnpm" | "yarn" | "bun" | "uv" | "poetry" | "pdm" | "pipenv" | "conda" | "pip";

export interface Package {
  ecosystem: Ecosystem;
  folder: string;
  /** What other packages call it: for Go, the module's path. */
  name?: string;
  /** Where it is installed: the root of its workspace, or else its own folder. */
  root: string;
  manager?: PackageManager;
  /** Relative to the repository. */
  lockfile?: string;
  /** The folders of the repository's own packages that it uses directly. */
  dependsOn: string[];
  /** Its own tests import its build output, so it must be built before them. */
  testsLoadBuild?: boolean;
  /** At most one of each kind. They run in `folder`. */
  commands: Command[];
  /** Its `package.json`, `pyproject.toml` or `Cargo.toml`; empty if it has none or that does not parse. */
  manifest: Table;
}

export const COMMAND_KINDS = ["build", "format", "lint", "types", "test"] as const;
export type CommandKind = (typeof COMMAND_KINDS)[number];

export interface Command {
  kind: CommandKind;
  /** Such as "Lint" or "Python tests". */
  name: string;
  /** For the shell. A Python command needs its environment activated. */
  run: string;
  /** For tests that no script wraps. */
  runner?: "pytest" | "unittest" | "go" | "cargo";
  /** It builds, so other commands must not run beside it. */
  builds?: boolean;
  /** All it does is start the same script in the workspace's packages. */
  delegates?: boolean;
  /** The kinds of the package's other commands whose work it does too. */
  includes?: CommandKind[];
  /** Why it must not be run, such as "it rewrites files (--fix)". */
  unsuitable?: string;
}

/** The files of a commit or of a work tree. */
export interface ProjectFiles {
  paths: ReadonlySet<string>;
  /** The text, by path, of those that exist. */
  read(paths: readonly string[]): Promise<ReadonlyMap<string, string>>;
}
