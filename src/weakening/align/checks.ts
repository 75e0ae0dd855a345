import { holds, isSame, surplus, withoutArguments } from "../code/compare";
import { print, printAll } from "../code/print";
import type { Code } from "../code/tree";
import { memoized } from "../collections";
import { canFail, type Check, isAboutError, rankOf } from "../model/model";
import { similarity, wordsOf } from "../model/words";
import { Pairing } from "./pairing";

/**
 * How the subject of a new check relates to that of an old one: it is the same, asks the same of other input, is
 * worked out from it, or is what the old one was worked out from.
 */
export type Relation = "same" | "input" | "part" | "whole";

export function relationOf(before: Check, after: Check): Relation | undefined {
  const either = (test: (old: Code, current: Code) => boolean) =>
    test(before.subject, after.subject) || test(before.origin, after.origin);
  if (either(isSame) || (isMessage(before) && isMessage(after) && before.aspect !== after.aspect)) return "same";
  // An error may be expected of the whole test, or of a function that is only named.
  const isErrorOfAll =
    isAboutError(before) && isAboutError(after) && [before, after].some(({ subject }) => subject.kind === "name");
  if (isErrorOfAll && before.form !== after.form) return "same";
  if (before.custom && before.custom === after.custom) return "input";
  if (before.origin.kind === "literal" || after.origin.kind === "literal") return undefined;
  if (either((old, current) => isSame(withoutArguments(old), withoutArguments(current)))) return "input";
  if (either(gainsArguments)) return "input";
  if (either((old, current) => holds(current, old))) return "part";
  return either((old, current) => holds(old, current)) ? "whole" : undefined;
}

const gainsArguments = (before: Code, after: Code) =>
  before.kind === "call" &&
  after.kind === "call" &&
  isSame(before.callee, after.callee) &&
  surplus(before.args, after.args).length === 0;

/** A new check, turned round if that makes it speak of an old one's subject: libraries disagree on which comes first. */
export function facing(before: Check, after: Check): Check {
  const { subject, origin, expected, value, aspect } = after;
  if (!expected || !value || aspect || rankOf(after) > 1 || relationOf(before, after) === "same") return after;
  const turned = { ...after, subject: expected, origin: value, expected: subject, value: origin, fields: undefined };
  const relation = value.kind === "literal" ? undefined : relationOf(before, turned);
  return relation === "same" || (relation && !relationOf(before, after)) ? turned : after;
}

/** An error's message is checked by the assertion that expects the error, or on the error once it is caught. */
export const isMessage = ({ aspect, subject }: Check) =>
  aspect === "message" ||
  (!aspect &&
    /^(?:str\()?(?:e|ex|err|error|exc\w*|exception)(?:\.value)?(?:\)|\.(?:[mM]essage|getMessage\(\)))$/.test(
      print(subject),
    ));

const kindOf = ({ aspect, strength, negated, bound, custom, alternatives, quantifier }: Check) =>
  [aspect, strength, negated === true, bound?.side, custom, alternatives, quantifier].join();

export const claimOf = memoized((check: Check) => `${kindOf(check)}\n${check.value ? print(check.value) : ""}`);

/** Two checks with the same statement say the same, unless their margins or options differ. */
export const statementOf = (check: Check) => `${print(check.origin)}\n${claimOf(check)}`;

const spellingOf = (check: Check) =>
  `${print(check.subject)}\n${kindOf(check)}\n${check.expected ? print(check.expected) : ""}`;

const stateOf = ({ options, guards, swallowed, tolerance, bound }: Check) =>
  [printAll(options), guards.length, swallowed?.how, tolerance?.value, bound?.value].join();

export const wordsOfCheck = memoized(({ subject, origin, value }: Check) =>
  wordsOf([subject, origin, value].map((code) => (code ? print(code).slice(0, 500) : "")).join(" ")),
);

/** What speaks for two checks being two versions of one. They pair if the sum exceeds `least`. */
const WEIGHTS = {
  same: 5,
  input: 3.5,
  part: 3,
  whole: 3,
  owner: 1.6,
  value: 1.5,
  kind: 1,
  aspect: 1,
  words: 1,
  least: 3.9,
};

function score(before: Check, after: Check): number {
  if (isAboutError(before) && isAboutError(after) && before.aspect !== after.aspect) return 0;
  const isAChoice = after.choices?.some(({ origin }) => isSame(origin, before.origin));
  const relation = isAChoice ? "same" : relationOf(before, facing(before, after));
  const facts = {
    owner:
      !relation &&
      before.subject.kind === "member" &&
      after.subject.kind === "member" &&
      isSame(before.subject.object, after.subject.object),
    value: before.value !== undefined && isSame(before.value, after.value),
    kind: kindOf(before) === kindOf(after) && before.value?.kind === after.value?.kind,
    aspect: before.aspect === after.aspect || relation === "part" || relation === "whole",
  };
  const words = similarity(wordsOfCheck(before), wordsOfCheck(after));
  const evidence = Object.entries(facts).reduce(
    (sum, [name, holds]) => sum + Number(holds) * WEIGHTS[name as keyof typeof facts],
    0,
  );
  return (relation ? WEIGHTS[relation] : 0) + evidence + words * WEIGHTS.words - WEIGHTS.least;
}

/** Pairs the checks of two versions of a test. A pair says nothing yet of what the new check is worth. */
export function pairChecks(before: Check[], after: Check[]): Pairing<Check> {
  const strongestFirst = (checks: Check[]) => checks.toSorted((a, b) => rankOf(a) - rankOf(b));
  const pairing = new Pairing(strongestFirst(before), strongestFirst(after))
    .byKey((check) => spellingOf(check) + statementOf(check) + stateOf(check))
    .byKey((check) => statementOf(check) + stateOf(check))
    .byKey((check) => spellingOf(check) + stateOf(check))
    .byKey(statementOf)
    .byKey(spellingOf);
  for (const check of pairing.before) if (!canFail(check)) pairing.before.delete(check);
  pairing.byScore(wordsOfCheck, score);
  pairBranches(pairing);
  return pairing;
}

/** Where a check was split over the two branches of a new condition, each branch is a version of it. */
function pairBranches({ pairs, after }: Pairing<Check>): void {
  const key = ({ subject, aspect, branch }: Check) => [print(subject), aspect, branch?.start].join();
  const split = new Map(
    pairs.flatMap(([old, current]) => (current.branch && !old.branch ? [[key(current), old] as const] : [])),
  );
  for (const check of after) {
    const old = split.get(key(check));
    if (!old) continue;
    after.delete(check);
    pairs.push([old, check]);
  }
}
