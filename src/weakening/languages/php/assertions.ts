import { argumentsOf, chainOf, lastName, type Link, nameSet, vocabulary } from "../../code/chain";
import { print } from "../../code/print";
import { at, type Code, listOf, type Of, stringOf } from "../../code/tree";
import * as is from "../../model/claims";
import { about, applied, type Claim, flipped, type Matcher, not } from "../../model/claims";

/** The subject of an exception that is expected of whatever the test does next. */
export const THE_TEST: Code = { kind: "name", name: "the test", start: 0, end: 0 };

const contains: Matcher = (subject, args) => {
  const [item] = args;
  return subject.kind === "list" && item ? is.isOneOf(item, [subject]) : is.matches(subject, args);
};

// Before `assertEqualsWithDelta`, the delta came after the message.
const equals: Matcher = (subject, args) => {
  const [expected, , delta] = args;
  return expected && delta ? is.isWithin(subject, [expected, delta]) : is.equals(subject, args);
};

const hasKey: Matcher = (object, [key]) =>
  is.isPresent(at(object, { kind: "member", object, name: stringOf(key) ?? `[${key ? print(key) : ""}]` }), []);

/** Without `assert` and `Not`. Those that compare take the subject second. */
const PHPUNIT = vocabulary<Matcher>({
  "Same Equals JsonStringEqualsJsonString XmlStringEqualsXmlString StringEqualsFile FileEquals ObjectEquals":
    flipped(equals),
  "EqualsCanonicalizing EqualsIgnoringCase ArraySubset": flipped(is.resembles),
  EqualsWithDelta: flipped(is.isWithin),
  "Contains ContainsEquals StringContainsString StringContainsStringIgnoringCase": flipped(contains),
  "StringStartsWith StringEndsWith MatchesRegularExpression MatchRegularExpression RegExp StringMatchesFormat": flipped(
    is.matches,
  ),
  "ArrayHasKey ObjectHasProperty ObjectHasAttribute": flipped(hasKey),
  "InstanceOf InternalType": flipped(is.hasType),
  "IsArray IsString IsInt IsFloat IsBool IsObject IsNumeric IsCallable IsIterable IsResource IsList Json": (subject) =>
    is.hasType(subject, []),
  Count: flipped(is.hasLength),
  GreaterThan: flipped(is.isAbove),
  GreaterThanOrEqual: flipped(is.isAtLeast),
  LessThan: flipped(is.isBelow),
  LessThanOrEqual: flipped(is.isAtMost),
  True: is.isTrue,
  False: is.isFalse,
  Null: is.isNull,
  Empty: is.isEmpty,
  That: (subject, [constraint]) => (constraint && wildcard(subject, constraint)) ?? [{ subject, expected: constraint }],
});

const CONSTRAINTS = vocabulary<Matcher>({
  "equalTo identicalTo": is.equals,
  equalToWithDelta: is.isWithin,
  "stringContains stringStartsWith stringEndsWith matchesRegularExpression": is.matches,
  "isInstanceOf isType": is.hasType,
  greaterThan: is.isAbove,
  lessThan: is.isBelow,
  anything: is.cannotFail,
  arrayHasKey: hasKey,
  logicalOr: (subject, options) => {
    const [first] = (options[0] && wildcard(subject, options[0])) ?? [{ subject }];
    if (!first) return [];
    return [
      { ...first, alternatives: options.length, strength: first.strength === "exact" ? "pattern" : first.strength },
    ];
  },
});

