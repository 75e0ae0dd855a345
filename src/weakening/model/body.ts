import { chainOf, lastName, nameSet, receiverOf } from "../code/chain";
import { print } from "../code/print";
import { referenceIn, Scope } from "../code/scope";
import { at, type Code, type Of, partsOf } from "../code/tree";
import { type Source, type Span, spanOf } from "../source";
import { readAttempt } from "./attempts";
import { isFailure, placeAfter, readBranch } from "./branches";
import { factsOf } from "./checks";
import type { Claim } from "./claims";
import { customClaims, isCustomAssertion, isUsedRepeatedly, runsCase, withoutBlocks } from "./custom";
import { clearedError, passedOverCase, passedOverRows, waitsForDone } from "./excuses";
import { asBranch, departureIn, holdsStatements, isShortCircuit, triesUntilItPasses, withFailureAfter } from "./flow";
import { fluentClaims } from "./fluent";
import type { Language } from "./language";
import { mark, narrowed } from "./marks";
import type { Unit } from "./model";
import { type Nested, plainDeclaration } from "./nested";
import { joined, type Place, swallowerOf, swallowing } from "./place";
import { madeSuite, suiteMaker } from "./shared-suites";
import { grownTable, marksOfRows, tableOf } from "./tables";
import { allWords, soundsLikeAssertion } from "./words";

export interface FileReading {
  source: Source;
  language: Language;
  helper(definition: Code): Unit | undefined;
}

