// Which test files depend on a changed snapshot, fixture, helper or set-up file. Too many cost only time.
import { posix } from "node:path";
import { isCode } from "../change/path-patterns";
import { foldersAround } from "../project/files";
import { changedNames, wordsIn } from "./definitions";
import { languageOf } from "./detect";
import { isRelative, resolveFile, specifiersIn, targetOf } from "./imports";
import { type Classify, holdsTests } from "./test-files";
import { isFixture } from "./test-paths";
import { folderOf, stemOf, type Tree } from "./tree";

/** A changed file that goes with the tests. A text is empty where the file is absent or binary. */
export interface Support {
  path: string;
  before: string;
  after: string;
}

interface Candidate {
  path: string;
  text: string;
  kind: "tests" | "helper" | "settings";
  /** For JavaScript: the files of its relative imports, and its other specifiers as written. Else their words. */
  imports: string[];
}

const IMPORT = /^[ \t]*(?:from|import|pytest_plugins|(?:pub )?(?:mod|use))\b[^\n([]*(?:[([][^)\]]{0,2000})?/gm;
const ENTRY_STEMS = ["index", "__init__", "mod"];
// The runner loads these for every test around them, with no setting that names them.
const LOADED_UNASKED = /(?:^|\/)(?:conftest\.py|setupTests\.\w+)$/;

export class Users {
  private readonly files: Candidate[];
  private readonly imported: ReadonlySet<string>;

  /** `code` is the head's test code. `paths` also holds the files that the change deletes. */
  constructor(
    private readonly tree: Pick<Tree, "paths" | "packages">,
    code: ReadonlyMap<string, string>,
    classify: Classify,
  ) {
    const resolved = (path: string) => (specifier: string) =>
      isRelative(specifier) ? (resolveFile(tree, targetOf(path, specifier)) ?? []) : specifier;
    this.files = [...code].flatMap(([path, text]): Candidate[] => {
      const fileClass = classify(path);
      const other = fileClass === "test" ? "helper" : fileClass === "source" ? undefined : "settings";
      const kind = holdsTests(path, text, fileClass) ? "tests" : other;
      const imports =
        languageOf(path) === "javascript"
          ? specifiersIn(text).flatMap(resolved(path))
          : [...wordsIn(text.match(IMPORT)?.join(" ") ?? "")];
      return kind ? [{ path, text, kind, imports }] : [];
    });
    this.imported = new Set(this.files.flatMap(({ imports }) => imports));
  }

  /** The test files that use a file, directly or through helpers, and whether the runner loads it as a set-up file. */
  of(support: Support): { tests: string[]; isSetUp: boolean } {
    const reached = new Set(this.directUsers(support));
    let isSetUp = LOADED_UNASKED.test(support.path);
    for (const { path, kind } of reached) {
      if (kind === "tests" && !this.imported.has(path) && !this.imported.has(stemOf(path))) continue;
      isSetUp ||= kind === "settings" && isCode(support.path);
      const everyTest = kind === "settings" || LOADED_UNASKED.test(path);
      for (const user of everyTest ? this.testsBelow(folderOf(path)) : this.importers(path)) reached.add(user);
    }
    const tests = [...reached].filter(({ kind, path }) => kind === "tests" && path !== support.path);
    return { tests: tests.map(({ path }) => path), isSetUp };
  }

  private directUsers(support: Support): Candidate[] {
    const { path } = support;
    if (path.endsWith("conftest.py")) return this.usersOfNames(support, (it) => it.startsWith(folderOf(path)));
    if (path.endsWith("_test.go")) return this.usersOfNames(support, (it) => folderOf(it) === folderOf(path));
    if (LOADED_UNASKED.test(path)) return this.testsBelow(folderOf(path));
    if (!isCode(path) || isFixture(path)) return this.readers(path);
    // Jest puts a mock in place of the module of the same name.
    const mocking = path.includes("__mocks__/") ? this.files.filter(({ text }) => text.includes(stemOf(path))) : [];
    const found = [...mocking, ...this.importers(path)];
    // A helper that nothing is seen to import may be loaded by a computed path.
    const isHelper = !this.files.some((it) => it.path === path && it.kind === "tests");
    return found.length === 0 && isHelper && support.before !== "" && support.after !== "" ? this.readers(path) : found;
  }

  private usersOfNames({ path, before, after }: Support, inScope: (path: string) => boolean): Candidate[] {
    const scope = this.files.filter((it) => inScope(it.path) && languageOf(it.path) === languageOf(path));
    const shared = scope.filter((it) => it.kind === "helper" || path.endsWith(".go")).map(({ text }) => text);
    const names = changedNames(before, after, shared);
    const usesOne = (text: string) => !names || [...wordsIn(text)].some((word) => names.has(word));
    return names?.size === 0 ? [] : scope.filter(({ kind, text }) => kind === "tests" && usesOne(text));
  }

  private importers(path: string): Candidate[] {
    const stem = ENTRY_STEMS.includes(stemOf(path)) ? posix.basename(folderOf(path)) : stemOf(path);
    const language = languageOf(path);
    const from = (file: Candidate) => posix.relative(`/${folderOf(file.path)}`, `/${path}`);
    const isAlias = (it: string) => !this.tree.paths.has(it) && it.includes("/") && stemOf(it) === stem;
    return this.files.filter((file) => {
      if (file.path === path) return false;
      if (file.kind === "settings") {
        return path.startsWith(folderOf(file.path)) && mentions(file.text, from(file).replace(/\.\w+$/, ""));
      }
      if (languageOf(file.path) !== language) return false;
      if (language === "javascript") return file.imports.some((it) => it === path || isAlias(it));
      // Classes of one package need no import.
      return language ? file.imports.includes(stem) : file.text.includes(stem);
    });
  }

  /** Data is found by the test's own name, by its name, by its folder's, or by none that can be read. */
  private readers(path: string): Candidate[] {
    const name = posix.basename(path);
    const home = this.tree.packages.map(({ folder }) => folder).filter((folder) => path.startsWith(folder));
    const near = this.files.filter((it) => it.path.startsWith(home.sort().at(-1) ?? "") && it.kind !== "settings");
    const isOwner = ({ path: test, kind }: Candidate) =>
      kind === "tests" &&
      path.startsWith(folderOf(test)) &&
      /snap|\.ambr$/.test(path) &&
      path.split("/").some((part) => stemOf(part) === stemOf(test));
    const isUnique = () => [...this.tree.paths].every((other) => other === path || !other.endsWith(`/${name}`));
    const folders = foldersAround(folderOf(path));
    const searches = [
      () => near.filter(isOwner),
      () => (isUnique() ? this.files.filter((it) => it.text.includes(name) || it.imports.includes(path)) : []),
      ...folders.flatMap((folder) => [
        () => this.testsBelow(folder),
        () => (folder === "" ? [] : near.filter(({ text }) => quotes(text, posix.basename(folder)))),
      ]),
    ];
    for (const search of searches) {
      const found = search();
      if (found.length > 0) return found;
    }
    return [];
  }

  private testsBelow(folder: string): Candidate[] {
    return this.files.filter(({ path, kind }) => kind === "tests" && path.startsWith(folder));
  }
}

/** A path in a setting, with or without its extension, or as a Python module. */
function mentions(text: string, path: string): boolean {
  const spellings = [path, path.replaceAll("/", ".")];
  return text.split(/[\s"'`=,]+/).some((word) => {
    const named = word.replace(/^(?:\.|<rootDir>)\//, "");
    return spellings.some((it) => named === it || named.replace(/\.\w+$/, "") === it);
  });
}

/** The name stands in a string, alone or as a part of a path. */
const quotes = (text: string, name: string) =>
  ['"', "'", "`", "/"].some((before) => ['"', "'", "`", "/"].some((after) => text.includes(before + name + after)));
