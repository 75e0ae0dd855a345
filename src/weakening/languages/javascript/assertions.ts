import { argumentsOf, chainOf, lastName, type Link, nameSet, receiverOf, vocabulary } from "../../code/chain";
import { print } from "../../code/print";
import type { Scope } from "../../code/scope";
import { at, booleanOf, type Code, type Of, option, stringOf } from "../../code/tree";
import * as is from "../../model/claims";
import { about, applied, type Claim, fluent, type Matcher, not } from "../../model/claims";

const nothing: Matcher = () => [];
const isUndefined: Matcher = (subject) => is.equals(subject, [at(subject, { kind: "name", name: "undefined" })]);
const snapshot: Matcher = (subject, args) => is.equals(subject, args.slice(-1));
const hasProperty: Matcher = (subject, [key, value]) => {
  const property = at(subject, {
    kind: "member",
    object: subject,
    name: stringOf(key) ?? (key ? `[${print(key)}]` : ""),
  });
  return value ? is.equals(property, [value]) : is.isPresent(property, []);
};

/** An error is described by a class, a message, a pattern, an instance or an object of those. */
const throws: Matcher = (action, args) => {
  const isText = (code: Code) => code.kind === "literal" && code.type !== "null";
  const given = args.filter((arg) => !["undefined", "null"].includes(print(arg)));
  const [first, second] = given;
  if (first?.kind === "function") return [{ subject: action, aspect: "error", expected: first }];
  if (first?.kind === "list") {
    const type = option([first], "instanceOf", "name")?.value;
    const fields = first.items().flatMap((item) => (item.kind === "pair" && item.value !== type ? [item] : []));
    const details = fields.map(({ key, value }): Claim => {
      const strength = value.kind === "literal" && value.type === "regex" ? "pattern" : "exact";
      if (key === "message") return { subject: action, aspect: "message", strength, expected: value };
      return {
        subject: at(value, { kind: "member", object: at(value, { kind: "name", name: "error" }), name: key }),
        strength,
        expected: value,
      };
    });
    return [...is.throwing(action, type), ...details];
  }
  if (first?.kind === "call") return is.throwing(action, first.callee, first.args[0], "exact");
  const isClass = first && !isText(first) && /^[A-Z][a-z]|^[A-Z]\w*Error$/.test(lastName(first));
  if (isClass) return is.throwing(action, first, second);
  const claims = is.throwing(action, undefined, first);
  // A variable may hold a class, a pattern or a whole error.
  return first && first.kind !== "literal" ? claims.map((claim) => ({ ...claim, strength: undefined })) : claims;
};

/** Where a trailing string is the assertion's own message, not the error's. */
const throwsOrSays: Matcher = (action, args) =>
  throws(
    action,
    args.slice(0, 1).filter((arg) => stringOf(arg) === undefined),
  );

const digits = is.isCloseTo(([amount = 2]) => [{ amount, unit: "places", factor: 0.5 }]);

// Jest, Vitest, Jasmine and Playwright.
const EXPECT = vocabulary<Matcher>({
  "toBe toEqual toStrictEqual toHaveText toHaveValue toHaveValues toHaveURL toHaveTitle toHaveId": is.equals,
  "toHaveReturnedWith toHaveLastReturnedWith toHaveResolvedWith toBeResolvedTo toEqualTypeOf": is.equals,
  "toMatchSnapshot toMatchInlineSnapshot toMatchFileSnapshot toHaveScreenshot toMatchAriaSnapshot": snapshot,
  "toMatchObject toIncludeSameMembers toMatchTypeOf": is.resembles,
  "toMatch toContain toContainEqual toContainText toHaveTextContent toStartWith toEndWith toInclude": is.matches,
  toBeOneOf: is.isOneOf,
  "toBeInstanceOf toBeTypeOf": is.hasType,
  "toBeTruthy toBeAttached": is.isPresent,
  toBeInTheDocument: not(is.isNull),
  toBeFalsy: not(is.isPresent),
  toBeDefined: not(isUndefined),
  toBeUndefined: isUndefined,
  toBeNull: is.isNull,
  toBeTrue: is.isTrue,
  toBeFalse: is.isFalse,
  toBeCloseTo: digits,
  toBeLessThan: is.isBelow,
  toBeLessThanOrEqual: is.isAtMost,
  toBeGreaterThan: is.isAbove,
  toBeGreaterThanOrEqual: is.isAtLeast,
  "toHaveLength toHaveSize toHaveCount": is.hasLength,
  toHaveProperty: hasProperty,
  "toHaveAttribute toHaveCSS toHaveJSProperty": hasProperty,
  "toHaveBeenCalled toBeCalled toHaveReturned": about("calls", is.isPresent),
  "toHaveBeenCalledTimes toBeCalledTimes toHaveReturnedTimes": about("calls", is.equals),
  "toHaveBeenCalledWith toBeCalledWith toHaveBeenLastCalledWith lastCalledWith toHaveBeenNthCalledWith nthCalledWith":
    is.isCalledWith,
  "toHaveBeenCalledOnce calledOnce": is.isCalledTimes(1),
  "toHaveBeenCalledOnceWith toHaveBeenCalledExactlyOnceWith calledOnceWith calledOnceWithExactly": is.isCalledOnceWith,
  "toThrow toThrowError toBeRejected toBeRejectedWith toBeRejectedWithError toThrowMatching": throws,
  "toThrowErrorMatchingSnapshot toThrowErrorMatchingInlineSnapshot": (action, [text = action]) =>
    is.throwing(action, undefined, text),
  toBeResolved: is.doesNotThrow,
  nothing: is.cannotFail,
  withContext: nothing,

  // Chai and should.js, whose chains Cypress also takes as strings.
  "equal equals eq eql eqls exactly text value": is.equals,
  "members keys key containSubset containEql properties": is.resembles,
  "match matches string startWith endWith": is.matches,
  "include includes contain contains": (subject, [part]) =>
    part ? (part.kind === "list" ? is.resembles : is.matches)(subject, [part]) : [],
  oneOf: is.isOneOf,
  "a an instanceof instanceOf": (subject, args) => (args.length > 0 ? is.hasType(subject, args) : []),
  "ok exist exists": is.isPresent,
  true: is.isTrue,
  false: is.isFalse,
  null: is.isNull,
  undefined: isUndefined,
  empty: is.isEmpty,
  "closeTo approximately": is.isWithin,
  "below lt lessThan": is.isBelow,
  "most lte lessThanOrEqual": is.isAtMost,
  "above gt greaterThan": is.isAbove,
  "least gte greaterThanOrEqual": is.isAtLeast,
  within: is.isBetween,
  "length lengthOf": (subject, args) => (args.length > 0 ? is.hasLength(subject, args) : []),
  "property ownProperty attr": hasProperty,
  called: about("calls", is.isPresent),
  callCount: about("calls", is.equals),
  calledTwice: is.isCalledTimes(2),
  calledThrice: is.isCalledTimes(3),
  "calledWith calledWithExactly": is.isCalledWith,
  "throw throws Throw rejected rejectedWith": throws,
  fulfilled: is.doesNotThrow,
});

