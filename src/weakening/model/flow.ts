import { chainOf, lastName } from "../code/chain";
import { phrase, truthOf } from "../code/condition";
import { print } from "../code/print";
import { at, type Code, contains, negation, type Of } from "../code/tree";
import type { Scope } from "../code/scope";
import { isNamedAsCheck } from "./check-names";
import { factsOf } from "./checks";
import type { Claim } from "./claims";
import { isConstant } from "./conditions";
import type { Language } from "./language";
import type { Call } from "./model";

const LOG = /^(?:log|f?print|warn|info|debug|puts|write|trace|dump)(?:f|ln|ing|Line|StackTrace)?!?$|^eprintln!?$/i;

export function isLog(code: Code): boolean {
  return code.kind === "call" && logs(lastName(code), chainOf(code)[0]?.name);
}

/** Whether a call of this name, on this receiver, only writes a log. */
export const logs = (name: string, receiver = "") =>
  LOG.test(name) || (receiver !== name && /^(?:console|log|logger|logging)$/i.test(receiver));

export const isTidying = (name: string) =>
  /^(?:close|cancel|stop|kill|shutdown|dispose|drop|clean_?up|delete|remove|unlink|rm\w*)$/i.test(name);

/** Whether a call could fail a test on purpose: it stands alone, and neither logs nor tidies up. */
export const mayCheck = ({ isStatement, swallowed, name, receiver }: Call) =>
  isStatement && !swallowed && !logs(name, receiver) && !isTidying(name) && name !== "Helper";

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
  const within = (body: Code[], condition: Code) => {
    const found = truthOf(condition) === false ? undefined : body.map((each) => departureIn(each, body)).find(Boolean);
    return found && { ...found, conditions: [...(truthOf(condition) ? [] : [condition]), ...found.conditions] };
  };
  if (code.kind === "try") return within(code.handlers[0]?.body ?? [], phrase(code, "an error is caught"));
  if (code.kind !== "if") return undefined;
  return within(code.consequence, code.condition) ?? within(code.alternative, negation(code.condition));
}

/** Whether anything in a body could fail the test by asserting. */
export function holdsChecks(body: Code[], scope: Scope, language: Language): boolean {
  const checks = (code: Code) => {
    if (code.kind !== "call" && code.kind !== "member") return false;
    const claims = language.assertion(code, scope);
    if (claims) return factsOf(claims, scope, language).some(({ strength }) => strength !== "vacuous");
    return language.fails(code) || (code.kind === "call" && isNamedAsCheck(code));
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

/** Reads a failure into the statement before it, where that statement holds the only way around it. */
export function withFailureAfter(code: Code, failure: Code): Code {
  if (code.kind === "loop") return { ...code, body: code.body.map((each) => averting(each, failure)) };
  if (code.kind !== "try") return code;
  // `try { run() } catch { return } fail()` expects an error, just as if `fail()` ended the `try`.
  const leaves = code.handlers[0]?.body.at(-1)?.kind === "exit" && failure.kind !== "exit";
  return leaves && !code.body.some((each) => departureIn(each)) ? { ...code, body: [...code.body, failure] } : code;
}

// A search that returns once it has found something asserts that it does.
function averting(code: Code, failure: Code): Code {
  if (code.kind !== "if" || code.alternative.length > 0) return code;
  const last = code.consequence.at(-1);
  return last?.kind === "exit" && last.how === "return" && !last.value ? { ...code, alternative: [failure] } : code;
}

/** Whether a body is one assertion that says nothing, such as `pass()` or `assert(true)`. */
export function onlyPasses([only, other]: Code[], scope: Scope, language: Language): boolean {
  if (only?.kind !== "call" || other) return false;
  const claims = chainOf(only).every(({ args = [] }) => args.every(isConstant)) && language.assertion(only, scope);
  const facts = claims ? factsOf(claims, scope, language) : [];
  return facts.length > 0 && facts.every(({ strength }) => strength === "vacuous");
}
