import { chainOf, lastName, type Link, receiverOf, vocabulary } from "../../code/chain";
import { print } from "../../code/print";
import type { Scope } from "../../code/scope";
import { booleanOf, type Code, type Of, stringOf } from "../../code/tree";
import * as is from "../../model/claims";
import { applied, type Claim, flipped, type Matcher, not } from "../../model/claims";
import { called, equalsWithin, isMessage, ofMessage } from "../common/matchers";
import { callAt } from "../common/statements";
import { assertj } from "./assertj";
import { hamcrest, usesOwnMatcher } from "./hamcrest";
import { LIBRARY } from "./lowering";

// These take one operand and perhaps a message.
const UNARY = vocabulary<Matcher>({
  "assert assertTrue": is.holds,
  assertFalse: not(is.holds),
  assertNull: is.isNull,
  assertNotNull: not(is.isNull),
  assertDoesNotThrow: is.doesNotThrow,
});

// These take two, of which JUnit puts the expected one first and TestNG the actual one.
const BINARY = vocabulary<Matcher>({
  "assertEquals assertArrayEquals": equalsWithin,
  "assertSame assertIterableEquals assertEqualsDeep": is.equals,
  "assertNotEquals assertNotSame": not(is.equals),
  "assertEqualsNoOrder assertLinesMatch": is.resembles,
  assertInstanceOf: is.hasType,
});

export function assertion(code: Of<"call" | "member">, scope: Scope): Claim[] | undefined {
  if (code.kind !== "call") return undefined;
  const links = chainOf(code);
  const start = links.findIndex(({ args }) => args);
  const opening = links[start];
  if (!opening?.args) return undefined;
  const { name, args } = opening;
  const rest = links.slice(start + 1);
  if (name === "assertThat" && args.length > 1 && rest.length === 0)
    return applied(usesOwnMatcher(args.at(-1), scope) ? is.unknown(name) : hamcrest, code, args.slice(-2));
  if (name === "assertWithMessage") return assertj(rest);
  // Mockito's `then(mock).should(times(2)).send(message)` and `verify(mock, times(2)).send(message)`.
  if (name === "then" && args[0] && rest[0]?.name === "should") return called(args[0], rest[1], rest[0].args?.[0]);
  if (name === "verify" && args[0] && rest.length === 1) return called(args[0], rest[0], args[1]);
  if (
    /^assertThat|^then(?:ThrownBy|Code|\w*Exception\w*)?$/.test(name) &&
    (rest.length > 0 || name === "assertThat") &&
    !rest[0]?.name.startsWith("should")
  )
    return assertj(links.slice(start));
  if (name === "await") return awaited(rest.at(-1));
  return rest.length === 0 ? plain(code, scope) : expectationsIn(links);
}

// MockMvc's `andExpect(…)`, Reactor's `expectNext(…)` and what follows REST Assured's `then()`.
function expectationsIn(links: Link[]): Claim[] | undefined {
  const then = links.findIndex(({ name, args }) => name === "then" && args?.length === 0);
  const isVerifier = links[0]?.name === "StepVerifier";
  const claims = links.flatMap(({ name, args = [], code }, position): Claim[] => {
    if (/^andExpect(?:All)?$/.test(name)) return args.map((subject) => ({ subject }));
    const isExpectation = isVerifier
      ? /^(?:expect|verify[A-Z])/.test(name)
      : then > 0 && position > then && /^(?:statusCode|body|header|contentType|cookie)$/.test(name) && args.length > 0;
    return isExpectation ? [{ subject: callAt(code, name, args) }] : [];
  });
  return claims.length > 0 ? claims : undefined;
}

function plain(code: Of<"call">, scope: Scope): Claim[] | undefined {
  const [name, owner, { args }] = [lastName(code), receiverOf(code), code];
  const library = scope.lookUp(LIBRARY)?.map(print)[0];
  const unary = UNARY.get(name);
  if (unary) {
    const startsWithMessage =
      args.length > 1 &&
      (library === "junit"
        ? stringOf(args[1]) === undefined
        : stringOf(args[0]) !== undefined || (!library && isMessage(args[0])));
    const [operand] = args.slice(startsWithMessage ? 1 : 0);
    return applied(unary, code, operand ? [operand] : []);
  }
  const binary = BINARY.get(name);
  if (binary) return applied(library === "testng" ? binary : flipped(binary), code, operands(args, library));
  if (/^(?:assert|expect)Throws(?:Exactly)?$/.test(name)) {
    const [type, action] = args.filter((arg) => !isMessage(arg));
    return type && (action ? is.throwing(action, type) : is.throwing(type));
  }
  if (!owner || !args[0] || !announcesError(code)) return undefined;
  if (name === "expectMessage") return ofMessage(is.matches)(owner, args);
  return name === "expect" ? is.throwing(owner, args[0]) : undefined;
}

/** JUnit 4's ExpectedException rule. */
export function announcesError(code: Code): boolean {
  const owner = receiverOf(code);
  return (
    owner !== undefined &&
    /^expect(?:Message|Cause)?$/.test(lastName(code)) &&
    /thrown|exception|^expected/i.test(lastName(owner))
  );
}

// JUnit 4 takes the message first and the others take it last. What follows the two values may be a delta.
function operands(args: Code[], library: string | undefined): Code[] {
  const [first, , third] = args;
  if (!third) return args;
  const isFirst = isMessage(first) && (library ? library === "junit" : !isMessage(args.at(-1)));
  if (isFirst || (library === "junit" && args.length === 4)) return args.slice(1);
  const isDelta =
    third.kind === "literal" ? third.type === "number" : /delta|eps|tol|precision|margin|accuracy/i.test(print(third));
  if (isDelta && !isMessage(third) && !isMessage(first)) return args;
  return library === "junit" ? args.slice(1) : args.slice(0, 2);
}

// Awaitility's `await().until(() -> condition)`.
function awaited(last: Link | undefined): Claim[] | undefined {
  const [condition, matcher] = last?.name === "until" ? (last.args ?? []) : [];
  if (!condition) return undefined;
  const body = condition.kind === "function" ? condition.body() : [];
  // A body that asserts is read for its own checks.
  if (body.some((code) => chainOf(code)[0]?.name.startsWith("assert"))) return undefined;
  const [only, second] = body;
  if (!only || second) return [{ subject: condition }];
  return matcher ? hamcrest(only, [matcher]) : is.holds(only.kind === "exit" ? (only.value ?? only) : only, []);
}

export function wildcard(subject: Code, expected: Code): Claim[] | undefined {
  const isAny =
    expected.kind === "call" && /^any(?:String|Int|Long|Boolean|Double|List|Map|Set|Object)?$/.test(lastName(expected));
  return isAny ? is.isPresent(subject, []) : undefined;
}

export function fails(code: Code): boolean {
  if (code.kind !== "call") return false;
  const [owner, name] = [receiverOf(code), lastName(code)];
  const constants = code.args.map(booleanOf).filter((value) => value !== undefined);
  if (/^assert(?:True|False)?$/.test(name)) return constants[0] === (name === "assertFalse");
  if (name === "assertEquals") return constants.includes(true) && constants.includes(false);
  const isFailure = /^(?:fail|failBecauseExceptionWasNotThrown|shouldHaveThrown)$/.test(name);
  return isFailure && (!owner || /Assert|Fail|TestCase|softly/.test(print(owner)));
}
