import { print } from "../../code/print";
import { type Code, listOf, stringOf } from "../../code/tree";
import * as is from "../../model/claims";
import { type Claim, type Matcher, not } from "../../model/claims";
import { ofEach } from "../common/matchers";
import { hasProperty, isUndefined, throws } from "./matchers";

const PHRASES: [RegExp, Matcher][] = [
  [/^to (?:be|equal|exhaustively satisfy)$/, is.equals],
  [/^to (?:satisfy|have properties)$/, is.resembles],
  [/^to (?:contain|match|(?:start|begin|end) with)$/, ofEach(is.matches)],
  [/^to be one of$/, is.isOneOf],
  [/^to be an?$/, is.hasType],
  [/^to be an? (?:string|number|boolean|function|array|object)$/, is.hasType],
  [/^to be (?:ok|truthy)$/, is.isPresent],
  [/^to be falsy$/, not(is.isPresent)],
  [/^to be true$/, is.isTrue],
  [/^to be false$/, is.isFalse],
  [/^to be null$/, is.isNull],
  [/^to be undefined$/, isUndefined],
  [/^to be defined$/, not(isUndefined)],
  [/^to be empty$/, is.isEmpty],
  [/^to have length$/, is.hasLength],
  [/^to have (?:own )?property$/, hasProperty],
  [/^to be close to$/, is.isCloseTo(([amount = 1e-9]) => [{ amount, unit: "absolute" }])],
  [/^to be (?:less than|below)$/, is.isBelow],
  [/^to be less than or equal to$/, is.isAtMost],
  [/^to be (?:greater than|above)$/, is.isAbove],
  [/^to be greater than or equal to$/, is.isAtLeast],
  [/^to be within$/, is.isBetween],
  [/^to (?:throw(?: an?| error| exception)?|error|be rejected(?: with(?: error satisfying)?)?)$/, throws],
];

/** The claims of Unexpected's `expect(subject, "to equal", value)`, given the arguments after the subject. */
export function unexpected(subject: Code, args: Code[]): Claim[] {
  const phrase = stringOf(args[0]) ?? "";
  const matcher = PHRASES.find(([pattern]) => pattern.test(phrase.replace(/^not /, "")))?.[1];
  // `expect.it(…)` stands for further assertions.
  if (!matcher || args.some((arg) => arg.kind === "call" && print(arg).startsWith("expect.it(")))
    return [{ subject, expected: listOf(subject, args) }];
  return (phrase.startsWith("not ") ? not(matcher) : matcher)(subject, args.slice(1));
}
