// Which test files could reach some source files. One too many costs time; one too few would call a bug a survivor.
import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { createClassifier } from "../change/classify";
import { dependenciesOf, packageOf } from "../project/graph";
import { invocationFor, languageOf, type Version } from "../prove/detect";
import { isRelative, resolveFile, specifiersIn, targetOf } from "../prove/imports";
import { holdsTests, readTestCode } from "../prove/test-files";
import { folderOf, packagesOf, stemOf, type Tree } from "../prove/tree";
import type { Analysis } from "../review/analysis";
import { entriesAt } from "../signals/data";

const ECOSYSTEMS = { javascript: "node", python: "python", go: "go", rust: "cargo" } as const;
// Through these a test can run code that it does not import.
const STARTS_CODE = /child_process|worker_threads|execa|tinyexec|cross-spawn|^(?:zx|jiti|(?:node:)?(?:vm|module))$/;
const COMPUTED_IMPORT = /\b(?:import|require)\(\s*[^"'\s]|import\.meta\.glob|\brequireActual\b|\bimportActual\b/;

/** What a file imports, as far as can be read. `open`: it may also run code that is not listed. */
interface Imports {
  paths: string[];
  open: boolean;
}

export class RelatedTests {
  private readonly imports = new Map<string, Imports>();
  private readonly installed: ReadonlySet<string>;

  private constructor(
    private readonly tree: Tree,
    /** Every test file that has a runner. */
    readonly tests: readonly Version[],
    /** Those that have none. */
    private readonly others: readonly string[],
  ) {
    const packages = packagesOf(tree, "node");
    const names = packages.flatMap(({ manifest }) =>
      ["dependencies", "devDependencies", "peerDependencies"].flatMap((key) => entriesAt(manifest, key)),
    );
    this.installed = new Set(names.flatMap(([name]) => (packages.some((it) => it.name === name) ? [] : name)));
  }

  static async read(tree: Tree, { config, change }: Analysis): Promise<RelatedTests> {
    const classify = createClassifier(config, change.policy);
    const [tests, others]: [Version[], string[]] = [[], []];
    for (const [path, text] of await readTestCode(tree, classify)) {
      if (!holdsTests(path, text, classify(path)) || /-d\.[cm]?tsx?$/.test(path)) continue;
      const invocation = invocationFor(path, text, tree, config.prove ?? {});
      if (invocation) tests.push({ ...invocation, path, text });
      else others.push(path);
    }
    return new RelatedTests(tree, tests, others);
  }

  /** The test files that could reach a source file, the likeliest first, and one that imports it and has no runner. */
  async of(source: string): Promise<{ tests: Version[]; unrunnable?: string }> {
    const near = this.tests.filter(({ path }) => this.canUse(path, source));
    const others = this.others.filter((path) => this.canUse(path, source));
    await this.follow([...near.map(({ path }) => path), ...others]);
    const ranked = near.flatMap((test) => {
      const distance = this.distance(test.path, source);
      const named = stemOf(test.path).replace(/^test_|_test$/, "") === stemOf(source).replace(/^_/, "");
      const rank = named ? 0 : test.text.includes(stemOf(source)) ? 0.5 : 1;
      return distance === undefined ? [] : { test, rank: rank * distance };
    });
    return {
      tests: ranked.sort((a, b) => a.rank - b.rank).map(({ test }) => test),
      unrunnable: others.find((path) => this.closure(path).has(source)),
    };
  }

  /** The files that a test file is seen to import, directly or not, the nearest first. */
  async importedBy(test: string): Promise<string[]> {
    await this.follow([test]);
    return [...this.closure(test).keys()];
  }

  private canUse(test: string, source: string): boolean {
    const language = languageOf(source);
    if (!language || languageOf(test) !== language) return false;
    const [user, owner] = [test, source].map((path) => packageOf(this.tree, path, ECOSYSTEMS[language]));
    if (!user || !owner || user === owner || owner.folder.startsWith(user.folder)) return true;
    return user.folder.startsWith(owner.folder) || dependenciesOf(this.tree, user).includes(owner);
  }

  private distance(test: string, source: string): number | undefined {
    const closure = this.closure(test);
    // A test that imports nothing of the project's is handed it by a set-up file.
    const isOpen = closure.size === 1 || [...closure.keys()].some((path) => this.imports.get(path)?.open);
    return closure.get(source) ?? (isOpen ? 100 : undefined);
  }

  private closure(start: string): Map<string, number> {
    const depths = new Map([[start, 0]]);
    for (const [path, depth] of depths) {
      for (const next of this.imports.get(path)?.paths ?? []) if (!depths.has(next)) depths.set(next, depth + 1);
    }
    return depths;
  }

  private async follow(paths: readonly string[]): Promise<void> {
    const unread = [...new Set(paths)].filter((path) => !this.imports.has(path) && languageOf(path));
    if (unread.length === 0) return;
    const texts = await this.tree.read(unread);
    for (const path of unread) this.imports.set(path, this.importsIn(path, texts.get(path) ?? ""));
    await this.follow(unread.flatMap((path) => this.imports.get(path)?.paths ?? []));
  }

  private importsIn(path: string, text: string): Imports {
    if (languageOf(path) === "go") return this.goImports(path, text);
    if (languageOf(path) === "python") return { paths: this.pythonImports(path, text), open: true };
    const specifiers = specifiersIn(text);
    const paths = specifiers.filter(isRelative).map((it) => resolveFile(this.tree, targetOf(path, it)));
    const isForeign = (it: string) => isBuiltin(it) || this.installed.has(/^(?:@[^/]+\/)?[^/]+/.exec(it)?.[0] ?? "");
    const isUnknown = specifiers.some((it) => !isRelative(it) && (!isForeign(it) || STARTS_CODE.test(it)));
    // A component file, as of Vue, has imports that are not read here.
    const isUnread = paths.some((it) => it === undefined || (!languageOf(it) && !/\.(?:json|s?css)$/.test(it)));
    return { paths: paths.flatMap((it) => it ?? []), open: isUnknown || isUnread || COMPUTED_IMPORT.test(text) };
  }

  private goImports(path: string, text: string): Imports {
    const quoted = [...text.matchAll(/^(?:import)?\s*(?:[\w.]+ )?"([^"\n]+)"/gm)].map(([, it = ""]) => `${it}/`);
    const folders = new Set(
      packagesOf(this.tree, "go").flatMap(({ name = "", folder }) =>
        quoted.flatMap((it) => (it.startsWith(`${name}/`) ? folder + it.slice(name.length + 1) : [])),
      ),
    ).add(folderOf(path));
    const isBuiltWith = (it: string) =>
      it.endsWith("_test.go")
        ? path.endsWith("_test.go") && folderOf(it) === folderOf(path)
        : folders.has(folderOf(it));
    const paths = [...this.tree.paths].filter((it) => it.endsWith(".go") && isBuiltWith(it));
    return { paths, open: path.endsWith("_test.go") && quoted.includes("os/exec/") };
  }

  /** Only for the order: fixtures and plugins reach code that no test imports. */
  private pythonImports(path: string, text: string): string[] {
    const root = packageOf(this.tree, path, "python")?.folder ?? "";
    return [...text.matchAll(/^[ \t]*(?:from (\.*)([\w.]*) )?import \(?\s*([\w.]+)/gm)].flatMap(
      ([, dots = "", from = "", name = ""]) => {
        const starts = dots ? [folderOf(path) + "../".repeat(dots.length - 1)] : [root, `${root}src`, folderOf(path)];
        return starts
          .flatMap((start) => [from, `${from}.${name}`].map((it) => posix.join(start, it.replaceAll(".", "/"))))
          .flatMap((it) => [`${it}.py`, `${it}/__init__.py`].map((file) => file.replace(/^\//, "")))
          .filter((file) => this.tree.paths.has(file));
      },
    );
  }
}
