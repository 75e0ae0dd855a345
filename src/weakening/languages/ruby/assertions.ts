import { argumentsOf, chainOf, lastName, type Link, vocabulary } from "../../code/chain";

import { at, booleanOf, type Code, listOf, type Of, stringOf } from "../../code/tree";
import * as is from "../../model/claims";
import { about, applied, type Claim, flipped, type Matcher, not } from "../../model/claims";
import { callAt } from "../common/statements";

const memberOf = (object: Code, name: string) => at(object, { kind: "member", object, name });
const compared = (left: Code, operator: string, right: Code) =>
  is.holds(at(left, { kind: "binary", operator, left, right }), []);
const ofAll =
  (matcher: Matcher): Matcher =>
  (subject, args) =>
    args.flatMap((arg) => matcher(subject, [arg]));
const asList =
  (matcher: Matcher): Matcher =>
  (subject, args) =>
    matcher(subject, [listOf(subject, args)]);

const raises: Matcher = (action, args) => {
  const [first, second] = args.filter(({ kind }) => kind !== "function");
  const [type, message] = first?.kind === "literal" ? [undefined, first] : [first, second];
  return is.throwing(
    action,
    type,
    message,
    message?.kind === "literal" && message.type === "regex" ? "pattern" : "exact",
  );
};

const RSPEC = vocabulary<Matcher>({
  "eq eql equal": is.equals,
  be: (subject, args) => (args.length > 0 ? is.equals : is.isPresent)(subject, args),
  match: (subject, args) => (args[0]?.kind === "list" ? is.equals : is.matches)(subject, args),
  match_array: is.resembles,
  "contain_exactly have_attributes hash_including a_hash_including array_including": asList(is.resembles),
  "include start_with end_with cover have_key have_content have_text a_string_including a_string_matching": ofAll(
    is.matches,
  ),
  "be_a be_an be_a_kind_of be_kind_of be_instance_of be_an_instance_of an_instance_of instance_of kind_of respond_to":
    is.hasType,
  "be_truthy be_present exist": is.isPresent,
  "be_falsey be_falsy": not(is.isPresent),
  be_true: is.holds,
  be_false: not(is.holds),
  be_nil: is.isNull,
  be_between: is.isBetween,
  "raise_error raise_exception": raises,
  anything: is.cannotFail,
});

/** The claims of what is given to `to`, such as `be_within(1).of(3)` or `be > 3`. */
function matched(subject: Code, matcher: Code): Claim[] {
  if (matcher.kind === "binary") return compared(subject, matcher.operator, matcher.right);
  const [first, ...links] = chainOf(matcher);
  if (!first) return [];
  const { name, args = [] } = first;
  const argsOf = (wanted: string) => links.find((link) => link.name === wanted)?.args;
  const others = (joint: string) =>
    links.flatMap((link) => (link.name === joint && link.args?.[0] ? matched(subject, link.args[0]) : []));
  if (name === "receive" || name === "have_received")
    return received(memberOf(subject, stringOf(args[0]) ?? ""), links);
  if (name === "change") return [...changed(subject, args, links), ...others("and")];
  if (name === "be_within") return is.isWithin(subject, [...(argsOf("of") ?? argsOf("percent_of") ?? []), ...args]);
  if (/^be_\w+$/.test(name) && !RSPEC.has(name) && args.length === 0)
    return is.holds(memberOf(subject, `${name.slice(3)}?`), []);
  const claims = (RSPEC.get(name) ?? is.unknown(name))(subject, [...args, ...(argsOf("with_message") ?? [])]);
  const alternatives = 1 + links.filter((link) => link.name === "or").length;
  if (alternatives === 1) return [...claims, ...others("and")];
  return claims.map((claim) => ({
    ...claim,
    alternatives,
    strength: claim.strength === "exact" ? "pattern" : claim.strength,
  }));
}

const CHANGES = vocabulary<Matcher>({ "by to from": is.equals, by_at_least: is.isAtLeast, by_at_most: is.isAtMost });

function changed(action: Code, watched: Code[], links: Link[]): Claim[] {
  const value = callAt(action, "change", [action, ...watched]);
  return [
    { subject: value },
    ...links.flatMap(
      ({ name, args = [] }) => CHANGES.get(name)?.(memberOf(value, name.replace(/_at_\w+/, "")), args) ?? [],
    ),
  ];
}

function received(method: Code, links: Link[]): Claim[] {
  const given = links.find(({ name }) => name === "with")?.args;
  return about("calls", given ? asList(is.equals) : is.isPresent)(method, given ?? []);
}

const operator: Matcher = (left, [name, right]) =>
  right ? compared(left, stringOf(name) ?? "", right) : is.holds(memberOf(left, stringOf(name) ?? ""), []);

