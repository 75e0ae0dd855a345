import { lastName } from "../code/chain";
import { phrase } from "../code/condition";
import { Scope } from "../code/scope";
import { print, printAll } from "../code/print";
import { quantityOf } from "../code/quantity";
import { type Code, negation } from "../code/tree";
import { type Source, spanOf } from "../source";
import { BodyReader } from "./body";
import { checksAfterError } from "./after-error";
import { onlyPasses } from "./flow";
import type { Language } from "./language";
import { mark, withMeaning } from "./marks";
import { emptyBody, type Guard, type Mark, type Sides, type Table, type Unit } from "./model";
import type { Nested } from "./nested";
import { markersOf, type UnreadStep } from "./steps";
import { tableOf } from "./tables";
import { isMentionedTwice, LOOP } from "./wrappers";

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
  unreadSteps: UnreadStep[];
}

const MOST_CALLS_FOLLOWED = 200;

/** Reads the units of one side of one file, each at most once. */
export class UnitReader {
  private readonly readings = new Map<Code, Reading>();

  constructor(
    readonly source: Source,
    readonly language: Language,
    private readonly sides: Sides,
    /** What other files define for this one. */
    private readonly imports?: Scope,
  ) {}

  root(code: Code, isTestCode: boolean): Outline {
    const body = () => (code.kind === "block" ? code.statements : [code]);
    const declaration = { kind: "suite" as const, name: "", title: { start: 0, end: this.source.lineEnd(0) }, body };
    const context = { scope: new Scope(this.imports), conditions: [], guards: [], tables: [] };
    return {
      code: { ...code, start: 0, end: this.source.text.length },
      declaration,
      isDeclared: false,
      context,
      marks: [],
      tables: [],
      isTestCode,
    };
  }

  read(outline: Outline): Reading {
    const known = this.readings.get(outline.code);
    if (known) return known;
    const { code, declaration } = outline;
    const unit = this.unitOf(outline);
    const scope = new Scope(outline.context.scope).declare(unit.parameters);
    const tables = [...unit.tables];
    const empty = tables.slice(outline.tables.length).find(({ rows }) => rows?.length === 0);
    if (empty && !declaration.isAbstract) unit.marks.push({ ...mark("skip", empty), reason: "its table is empty" });
    const context = { scope, conditions: [], guards: [], tables: [] };
    const { source, language } = this;
    const budget = { calls: MOST_CALLS_FOLLOWED };
    const body = new BodyReader(unit, { source, language, isTestCode: outline.isTestCode, callers: [], budget });
    for (const used of declaration.uses ?? []) body.use(used, { ...context, scope: outline.context.scope }, false);
    body.block(declaration.body(), context, checksAfterError(declaration, scope, this.language));
    unit.isPlaceholder = unit.kind === "test" && isPlaceholder(declaration.body(), scope, this.language);
    for (const claim of declaration.claims ?? []) body.assert([claim], claim.expected ?? declaration.title, context);
    if (outline.isTestCode) unit.steps.push(...markersOf(outline, unit, source));
    const reading = {
      unit,
      scope,
      nested: this.outlines(body.nested, outline, unit, tables),
      unreadSteps: body.unreadSteps,
    };
    this.readings.set(code, reading);
    unit.size = reading.nested.filter(({ declaration }) => ["test", "suite"].includes(declaration.kind)).length;
    if (!outline.isTestCode) unit.checks = [];
    return reading;
  }

  private unitOf({ code, declaration, parent, context, marks, tables }: Outline): Unit {
    const kind = declaration.kind === "hook" ? "helper" : declaration.kind;
    const declared = (declaration.tables ?? []).map((table) => ({
      ...tableOf(table, context.scope),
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
      ...emptyBody(),
      marks: [...marks, ...(declaration.marks ?? []).flatMap((each) => withMeaning(each, context.scope))],
      tables: [...tables, ...declared],
    };
  }

  private outlines(found: Nested[], outer: Outline, parent: Unit, tables: Table[]): Outline[] {
    const outlines = found.map(({ code, declaration, isDeclared, context }): Outline => {
      const isTestCode = outer.isTestCode || isDeclared;
      return { code, declaration, isDeclared, context, parent, marks: [], tables: [], isTestCode };
    });
    const ofKind = (...kinds: string[]) => outlines.filter(({ declaration }) => kinds.includes(declaration.kind));
    const ofHooks = ofKind("hook").flatMap((hook) =>
      this.read(hook)
        .unit.marks.filter(({ kind }) => kind !== "swallow")
        .map((each) => ({ ...each, via: undefined })),
    );
    for (const hook of ofKind("hook")) shareNumbers(this.read(hook).scope, hook.context.scope);
    const replacing = new Map<string, Outline>();
    for (const outline of ofKind("test", "suite").reverse()) {
      const { declaration, context } = outline;
      const later = declaration.replaceable && context.conditions.length === 0 && replacing.get(declaration.name);
      const shadowed = later
        ? [{ ...mark("skip", later.declaration.title), reason: "a later one has the same name" }]
        : [];
      if (context.conditions.length === 0 && !later) replacing.set(declaration.name, outline);
      outline.marks = [
        ...parent.marks,
        ...ofHooks,
        ...context.guards.filter(({ picksCase }) => !picksCase).map(skipUnless),
        ...shadowed,
        ...unlessCalled(outline, parent),
      ];
      outline.tables = [...tables, ...context.tables];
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

/** Tests that stand in a callback or a function run only if that is called. */
function unlessCalled({ context, declaration }: Outline, { kind, isHook, source, names }: Unit): Mark[] {
  const name = names.at(-1) ?? "";
  const isUnused = kind === "helper" && !isHook && !isMentionedTwice(name, source.text);
  const wrapper = isUnused ? name : kind === "suite" ? context.wrappers?.find((each) => each !== LOOP) : undefined;
  if (wrapper === undefined) return [];
  return [
    {
      ...mark("skip", declaration.title),
      when: phrase(declaration.title, `${wrapper} does not run it`),
      isGuess: true,
    },
  ];
}

const skipUnless = ({ when, meaning, statement, ...span }: Guard): Mark => ({
  ...mark("skip", span),
  when: when && negation(when),
  meaning: meaning && negation(meaning),
  statement,
});
