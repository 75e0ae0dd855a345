import { lastName } from "../code/chain";
import { Scope } from "../code/scope";
import { print, printAll } from "../code/print";
import { quantityOf } from "../code/quantity";
import type { Code } from "../code/tree";
import { type Source, spanOf } from "../source";
import { BodyReader } from "./body";
import { doomedChecks } from "./doomed";
import { onlyPasses } from "./flow";
import type { Language } from "./language";
import { mark, narrowed } from "./marks";
import type { Call, Guard, Mark, Sides, Table, Unit } from "./model";
import type { Nested } from "./nested";
import { tableOf } from "./tables";

/** A unit whose body has not been read. */
export interface Outline extends Nested {
  parent?: Unit;
  marks: Mark[];
  tables: Table[];
  /** False for the production code of a source file that also holds tests. */
  isTestCode: boolean;
}

export interface Reading {
  unit: Unit;
  scope: Scope;
  nested: Outline[];
}

/** Reads the units of one side of one file, each at most once. */
export class UnitReader {
  private readonly helpers = new Map<Code, Outline>();
  private readonly readings = new Map<Code, Reading>();

  constructor(
    readonly source: Source,
    readonly language: Language,
    private readonly sides: Sides,
  ) {}

  root(code: Code, isTestCode: boolean): Outline {
    const body = () => (code.kind === "block" ? code.statements : [code]);
    const declaration = { kind: "suite" as const, name: "", title: { start: 0, end: this.source.lineEnd(0) }, body };
    const place = { scope: new Scope(), conditions: [], guards: [], tables: [] };
    return {
      code: { ...code, start: 0, end: this.source.text.length },
      declaration,
      isDeclared: false,
      place,
      marks: [],
      tables: [],
      isTestCode,
    };
  }

  helper(definition: Code): Unit | undefined {
    const outline = this.helpers.get(definition);
    return outline && this.read(outline).unit;
  }

  read(outline: Outline): Reading {
    const known = this.readings.get(outline.code);
    if (known) return known;
    const { code, declaration } = outline;
    const unit = this.unitOf(outline);
    const scope = new Scope(outline.place.scope).declare(unit.parameters);
    // Known before it is filled, so that a helper that calls itself ends.
    const reading: Reading = { unit, scope, nested: [] };
    this.readings.set(code, reading);

    const tables = [...unit.tables];
    const empty = tables.slice(outline.tables.length).find(({ rows }) => rows?.length === 0);
    if (empty && !declaration.isAbstract) unit.marks.push({ ...mark("skip", empty), reason: "its table is empty" });
    const place = { scope, conditions: [], guards: [], tables: [] };
    const body = new BodyReader(unit, this);
    for (const used of declaration.uses ?? []) body.use(used, { ...place, scope: outline.place.scope }, true);
    body.block(declaration.body(), place, doomedChecks(declaration, scope, this.language));
    unit.isPlaceholder = unit.kind === "test" && isPlaceholder(declaration.body(), scope, this.language);
    for (const claim of declaration.claims ?? []) body.assert([claim], claim.expected ?? declaration.title, place);
    unit.marks.push(...unit.calls.flatMap((call) => marksThrough(call, call.helper)));
    reading.nested = this.outlines(body.nested, outline, unit, tables);
    unit.size = reading.nested.filter(({ declaration }) => ["test", "suite"].includes(declaration.kind)).length;
    if (!outline.isTestCode) unit.checks = [];
    return reading;
  }

  private unitOf({ code, declaration, parent, place, marks, tables }: Outline): Unit {
    const kind = declaration.kind === "hook" ? "helper" : declaration.kind;
    const declared = (declaration.tables ?? []).map((table) => ({
      ...tableOf(table, place.scope),
      feedsParameters: true,
    }));
    return {
      start: code.start,
      end: code.end,
      kind,
      isHook: declaration.kind === "hook",
      form: declaration.form,
      names: parent ? [...parent.names, declaration.name] : [],
      title: spanOf(declaration.title),
      source: this.source,
      sides: this.sides,
      parent,
      size: 0,
      parameters: declaration.parameters ?? [],
      bases: code.kind === "class" ? code.bases.map(lastName) : [],
      body: kind === "suite" ? "" : printAll(declaration.body()),
      marks: [...marks, ...(declaration.marks ?? [])],
      tables: [...tables, ...declared],
      checks: [],
      calls: [],
    };
  }

  private outlines(found: Nested[], outer: Outline, parent: Unit, tables: Table[]): Outline[] {
    const outlines = found.map(({ code, declaration, isDeclared, place }): Outline => {
      const isTestCode = outer.isTestCode || isDeclared;
      return { code, declaration, isDeclared, place, parent, marks: [], tables: [], isTestCode };
    });
    const ofKind = (...kinds: string[]) => outlines.filter(({ declaration }) => kinds.includes(declaration.kind));
    for (const outline of ofKind("helper")) this.helpers.set(outline.code, outline);
    const ofHooks = ofKind("hook").flatMap((hook) =>
      this.read(hook).unit.marks.filter(({ kind }) => kind !== "swallow"),
    );
    for (const hook of ofKind("hook")) shareNumbers(this.read(hook).scope, hook.place.scope);
    const replacing = new Map<string, Outline>();
    for (const outline of ofKind("test", "suite").reverse()) {
      const { declaration, place } = outline;
      const later = declaration.replaceable && place.conditions.length === 0 && replacing.get(declaration.name);
      const shadowed = later
        ? [{ ...mark("skip", later.declaration.title), reason: "a later one has the same name" }]
        : [];
      if (place.conditions.length === 0 && !later) replacing.set(declaration.name, outline);
      outline.marks = [...parent.marks, ...ofHooks, ...place.guards.map(skipUnless), ...shadowed];
      outline.tables = [...tables, ...place.tables];
    }
    return outlines.filter(({ declaration, isTestCode }) => isTestCode || declaration.kind === "suite");
  }
}

// A limit or tolerance that a hook sets is there for the suite's tests. A 0 is more often the start of a count.
function shareNumbers(hook: Scope, suite: Scope): void {
  for (const [name, values] of hook.own) {
    if (suite.own.get(name)?.some((value) => !isNumber(value, suite) && print(value) !== "null")) continue;
    for (const [position, value] of values.entries()) {
      if (isNumber(value, hook)) suite.define(name, value, { conditionally: position > 0 });
    }
  }
}

function isNumber(code: Code, scope: Scope): boolean {
  const { value, unknowns } = quantityOf(code, scope);
  return unknowns.length === 0 && value > 0;
}

const isPlaceholder = (body: Code[], scope: Scope, language: Language) =>
  body.length === 1 && (body.some((code) => language.fails(code)) || onlyPasses(body, scope, language));

function skipUnless({ when, statement, ...span }: Guard): Mark {
  // The rules count each `||` as a further reason to skip, which inside a negation it is not.
  const opposite = when?.startsWith("!") ? when.slice(1) : when && `!${when.replaceAll(" || ", " or ")}`;
  return { ...mark("skip", span), when: opposite, statement };
}

/** The marks that a test takes on by calling a helper. */
export function marksThrough(call: Call, helper: Unit | undefined): Mark[] {
  return (helper?.marks ?? [])
    .filter(({ kind }) => kind !== "swallow")
    .slice(0, 10)
    .map(({ kind, when, times }) => narrowed({ ...mark(kind, call), when, times, via: call.name }, call.when));
}