// node:assert, Chai's assert, AVA, tap and tape.
const ASSERT = vocabulary<Matcher>({
  "equal equals strictEqual deepEqual deepStrictEqual is same strictSame looseEqual deepEquals": is.equals,
  "notEqual notStrictEqual notDeepEqual notDeepStrictEqual not notSame strictNotSame isNot": not(is.equals),
  "snapshot matchSnapshot": (subject) => is.equals(subject, []),
  "partialDeepStrictEqual like has hasStrict sameMembers sameDeepMembers includeMembers deepInclude containsAllKeys":
    is.resembles,
  "match regex include": is.matches,
  "doesNotMatch notRegex notMatch notInclude": not(is.matches),
  oneOf: is.isOneOf,
  "instanceOf typeOf type isArray isString isNumber isObject isFunction isBoolean": is.hasType,
  "ok assert isOk strict": is.holds,
  "notOk isNotOk": not(is.holds),
  "truthy exists": is.isPresent,
  "falsy notExists": not(is.isPresent),
  "true isTrue": is.isTrue,
  "false isFalse": is.isFalse,
  isNull: is.isNull,
  isNotNull: not(is.isNull),
  isUndefined: isUndefined,
  isDefined: not(isUndefined),
  isEmpty: is.isEmpty,
  isNotEmpty: not(is.isEmpty),
  lengthOf: is.hasLength,
  "closeTo approximately": is.isWithin,
  isBelow: is.isBelow,
  isAtMost: is.isAtMost,
  isAbove: is.isAbove,
  isAtLeast: is.isAtLeast,
  "property propertyVal": (subject, args) => hasProperty(subject, args),
  "throws throwsAsync rejects isRejected": throwsOrSays,
  "doesNotThrow doesNotReject notThrows notThrowsAsync resolves ifError error": is.doesNotThrow,
  pass: is.cannotFail,
});

const NEGATIONS = nameSet("not");
const EXPECTS = nameSet("expect expectAsync expectTypeOf should");
const BARE = nameSet(
  "strictEqual deepEqual deepStrictEqual notStrictEqual equal notEqual ok throws rejects doesNotThrow",
);

export function assertion(code: Of<"call" | "member">, scope: Scope): Claim[] | undefined {
  const links = chainOf(code);
  const start = links.findIndex(
    ({ name, args }, position) => EXPECTS.has(name) && (position > 0 || args !== undefined || name === "expect"),
  );
  return (
    (start < 0 ? undefined : chained(links, start, scope)) ??
    (code.kind === "call" ? called(code, links, scope) : undefined)
  );
}

