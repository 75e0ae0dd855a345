import { lastName, vocabulary } from "../../code/chain";
import { print } from "../../code/print";
import { at, listOf, option, stringOf, type Code } from "../../code/tree";
import * as is from "../../model/claims";
import { about, type Claim, type Matcher, not } from "../../model/claims";
import { nothing } from "../common/matchers";

export const isUndefined: Matcher = (subject) => is.equals(subject, [at(subject, { kind: "name", name: "undefined" })]);
const snapshot: Matcher = (subject, args) =>
  /^[^\n]*\.(?:png|jpe?g)$/.test(stringOf(args[0]) ?? "")
    ? screenshot(subject, args)
    : is.equals(subject, args.slice(-1));
const screenshot: Matcher = (subject, args) => {
  const limits = ["maxDiffPixels", "maxDiffPixelRatio", "threshold", "failureThreshold"].flatMap(
    (name) => option(args, name) ?? [],
  );
  const tolerance = limits.map(({ value }) => ({ amount: value, unit: "absolute" as const }));
  return [{ subject, strength: "subset", expected: args.find(({ kind }) => kind !== "list"), tolerance }];
};

export const hasProperty: Matcher = (subject, [key, value]) => {
  const property = at(subject, {
    kind: "member",
    object: subject,
    name: stringOf(key) ?? (key ? `[${print(key)}]` : ""),
  });
  return value ? is.equals(property, [value]) : is.isPresent(property, []);
};

/** An error is described by a class, a message, a pattern, an instance or an object of those. */
export const throws: Matcher = (action, args) => {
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

export const digits = is.isCloseTo(([amount = 2]) => [{ amount, unit: "places", factor: 0.5 }]);

// Jest, Vitest, Jasmine and Playwright.
export const EXPECT = vocabulary<Matcher>({
  "toBe toEqual toStrictEqual toHaveText toHaveValue toHaveValues toHaveURL toHaveTitle toHaveId": is.equals,
  "toHaveReturnedWith toHaveLastReturnedWith toHaveResolvedWith toBeResolvedTo toEqualTypeOf": is.equals,
  "toMatchSnapshot toMatchInlineSnapshot toMatchFileSnapshot toMatchAriaSnapshot": snapshot,
  "toHaveScreenshot toMatchImageSnapshot": screenshot,
  "toMatchObject toIncludeSameMembers toMatchTypeOf": is.resembles,
  "toMatch toContain toContainEqual toContainText toHaveTextContent toStartWith toEndWith toInclude": is.matches,
  toBeOneOf: is.isOneOf,
  "toBeInstanceOf toBeTypeOf": is.hasType,
  "toBeArray toBeString toBeNumber toBeBoolean toBeObject toBeFunction Array String Number Boolean Object Function":
    is.hasType,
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
  calledWithMatch: (subject, args) => about("calls", is.resembles)(subject, [listOf(subject, args)]),
  "throw throws Throw rejected rejectedWith reverted revertedWith": throws,
  fulfilled: is.doesNotThrow,
});

// node:assert, Chai's assert, AVA, tap and tape.
export const ASSERT = vocabulary<Matcher>({
  "equal equals strictEqual deepEqual deepStrictEqual is same strictSame looseEqual deepEquals propEqual": is.equals,
  "notEqual notStrictEqual notDeepEqual notDeepStrictEqual not notSame strictNotSame isNot": not(is.equals),
  "snapshot matchSnapshot": (subject) => is.equals(subject, []),
  "partialDeepStrictEqual like has hasStrict sameMembers sameDeepMembers includeMembers deepInclude containsAllKeys propContains":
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
