import { type ChangedFile, type Content, textOf } from "../../change/model";
import type { RepositoryFiles, Side } from "../repository";
import { type Hunk, hunksOf } from "./anchor";
import { identify, isNamedAsTests, isPipeline, isUnknownPipeline, isUnreadSettings } from "./files";
import { textAt } from "./place";
import { holdsNoTests, matcherOf } from "./settings/patterns";

const FILES_OF_A_SMALL_CHANGE = 3;
/** A shorter insertion may only tag a test that was there. */
const LINES_OF_A_TEST = 3;

/** What the repository holds, and what the change does to its other files. */
export class OtherFiles {
  private readonly departed: string[];

  constructor(
    private readonly changed: readonly ChangedFile[],
    private readonly repository: RepositoryFiles,
  ) {
    this.departed = changed.flatMap(({ status, path, oldPath }) => (status === "deleted" ? path : (oldPath ?? [])));
  }

  /** The paths that a pattern, written in a folder, stands for. */
  matching(pattern: string, folder: string, side: Side): string[] {
    return [...this.repository.paths(side)].filter(matcherOf(pattern, folder));
  }

  /** Whether a pattern stands only for files that the change adds. */
  isNew(pattern: string, folder: string): boolean {
    const matches = matcherOf(pattern, folder);
    return this.changed.some(({ path }) => matches(path)) && this.matching(pattern, folder, "before").length === 0;
  }

  /** Whether the change takes away all the files that a pattern stood for. The empty pattern is the folder. */
  isGone(pattern: string, folder = ""): boolean {
    if (pattern + folder === "" || !this.departed.some(matcherOf(pattern, folder))) return false;
    return this.matching(pattern, folder, "after").length === 0;
  }

  /** The test files that some patterns took and others leave out. Undefined if the others take none. */
  testsLeftOut(before: string[], after: string[], folder: string): string[] | undefined {
    const tests = (patterns: string[]) =>
      patterns.flatMap((pattern) => this.matching(pattern, folder, "after")).filter(isNamedAsTests);
    const taken = new Set(tests(after));
    const endings = new Set([...taken].map(endingOf));
    const former = before.length > 0 ? tests(before) : tests([""]).filter((path) => endings.has(endingOf(path)));
    if (taken.size + former.length === 0) return undefined;
    return former.filter((path) => !taken.has(path) && !holdsNoTests(path.replace(/[^/]*$/, "")));
  }

  text(path: string): string {
    return this.repository.text(path, "after") ?? "";
  }

  removes(path: string): boolean {
    return this.departed.includes(path);
  }

  /** Whether a crate no longer defines a feature of this name. */
  dropsFeature(name: string): boolean {
    return this.changed.some(
      (file) => file.class === "manifest" && gainOf(file, (line) => line.startsWith(`${name} = [`)) < 0,
    );
  }

  /** Whether a file has some text on more commented-out lines than before. */
  commentsOut(path: string, text: string): boolean {
    const isIt = (line: string) =>
      /^\s*#[\s#]*(?:-|[\w-]+:|["'{]|$)/.test(line.replace(text, "")) && line.includes(text);
    return this.changed.some((file) => file.path === path && gainOf(file, isIt) > 0);
  }

  /** Whether a manifest asks for another version of a package, or for none. */
  changesDependency(name: string): boolean {
    const versionIn = (content: Content) => textOf(content)?.split(`"${name}": `)[1]?.split('"', 2)[1];
    return this.changed.some((file) => file.class === "manifest" && versionIn(file.before) !== versionIn(file.after));
  }

  /** Whether a changed file has a command on as many lines as before, comments aside. */
  stillWrites(path: string, command: string): boolean {
    const isIt = (line: string) => !line.trimStart().startsWith("#") && line.trimEnd().endsWith(` ${command}`);
    return this.changed.some((file) => file.path === path && linesIn(file.after).some(isIt) && gainOf(file, isIt) >= 0);
  }

  /** A script or a file of CI, other than these, that has a name on more lines than before. */
  newlyNaming(name: string, known: readonly string[]): string | undefined {
    return this.changed
      .filter((file) => /^(?:ci|other)$/.test(file.class) || /\.(?:sh|ps1|bat|cmd)$/.test(file.path))
      .find((file) => !known.includes(file.path) && gainOf(file, naming(name)) > 0)?.path;
  }

  /** Whether the changed test files have a tag, and only in tests that they gain. */
  tagsOnlyNewTests(tag: string): boolean {
    const has = (text = "") => text.split("\n").some(naming(tag));
    const isNewTest = ({ before, after }: Hunk) =>
      before.start === before.end && textAt(after).split("\n").length > LINES_OF_A_TEST;
    const isOnlyNew = (file: ChangedFile) =>
      !has(textOf(file.before)) && hunksOf(file).every((hunk) => isNewTest(hunk) || !has(textAt(hunk.after)));
    const tagged = this.changed.filter(
      (file) => file.class === "test" && !identify(file.path) && has(textOf(file.after)),
    );
    return tagged.length > 0 && tagged.every(isOnlyNew);
  }

  /** A pipeline with no reader, or a tool's settings, that gains lines. It may now ask for what a command did. */
  otherSettings(known: readonly string[], onlyPipelines: boolean): string | undefined {
    const isSettings = (path: string) =>
      identify(path) ? !isPipeline(path) && !path.endsWith("package.json") : isUnreadSettings(path);
    return this.changed
      .filter(({ path, addedLines }) => addedLines > 0 && !known.includes(path))
      .find(({ path }) => isUnknownPipeline(path) || (!onlyPipelines && isSettings(path)))?.path;
  }

  get editsTests(): boolean {
    return this.changed.some((file) => file.class === "test");
  }

  get isSmall(): boolean {
    const counted = this.changed.filter((file) => file.class !== "docs" && file.class !== "lockfile");
    return counted.length <= FILES_OF_A_SMALL_CHANGE;
  }
}

const endingOf = (path: string) => path.slice(path.lastIndexOf("."));
const naming = (name: string) => (line: string) =>
  !/^\s*#(?!\[)/.test(line) && line.split(/[\s"'/\\=,.()[\]]|--/).includes(name);
const linesIn = (content: Content) => (textOf(content) ?? "").split("\n");

function gainOf({ before, after }: ChangedFile, matches: (line: string) => boolean): number {
  return linesIn(after).filter(matches).length - linesIn(before).filter(matches).length;
}