function chained(links: Link[], start: number, scope: Scope): Claim[] | undefined {
  const [previous, link, next] = [links[start - 1], links[start], links[start + 1]];
  if (!link) return undefined;
  if (previous && link.name === "should")
    return link.args
      ? cypress(previous.code, links.slice(start))
      : fluent(previous.code, links.slice(start + 1), EXPECT, NEGATIONS);
  if (previous && start > 1) return supertest(links, start);
  if (!link.args && next?.name === "assertions") return [{ subject: next.code, incidental: true }];
  const opening = link.args ? start : /^(?:soft|poll|element)$/.test(next?.name ?? "") ? start + 1 : -1;
  // A type test has no argument: `expect<Cart>().type.toBe<Order>()`.
  const subject = links[opening]?.args?.[0] ?? links[opening]?.code;
  if (!subject || scope.valuesOf(link.code)[0]?.kind === "function") return undefined;
  const rest = links.slice(opening + 1);
  const last = rest.at(-1);
  // A matcher that is not called checks nothing.
  if (!last || (/^to[A-Z]/.test(last.name) && !last.args)) return is.cannotFail(subject, []);
  const measured = rest.some(({ name, args }) => /^length(?:Of)?$/.test(name) && !args);
  const claims = fluent(subject, rest, EXPECT, NEGATIONS).map((claim): Claim =>
    measured ? { ...claim, aspect: "length" } : claim,
  );
  if (rest[0]?.name === "rejects" && !claims.some(({ aspect }) => aspect === "error"))
    return rejection(subject, claims);
  return claims.length > 0 ? claims : is.unknown(last.name)(subject, []);
}

function rejection(action: Code, claims: Claim[]): Claim[] {
  const [first] = claims;
  if (first?.strength === "bound") return is.throwing(action, first.expected);
  return first?.expected && first.strength !== "presence" ? throws(action, [first.expected]) : is.throwing(action);
}

// `.should("have.length", 2).and("be.visible")`
function cypress(subject: Code, links: Link[]): Claim[] | undefined {
  const claims = links.flatMap(({ name, args: [chainer, ...args] = [], code }) => {
    const words = name === "should" || name === "and" ? (stringOf(chainer)?.split(".") ?? []) : [];
    const chain = words.map((word, position) => ({
      name: word,
      code,
      args: position === words.length - 1 ? args : undefined,
    }));
    return fluent(subject, chain, EXPECT, NEGATIONS);
  });
  return claims.length > 0 ? claims : undefined;
}

// `request(app).get("/").expect(200).expect("Content-Type", /json/)`
function supertest(links: Link[], start: number): Claim[] | undefined {
  const subject = links[start - 1]?.code;
  const args = links.slice(start).flatMap(({ name, args = [] }) => (name === "expect" ? args : []));
  const expectations = args.filter((arg) => arg.kind !== "function" && !/^(?:done|cb)$/.test(print(arg)));
  return subject && expectations.length > 0 ? expectations.map((expected) => ({ subject, expected })) : undefined;
}

function called(code: Of<"call">, links: Link[], scope: Scope): Claim[] | undefined {
  const alias = scope.resolve(code.callee);
  const callee = alias.kind === "member" || alias.kind === "name" ? alias : code.callee;
  const name = lastName(callee);
  if (callee.kind === "name") {
    if (name === "assert") return applied(is.holds, code, code.args);
    // tap hands its assertions to the test, which may take them apart: `({ is, same }) => …`.
    const matcher =
      (BARE.has(name) || scope.isVariable(name)) && alias.kind !== "function" && name !== "error"
        ? ASSERT.get(name)
        : undefined;
    return matcher && applied(matcher, code, code.args);
  }
  const owner = callee.kind === "member" ? print(callee.object) : "";
  const isAssert = /(?:^|\.)assert(?:\.strict)?$/.test(owner);
  if (name === "fail" || links.length > 4 || (!isAssert && !/^(?:t\d?|tt|st|tap|childTest|plan)$/.test(owner)))
    return undefined;
  const matcher = (owner === "sinon.assert" ? EXPECT : ASSERT).get(name) ?? (isAssert ? is.unknown(name) : undefined);
  // tap and tape take options after an assertion's own arguments.
  const isOff = !isAssert && booleanOf(option(code.args.slice(2), "skip", "todo")?.value) === true;
  return matcher && applied(isOff ? is.cannotFail : matcher, code, code.args);
}

const WILDCARDS = vocabulary<Matcher>({
  any: is.hasType,
  "anything truthy": is.isPresent,
  "objectContaining arrayContaining arrayWithExactContents mapContaining setContaining": is.resembles,
  "stringContaining stringMatching": is.matches,
  closeTo: digits,
});

export function wildcard(subject: Code, expected: Code): Claim[] | undefined {
  const owner = receiverOf(expected);
  if (!owner || !/^(?:expect|jasmine)$/.test(print(owner))) return undefined;
  return WILDCARDS.get(lastName(expected))?.(subject, argumentsOf(expected));
}

export function fails(code: Code): boolean {
  if (code.kind !== "call") return false;
  const callee = print(code.callee);
  if (/^(?:done|cb|reject)$/.test(callee)) return /^e(?:rr(?:or)?)?$/.test(code.args.map(print).join());
  return /^(?:fail|(?:t|tap|(?:\w+\.)?assert|expect|should|done)\.fail|expect\.unreachable)$/.test(callee);
}