const PEST = vocabulary<Matcher>({
  "toBe toEqual toMatchSnapshot": is.equals,
  "toMatchArray toMatchObject toEqualCanonicalizing": is.resembles,
  toEqualWithDelta: is.isWithin,
  "toContain toContainEqual toMatch toStartWith toEndWith": is.matches,
  toBeIn: is.isOneOf,
  "toHaveKey toHaveProperty": (subject, args) =>
    hasKey(subject, args).flatMap((claim) => (args[1] ? is.equals(claim.subject, [args[1]]) : claim)),
  "toBeInstanceOf toBeArray toBeString toBeInt toBeFloat toBeBool toBeObject toBeNumeric toBeCallable toBeJson":
    is.hasType,
  "toHaveCount toHaveLength": is.hasLength,
  toBeTruthy: is.isPresent,
  toBeFalsy: not(is.isPresent),
  toBeTrue: is.isTrue,
  toBeFalse: is.isFalse,
  toBeNull: is.isNull,
  toBeEmpty: is.isEmpty,
  toBeGreaterThan: is.isAbove,
  toBeGreaterThanOrEqual: is.isAtLeast,
  toBeLessThan: is.isBelow,
  toBeLessThanOrEqual: is.isAtMost,
  toBeBetween: is.isBetween,
  toThrow: (action, [type, message]) => is.throwing(action, type, message),
});
const CALL_COUNTS = vocabulary<Matcher>({
  any: is.cannotFail,
  "at atLeastOnce": is.isPresent,
  atLeast: is.isAtLeast,
  atMost: is.isAtMost,
});
const MOCKERY_COUNTS = vocabulary<Matcher>({
  "once twice times never": is.equals,
  "atLeast atMost between": is.isPresent,
});
const NEGATIONS = nameSet("not");

export function assertion(code: Of<"call" | "member">): Claim[] | undefined {
  const links = chainOf(code);
  if (links[0]?.name === "expect" && links[0].args) return expectations(links);
  const stub = links.findIndex(({ name }) => /^should(?:Not)?(?:Receive|HaveReceived)$/.test(name));
  if (stub > 0) return mockeryExpectation(links, stub);
  const spec = specExpectation(links);
  if (spec) return spec;
  const isMock = links.some(({ name }) => name === "expects" || name === "with");
  const mock = isMock ? links.findIndex(({ name }) => name === "expects" || name === "method") : -1;
  if (mock > 0) return mockExpectation(links, mock);
  if (code.kind !== "call" || links.length > 2) return undefined;
  const name = lastName(code);
  const matcher = name.startsWith("assert") ? PHPUNIT.get(name.replace(/^assert|(?:Does)?Not/g, "")) : undefined;
  if (matcher) return applied(name.includes("Not") ? not(matcher) : matcher, code, code.args);
  return name === "assert" ? applied(is.holds, code, code.args) : expectedError(name, code.args);
}

// Without `should` and `Not`.
const PHPSPEC = vocabulary<Matcher>({
  "Return Be Equal BeEqualTo BeLike": is.equals,
  "HaveType BeAnInstanceOf ReturnAnInstanceOf Implement BeArray BeString BeInteger BeBool BeFloat BeObject": is.hasType,
  "Contain StartWith EndWith Match HaveKey": is.matches,
  HaveCount: is.hasLength,
  BeApproximately: is.isWithin,
  "BeCalled HaveBeenCalled": about("calls", is.isPresent),
  "BeCalledTimes HaveBeenCalledTimes": about("calls", is.equals),
  "BeCalledOnce HaveBeenCalledOnce": is.isCalledTimes(1),
});

// PhpSpec's `$this->total()->shouldReturn(3)`, and Prophecy's `$mock->save()->shouldBeCalled()`.
function specExpectation(links: Link[]): Claim[] | undefined {
  const position = links.findIndex(({ name, args }) => args && /^should[A-Z]/.test(name));
  const [subject, link, next] = [links[position - 1]?.code, links[position], links[position + 1]];
  if (!subject || !link?.args) return undefined;
  const [error] = link.args;
  if (link.name === "shouldThrow" && next) {
    const action = at(next.code, {
      kind: "call",
      callee: at(next.code, { kind: "name", name: next.name }),
      args: next.args ?? [],
    });
    return error?.kind === "call" ? is.throwing(action, error.callee, error.args[0]) : is.throwing(action, error);
  }
  const matcher = PHPSPEC.get(link.name.replace(/^should(?:Not)?/, ""));
  return matcher && (link.name.startsWith("shouldNot") ? not(matcher) : matcher)(subject, link.args);
}

