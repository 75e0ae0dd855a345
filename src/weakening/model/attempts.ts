import { lastName } from "../code/chain";
import { phrase } from "../code/condition";
import { print, printAll } from "../code/print";
import type { Scope } from "../code/scope";
import { blockFunction, booleanOf, type Code, contains, type Handler, listOf, type Of, stringOf } from "../code/tree";
import type { BodyReader } from "./body";
import { throwing } from "./claims";
import { departureIn, holdsChecks, isLog, isThrow } from "./flow";
import type { Language } from "./language";
import { mark } from "./marks";
import { spanOf } from "../source";
import { type Context, swallowing } from "./context";
import { mentions } from "./words";

/** Reads a `try`, which may expect an error, retry a failure or swallow one. */
export function readAttempt(reader: BodyReader, code: Of<"try">, context: Context): void {
  const { unit, file } = reader;
  const { language } = file;
  const failure = code.body.findIndex((each, position) => position > 0 && (language.fails(each) || isThrow(each)));
  const expected = failure > 0 && code.handlers.length > 0;
  if (expected) {
    const action = blockFunction(code, code.body.slice(0, failure));
    reader.assert(throwing(action, acceptedErrors(code.handlers, context.scope, language)), code, context);
  }
  const swallowers = expected
    ? []
    : code.handlers.filter((each) => swallows(each, context.scope, language) && !asksAgain(each, context));
  const tolerant = expected ? [] : code.handlers.filter((each) => rethrowsSome(each, context.scope, language));
  const [handler] = code.handlers;
  const mayRetry = reader.openLoops > 0 && !expected && swallowers.length === 0;
  if (
    handler &&
    mayRetry &&
    code.body.some((each) => departureIn(each)) &&
    holdsChecks(code.body, context.scope, language)
  )
    unit.marks.push({ ...mark("retry", handler), statement: spanOf(unit) });
  // A handler that tries a second check is the other branch of the first.
  const isChoice =
    !expected && [code.body, handler?.body ?? []].every((body) => holdsChecks(body, context.scope, language));
  const branch = isChoice ? spanOf(code) : context.branch;
  reader.block(code.body, { ...contextWithin(code, swallowers, tolerant, context, language), branch });
  for (const { body } of code.handlers)
    reader.block(body, { ...context, branch, conditions: [...context.conditions, phrase(code, "an error is caught")] });
  reader.block(code.cleanup, context);
  // A `finally` that returns discards any error on its way out.
  const leaving = code.cleanup.map((each) => departureIn(each)).find((found) => found?.exit.how === "return");
  if (leaving) unit.marks.push(mark("swallow", leaving.exit));
}

/** The type, or the list of types, that the handlers of an expected error let pass. Undefined for any error. */
function acceptedErrors(handlers: Handler[], scope: Scope, language: Language): Code | undefined {
  const ends = (code: Code) => isThrow(code) || language.fails(code) || language.marks(code, scope).length > 0;
  const passing = handlers.filter(({ body }) => !body.some(ends));
  const accepting = passing.length > 0 ? passing : handlers.slice(0, 1);
  if (accepting.some(({ types }) => types.length === 0)) return undefined;
  const types = accepting.flatMap(({ types }) => types.flatMap((type) => (type.kind === "list" ? type.items() : type)));
  const [first, last] = [types[0], types.at(-1)];
  return first && last && first !== last ? listOf({ start: first.start, end: last.end }, types) : first;
}

/** Whether a handler only looks at the error to throw it again, so that the kinds which it names pass. */
function rethrowsSome({ variable, body }: Handler, scope: Scope, language: Language): boolean {
  const [choice, ...rest] = body.filter((code) => !isLog(code));
  if (variable === undefined || choice?.kind !== "if" || !mentions(print(choice.condition), variable)) return false;
  const ways = [choice.consequence, choice.alternative].map((branch) =>
    [...branch, ...rest].find((code) => code.kind === "exit"),
  );
  const isSkip = (code: Code) => language.marks(code, scope).length > 0;
  if (holdsChecks(body, scope, language) || body.some((code) => contains(code, isSkip))) return false;
  return ways.filter((exit) => exit && isThrow(exit)).length === 1 && !ways.some((exit) => exit?.how === "continue");
}

function contextWithin(
  code: Of<"try">,
  swallowers: Handler[],
  tolerant: Handler[],
  context: Context,
  language: Language,
): Context {
  const wide = swallowers.find((handler) => catchesFailures(handler, language));
  if (wide) return swallowing(context, "caught", code, wide);
  const [narrow] = [...swallowers, ...tolerant];
  if (!narrow || (context.swallowed && context.onlyErrorsOf === undefined)) return context;
  return { ...swallowing(context, "caught", code, narrow), onlyErrorsOf: printAll(code.body) };
}

/** The failures of assertion libraries, and a name in lower case, which is a variable that may hold any type. */
const FAILURE = /Assert|Fail(?:ure|ed)|Expectation|^[a-z_]+$/;

function catchesFailures({ types }: Handler, { failureTypes }: Language): boolean {
  if (types.length === 0 || !failureTypes) return true;
  return types
    .flatMap((type) => (type.kind === "list" ? type.items() : [type]))
    .some((type) => lastName(type) === "" || FAILURE.test(lastName(type)) || failureTypes.test(print(type)));
}

// A polled condition that answers false is asked again, and fails the test when the time is up.
function asksAgain({ body }: Handler, { inCallback }: Context): boolean {
  const last = body.at(-1);
  return inCallback === true && last?.kind === "exit" && booleanOf(last.value) === false;
}

/** Whether the test goes on to pass after this handler has caught a failure. */
function swallows(handler: Handler, scope: Scope, language: Language): boolean {
  const ends = (code: Code) => isThrow(code) || language.marks(code, scope).length > 0;
  if (handler.body.some((code) => contains(code, ends))) return false;
  // Accepting one kind of error and leaving passes the test too, whatever is asserted of that error.
  const last = handler.body.at(-1);
  const leaves = last?.kind === "exit" && last.how === "return" && !last.value;
  if (leaves && holdsChecks(handler.body, scope, language)) return !handler.body.some((code) => language.fails(code));
  return !passesErrorOn(handler) && !holdsChecks(handler.body, scope, language);
}

// `done(error)` and `last = error` hand it to something that may still fail the test.
function passesErrorOn({ variable, body }: Handler): boolean {
  const isError = (part: Code) =>
    part.kind === "name" ? part.name === variable : stringOf(part)?.includes(`{${variable ?? ""}`) === true;
  const holdsError = (code: Code) => variable !== undefined && contains(code, isError);
  const passes = (code: Code): boolean => {
    if (code.kind === "if") return [...code.consequence, ...code.alternative].some(passes);
    return !isLog(code) && holdsError(code);
  };
  return body.some(passes);
}