/** Minitest's forms with the subject first, as in `_(subject).must_equal expected`. */
const MINITEST = vocabulary<Matcher>({
  "equal same be_same_as": is.equals,
  "match includes include": is.matches,
  "instance_of kind_of be_instance_of be_kind_of respond_to": is.hasType,
  "nil be_nil": is.isNull,
  "empty be_empty": is.isEmpty,
  "operator predicate be": operator,
  "in_delta be_close_to be_within_delta": is.isCloseTo(([amount = 0.001]) => [{ amount, unit: "absolute" }]),
  "in_epsilon be_within_epsilon": is.isCloseTo(([amount = 0.001]) => [{ amount, unit: "relative" }]),
  "raises raise": (action, args) =>
    raises(
      action,
      args.filter((arg) => arg.kind !== "pair" && stringOf(arg) === undefined),
    ),
  nothing_raised: is.doesNotThrow,
  "": is.holds,
});
const EXPECTED_FIRST = /^(?:equal|same|match|instance_of|kind_of|in_delta|in_epsilon)$/;

export function assertion(code: Of<"call" | "member">): Claim[] | undefined {
  const links = chainOf(code);
  const position = links.findIndex(({ name }) =>
    /^(?:to|not_to|to_not|should|should_not|(?:must|wont)_\w+)$/.test(name),
  );
  const link = links[position];
  if (!link) return code.kind === "call" && code.callee.kind === "name" ? asserted(code) : expectedCall(links);

  const previous = links[position - 1];
  const isWrapped = previous !== undefined && /^(?:expect|_|value|expect_any_instance_of)$/.test(previous.name);
  const subject =
    (isWrapped ? previous.args?.[0] : previous?.name === "is_expected" ? undefined : previous?.code) ??
    at(code, { kind: "name", name: "subject" });
  const [first] = link.args ?? [];
  if (link.name === "should" && !first) return spelledOut(subject, links.slice(position + 1));
  const claims =
    link.name.includes("should") || isWrapped || previous?.name === "is_expected"
      ? first && matched(subject, first)
      : undefined;
  const [, verb, form = ""] = /^(must|wont)_(\w+)$/.exec(link.name) ?? [];
  const found = verb ? (MINITEST.get(form) ?? is.unknown(form))(subject, link.args ?? []) : claims;
  return /not|wont/.test(verb ?? link.name) ? found?.map(is.negate) : found;
}

// Bacon's and test-spec's `total.should.not.equal 3`.
function spelledOut(subject: Code, links: Link[]): Claim[] | undefined {
  const verb = links.find(({ name, args }) => name !== "not" && (name !== "be" || args));
  if (!verb) return undefined;
  const matcher = verb.name === "be" ? is.equals : (MINITEST.get(verb.name.replace("?", "")) ?? is.unknown(verb.name));
  return (links.some(({ name }) => name === "not") ? not(matcher) : matcher)(subject, verb.args ?? []);
}

// Mocha's `gateway.expects(:charge).with(5)`.
function expectedCall(links: Link[]): Claim[] | undefined {
  const position = links.findIndex(({ name }) => name === "expects");
  const [owner, method] = [links[position - 1]?.code, stringOf(links[position]?.args?.[0])];
  return owner && method ? received(memberOf(owner, method), links) : undefined;
}

function asserted(code: Of<"call">): Claim[] | undefined {
  const [, verb, form = ""] = /^(assert_not|assert_no(?=_match)|assert|refute)(?:_(\w+))?$/.exec(lastName(code)) ?? [];
  const known = verb && MINITEST.get(form);
  if (!known) return undefined;
  const matcher = EXPECTED_FIRST.test(form) ? flipped(known) : known;
  const block = code.args.filter(({ kind }) => kind === "function");
  return applied(verb === "assert" ? matcher : not(matcher), code, [
    ...block,
    ...code.args.filter(({ kind }) => kind !== "function"),
  ]);
}

export function wildcard(subject: Code, expected: Code): Claim[] | undefined {
  const name = lastName(expected);
  // Equality with a value's class is what `instance_of` asserts.
  if (subject.kind === "member" && subject.name === "class" && /^[A-Z]/.test(name))
    return is.hasType(subject.object, [expected]);
  if (name === "anything" || name === "any_args") return is.cannotFail(subject, []);
  if (expected.kind === "name" && /^be_(?:present|truthy)$/.test(name)) return is.isPresent(subject, []);
  const isMatcher =
    expected.kind === "call" &&
    expected.callee.kind === "name" &&
    /^(?:an?_|be_|(?:hash|array)_including|instance_of|kind_of)/.test(name);
  return isMatcher ? RSPEC.get(name)?.(subject, argumentsOf(expected)) : undefined;
}

export function fails(code: Code): boolean {
  const callee = code.kind === "call" ? code.callee : code;
  if (callee.kind !== "name") return false;
  return callee.name === "assert" ? booleanOf(argumentsOf(code)[0]) === false : /^(?:flunk|fail)$/.test(callee.name);
}