const MOST_LOOKED_AHEAD = 30;
const ITERATORS = nameSet("forEach ForEach for_each each each_pair each_with_index map");
const MAY_HOLD_FUNCTIONS = /=>|->|\) *\{|\b(?:func|function|lambda|do)\b/;

/** Walks one body and fills its unit with what it checks, skips, calls and loops over. */
export class BodyReader {
  readonly nested: Nested[] = [];
  openLoops = 0;

  constructor(
    readonly unit: Unit,
    readonly file: FileReading,
  ) {}

  /** `doomed` gives the expectation of an error that keeps a statement from ever ending well. */
  block(statements: Code[], outer: Place, doomed?: ReadonlyMap<Code, Span>): void {
    let place = outer;
    for (const code of statements) {
      if (code.kind === "function" && code.name) place.scope.define(code.name.name, code);
    }
    for (const [position, code] of statements.entries()) {
      // A loop that follows other steps waits for their effect. One that holds all of them retries the test.
      const isFirstStep = this.unit.kind === "test" && this.unit.calls.length === 0;
      if (isFirstStep && triesUntilItPasses(code, statements[position + 1], this.file.language))
        this.unit.marks.push({ ...mark("retry", this.file.source.lineAt(code.start)), statement: spanOf(this.unit) });
      const [checks, marks] = [this.unit.checks.length, this.unit.marks.length];
      const [next, expectation] = [statements[position + 1], doomed?.get(code)];
      const failure =
        next && (code.kind === "try" || code.kind === "loop") && isFailure(this, next, place) ? next : undefined;
      const own = expectation ? swallowing(place, "expected", expectation) : place;
      this.visit(failure ? withFailureAfter(code, failure) : code, own, true);
      const departure = code === statements.at(-1) ? undefined : departureIn(code);
      const isAccountedFor = this.unit.marks.length > marks || this.checkedSince(checks);
      if (!departure) continue;
      const rest = statements.slice(position + 1, position + MOST_LOOKED_AHEAD);
      this.unit.marks.push(...passedOverCase(departure, code, rest, this.unit, place));
      const waits = place.inCallback === true && waitsForDone(code, rest, this.unit);
      place = placeAfter(this, departure, code, place, isAccountedFor || waits);
    }
  }

  assert(claims: Claim[], span: Span, place: Place): void {
    const { scope, guards, branch, repeated } = place;
    const own = claims.map((claim) => withoutBlocks(claim, scope, this.file.language));
    for (const fact of factsOf(own, scope, this.file.language)) {
      this.unit.checks.push(
        Object.assign(fact, spanOf(span), {
          guards,
          branch,
          swallowed: swallowerOf(fact, place),
          repeated: repeated === true || this.openLoops > 0,
        }),
      );
    }
  }

  /** Records a call, or a function that the framework calls for this test. */
  use(code: Code, place: Place, isStatement: boolean): Unit | undefined {
    const name = lastName(code);
    if (!name) return undefined;
    const helper = this.file.helper(place.scope.resolve(code.kind === "call" ? code.callee : code));
    const args = code.kind === "call" ? code.args.map(print) : [];
    const receiver = receiverOf(code);
    this.unit.calls.push({
      start: code.start,
      end: code.end,
      name,
      receiver: receiver && lastName(receiver),
      args,
      isStatement,
      swallowed: place.swallowed,
      when: joined(place.conditions),
      helper,
    });
    return helper;
  }

  visit(code: Code, place: Place, isStatement = false): void {
    if (this.declare(code, place) || this.mark(code, place, isStatement)) return;
    if ((code.kind === "call" || code.kind === "member") && this.assertion(code, place)) return;
    if (code.kind === "call") this.call(code, place, isStatement);
    // In Ruby a bare name may be a call.
    else if (isStatement && (code.kind === "name" || (code.kind === "member" && soundsLikeAssertion(code.name))))
      this.call(at(code, { kind: "call", callee: code, args: [] }), place, true);
    else if (code.kind === "function") this.callback(code, place);
    else if (code.kind === "assign") this.assign(code, place);
    else if (code.kind === "if") readBranch(this, code, place);
    else if (isStatement && isShortCircuit(code)) readBranch(this, asBranch(code), place);
    else if (code.kind === "loop") this.loop(code, allWords(code.variables ? print(code.variables) : ""), place);
    else if (code.kind === "try") readAttempt(this, code, place);
    else if (code.kind === "block") this.block(code.statements, place);
    else if (code.kind === "other" && code.type === "unawaited")
      this.block(code.parts, swallowing(place, "unawaited", code));
    // Large literals are common and costly to lower, and only a function in them can check anything.
    else if (code.kind !== "list" || MAY_HOLD_FUNCTIONS.test(this.file.source.slice(code))) {
      for (const part of partsOf(code)) this.visit(part, place, isStatement && code.kind === "exit");
    }
  }

  private callback({ body, parameters, name }: Of<"function">, place: Place): void {
    const repeated = place.repeated === true || (name !== undefined && isUsedRepeatedly(name.name, this.unit));
    this.block(body(), { ...place, scope: new Scope(place.scope).declare(parameters), inCallback: true, repeated });
  }

  private declare(code: Code, place: Place): boolean {
    if (code.kind !== "call" && code.kind !== "function" && code.kind !== "class") return false;
    const [{ unit }, { language }, { scope }] = [this, this.file, place];
    const isInSuite = unit.kind === "suite";
    const declared =
      language.declaration(code, scope, unit) ??
      (isInSuite ? (suiteMaker(code, scope, unit, language) ?? madeSuite(code, scope, unit, language)) : undefined);
    // A function defined in a test is read as part of that test.
    const declaration = declared ?? (isInSuite ? plainDeclaration(code) : undefined);
    if (declaration) this.nested.push({ code, declaration, isDeclared: declared !== undefined, place });
    return declaration !== undefined;
  }

  private mark(code: Code, place: Place, isStatement: boolean): boolean {
    if (!isStatement && code.kind !== "call") return false;
    const marks = this.file.language.marks(code, place.scope, this.unit);
    const isLate = this.unit.kind === "test" && this.checkedSince(0);
    for (const found of marks) {
      const when = joined(place.conditions) ?? (isLate && found.kind === "skip" ? "its first checks pass" : undefined);
      const whole = narrowed(place.conditions.length > 0 ? { ...found, undo: undefined } : found, when);
      this.unit.marks.push(...(marksOfRows(whole, place.tables, this.file.source) ?? [whole]));
    }
    return marks.length > 0;
  }

  private assertion(code: Of<"call" | "member">, place: Place): boolean {
    const claims = this.file.language.assertion(code, place.scope);
    if (!claims) return false;
    this.assert(claims, code, place);
    if (claims.some(({ custom }) => custom)) this.use(code, place, true);
    const throws = claims.some(({ aspect }) => aspect === "error") && !/warn|deprecat/i.test(lastName(code));
    for (const arg of chainOf(code).flatMap(({ args }) => args ?? [])) {
      if (arg.kind !== "function" || !throws) this.visit(arg, place);
      else {
        this.block(arg.body().slice(0, -1), place);
        const last = arg.body().slice(-1);
        this.block(last, last.some(holdsStatements) ? place : swallowing(place, "expected", code));
      }
    }
    return true;
  }

  private call(code: Of<"call">, place: Place, isStatement: boolean): void {
    const name = lastName(code);
    const [callback, receiver] = [code.args.at(-1), receiverOf(code)];
    if (callback?.kind === "function" && receiver && ITERATORS.has(name)) {
      const loop = at(code, { kind: "loop", over: receiver, body: callback.body() });
      this.loop(loop, callback.parameters, { ...place, inCallback: true });
      return;
    }
    if (this.file.language.fails(code)) return;
    const grown = this.unit.kind === "suite" && this.openLoops === 0 ? grownTable(code, place.scope) : undefined;
    if (grown && receiver) place.scope.define(print(receiver), grown);
    const helper = this.use(code, place, isStatement);
    if (isStatement && isCustomAssertion(code, helper, place.scope, this.file.language))
      this.assert(customClaims(code, helper), code, place);
    else if (isStatement) this.assert(fluentClaims(code) ?? [], code, place);
    const checks = this.unit.checks.length;
    // In `response.assertOk().assertJson(…)`, each link is an assertion.
    const isChained = isStatement && receiver?.kind === "call" && /^assert/.test(lastName(receiver));
    for (const part of isChained ? [receiver, ...code.args] : partsOf(code)) this.visit(part, place, part === receiver);
    const retries = /retry|retries|flaky/i.test(name) || (receiver?.kind === "name" && receiver.name === "retry");
    if (retries && this.checkedSince(checks))
      this.unit.marks.push({ ...mark("retry", code.callee), statement: spanOf(code) });
  }

  private assign(code: Of<"assign">, place: Place): void {
    const { target, value } = code;
    this.unit.marks.push(...clearedError(code, place));
    const name = referenceIn(target);
    const isNamed =
      value.kind === "function" && (this.unit.kind === "suite" ? lastName(target) !== "" : target.kind === "name");
    const defined = isNamed
      ? { ...value, ...spanOf(code), name: { ...spanOf(target), name: lastName(target) } }
      : value;
    this.visit(defined, place);
    if (name !== undefined) place.scope.define(name, defined, { conditionally: place.conditions.length > 0 });
  }

  private loop(code: Of<"loop">, variables: string[], place: Place): void {
    const { over, body } = code;
    if (over) this.visit(over, place);
    const table = over ? [tableOf(over, place.scope)] : [];
    const [checks, calls] = [this.unit.checks.length, this.unit.calls.length];
    this.openLoops++;
    this.block(body, {
      ...place,
      scope: new Scope(place.scope).declare(variables),
      tables: [...place.tables, ...table],
    });
    this.openLoops--;
    const delegates = this.unit.calls
      .slice(calls)
      .some((call) => runsCase(call, this.unit, place.scope, this.file.language));
    if (!this.checkedSince(checks) && !delegates) return;
    this.unit.tables.push(...table);
    this.unit.marks.push(...passedOverRows(code, variables, table[0], this.unit, place));
  }

  checkedSince(position: number): boolean {
    const { checks } = this.unit;
    for (let at = position; at < checks.length; at++) {
      if (checks[at]?.strength !== "vacuous" && checks[at]?.swallowed?.how !== "logged") return true;
    }
    return false;
  }
}
