import { allOf, truthOf, valueOf } from "../code/condition";
import { expand } from "../code/expand";
import { print } from "../code/print";
import { type Code, contains, negation, type Of } from "../code/tree";
import { type Span, spanOf } from "../source";
import type { BodyReader } from "./body";
import { claimsOfFailure } from "./conditions";
import {
  type Departure,
  departureIn,
  holdsChecks,
  holdsRunningCode,
  isThrow,
  limitsAttempts,
  onlyLog,
  onlyPasses,
} from "./flow";
import { mark } from "./marks";
import { nameOf, type Check, type Guard } from "./model";
import { type Context, swallowing } from "./context";
import { allWords, mentions, soundsLikeAssertion } from "./words";

/** Reads an `if`: as a check where one of its branches fails, and otherwise as a condition on what it holds. */
export function readBranch(reader: BodyReader, code: Of<"if">, context: Context): void {
  const { condition, consequence, alternative } = code;
  const { language } = reader.file;
  reader.visit(condition, context);
  const failing = [consequence, alternative].findIndex((body) => body.some((each) => isFailure(reader, each, context)));
  if (failing >= 0) {
    failsIf(reader, failing === 0, code, context);
    return;
  }
  for (const [body, when] of [
    [consequence, condition],
    [alternative, negation(condition)],
  ] as const) {
    const log = onlyLog(body, context.scope, language);
    if (log) reader.assert(claimsOfFailure(when), code, swallowing(context, "logged", code, log));
  }
  const isBalanced = [alternative, consequence].every((body) =>
    reader.unit.kind === "suite" ? holdsRunningCode(body) : holdsChecks(body, context.scope, language),
  );
  reader.block(consequence, under(reader, condition, code, context, isBalanced));
  reader.block(alternative, under(reader, negation(condition), code, context, isBalanced));
}

/** `if (condition) fail()`, or the same with the failure in the other branch. */
function failsIf(reader: BodyReader, holds: boolean, code: Of<"if">, context: Context): void {
  const { condition, consequence, alternative } = code;
  const isSetUp = reader.unit.kind === "helper" && !soundsLikeAssertion(nameOf(reader.unit));
  const thrown = [...consequence, ...alternative].some(isThrow);
  const claims = claimsOfFailure(holds ? condition : negation(condition)).map((claim) => ({
    ...claim,
    thrown,
    incidental: (isSetUp && thrown) || (reader.openLoops > 0 && limitsAttempts(claim)),
  }));
  const { end } = (holds && alternative.length > 0 && consequence.at(-1)) || code;
  const span = { start: code.start, end };
  reader.assert(
    claims,
    span,
    beforeFailure(reader, holds ? consequence : alternative, holds ? condition : negation(condition), context),
  );
  const passing = holds ? alternative : consequence;
  if (!onlyPasses(passing, context.scope, reader.file.language)) reader.block(passing, context);
}

/** A skip or an exit that stands before the failure in its branch lets some failures go. */
function beforeFailure(reader: BodyReader, branch: Code[], condition: Code, outer: Context): Context {
  const statements = branch.slice(
    0,
    branch.findIndex((each) => isFailure(reader, each, outer)),
  );
  const skips = (code: Code) => code.kind === "call" && reader.file.language.marks(code, outer.scope).length > 0;
  return statements.reduce((context, code) => {
    const departure = departureIn(code);
    if (!contains(code, skips))
      return departure ? contextAfter(reader, departure, code, { ...context, inCallback: true }, false) : context;
    reader.visit(code, { ...context, conditions: [...context.conditions, condition] }, true);
    return context;
  }, outer);
}

function under(reader: BodyReader, condition: Code, statement: Code, context: Context, isBalanced: boolean): Context {
  const truth = reader.isInlined ? valueOf(expand(condition, context.scope)) : truthOf(condition);
  if (truth) return context;
  const isHarmless = truth === undefined && (isBalanced || narrowsType(reader, condition));
  const guard = guardOf(reader, condition, statement, truth === undefined ? condition : undefined, context);
  return {
    ...context,
    conditions: [...context.conditions, condition],
    branch: isBalanced && truth === undefined ? spanOf(statement) : context.branch,
    guards: isHarmless ? context.guards : [...context.guards, guard],
  };
}

function guardOf(reader: BodyReader, span: Span, statement: Span, when: Code | undefined, { scope }: Context): Guard {
  const { unit, openLoops, isInlined } = reader;
  const hasCases = unit.kind === "helper" || unit.tables.length > 0 || openLoops > 0;
  const picksCase = when && (isInlined || (hasCases && allWords(print(when)).some((word) => scope.isVariable(word))));
  const meaning = when && expand(when, scope);
  if (meaning) print(meaning);
  return { ...spanOf(span), statement: spanOf(statement), when, meaning, picksCase };
}

/** The context of whatever follows an early exit. */
export function contextAfter(
  reader: BodyReader,
  { exit, conditions, branch }: Departure,
  statement: Code,
  context: Context,
  isAccountedFor: boolean,
): Context {
  const given = allOf(...conditions);
  const truth = given && reader.isInlined ? valueOf(expand(given, context.scope)) : undefined;
  const when = truth ? undefined : given;
  const fails = branch.some((code) => isFailure(reader, code, context));
  if (when && (truth === false || isAccountedFor || fails || narrowsType(reader, when))) return context;
  const guard = guardOf(reader, conditions[0] ?? exit, statement, when && negation(when), context);
  const isWholeTest = reader.unit.kind === "test" && !context.inCallback && exit.how === "return" && !exit.value;
  const isAtTop = context.conditions.length + context.tables.length === 0 && !reader.checkedSince(0);
  if (!isWholeTest || !isAtTop || guard.picksCase) return { ...context, guards: [...context.guards, guard] };
  reader.unit.marks.push({ ...mark("skip", statement, ""), when });
  return context;
}

// A condition on what was just checked only narrows its type.
function narrowsType({ unit }: BodyReader, condition: Code): boolean {
  const parts = print(condition).split(" || ");
  const isChecked = ({ subject, guards, swallowed }: Check) =>
    guards.length === 0 && !swallowed && parts.every((part) => mentions(part, print(subject)));
  return unit.checks.slice(-3).some(isChecked);
}

/** Whether a statement fails the test outright. */
export function isFailure({ unit, file: { language } }: BodyReader, code: Code, context: Context): boolean {
  if (code.kind !== "exit") return language.fails(code);
  if (code.how !== "throw") return code.value !== undefined && language.fails(code.value);
  if (language.marks(code, context.scope).length > 0) return false;
  // A throw in a callback is more often a stub's behaviour than a check.
  return (!context.inCallback && unit.kind !== "suite") || /Assert|[fF]ailure/.test(print(code));
}
