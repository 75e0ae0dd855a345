import { chainOf, lastName } from "../code/chain";
import { print } from "../code/print";
import { at, type Code, contains, type Handler, negation, type Of, stringOf } from "../code/tree";
import type { Scope } from "../code/scope";
import { factsOf } from "./checks";
import type { Claim } from "./claims";
import type { Language } from "./language";
import { truthOf } from "./marks";
import { soundsLikeAssertion } from "./words";

const LOG = /^(?:log|print|warn|info|debug|puts|write|trace|dump)(?:f|ln|ing|Line|StackTrace)?!?$|^eprintln!?$/i;

function isLog(code: Code): boolean {
  return code.kind === "call" && logs(lastName(code), chainOf(code)[0]?.name);
}

/** Whether a call of this name, on this receiver, only writes a log. */
export const logs = (name: string, receiver = "") =>
  LOG.test(name) || (receiver !== name && /^(?:console|log|logger|logging)$/i.test(receiver));

export const isTidying = (name: string) =>
  /^(?:close|cancel|stop|kill|shutdown|dispose|drop|clean_?up|delete|remove|unlink|rm\w*)$/i.test(name);

export const isThrow = (code: Code) => code.kind === "exit" && code.how === "throw";

export const isShortCircuit = (code: Code): code is Of<"binary"> =>
  code.kind === "binary" && ["&&", "||"].includes(code.operator);

/** The statement `ready && check()` as the `if` that it is. */
export function asBranch(code: Of<"binary">): Of<"if"> {
  const condition = code.operator === "&&" ? code.left : negation(code.left);
  return at(code, { kind: "if", condition, consequence: [code.right], alternative: [] });
}

/** Whether a claim made in a loop only says when to give up waiting. */
export const limitsAttempts = ({ subject, bound }: Claim) =>
  bound !== undefined && /^<?(?:[in]|\w*(?:attempt|tries|retry|poll|iteration)\w*)>?$/i.test(print(subject));

/** The log in a branch that does nothing else but leave or tidy up. */
export function onlyLog(body: Code[], scope: Scope, language: Language): Code | undefined {
  const tidiesUp = (code: Code) => {
    if (code.kind !== "call" || language.marks(code, scope).length > 0) return false;
    const claims = language.assertion(code, scope);
    if (claims) return claims.every(({ incidental }) => incidental);
    return isTidying(lastName(code));
  };
  return body.every((code) => isLog(code) || code.kind === "exit" || tidiesUp(code)) ? body.find(isLog) : undefined;
}

/** Whether a loop makes a number of attempts, of which one that returns averts the failure after it. */
export function triesUntilItPasses(code: Code, next: Code | undefined, language: Language): boolean {
  if (code.kind !== "loop" || !next || !language.fails(next)) return false;
  const isCounted = code.over?.kind === "binary" || code.over?.kind === "literal";
  return isCounted && code.body.some((each) => departureIn(each)?.exit.how === "return");
}

/** A way out of a body that is no failure. */
export interface Departure {
  exit: Of<"exit">;
  /** All must hold for it to be taken. */
  conditions: Code[];
  /** The statements that run just before it. */
  branch: Code[];
}

/** The early exit that a statement is, or holds below nothing but conditions. */
export function departureIn(code: Code, branch: Code[] = []): Departure | undefined {
  if (code.kind === "exit") {
    return code.how === "throw" || code.how === "yield" ? undefined : { exit: code, conditions: [], branch };
  }
  if (code.kind !== "if") return undefined;
  const within = (body: Code[], condition: Code) => {
    const found = truthOf(condition) === false ? undefined : body.map((each) => departureIn(each, body)).find(Boolean);
    return found && { ...found, conditions: [...(truthOf(condition) ? [] : [condition]), ...found.conditions] };
  };
  return within(code.consequence, code.condition) ?? within(code.alternative, negation(code.condition));
}

/** Whether anything in a body could fail the test by asserting. */
export function holdsChecks(body: Code[], scope: Scope, language: Language): boolean {
  const checks = (code: Code) => {
    if (code.kind !== "call" && code.kind !== "member") return false;
    const claims = language.assertion(code, scope);
    if (claims) return factsOf(claims, scope, language).some(({ strength }) => strength !== "vacuous");
    return language.fails(code) || (code.kind === "call" && soundsLikeAssertion(lastName(code)));
  };
  return body.some((code) => contains(code, checks));
}

/** Whether a statement has others inside it, of which any one may be what throws. */
export function holdsStatements(code: Code): boolean {
  if (code.kind === "call") return code.args.some((arg) => arg.kind === "function" && arg.body().length > 1);
  return code.kind === "try" || code.kind === "if" || code.kind === "loop";
}

/** Whether a branch in a suite declares a test that runs, going by its spelling alone. */
export function holdsRunningCode(body: Code[]): boolean {
  const isOff = (callee: Code) => /skip|todo|pending|^x/i.test(print(callee));
  return body.some((code) => code.kind === "call" && code.args.at(-1)?.kind === "function" && !isOff(code.callee));
}

/** Whether the test goes on to pass after this handler has caught a failure. */
export function swallows(handler: Handler, scope: Scope, language: Language): boolean {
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
  const mentions = (code: Code) => variable !== undefined && contains(code, isError);
  const passes = (code: Code): boolean => {
    if (code.kind === "if") return [...code.consequence, ...code.alternative].some(passes);
    return !isLog(code) && mentions(code);
  };
  return body.some(passes);
}

/** `try { run() } catch { return } fail()` expects an error, just as if `fail()` ended the `try`. */
export function withFailureAfter(code: Code, next: Code | undefined, language: Language): Code {
  if (code.kind !== "try" || !next || !language.fails(next)) return code;
  const leaves = code.handlers[0]?.body.at(-1)?.kind === "exit";
  return leaves && !code.body.some((each) => departureIn(each)) ? { ...code, body: [...code.body, next] } : code;
}

/** Whether a `finally` body returns, which discards any error on its way out. */
export function discardsErrors(cleanup: Code[]): Code | undefined {
  return cleanup.map((code) => departureIn(code)).find((found) => found?.exit.how === "return")?.exit;
}
