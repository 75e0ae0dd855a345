import { type ChangedFile, textOf } from "../change/model";
import type { Grammars } from "../syntax/parser";
import { Scope } from "./code/scope";
import type { Code } from "./code/tree";
import { addTo } from "./collections";
import { nameOf } from "./model/model";
import { type FileResult, readFile } from "./read-file";
import type { RepositoryFiles, Side } from "./repository";
import { differingNames } from "./resolve/names";
import { type Definitions, type ModuleCache, Resolver } from "./resolve/resolver";

export type Read = FileResult & { file: ChangedFile };

interface Known {
  /** Read by itself. */
  alone: Read;
  names: ReadonlySet<string>;
  /** Read again with the definitions that other files gave for those names. */
  linked?: { read: Read; used: Code[] };
}

/** Reads the changed test files. It remembers its last run, so that a run after a small edit parses only one. */
export class TestFileReader {
  private lastRun = new Map<string, Known>();
  private readonly modules: ModuleCache = new Map();

  constructor(private readonly grammars: Grammars) {}

  async read(files: ChangedFile[], repository: RepositoryFiles): Promise<Read[]> {
    const run = new Map<string, Known>();
    for (const file of files) {
      const known = this.lastRun.get(file.path);
      run.set(file.path, known && isSame(known.alone.file, file) ? known : await this.readAlone(file));
    }
    this.lastRun = run;
    const resolverOf = (side: Side) =>
      new Resolver(repository, side, helpersIn([...run.values()], side), this.modules, this.grammars);
    const resolvers = { before: resolverOf("before"), after: resolverOf("after") };
    const reads: Read[] = [];
    for (const known of run.values()) reads.push(await this.link(known, resolvers));
    return reads;
  }

  private async readAlone(file: ChangedFile): Promise<Known> {
    const alone = { file, ...(await readFile(file, this.grammars)) };
    return { alone, names: alone.model ? differingNames(alone.model) : new Set() };
  }

  private async link(known: Known, resolvers: Record<Side, Resolver>): Promise<Read> {
    const { file, model } = known.alone;
    if (!model || known.names.size === 0) return known.alone;
    const used: Code[] = [];
    const before = await resolvers.before.definitions(known.names, model.sides.before, used);
    const after = await resolvers.after.definitions(known.names, model.sides.after, used);
    if (used.length === 0) return known.alone;
    if (known.linked?.used.length !== used.length || known.linked.used.some((code, at) => code !== used[at])) {
      const read = await readFile(file, this.grammars, { before: scopeOf(before), after: scopeOf(after) });
      known.linked = { read: { file, ...read }, used };
    }
    return known.linked.read;
  }
}

function scopeOf(definitions: Definitions): Scope {
  const scope = new Scope();
  for (const [name, value] of definitions) scope.define(name, value);
  return scope;
}

function helpersIn(run: Known[], side: Side): Map<string, string[]> {
  const paths = new Map<string, string[]>();
  for (const unit of run.flatMap(({ alone }) => alone.model?.[side] ?? [])) {
    if (unit.kind === "helper" && !unit.isHook && unit.parent?.size === 0) addTo(paths, nameOf(unit), unit.source.path);
  }
  return paths;
}

function isSame(a: ChangedFile, b: ChangedFile): boolean {
  const facts = ({ oldPath, status, oldClass, before, after, ...file }: ChangedFile) => [
    oldPath,
    status,
    oldClass,
    file.class,
    textOf(before),
    textOf(after),
  ];
  const others = facts(b);
  return facts(a).every((fact, position) => fact === others[position]);
}
