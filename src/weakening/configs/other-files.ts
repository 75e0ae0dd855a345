import { type ChangedFile, type Content, textOf } from "../../change/model";
import type { RepositoryFiles, Side } from "../repository";
import { type Hunk, hunksOf } from "./anchor";
import { identify, isNamedAsTests } from "./files";
import { textAt } from "./place";
import { holdsNoTests, matcherOf } from "./settings/patterns";

/** A shorter insertion may only tag a test that was there. */
const LINES_OF_A_TEST = 3;
const FILES_OF_A_SMALL_CHANGE = 3;

/** What the repository holds, and what the change does to its other files. */
export class OtherFiles {
  private readonly departed: string[];

  constructor(
    readonly changed: readonly ChangedFile[],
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
    const arrived = this.changed.filter(({ status }) => status === "added" || status === "renamed");
    const matches = matcherOf(pattern, folder);
    return arrived.some(({ path }) => matches(path)) && this.matching(pattern, folder, "before").length === 0;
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

  /** How a manifest's request for a version of a package changes, if it does. */
  dependency(name: string): "dropped" | "changed" | undefined {
    const declares = (rest: string) => /^["']?(?:: "| = "|, ["']|[=>~]=)[~^>\d]/.test(rest);
    const lineIn = (content: Content) => linesIn(content).find((line) => line.split(name).slice(1).some(declares));
    const file = this.changed.find((each) => each.class === "manifest" && lineIn(each.before) !== lineIn(each.after));
    return file && (lineIn(file.after) === undefined ? "dropped" : "changed");
  }

  /** Whether a file has some text on more commented-out lines than before. */
  commentsOut(path: string, text: string): boolean {
    const isIt = (line: string) =>
      /^\s*#[\s#]*(?:-|[\w-]+:|["'{]|$)/.test(line.replace(text, "")) && line.includes(text);
    return this.changed.some((file) => file.path === path && gainOf(file, isIt) > 0);
  }

  /** Whether a file has a command on as many lines as before, comments aside. */
  stillWrites(path: string, command: string): boolean {
    const isIt = (line: string) => !line.trimStart().startsWith("#") && line.trimEnd().endsWith(` ${command}`);
    return this.changed.some((file) => file.path === path && linesIn(file.after).some(isIt) && gainOf(file, isIt) >= 0);
  }

  /** Whether the changed test files have a tag only in tests that they gain. */
  tagsOnlyNewTests(tag: string): boolean {
    const times = (text = "") => text.split(tag.replace(/:true$/, "")).length - 1;
    const isNewTest = ({ before, after }: Hunk) =>
      before.start === before.end && textAt(after).split("\n").length > LINES_OF_A_TEST;
    const inNewTests = (file: ChangedFile) =>
      times(
        hunksOf(file)
          .filter(isNewTest)
          .map(({ after }) => textAt(after))
          .join(""),
      );
    const tagged = this.changed.filter(
      (file) => file.class === "test" && !identify(file.path) && times(textOf(file.after)) > 0,
    );
    return (
      tagged.length > 0 &&
      tagged.every((file) => file.status === "added" || inNewTests(file) === times(textOf(file.after)))
    );
  }

  /** A script or a file of CI, other than these, that has a name on more lines than before, comments aside. */
  newlyNaming(name: string, known: readonly string[]): string | undefined {
    const isIt = (line: string) => !line.trimStart().startsWith("#") && line.split(/[\s"'/\\=,[\]]|--/).includes(name);
    return this.changed
      .filter(({ path, ...file }) => file.class === "ci" || /\.(?:sh|ps1|bat|cmd|cake|rake)$|Dockerfile/.test(path))
      .find((file) => !known.includes(file.path) && gainOf(file, isIt) > 0)?.path;
  }

  /** The first file of a kind that the change edits or adds. */
  edits(isOfKind: (file: ChangedFile) => boolean): string | undefined {
    return this.changed.find((file) => file.status !== "deleted" && isOfKind(file))?.path;
  }

  get isSmall(): boolean {
    const counted = this.changed.filter((file) => file.class !== "docs" && file.class !== "lockfile");
    return counted.length <= FILES_OF_A_SMALL_CHANGE;
  }
}

const endingOf = (path: string) => path.slice(path.lastIndexOf("."));
const linesIn = (content: Content) => (textOf(content) ?? "").split("\n");

function gainOf({ before, after }: ChangedFile, matches: (line: string) => boolean): number {
  return linesIn(after).filter(matches).length - linesIn(before).filter(matches).length;
}
