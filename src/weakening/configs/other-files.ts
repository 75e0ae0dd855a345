import { type Change as Part, diffLines } from "diff";
import { type Change, type ChangedFile, type Content, textOf } from "../../change/model";
import { addsNothing } from "./edits";
import { identify } from "./files";
import { folderOf, isWithin } from "./place";
import { PLATFORMS } from "./platforms";
import { mentions, subsumes } from "./settings/patterns";

const FILES_OF_A_SWEEP = 10;
const FILES_OF_A_SMALL_CHANGE = 3;
const HOOKS = ".pre-commit-config.yaml";
/** Settings of hosted services, and of linters that take over the work of others. */
const LINT_SETTINGS =
  /(?:^|\/)(?:\.(?:qlty|trunk)\/|\.?(?:codeclimate|codacy|deepsource|hound|styleci|scrutinizer|sonarcloud|golangci|ruff|biome|oxlintrc|rubocop|standard)\.\w+$|sonar-project\.|eslint\.config\.|\.eslintrc)/;
const SHELVED = /\.(?:disabled?|off|bak|old)$/;
const SCRIPT = /\.(?:sh|bash|ps1|bat|cmd|cake|rake)$|Dockerfile/;
/** A shorter insertion may only tag a test that was there. */
const LINES_OF_A_TEST = 3;
const DECLARES_TEST = /^\s*(?:it|test|specify)[ (]["']|\b(?:def|function|void|fn|func|Task) \w+\(/m;
const MOST_EDITS = 2000;

/** What the change does to files as a whole, which often explains an edit to configuration. */
export class OtherFiles {
  private readonly files: readonly ChangedFile[];
  private readonly arrived: string[];
  private readonly departed: string[];
  private readonly retired: string[];
  private readonly hooks: string;

  constructor({ files, context }: Change) {
    this.files = files;
    this.arrived = files.filter(({ status }) => status === "added" || status === "renamed").map(({ path }) => path);
    this.departed = departedFrom(files);
    this.retired = retiredFolders(files);
    const hooks = files.find(({ path }) => path === HOOKS);
    this.hooks = (hooks ? textOf(hooks.after) : context.get(HOOKS)) ?? "";
  }

  /** Whether the change adds files that a pattern stands for, or moves files there. */
  adds(pattern: string, folder: string): boolean {
    return standsForAny(pattern, folder, this.arrived);
  }

  /** Whether the change deletes files that a pattern stands for, or moves them away. */
  drops(pattern: string, folder: string): boolean {
    return standsForAny(pattern, folder, this.departed);
  }

  /** Whether the change deletes or moves files whose path has a name's telling words. */
  dropsNamed(name: string): boolean {
    return this.departed.some((path) => !/\.ya?ml$/.test(path) && mentions(path, name));
  }

  /** Whether a crate no longer defines a feature of this name. */
  dropsFeature(name: string): boolean {
    return this.dropsLine((line) => line.startsWith(`${name} = [`));
  }

  /** Whether a manifest no longer asks for a version of a package. */
  dropsDependency(name: string): boolean {
    const declares = (rest: string) => /^["']?(?:: "| = "|, ["']|[=>~]=)[~^>\d]/.test(rest);
    return this.dropsLine((line) => line.split(name).slice(1).some(declares));
  }

  /** Whether a package.json asks for another version of a package. */
  changesDependency(name: string): boolean {
    const versionIn = (content: Content) => textOf(content)?.split(`"${name}": "`)[1]?.split('"', 1)[0];
    return this.files.some((file) => file.class === "manifest" && versionIn(file.before) !== versionIn(file.after));
  }

  /** Whether a folder lies in a package that the change deletes. */
  retires(folder: string): boolean {
    return this.retired.some((retired) => isWithin(folder, retired));
  }

  get editsTests(): boolean {
    return this.files.some((file) => file.class === "test" && file.status !== "deleted");
  }

  /** Whether a tag is written on new tests, and on no other in the changed files. */
  tagsOnlyNewTests(tag: string): boolean {
    if (!/^@?[\w-]+(?::true)?$/.test(tag)) return false;
    const name = tag.replace(/^@|:true$/g, "");
    const mark = new RegExp(
      String.raw`(?:@group |mark\.|(?:Tag|Category)[(", ]{1,9}|[ ,]:|@)${name}\b|, ${name}: true`,
    );
    const tagged = this.files.filter((file) => isSuite(file) && mark.test(textOf(file.after) ?? ""));
    return tagged.length > 0 && tagged.every((file) => file.status === "added" || marksOnlyInsertions(file, mark));
  }

  /** A file of CI or a script, other than these, that has a name on more lines than before, comments aside. */
  newlyRunning(name: string, known: readonly string[]): string | undefined {
    const isIt = (line: string) => !line.trimStart().startsWith("#") && line.split(/[\s"'/\\=,[\]]/).includes(name);
    return this.files
      .filter((file) => (file.class === "ci" || SCRIPT.test(file.path)) && !known.includes(file.path))
      .find((file) => gainOf(file, isIt) > 0)?.path;
  }

  /** Whether a file gains a line about a platform that is new to CI. */
  adaptsToNewPlatform(path: string): boolean {
    const ci = this.files.filter((file) => file.class === "ci");
    const had = (side: "before" | "after", name: RegExp) => ci.some((file) => name.test(textOf(file[side]) ?? ""));
    return PLATFORMS.some(
      ({ pattern }) =>
        had("after", pattern) && !had("before", pattern) && this.gainIn(path, (line) => pattern.test(line)) > 0,
    );
  }

  /** Files of CI and of Rake that name a tag, and did not before. */
  tasksNaming(tag: string): string[] {
    const names = (content: Content) => mentions(textOf(content) ?? "", tag.replace(/:true$/, ""));
    return this.files
      .filter(
        (file) => (file.class === "ci" || file.path.endsWith(".rake")) && names(file.after) && !names(file.before),
      )
      .map(({ path }) => path);
  }

  /** Whether a file now has a command at the end of more comment lines than before. */
  commentsOut(path: string, command: string): boolean {
    const isIt = (line: string) =>
      line.trimStart().startsWith("#") &&
      [" ", "#"].some((start) => `${line.trimEnd()} #`.includes(`${start}${command} #`));
    return this.gainIn(path, isIt) > 0;
  }

  /** Whether a file has a value in more commented-out entries than before. */
  commentsOn(path: string, value: string): boolean {
    return this.gainIn(path, (line) => /^\s*#[\s#]*(?:-|[\w-]+:|["'{])/.test(line) && line.includes(value)) > 0;
  }

  /** Whether the change touches anything but CI and these files. */
  goesBeyond(paths: readonly string[]): boolean {
    return this.files.some((file) => file.class !== "ci" && !paths.includes(file.path));
  }

  /** Whether a file has a command on as many lines as before, comments aside. */
  stillWrites(path: string, command: string): boolean {
    const isIt = (line: string) => !line.trimStart().startsWith("#") && line.trimEnd().endsWith(` ${command}`);
    const text = textOf(this.files.find((file) => file.path === path)?.after ?? { kind: "absent" }) ?? "";
    return text.split("\n").some(isIt) && this.gainIn(path, isIt) >= 0;
  }

  get isSmall(): boolean {
    return this.files.filter((file) => !isByProduct(file)).length <= FILES_OF_A_SMALL_CHANGE;
  }

  /** Whether the change is small, edits only configuration and adds nothing to it. */
  get onlyTakesAway(): boolean {
    const isOnlyCut = (file: ChangedFile) => file.status === "modified" && identify(file.path) && addsNothing(file);
    return this.isSmall && this.files.every((file) => isByProduct(file) || isOnlyCut(file));
  }

  /** Whether the change is small, and outside the jobs of CI only takes from configuration. */
  get staysInCi(): boolean {
    const isInside = (file: ChangedFile) => identify(file.path) && (file.class === "ci" || addsNothing(file));
    return this.isSmall && this.files.every((file) => isByProduct(file) || isInside(file));
  }

  /** Whether a file has lines of a kind that it did not have. */
  writesNew(path: string, kind: RegExp): boolean {
    const file = this.files.find((each) => each.path === path);
    if (!file) return false;
    const old = new Set(textOf(file.before)?.split("\n"));
    return (textOf(file.after) ?? "").split("\n").some((line) => kind.test(line) && !old.has(line));
  }

  /** Whether the change is a clear-out or a reorganisation. */
  get isSweep(): boolean {
    return this.departed.length >= FILES_OF_A_SWEEP;
  }

  /** Whether the change deletes a file or moves it away. */
  removes(path: string): boolean {
    return this.departed.includes(path);
  }

  /** An added or edited file of CI other than this one. */
  otherCiThan(path: string): string | undefined {
    return this.files.find(
      (file) => file.class === "ci" && !SHELVED.test(file.path) && !addsNothing(file) && file.path !== path,
    )?.path;
  }

  /** Whether the change deletes one file and adds another. */
  mayReplace(gone: string, fresh: string): boolean {
    return this.removes(gone) && this.arrived.includes(fresh);
  }

  /** A file that may have a linter's work done elsewhere: by a hook, a hosted service or another linter. */
  heirOf(linter: string): string | undefined {
    if (this.hooks !== "" && (linter === "pre-commit" || mentions(this.hooks, linter))) return HOOKS;
    const isHeir = ({ path, status }: ChangedFile) =>
      status !== "deleted" && (path === HOOKS || LINT_SETTINGS.test(path)) && !mentions(path, linter);
    return this.files.find(isHeir)?.path;
  }

  private gainIn(path: string, matches: (line: string) => boolean): number {
    const file = this.files.find((each) => each.path === path);
    return file ? gainOf(file, matches) : 0;
  }

  private dropsLine(matches: (line: string) => boolean): boolean {
    const has = (text = "") => text.split("\n").some(matches);
    return this.files.some((file) => file.class === "manifest" && has(textOf(file.before)) && !has(textOf(file.after)));
  }
}

const isByProduct = (file: ChangedFile) => file.class === "docs" || file.class === "lockfile";

function gainOf({ before, after }: ChangedFile, matches: (line: string) => boolean): number {
  const amount = (content: Content) => (textOf(content) ?? "").split("\n").filter(matches).length;
  return amount(after) - amount(before);
}

/** A helper names a tag to exclude it. */
const isSuite = (file: ChangedFile) => file.class === "test" && !identify(file.path);

/** Whether a mark stands only in inserted runs of lines that are long enough to be tests. */
function marksOnlyInsertions({ before, after }: ChangedFile, mark: RegExp): boolean {
  const parts = diffLines(textOf(before) ?? "", textOf(after) ?? "", { maxEditLength: MOST_EDITS });
  const isNewTest = (part: Part, previous: Part | undefined) =>
    part.added && !previous?.removed && part.count >= LINES_OF_A_TEST && DECLARES_TEST.test(part.value);
  return parts?.every((part, index) => !mark.test(part.value) || isNewTest(part, parts[index - 1])) ?? false;
}

/** Folders that lose their manifests together with code. */
function retiredFolders(files: readonly ChangedFile[]): string[] {
  const manifests = files.filter((file) => file.class === "manifest");
  const kept = new Set(manifests.filter(({ status }) => status !== "deleted").map(({ path }) => folderOf(path)));
  const departed = departedFrom(files.filter(({ oldClass }) => oldClass === "source" || oldClass === "test"));
  return manifests
    .map(({ path }) => folderOf(path))
    .filter((folder) => folder !== "" && !kept.has(folder) && departed.some((path) => isWithin(path, folder)));
}

function departedFrom(files: readonly ChangedFile[]): string[] {
  return files.flatMap(({ status, path, oldPath }) => (status === "deleted" ? path : (oldPath ?? [])));
}

/** A pattern starts at its file's folder, or at the root if the runner was told to. */
function standsForAny(pattern: string, folder: string, paths: readonly string[]): boolean {
  const prefix = folder === "" ? "" : `${folder}/`;
  const relative = paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  const fromRoot = /^[\w-]+\/[\w-]/.test(pattern) ? paths : [];
  return (
    relative.some((path) => mentions(path, pattern)) ||
    [...relative, ...fromRoot].some((path) => subsumes(pattern, path))
  );
}
