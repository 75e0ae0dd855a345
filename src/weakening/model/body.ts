import { chainOf, lastName, nameSet, receiverOf } from "../code/chain";
import { print } from "../code/print";
import { referenceIn, Scope } from "../code/scope";
import { at, blockFunction, type Code, negation, type Of, partsOf } from "../code/tree";
import { type Source, type Span, spanOf } from "../source";
import { factsOf } from "./checks";
import { type Claim, throwing } from "./claims";
import { claimsOfFailure } from "./conditions";
import { customClaims, isCustomAssertion, isUsedRepeatedly } from "./custom";
import { clearedError, passedOverCase, waitsForDone } from "./excuses";
import {
  asBranch,
  type Departure,
  departureIn,
  discardsErrors,
  holdsChecks,
  holdsRunningCode,
  holdsStatements,
  isShortCircuit,
  isThrow,
  limitsAttempts,
  onlyLog,
  swallows,
  triesUntilItPasses,
  withFailureAfter,
} from "./flow";
import type { Language } from "./language";
import { mark, narrowed, truthOf } from "./marks";
import { type Check, nameOf, type Unit } from "./model";
import { type Nested, plainDeclaration } from "./nested";
import { joined, type Place, swallowing } from "./place";
import { marksOfRows, tableOf } from "./tables";
import { allWords, mentions, soundsLikeAssertion } from "./words";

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
  private openLoops = 0;

  constructor(
    private readonly unit: Unit,
    private readonly file: FileReading,
  ) {}

  block(statements: Code[], outer: Place): void {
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
      this.visit(withFailureAfter(code, statements[position + 1], this.file.language), place, true);
      const departure = code === statements.at(-1) ? undefined : departureIn(code);
      const isAccountedFor = this.unit.marks.length > marks || this.checkedSince(checks);
      if (!departure) continue;
      const rest = statements.slice(position + 1, position + MOST_LOOKED_AHEAD);
      this.unit.marks.push(...passedOverCase(departure, code, rest, this.unit));
      const waits = place.inCallback === true && waitsForDone(code, rest, this.unit);
      place = this.after(departure, code, place, isAccountedFor || waits);
    }
  }

  assert(claims: Claim[], span: Span, { scope, guards, branch, swallowed, repeated }: Place): void {
    for (const fact of factsOf(claims, scope, this.file.language)) {
      this.unit.checks.push(
        Object.assign(fact, spanOf(span), {
          guards,
          branch,
          swallowed,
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

  private visit(code: Code, place: Place, isStatement = false): void {
    if (this.declare(code, place) || this.mark(code, place, isStatement)) return;
    if ((code.kind === "call" || code.kind === "member") && this.assertion(code, place)) return;
    if (code.kind === "call") this.call(code, place, isStatement);
    // In Ruby a bare name may be a call.
    else if (isStatement && (code.kind === "name" || (code.kind === "member" && soundsLikeAssertion(code.name))))
      this.call(at(code, { kind: "call", callee: code, args: [] }), place, true);
    else if (code.kind === "function") this.callback(code, place);
    else if (code.kind === "assign") this.assign(code, place);
    else if (code.kind === "if") this.branch(code, place);
    else if (isStatement && isShortCircuit(code)) this.branch(asBranch(code), place);
    else if (code.kind === "loop")
      this.loop(code.over, allWords(code.variables ? print(code.variables) : ""), code.body, place);
    else if (code.kind === "try") this.attempt(code, place);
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
    const declared = this.file.language.declaration(code, place.scope, this.unit);
    // A function defined in a test is read as part of that test.
    const declaration = declared ?? (this.unit.kind === "suite" ? plainDeclaration(code) : undefined);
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
      this.loop(receiver, callback.parameters, callback.body(), { ...place, inCallback: true });
      return;
    }
    if (this.file.language.fails(code)) return;
    const helper = this.use(code, place, isStatement);
    if (isStatement && isCustomAssertion(code, helper, place.scope, this.file.language))
      this.assert(customClaims(code, helper), code, place);
    const checks = this.unit.checks.length;
    // In `response.assertOk().assertJson(…)`, each link is an assertion.
    const isChained = isStatement && receiver?.kind === "call" && /^assert/.test(lastName(receiver));
    for (const part of isChained ? [receiver, ...code.args] : partsOf(code)) this.visit(part, place, part === receiver);
    if (/retry|retries|flaky/i.test(name) && this.checkedSince(checks))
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

  private branch(code: Of<"if">, place: Place): void {
    const { condition, consequence, alternative } = code;
    this.visit(condition, place);
    const failing = [consequence, alternative].findIndex((body) => body.some((each) => this.isFailure(each, place)));
    if (failing >= 0) {
      this.failsIf(failing === 0, code, place);
      return;
    }
    for (const [body, when] of [
      [consequence, condition],
      [alternative, negation(condition)],
    ] as const) {
      const log = onlyLog(body, place.scope, this.file.language);
      if (log) this.assert(claimsOfFailure(when), code, swallowing(place, "logged", code, log));
    }
    const isBalanced = [alternative, consequence].every((body) =>
      this.unit.kind === "suite" ? holdsRunningCode(body) : holdsChecks(body, place.scope, this.file.language),
    );
    this.block(consequence, this.under(condition, code, place, isBalanced));
    this.block(alternative, this.under(negation(condition), code, place, isBalanced));
  }

  /** `if (condition) fail()`, or the same with the failure in the other branch. */
  private failsIf(holds: boolean, code: Of<"if">, place: Place): void {
    const { condition, consequence, alternative } = code;
    const isSetUp = this.unit.kind === "helper" && !soundsLikeAssertion(nameOf(this.unit));
    const thrown = [...consequence, ...alternative].some(isThrow);
    const claims = claimsOfFailure(holds ? condition : negation(condition)).map((claim) => ({
      ...claim,
      thrown,
      incidental: (isSetUp && thrown) || (this.openLoops > 0 && limitsAttempts(claim)),
    }));
    const { end } = (holds && alternative.length > 0 && consequence.at(-1)) || code;
    this.assert(claims, { start: code.start, end }, place);
    this.block(holds ? alternative : consequence, place);
  }

  private under(condition: Code, statement: Code, place: Place, isBalanced: boolean): Place {
    if (truthOf(condition)) return place;
    const when = print(condition);
    const guard = { ...spanOf(condition), statement: spanOf(statement), ...(truthOf(condition) !== false && { when }) };
    const isCase = this.isExpectedCase(when, place);
    const isGuard = guard.when === undefined || (!isBalanced && !isCase);
    return {
      ...place,
      conditions: [...place.conditions, when],
      branch: isBalanced && !isCase ? spanOf(statement) : place.branch,
      guards: isGuard ? [...place.guards, guard] : place.guards,
    };
  }

  /** The place of whatever follows an early exit. */
  private after(
    { exit, conditions, branch }: Departure,
    statement: Code,
    place: Place,
    isAccountedFor: boolean,
  ): Place {
    const when = joined(conditions.map(print));
    const isExcused = (condition: string) =>
      isAccountedFor || this.isExpectedCase(condition, place) || branch.some((code) => this.isFailure(code, place));
    if (when !== undefined && isExcused(when)) return place;
    const guard = { ...spanOf(conditions[0] ?? exit), statement: spanOf(statement), when: when && `!${when}` };
    const isWholeTest = this.unit.kind === "test" && !place.inCallback && exit.how === "return" && !exit.value;
    if (!isWholeTest || place.conditions.length + place.tables.length > 0 || this.checkedSince(0)) {
      return { ...place, guards: [...place.guards, guard] };
    }
    this.unit.marks.push({ ...mark("skip", statement, ""), when });
    return place;
  }

  // A condition on a table's row or a helper's argument picks a case; one on a checked subject narrows a type.
  private isExpectedCase(condition: string, { scope }: Place): boolean {
    const isChecked = ({ subject, guards, swallowed }: Check) =>
      guards.length === 0 && !swallowed && mentions(condition, subject);
    const isCase = this.unit.kind === "helper" || this.unit.tables.length > 0 || this.openLoops > 0;
    return (
      (isCase && allWords(condition).some((word) => scope.isVariable(word))) ||
      this.unit.checks.slice(-3).some(isChecked)
    );
  }

  private loop(over: Code | undefined, variables: string[], body: Code[], place: Place): void {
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
    const delegates = this.unit.calls.slice(calls).some(({ helper }) => helper && helper.checks.length > 0);
    if (this.checkedSince(checks) || delegates) this.unit.tables.push(...table);
  }

  private attempt(code: Of<"try">, place: Place): void {
    const { language } = this.file;
    const failure = code.body.findIndex((each, position) => position > 0 && (language.fails(each) || isThrow(each)));
    const expected = failure > 0 ? code.handlers[0] : undefined;
    if (expected)
      this.assert(throwing(blockFunction(code, code.body.slice(0, failure)), expected.types[0]), code, place);
    const swallower = expected ? undefined : code.handlers.find((each) => swallows(each, place.scope, language));
    const [handler] = code.handlers;
    const isRetry = this.openLoops > 0 && !expected && !swallower && code.body.some((each) => departureIn(each));
    if (handler && isRetry && holdsChecks(code.body, place.scope, language))
      this.unit.marks.push({ ...mark("retry", handler), statement: spanOf(this.unit) });
    this.block(code.body, swallower ? swallowing(place, "caught", code, swallower) : place);
    for (const { body } of code.handlers)
      this.block(body, { ...place, conditions: [...place.conditions, "an error is caught"] });
    this.block(code.cleanup, place);
    const discarding = discardsErrors(code.cleanup);
    if (discarding) this.unit.marks.push(mark("swallow", discarding));
  }

  private isFailure(code: Code, place: Place): boolean {
    if (code.kind !== "exit") return this.file.language.fails(code);
    if (code.how !== "throw") return code.value !== undefined && this.file.language.fails(code.value);
    if (this.file.language.marks(code, place.scope).length > 0) return false;
    // A throw in a callback is more often a stub's behaviour than a check.
    return (!place.inCallback && this.unit.kind !== "suite") || /Assert|[fF]ailure/.test(print(code));
  }

  private checkedSince(position: number): boolean {
    const { checks } = this.unit;
    for (let at = position; at < checks.length; at++) {
      if (checks[at]?.strength !== "vacuous" && checks[at]?.swallowed?.how !== "logged") return true;
    }
    return false;
  }
}
