import { argumentsOf, chainOf, lastName, nameSet, receiverOf } from "../code/chain";
import { allOf, phrase } from "../code/condition";
import { expand } from "../code/expand";
import { print } from "../code/print";
import { qualifiedName, referenceIn, Scope } from "../code/scope";
import { at, type Code, type Of, partsOf } from "../code/tree";
import { type Source, type Span, spanOf } from "../source";
import { variablesSetBy } from "./assignments";
import { readAttempt } from "./attempts";
import { isFailure, contextAfter, readBranch } from "./branches";
import { factsOf } from "./checks";
import type { Claim } from "./claims";
import { customClaims, isCustomAssertion, isUsedRepeatedly, runsCase, withoutBlocks } from "./custom";
import { clearedError, passedOverCase, passedOverRows, waitsForDone } from "./skipped-cases";
import {
  asBranch,
  departureIn,
  holdsStatements,
  isShortCircuit,
  mayCheck,
  triesUntilItPasses,
  withFailureAfter,
} from "./flow";
import { fluentClaims } from "./fluent";
import { type Helper, helperCalledBy, inline, registerHelper, scopeOfCall } from "./helpers";
import type { Language } from "./language";
import { mark, narrowed, withMeaning } from "./marks";
import { type Call, emptyBody, type Unit } from "./model";
import { type Nested, plainDeclaration } from "./nested";
import { rewrittenOutcome } from "./outcomes";
import { type Context, swallowerOf, swallowing } from "./context";
import { madeSuite, suiteMaker } from "./shared-suites";
import { formOf, optionsOf, stepOf, type UnreadStep } from "./steps";
import { grownTable, marksOfRows, tableOf } from "./tables";
import { inArgumentOf, inFunction, inLoop } from "./wrappers";
import { allWords, soundsLikeAssertion } from "./words";

export interface FileReading {
  source: Source;
  language: Language;
  /** False for the production code of a source file that also holds tests. */
  isTestCode: boolean;
  /** The helpers whose calls led here, outermost first. */
  callers: Helper[];
  /** How many more calls of helpers may be followed. */
  budget: { calls: number };
}

