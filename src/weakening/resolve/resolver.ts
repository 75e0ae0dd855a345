import type { Grammars } from "../../syntax/parser";
import { TimeLimitError } from "../../text/time-limit";
import { lazy } from "../code/lower";
import { Scope } from "../code/scope";
import type { Code } from "../code/tree";
import { memoized } from "../collections";
import { languageOf } from "../languages/registry";
import type { Language } from "../model/language";
import type { RepositoryFiles, Side } from "../repository";
import { Source } from "../source";
import { type Module, readModule } from "./module";
import { calledIn, isConstant, namesIn } from "./names";
import { isTestCode } from "./paths";

/** How many files deep a name is followed, and in how many it is looked for. */
const MOST_LEVELS = 3;
const MOST_CANDIDATES = 60;

export type Definitions = ReadonlyMap<string, Code>;

/** The modules that were read, by side and path. They outlast one analysis, so that typing parses none again. */
export type ModuleCache = Map<string, { source: Source; module: Promise<Module | undefined> }>;

/** Finds what the names of a file stand for in the repository's other test code, on one side of a change. */
export class Resolver {
  constructor(
    private readonly repository: RepositoryFiles,
    private readonly side: Side,
    /** The changed files that define a helper of each name. Test globals need no import. */
    private readonly changedHelpers: ReadonlyMap<string, string[]>,
    private readonly cache: ModuleCache,
    private readonly grammars: Grammars,
  ) {}

  /** Those of `names` that are found. The rest belong to a library or to production code, or are unknown. `used` collects all that they lead to. */
  async definitions(names: Iterable<string>, file: Source, used: Code[], levels = MOST_LEVELS): Promise<Definitions> {
    const language = languageOf(file.path);
    const found = new Map<string, Code>();
    if (!language || levels === 0) return found;
    const { all, testCode } = this.pathsOf(language);
    for (const reference of names) {
      const [name = "", owner] = reference.split(".").reverse();
      const located = language
        .locate({ owner, name }, file, isConstant(name) ? all : testCode)
        .slice(0, MOST_CANDIDATES);
      const others = owner ? [] : (this.changedHelpers.get(name) ?? []).slice(0, 1);
      const value = await this.definitionAmong([...new Set([...located, ...others])], name, used, levels);
      if (value) found.set(reference, value);
    }
    return found;
  }

  private async definitionAmong(
    paths: string[],
    name: string,
    used: Code[],
    levels: number,
  ): Promise<Code | undefined> {
    const sources = paths.flatMap((path) => this.sourceAt(path) ?? []);
    const definition = definitionPattern(name);
    for (const source of sources.filter(({ text }) => text.includes(name) && definition.test(text))) {
      const module = await this.moduleOf(source);
      const value = module?.definitions.get(name);
      if (!module || !value) continue;
      const wanted = reachedFrom(value, module);
      used.push(value);
      for (const [each, inner] of await this.definitions(wanted, source, used, levels - 1))
        module.imports.define(each, inner);
      return value;
    }
    // The file may only pass the name on, or inherit it.
    for (const source of levels > 1 ? sources.slice(0, 3) : []) {
      const value = (await this.definitions([name], source, used, levels - 1)).get(name);
      if (value) return value;
    }
    return undefined;
  }

  private sourceAt(path: string): Source | undefined {
    const text = this.repository.text(path, this.side);
    const known = this.cache.get(`${this.side} ${path}`)?.source;
    return text === undefined ? undefined : known?.text === text ? known : new Source(path, text);
  }

  private moduleOf(source: Source): Promise<Module | undefined> {
    const [key, language] = [`${this.side} ${source.path}`, languageOf(source.path)];
    const known = this.cache.get(key);
    if (known?.source.text === source.text) return known.module;
    const module = language
      ? readModule(source, language, new Scope(), this.grammars).catch(ifUnreadable)
      : Promise.resolve(undefined);
    this.cache.set(key, { source, module });
    return module;
  }

  private readonly pathsOf = memoized((language: Language) => {
    const all = lazy(() => [...this.repository.paths(this.side)].filter((path) => languageOf(path) === language));
    return { all, testCode: lazy(() => all().filter(isTestCode)) };
  });
}

// A look at the text spares most files a parse. Every language has a word or a sign beside a name that it defines.
function definitionPattern(name: string): RegExp {
  const word = name.replace(/[!?]$/, "").replace(/\W/g, "\\$&");
  return new RegExp(
    `(?:\\b(?:def|fn|function|func|macro_rules!|let!?\\(:?|class)\\*? ?(?:self\\.|\\([^)\\n]*\\) )?|[\\w>\\]?] )${word}(?:Attribute)?\\b(?! *[,;.])|\\b${word}(?:: ?[^=\\n]{1,80})? *=[^=]`,
  );
}

/** The names that a definition uses, itself or through its module's other functions, and that the module lacks. */
function reachedFrom(value: Code, { definitions }: Module): string[] {
  const [seen, lacking] = [new Set([value]), new Set<string>()];
  for (const code of seen) {
    for (const name of code.kind === "function" ? calledIn(code) : namesIn(code)) {
      const inner = definitions.get(name);
      if (inner) seen.add(inner);
      else lacking.add(name);
    }
  }
  return [...lacking];
}

function ifUnreadable(error: unknown): undefined {
  if (error instanceof RangeError || error instanceof TimeLimitError) return undefined;
  throw error;
}
