export type FileStatus = "added" | "modified" | "deleted" | "renamed";

export type FileClass =
  "lockfile" | "manifest" | "generated" | "test-config" | "test" | "ci" | "docs" | "source" | "other";

/** One side of a file. Text has no BOM and LF line ends. */
export type Content =
  | { kind: "text"; text: string }
  | { kind: "absent" }
  | { kind: "binary" | "symlink" | "submodule" }
  | { kind: "unread"; reason: string; overLimit?: boolean };

/** A changed file as git or GitHub gives it. Paths are relative to the repository root and use `/`. */
export interface FileVersions {
  path: string;
  /** Only if renamed. */
  oldPath?: string;
  status: FileStatus;
  before: Content;
  after: Content;
}

export interface ChangedFile extends FileVersions {
  class: FileClass;
  /** The class on the base side; differs from `class` only after a rename. */
  oldClass: FileClass;
  addedLines: number;
  removedLines: number;
}

export interface Commit {
  sha: string;
  subject: string;
  body: string;
}

/** All that is read from the outside for one change, before any rule is applied. */
export interface Snapshot {
  /** The merge base. */
  base: string;
  head: string;
  files: FileVersions[];
  /** Why `files` may lack some changed files. */
  incomplete?: string;
  /** Paths whose reviewed state is not that of `head`. */
  uncommitted?: string[];
  /** Oldest first. */
  commits: Commit[];
  /** How many there are, if `commits` may hold only some. */
  commitCount?: number;
  /** Text, at the tip of the base branch, of those `policyPaths` that exist. */
  policy: ReadonlyMap<string, string>;
  /** Text of unchanged files: the `contextPaths` that exist, and those that an analysis asked for. */
  context: ReadonlyMap<string, string>;
  /** Every path of the merge base, once an analysis asked for them. */
  listing?: readonly string[];
  /** By commit, oldest first: the files that it acknowledges a finding in, as it left them. Only a clone gives it. */
  history?: ReadonlyMap<string, ReadonlyMap<string, string>>;
}

/** A snapshot with its files classified and measured, sorted by path. Branches and pull requests both become one. */
export interface Change extends Snapshot {
  files: ChangedFile[];
}

/** Something that a result needed and could not read. */
export interface Gap {
  path?: string;
  reason: string;
  /** The head side does not parse, as happens while someone types. */
  syntaxError?: boolean;
  /** It was read, but holds an edit that was not judged. */
  unconfirmed?: boolean;
  /** It was read, but its language has no adapter. */
  byLinePatterns?: boolean;
}

export function textOf(content: Content): string | undefined {
  return content.kind === "text" ? content.text : undefined;
}

export function isReviewable(file: ChangedFile): boolean {
  return file.class !== "lockfile" && file.class !== "generated";
}

/** Why a side of the file is missing, if one is. */
export function gapIn(file: FileVersions): Gap | undefined {
  const unread = [file.after, file.before].find((side) => side.kind === "unread");
  return unread && { path: file.path, reason: unread.reason };
}