export function expectedError(name: string, [first, second]: Code[]): Claim[] | undefined {
  if (name === "expectException" || name === "setExpectedException") return is.throwing(THE_TEST, first, second);
  if (name === "expectExceptionObject" && first?.kind === "call")
    return is.throwing(THE_TEST, first.callee, first.args[0]);
  return name.startsWith("expectExceptionMessage") ? is.throwing(THE_TEST, undefined, first).slice(1) : undefined;
}

// In `expect($a)->not->toBe(1)->and($b)->toBe(2)`, `not` applies to one matcher and `and` starts anew.
function expectations(links: Link[]): Claim[] {
  let subject = THE_TEST;
  return links.flatMap((link, position) => {
    if (link.name === "expect" || link.name === "and") subject = link.args?.[0] ?? subject;
    const previous = links[position - 1];
    const chain = previous?.name === "not" ? [previous, link] : [link];
    return /^to[A-Z]/.test(link.name) ? is.fluent(subject, chain, PEST, NEGATIONS) : [];
  });
}

// `$mock->expects($this->once())->method("save")->with(1)`
function mockExpectation(links: Link[], position: number): Claim[] | undefined {
  const argsOf = (name: string) => links.find((link) => link.name === name)?.args;
  const [object, times] = [links[position - 1]?.code, argsOf("expects")?.[0]];
  if (!object) return undefined;
  const method = at(object, { kind: "member", object, name: stringOf(argsOf("method")?.[0]) ?? "" });
  const count = times && (CALL_COUNTS.get(lastName(times)) ?? is.equals);
  const given = argsOf("with") ?? argsOf("withConsecutive");
  // A map or a callback may check the arguments in its own way.
  const isDelegated = !given && (argsOf("willReturnMap") ?? argsOf("willReturnCallback"));
  // A getter that is told what to return feeds the code under test, and goes when a real object does that.
  const incidental = !given && argsOf("willReturn") !== undefined && /^(?:get|is|has)[A-Z]/.test(method.name);
  const calls = count
    ? about("calls", count)(method, argumentsOf(times).length > 0 ? argumentsOf(times) : [times])
    : [];
  return [
    ...(isDelegated ? [{ subject: method, incidental: true }] : []),
    ...calls.map((claim) => ({ ...claim, incidental })),
    ...(given ? is.equals(method, [listOf(method, given)]) : []),
  ];
}

// `$mock->shouldReceive("save")->once()->with(1)`. With no count and no arguments it is only a stub.
function mockeryExpectation(links: Link[], position: number): Claim[] {
  const [object, link, ...rest] = links.slice(position - 1);
  if (!object || !link) return [];
  const method = at(object.code, { kind: "member", object: object.code, name: stringOf(link.args?.[0]) ?? "" });
  const count = link.name === "shouldReceive" ? rest.find(({ name }) => MOCKERY_COUNTS.has(name)) : link;
  const given = rest.find(({ name }) => name === "with" || name === "withArgs")?.args;
  const times =
    count && (count.name === "times" ? (count.args ?? []) : [at(method, { kind: "name", name: count.name })]);
  return [
    ...(times ? about("calls", MOCKERY_COUNTS.get(count.name) ?? is.equals)(method, times) : []),
    ...(given ? is.equals(method, [listOf(method, given)]) : []),
  ];
}

export function wildcard(subject: Code, expected: Code): Claim[] | undefined {
  const isConstraint = expected.kind === "call" && /^(?:this|self|static)\.\w+$/.test(print(expected.callee));
  const name = lastName(expected);
  // Within a structure, an exact constraint pins its value as a literal does.
  if (!isConstraint || (subject === expected && CONSTRAINTS.get(name) === is.equals)) return undefined;
  return CONSTRAINTS.get(name)?.(subject, argumentsOf(expected));
}

export const fails = (code: Code) =>
  code.kind === "call" && /^(?:this|self|static|Assert)\.fail$/.test(print(code.callee));