const MOST_HELPERS_DEEP = 3;
const MOST_LOOKED_AHEAD = 30;
const ITERATORS = nameSet("forEach ForEach for_each each each_pair each_with_index map");
const MAY_HOLD_FUNCTIONS = /=>|->|\) *\{|\b(?:func|function|lambda|do)\b/;

/** Walks one body and fills its unit with what it checks, skips, calls and loops over. */
export class BodyReader {
  readonly nested: Nested[] = [];
  /** The steps of a suite, which may be large tables and are worth reading only if their text changed. */
  readonly unreadSteps: UnreadStep[] = [];
  openLoops = 0;

  constructor(
    readonly unit: Unit,
    readonly file: FileReading,
  ) {}

  get isInlined(): boolean {
    return this.file.callers.length > 0;
  }

  /** `unreached` gives the expectation of an error that keeps a statement from ever ending well. */
  block(statements: Code[], outer: Context, unreached?: ReadonlyMap<Code, Span>): void {
    let context = outer;
    for (const code of statements) {
      if (code.kind === "function" && code.name) this.define(code.name.name, code, context);
    }
    for (const [position, code] of statements.entries()) {
      // A loop that follows other steps waits for their effect. One that holds all of them retries the test.
      const isFirstStep = this.unit.kind === "test" && this.unit.calls.length === 0;
      if (isFirstStep && triesUntilItPasses(code, statements[position + 1], this.file.language))
        this.unit.marks.push({ ...mark("retry", this.file.source.lineAt(code.start)), statement: spanOf(this.unit) });
      const [checks, marks, nested] = [this.unit.checks.length, this.unit.marks.length, this.nested.length];
      const [next, expectation] = [statements[position + 1], unreached?.get(code)];
      const failure =
        next && (code.kind === "try" || code.kind === "loop") && isFailure(this, next, context) ? next : undefined;
      const own = expectation ? swallowing(context, "expected", expectation) : context;
      this.visit(failure ? withFailureAfter(code, failure) : code, own, true);
      const read = [...this.unit.checks.slice(checks), ...this.unit.marks.slice(marks)].filter(({ via }) => !via);
      this.step(code, [...read, ...this.nested.slice(nested).map((each) => each.code)], context);
      const departure = code === statements.at(-1) ? undefined : departureIn(code);
      const isAccountedFor = this.unit.marks.length > marks || this.checkedSince(checks);
      if (!departure) continue;
      const rest = statements.slice(position + 1, position + MOST_LOOKED_AHEAD);
      this.unit.marks.push(...passedOverCase(departure, code, rest, this.unit, context));
      const waits = context.inCallback === true && waitsForDone(code, rest, this.unit);
      context = contextAfter(this, departure, code, context, isAccountedFor || waits);
    }
  }

  assert(claims: Claim[], span: Span | Code, context: Context): void {
    const { scope, guards, branch, repeated, wrappers } = context;
    const own = claims.map((claim) => withoutBlocks(claim, scope, this.file.language));
    const assertion = "kind" in span && (span.kind === "call" || span.kind === "member") ? span : undefined;
    const spelling = {
      start: span.start,
      end: span.end,
      text: this.file.source.slice(span),
      form: assertion ? formOf(assertion) : "",
      options: assertion && claims.length > 0 ? optionsOf(assertion, claims).map((each) => expand(each, scope)) : [],
    };
    spelling.options.forEach(print);
    for (const fact of factsOf(own, scope, this.file.language)) {
      this.unit.checks.push(
        Object.assign(fact, spelling, {
          guards,
          branch,
          wrappers,
          swallowed: swallowerOf(fact, context),
          repeated: repeated === true || this.openLoops > 0,
        }),
      );
    }
  }

  /** Records a call, or a function that the framework calls for this test, with all that its helper does. */
  use(code: Code, context: Context, isStatement: boolean): Unit | undefined {
    const name = lastName(code);
    if (!name) return undefined;
    const { callers, budget } = this.file;
    const helper = helperCalledBy(code, context.scope);
    const receiver = receiverOf(code);
    const call: Call = {
      start: code.start,
      end: code.end,
      name,
      reference: qualifiedName(code.kind === "call" ? code.callee : code),
      receiver: receiver && lastName(receiver),
      args: argumentsOf(code),
      // A suite's calls hold whole tests and tables, which are lowered only if they changed.
      text: this.unit.kind === "suite" ? this.file.source.slice(code) : print(code),
      isStatement,
      swallowed: context.swallowed,
      helper: helper && print(helper.code),
    };
    this.unit.calls.push(call);
    const isOpen = helper && callers.length < MOST_HELPERS_DEEP && !callers.includes(helper) && budget.calls-- > 0;
    if (!isOpen) return undefined;
    call.isInlined = true;
    const inner: Unit = { ...this.unit, kind: "helper", names: [name], source: helper.source, ...emptyBody() };
    const scope = scopeOfCall(helper, call.args, context.scope);
    const file = { ...this.file, source: helper.source, isTestCode: true, callers: [...callers, helper] };
    new BodyReader(inner, file).block(helper.code.body(), { scope, conditions: [], guards: [], tables: [] });
    inner.marks = inner.marks.flatMap((each) => withMeaning(each, scope));
    inline(inner, call, this.unit, context);
    // What a helper calls is looked up as if the test called it.
    if (helper.source === this.file.source)
      this.unit.innerNames.push(
        ...inner.calls.flatMap((each) => (each.helper ? [] : (each.reference ?? []))),
        ...inner.innerNames,
      );
    return inner;
  }

  private step(code: Code, read: Span[], { scope, conditions }: Context): void {
    if (!this.file.isTestCode || this.file.language.fails(code) || code.kind === "function") return;
    if (code.kind === "other" && code.type === "unawaited") return;
    if (read.some((span) => span.start <= code.start && (code.kind === "if" || code.end <= span.end))) return;
    if (
      code.kind === "if" &&
      code.alternative.length === 0 &&
      code.consequence.every((each) => read.some(({ start }) => start === each.start))
    )
      return;
    const step = () => stepOf(code, read, scope, conditions.length + this.openLoops > 0) ?? [];
    if (this.unit.kind === "suite") this.unreadSteps.push({ text: this.file.source.slice(code), step });
    else this.unit.steps.push(...[step()].flat());
  }

  private define(name: string, value: Code, { scope, conditions }: Context): void {
    scope.define(name, value, { conditionally: conditions.length > 0 });
    const isShared = this.unit.kind === "suite" && this.file.isTestCode && value.kind === "function";
    if (isShared) registerHelper({ code: value, scope, source: this.file.source });
  }

  visit(code: Code, context: Context, isStatement = false): void {
    if (this.declare(code, context) || this.mark(code, context, isStatement)) return;
    if ((code.kind === "call" || code.kind === "member") && this.assertion(code, context)) return;
    if (code.kind === "call") this.call(code, context, isStatement);
    // In Ruby a bare name may be a call.
    else if (isStatement && (code.kind === "name" || (code.kind === "member" && soundsLikeAssertion(code.name))))
      this.call(at(code, { kind: "call", callee: code, args: [] }), context, true);
    else if (code.kind === "function") this.callback(code, context);
    else if (code.kind === "assign") this.assign(code, context);
    else if (code.kind === "if") readBranch(this, code, context);
    else if (isStatement && isShortCircuit(code)) readBranch(this, asBranch(code), context);
    else if (code.kind === "loop") this.loop(code, allWords(code.variables ? print(code.variables) : ""), context);
    else if (code.kind === "try") readAttempt(this, code, context);
    else if (code.kind === "block") this.block(code.statements, context);
    else if (code.kind === "class") this.block(code.body(), { ...context, scope: new Scope(context.scope) });
    else if (code.kind === "other" && code.type === "unawaited")
      this.block(code.parts, swallowing(context, "unawaited", code));
    // Large literals are common and costly to lower, and only a function in them can check anything.
    else if (code.kind !== "list" || MAY_HOLD_FUNCTIONS.test(this.file.source.slice(code))) {
      for (const part of partsOf(code)) this.visit(part, context, isStatement && code.kind === "exit");
    }
  }

  private callback(code: Of<"function">, outer: Context): void {
    const [{ body, parameters, name }, context] = [code, inFunction(code, this.unit, outer)];
    const repeated = context.repeated === true || (name !== undefined && isUsedRepeatedly(name.name, this.unit));
    this.block(body(), { ...context, scope: new Scope(context.scope).declare(parameters), inCallback: true, repeated });
  }

  private declare(code: Code, context: Context): boolean {
    if (code.kind !== "call" && code.kind !== "function" && code.kind !== "class") return false;
    const [{ unit }, { language }, { scope }] = [this, this.file, context];
    const isInSuite = unit.kind === "suite";
    const declared =
      language.declaration(code, scope, unit) ??
      (isInSuite ? (suiteMaker(code, scope, unit, language) ?? madeSuite(code, scope, unit, language)) : undefined);
    // A function defined in a test is read as part of that test.
    const declaration = declared ?? (isInSuite ? plainDeclaration(code) : undefined);
    if (declaration) this.nested.push({ code, declaration, isDeclared: declared !== undefined, context });
    return declaration !== undefined;
  }

  private mark(code: Code, context: Context, isStatement: boolean): boolean {
    if (!isStatement && code.kind !== "call") return false;
    const marks = [...this.file.language.marks(code, context.scope, this.unit), ...rewrittenOutcome(code, this.unit)];
    const isLate = this.unit.kind === "test" && this.checkedSince(0);
    for (const found of marks) {
      const lateness = isLate && found.kind === "skip" ? phrase(code, "its first checks pass") : undefined;
      const when = allOf(...context.conditions) ?? lateness;
      const whole = narrowed(context.conditions.length > 0 ? { ...found, undo: undefined } : found, when);
      const own = marksOfRows(whole, context.tables, this.file.source) ?? [whole];
      this.unit.marks.push(...own.flatMap((each) => withMeaning(each, context.scope)));
    }
    return marks.length > 0;
  }

  private assertion(code: Of<"call" | "member">, context: Context): boolean {
    const claims = this.file.language.assertion(code, context.scope);
    if (!claims || (claims.some(({ custom }) => custom) && helperCalledBy(code, context.scope))) return false;
    this.assert(claims, code, context);
    if (claims.some(({ custom }) => custom)) this.use(code, context, true);
    const throws = claims.some(({ aspect }) => aspect === "error") && !/warn|deprecat/i.test(lastName(code));
    for (const arg of chainOf(code).flatMap(({ args }) => args ?? [])) {
      if (arg.kind !== "function" || !throws) this.visit(arg, context);
      else {
        this.block(arg.body().slice(0, -1), context);
        const last = arg.body().slice(-1);
        this.block(last, last.some(holdsStatements) ? context : swallowing(context, "expected", code));
      }
    }
    return true;
  }

  private call(code: Of<"call">, context: Context, isStatement: boolean): void {
    const name = lastName(code);
    const [callback, receiver] = [code.args.at(-1), receiverOf(code)];
    if (callback?.kind === "function" && receiver && ITERATORS.has(name)) {
      const loop = at(code, { kind: "loop", over: receiver, body: callback.body() });
      this.loop(loop, callback.parameters, { ...context, inCallback: true });
      return;
    }
    if (this.file.language.fails(code)) return;
    const grown = this.unit.kind === "suite" && this.openLoops === 0 ? grownTable(code, context.scope) : undefined;
    if (grown && receiver) context.scope.define(print(receiver), grown);
    const helper = this.use(code, context, isStatement);
    // A helper that hands its work to something out of sight is known only by its name.
    const isOpaque = !helper || (helper.checks.length === 0 && helper.calls.some(mayCheck));
    if (isStatement && isOpaque && isCustomAssertion(code, context.scope, this.file.language))
      this.assert(customClaims(code), code, context);
    else if (isStatement) this.assert(fluentClaims(code) ?? [], code, context);
    const checks = this.unit.checks.length;
    // In `response.assertOk().assertJson(…)`, each link is an assertion.
    const isChained = isStatement && receiver?.kind === "call" && /^assert/.test(lastName(receiver));
    const inArgument = () => inArgumentOf(code, helperCalledBy(code, context.scope)?.code, context, this.file.source);
    for (const part of isChained ? [receiver, ...code.args] : partsOf(code))
      this.visit(part, part.kind === "function" ? inArgument() : context, part === receiver);
    const retries = /retry|retries|flaky/i.test(name) || (receiver?.kind === "name" && receiver.name === "retry");
    if (retries && this.checkedSince(checks))
      this.unit.marks.push({ ...mark("retry", code.callee), statement: spanOf(code) });
  }

  private assign(code: Of<"assign">, context: Context): void {
    const { target, value } = code;
    this.unit.marks.push(...clearedError(code, context));
    const isNamed =
      value.kind === "function" && (this.unit.kind === "suite" ? lastName(target) !== "" : target.kind === "name");
    const defined = isNamed
      ? { ...value, ...spanOf(code), name: { ...spanOf(target), name: lastName(target) } }
      : value;
    this.visit(defined, context);
    for (const [variable, given] of variablesSetBy(target, defined)) {
      const name = referenceIn(variable) ?? (isNamed ? lastName(variable) : undefined);
      if (name !== undefined) this.define(name, given, context);
    }
  }

  private loop(code: Of<"loop">, variables: string[], context: Context): void {
    const { over, body } = code;
    if (over) this.visit(over, context);
    const table = over ? [tableOf(over, context.scope)] : [];
    const [checks, calls] = [this.unit.checks.length, this.unit.calls.length];
    this.openLoops++;
    this.block(body, {
      ...inLoop(code, table[0], context),
      scope: new Scope(context.scope).declare(variables),
      tables: [...context.tables, ...table],
    });
    this.openLoops--;
    const delegates = this.unit.calls
      .slice(calls)
      .some((call) => runsCase(call, this.unit, context.scope, this.file.language));
    if (!this.checkedSince(checks) && !delegates) return;
    this.unit.tables.push(...table);
    this.unit.marks.push(...passedOverRows(code, variables, table[0], this.unit, context));
  }

  checkedSince(position: number): boolean {
    const { checks } = this.unit;
    for (let at = position; at < checks.length; at++) {
      const { strength, swallowed, via, incidental } = checks[at] ?? {};
      if (strength !== "vacuous" && swallowed?.how !== "logged" && !(via && incidental)) return true;
    }
    return false;
  }
}
