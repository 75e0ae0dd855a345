import { argumentsOf, chainOf, lastName, type Link, nameSet, receiverOf, vocabulary } from "../../code/chain";
import { print } from "../../code/print";
import type { Scope } from "../../code/scope";
import { at, booleanOf, type Code, type Of, option, stringOf } from "../../code/tree";
import * as is from "../../model/claims";
import { applied, type Claim, fluent, type Matcher } from "../../model/claims";
import { usesTap } from "./lowering";
import { ASSERT, digits, EXPECT, throws } from "./matchers";
import { unexpected } from "./unexpected";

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
    (code.kind === "call" ? (consumedMock(code, scope) ?? called(code, links, scope)) : undefined)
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
  const [, ...phrase] = links[opening]?.args ?? [];
  if (phrase.length > 0 && rest.every(({ name, args }) => args && /^(?:and|then)$/.test(name)))
    return [phrase, ...rest.flatMap(({ name, args = [] }) => (name === "and" ? [args] : []))].flatMap((args) =>
      unexpected(subject, args),
    );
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
  // A snapshot holds the message, out of sight.
  if (first?.strength === "exact" && !first.expected) return is.throwing(action, undefined, action);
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

// nock's `scope.done()` asserts `scope.isDone()`.
function consumedMock(code: Of<"call">, scope: Scope): Claim[] | undefined {
  const object = lastName(code) === "done" && code.args.length === 0 ? receiverOf(code) : undefined;
  if (!object || (!/scope\d*$/i.test(lastName(object)) && chainOf(scope.resolve(object))[0]?.name !== "nock"))
    return undefined;
  const callee = at(code, { kind: "member", object, name: "isDone" });
  return is.isTrue({ ...code, callee }, []);
}

// Deno's standard library.
const DENO = vocabulary<Matcher>({
  "assertEquals assertStrictEquals": is.equals,
  "assertNotEquals assertNotStrictEquals": is.not(is.equals),
  "assertObjectMatch assertArrayIncludes": is.resembles,
  "assertMatch assertStringIncludes": is.matches,
  assertInstanceOf: is.hasType,
  assertExists: is.isPresent,
  assertAlmostEquals: is.isWithin,
});

const TAP_SYNONYMS = vocabulary({ true: "ok", false: "notOk" });

// tap looks for the message that it is given within the error's.
const asTapDoes = (claims: Claim[], scope: Scope): Claim[] =>
  claims.map((claim) => (claim.aspect === "message" && usesTap(scope) ? { ...claim, strength: "pattern" } : claim));

function called(code: Of<"call">, links: Link[], scope: Scope): Claim[] | undefined {
  const alias = scope.resolve(code.callee);
  const callee = alias.kind === "member" || alias.kind === "name" ? alias : code.callee;
  const name = lastName(callee);
  if (callee.kind === "name") {
    if (name === "assert") return applied(is.holds, code, code.args);
    const standard = DENO.get(name);
    if (standard && alias.kind !== "function") return applied(standard, code, code.args);
    // tap hands its assertions to the test, which may take them apart: `({ is, same }) => …`.
    const matcher =
      (BARE.has(name) || scope.isVariable(name)) && alias.kind !== "function" && name !== "error"
        ? ASSERT.get(name)
        : undefined;
    return matcher && asTapDoes(applied(matcher, code, code.args), scope);
  }
  const owner = callee.kind === "member" ? print(callee.object) : "";
  const isAssert = /(?:^|\.)[aA]ssert(?:\.strict)?$/.test(owner);
  // nodeunit hands the test its assertions, and should.js has them beside its chains.
  if (/^should(?:\.not)?$/.test(owner) || (owner === "test" && scope.isVariable(owner))) {
    const found = ASSERT.get(name === "exist" ? "exists" : name);
    return found && applied(owner.endsWith(".not") ? is.not(found) : found, code, code.args);
  }
  if (name === "fail" || links.length > 4 || (!isAssert && !/^(?:t\d?|tt|st|tap|childTest|plan)$/.test(owner)))
    return undefined;
  const plainName = (!isAssert && usesTap(scope) && TAP_SYNONYMS.get(name)) || name;
  const matcher =
    (owner === "sinon.assert" ? EXPECT : ASSERT).get(plainName) ?? (isAssert ? is.unknown(name) : undefined);
  // tap and tape take options after an assertion's own arguments.
  const isOff = !isAssert && booleanOf(option(code.args.slice(2), "skip", "todo")?.value) === true;
  const claims = matcher && applied(isOff ? is.cannotFail : matcher, code, code.args);
  return claims && !isAssert ? asTapDoes(claims, scope) : claims;
}

const WILDCARDS = vocabulary<Matcher>({
  any: is.hasType,
  "anything truthy": is.isPresent,
  "objectContaining arrayContaining arrayWithExactContents mapContaining setContaining": is.resembles,
  "stringContaining stringMatching": is.matches,
  closeTo: digits,
});

export function wildcard(subject: Code, expected: Code): Claim[] | undefined {
  if (expected.kind === "member" && /^sinon\.match\.\w+$/.test(print(expected))) return is.isPresent(subject, []);
  const owner = receiverOf(expected);
  if (!owner || !/^(?:expect|jasmine)$/.test(print(owner))) return undefined;
  return WILDCARDS.get(lastName(expected))?.(subject, argumentsOf(expected));
}

export function fails(code: Code): boolean {
  if (code.kind !== "call") return false;
  const callee = print(code.callee);
  if (/^(?:assert|(?:assert|t)\.ok)$/.test(callee)) return booleanOf(code.args[0]) === false;
  if (/^(?:done|cb|reject)$/.test(callee)) return /^e(?:rr(?:or)?)?$/.test(code.args.map(print).join());
  return /^(?:fail|(?:t|tap|(?:\w+\.)?assert|expect|should|done)\.fail|expect\.unreachable)$/.test(callee);
}
