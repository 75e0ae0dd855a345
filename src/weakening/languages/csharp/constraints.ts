import { chainOf, type Link, vocabulary } from "../../code/chain";
import { at, type Code, option, positional } from "../../code/tree";
import * as is from "../../model/claims";
import { type Claim, type Matcher, not } from "../../model/claims";
import { anyOf, isRelativelyClose, nothing, spread, withNumber } from "../common/matchers";
import { TYPE } from "./lowering";

/** For a matcher that is given a type, as an argument or in angle brackets. */
export const ofType =
  (matcher: Matcher): Matcher =>
  (subject, args) =>
    matcher(subject, [option(args, TYPE)?.value ?? args[0] ?? subject]);

const CONSTRAINTS = vocabulary<Matcher>({
  "Is Has Does Contains With And Within Percent Ulps After PollEvery Using AsCollection IgnoreCase": nothing,
  "Seconds Milliseconds MilliSeconds Minutes Hours Days Ticks": nothing,
  "EqualTo SameAs SamePath": is.equals,
  "EquivalentTo SubsetOf SupersetOf": is.resembles,
  "Contain Item Member Key Value ContainKey ContainValue Substring StartWith StartsWith EndWith EndsWith Match":
    is.matches,
  AnyOf: spread(is.isOneOf),
  "TypeOf InstanceOf AssignableTo AssignableFrom": ofType(is.hasType),
  True: is.isTrue,
  False: is.isFalse,
  "Null Default": is.isNull,
  Empty: is.isEmpty,
  Zero: withNumber(is.equals, 0),
  Positive: withNumber(is.isAbove, 0),
  Negative: withNumber(is.isBelow, 0),
  LessThan: is.isBelow,
  "LessThanOrEqualTo AtMost": is.isAtMost,
  GreaterThan: is.isAbove,
  "GreaterThanOrEqualTo AtLeast": is.isAtLeast,
  InRange: is.isBetween,
});

/** The claims of an NUnit constraint, such as `Is.Not.Null.And.Count.EqualTo(2)`. */
export function constraint(subject: Code, code: Code): Claim[] {
  const links = chainOf(code);
  if (links[0]?.name === "Throws") return thrown(subject, links.slice(1));
  const options: Link[][] = [[]];
  for (const link of links) {
    if (link.name === "Or") options.push([]);
    else options.at(-1)?.push(link);
  }
  const claims = options.flatMap((option) => conjunction(subject, option));
  if (claims.length === 0) return [{ subject, expected: code }];
  return options.length > 1 ? anyOf(claims) : claims;
}

function conjunction(whole: Code, links: Link[]): Claim[] {
  let [subject, negated] = [whole, false];
  return links.flatMap(({ name, args, code }, position) => {
    if (name === "And") [subject, negated] = [whole, false];
    if (name === "Not" || name === "No") negated = !negated;
    const matcher =
      name === "Contains" && args
        ? is.matches
        : name === "EqualTo"
          ? equality(links.slice(position + 1))
          : CONSTRAINTS.get(name);
    if (matcher) return (negated ? not(matcher) : matcher)(subject, args ?? []);
    if (name !== "Not" && name !== "No") subject = at(code, { kind: "member", object: subject, name });
    return [];
  });
}

function equality(modifiers: Link[]): Matcher {
  const has = (name: string) => modifiers.find((link) => link.name === name);
  const [amount] = has("Within")?.args ?? [];
  if (!amount) return has("IgnoreCase") ? is.resembles : is.equals;
  const unit = modifiers.find(({ name }) => /^(?:Milliseconds|Seconds|Minutes|Hours)$/.test(name));
  const measured = unit ? at(amount, { kind: "pair", key: unit.name, value: amount }) : amount;
  return (subject, [expected = subject]) =>
    (has("Percent") ? isRelativelyClose(0.01) : is.isWithin)(subject, [expected, measured]);
}

function thrown(action: Code, links: Link[]): Claim[] {
  const [first] = links;
  if (!first || first.name === "Nothing") return is.doesNotThrow(action, []);
  const typed = links.find(({ name }) => /^(?:TypeOf|InstanceOf)$/.test(name))?.args;
  const type = typed
    ? (option(typed, TYPE)?.value ?? positional(typed)[0])
    : at(first.code, { kind: "name", name: first.name });
  const start = links.findIndex(({ name }) => name === "Message" || name === "And");
  const messages =
    start < 0
      ? []
      : conjunction(
          action,
          links.slice(start).filter(({ name }) => name !== "Message"),
        );
  return [
    ...is.throwing(action, type, typed ? undefined : first.args?.[0]),
    ...messages.map((claim): Claim => ({ ...claim, aspect: "message" })),
  ];
}
