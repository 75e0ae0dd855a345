import { type ChangedFile, textOf } from "../change/model";
import type { Grammars } from "../syntax/parser";
import { Scope } from "./code/scope";
import type { Code } from "./code/tree";
import { addTo } from "./collections";
import { nameOf } from "./model/model";
import { type Read, readFiles } from "./read-file";
import type { RepositoryFiles, Side } from "./repository";
import { differingNames } from "./resolve/names";
import { type Definitions, type ModuleCache, Resolver } from "./resolve/resolver";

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
      if (known && isSame(known.alone.file, file)) run.set(file.path, known);
    }
    const unread = files.filter(({ path }) => !run.has(path));
    for (const alone of await readFiles(unread, this.grammars))
      run.set(alone.file.path, { alone, names: alone.model ? differingNames(alone.model) : new Set() });
    this.lastRun = run;
    const inOrder = files.flatMap(({ path }) => run.get(path) ?? []);
    const resolverOf = (side: Side) =>
      new Resolver(repository, side, helpersIn(inOrder, side), this.modules, this.grammars);
    const resolvers = { before: resolverOf("before"), after: resolverOf("after") };
    const reads: Read[] = [];
    for (const known of inOrder) reads.push(await this.link(known, resolvers));
    return reads;
  }

  private async link(known: Known, resolvers: Record<Side, Resolver>): Promise<Read> {
    const { file, model } = known.alone;
    if (!model || known.names.size === 0) return known.alone;
    const used: Code[] = [];
    const before = await resolvers.before.definitions(known.names, model.sides.before, used);
    const after = await resolvers.after.definitions(known.names, model.sides.after, used);
    if (used.length === 0) return known.alone;
    if (known.linked?.used.length !== used.length || known.linked.used.some((code, at) => code !== used[at])) {
      const imports = { before: scopeOf(before), after: scopeOf(after) };
      const [read = known.alone] = await readFiles([file], this.grammars, imports);
      known.linked = { read, used };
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
