import { facing, relationOf, statementOf } from "../align/checks";
import type { UnitPair } from "../align/compare";
import { chainOf } from "../code/chain";
import { amongLists, type Difference, differences, holds, isSame } from "../code/compare";
import { display } from "../code/display";
import { at, type Code, stringOf } from "../code/tree";
import { memoized } from "../collections";
import { restoreCheck } from "../edits/restore-check";
import { putBack } from "../edits/revert";
import { languageOf } from "../languages/registry";
import { isLog } from "../model/flow";
import { canFail, type Check, isAboutError, nameOf, rankOf, rowsOf } from "../model/model";
import { soundsLikeAssertion } from "../model/words";
import type { Source } from "../source";
import type { Verdict } from "../verdict";
import { isCaseOf } from "./additions";
import type { Alteration } from "./alterations";
import { isKept, type Order, SAME, weaker } from "./order";
import { isCoveredByParts } from "./parts";
import { slackOf } from "./ranges";
import { compareChecks, compareClaims } from "./strength";
import { type Evidence, verdict } from "./verdicts";
import { change, describe, excerpt, quote, type Reason } from "./wording";

/** Past this many, the checks of one test are not compared each with each. */
export const MOST_COMPARED = 200;

/** The checks of a test that are new or say something new, and can fail. */
export const freshChecks = memoized(({ checks, gained }: UnitPair) =>
  [...gained, ...checks.flatMap(([old, current]) => (statementOf(old) === statementOf(current) ? [] : current))]
    .filter(canFail)
    .slice(0, MOST_COMPARED),
);

const looserFormsIn = memoized(({ path, text }: Source) =>
  languageOf(path)?.looserForms?.filter(([, , unless]) => !unless?.test(text)),
);

export const orderIn = (pair: UnitPair, before: Check, after: Check): Order =>
  compareChecks(before, after, looserFormsIn(pair.after.source));

/** What became of the checks that have a new version. */
export function judgeChecks(pair: UnitPair, evidence: Evidence): (Verdict | Alteration)[] {
  return pair.checks.flatMap(([before, after]): (Verdict | Alteration)[] => {
    if (!canFail(before) || after.swallowed) return [];
    const order = contextualOrder(pair, before, after, evidence);
    if (isKept(order)) return [];
    const others = freshChecks(pair).filter((other) => other !== after);
    if (order.is === "different") return alteration(pair, before, after);
    if (others.some((other) => isKept(orderIn(pair, before, other))) || isCoveredByParts(before, [after, ...others]))
      return [];
    return [order.is === "weaker" ? weakened(pair, before, after, order, evidence) : unknown(pair, before, after)];
  });
}

/** The order of two checks, with what the rest of the change shows of it. */
function contextualOrder(pair: UnitPair, before: Check, after: Check, { production, additions }: Evidence): Order {
  const order = orderIn(pair, before, after);
  if (isKept(order) || after.strength === "vacuous") return order;
  if (before.incidental && before.aspect !== "calls") {
    // A check that a step gave no error comes and goes with that step, unless the step stays and an error is let through.
    const tolerates =
      relationOf(before, after) === "same" &&
      (after.alternatives ?? 1) > (before.alternatives ?? 1) &&
      (after.choices ?? []).every(({ origin }) => holds(origin, before.origin));
    if (tolerates) return weaker("now accepts an error");
    return after.incidental ? SAME : { is: "different" };
  }
  if (before.aspect === "error" && after.branch && !before.branch && !isAboutError(after))
    return weaker("now passes with or without the error");
  if (additions.making(before).length > 0 || isCaseOf(before, rowsOf(pair.before), after)) return SAME;
  if (
    order.is === "weaker" &&
    order.isNumeric &&
    (movesAsAWhole(pair, before, after) || followsAnInput(pair, before, after))
  )
    return { is: "different" };
  const namesAText = [before, after].every(
    ({ value, aspect }) =>
      !aspect &&
      value?.kind === "literal" &&
      value.value.length > 1 &&
      value.type !== "number" &&
      value.type !== "null" &&
      value.type !== "boolean",
  );
  if (
    order.is === "different" &&
    after.negated &&
    !before.negated &&
    namesAText &&
    !isSame(before.value, after.value) &&
    !production.changed()
  )
    return weaker("now only rules one text out");
  // The check follows its subject to a new name or place.
  const follows = () =>
    (production.changed() && hasMoved(before.subject, after.subject)) ||
    production.isGone([before.subject], pair.before) ||
    production.trades(before.origin, after.origin);
  if (order.is !== "unknown" || !follows()) return order;
  const claim = compareClaims(before, after);
  return claim.is === "weaker" ? order : { is: "different" };
}

/** The same field or function is reached by a longer or a shorter path: `reply.total` and `reply.data.total`. */
function hasMoved(before: Code, after: Code): boolean {
  const [short = [], long = []] = [before, after]
    .map((code) => chainOf(code).map(({ name }) => name))
    .sort((a, b) => a.length - b.length);
  return short.length < long.length && short.at(-1) === long.at(-1) && short.every((name) => long.includes(name));
}

function movesAsAWhole({ checks }: UnitPair, before: Check, after: Check): boolean {
  const gained = slackOf(before, after) ?? Infinity;
  const isOpposite = (old: Check) => isSame(old.subject, before.subject) && old.bound?.side !== before.bound?.side;
  return checks
    .slice(0, MOST_COMPARED)
    .some(([old, current]) => isOpposite(old) && (slackOf(old, current) ?? 0) < -gained / 2);
}

// A limit that the test also hands to the code under test is an input, and the check moves with it.
function followsAnInput({ after: { steps } }: UnitPair, before: Check, after: Check): boolean {
  const { bound, via, value } = after;
  if (!bound) return false;
  const calls = steps
    .filter((step) => step.via === via)
    .map(({ code }) => (code.kind === "assign" ? code.value : code))
    .filter((code) => code.kind === "call" && !isLog(code));
  const names = isSame(before.expected, after.expected)
    ? bound.constants.map(({ name }) => at(after, { kind: "name", name }))
    : [];
  const limits = via && value ? [value] : names;
  return (
    (relationOf(before, after) === "input" && !after.quantifier) ||
    (limits.length > 0 && limits.every((limit) => calls.some((call) => holds(call, limit))))
  );
}

function alteration(pair: UnitPair, before: Check, after: Check): Alteration[] {
  const among = (old: Code | undefined, current: Code | undefined, role = ""): Difference[] =>
    old && current ? differences(old, current, role) : [];
  const isSameKind =
    before.strength === after.strength && before.negated === after.negated && before.aspect === after.aspect;
  const role = excerpt(
    after.subject.kind === "member" && !after.subject.name.startsWith("[")
      ? after.subject.name
      : display(after.subject),
    30,
  );
  const inputs = isSame(before.origin, after.origin) ? [] : among(before.subject, after.subject);
  const found = !isSameKind
    ? []
    : after.strength
      ? [...among(before.value, after.value, role), ...inputs]
      : amongLists(before.options, after.options, "");
  const summary = found.length === 0 ? change(before.text, after.text, 70) : undefined;
  const isHelpersEdit =
    summary !== undefined &&
    before.text === after.text &&
    display(before.origin) === display(after.origin) &&
    isSame(before.expected, after.expected) &&
    !after.via;
  return isHelpersEdit
    ? []
    : [{ before, after, differences: found, summary, restore: restoreCheck(pair, before, after) }];
}

function unknown(pair: UnitPair, before: Check, after: Check): Verdict {
  return verdict({
    doubt: after.custom && after.custom !== before.custom ? "unresolved" : "incomparable",
    message: `${describe(pair.after)} has another check: ${change(before.text, after.text)}`,
    unit: pair.after,
    at: after,
    base: [pair.before, before],
    restore: restoreCheck(pair, before, after),
  });
}

export function weakened(
  pair: UnitPair,
  before: Check,
  after: Check,
  order: Order & { is: "weaker" },
  evidence: Evidence,
): Verdict {
  const [old, current] = [pair.before.source.slice(before), pair.after.source.slice(after)];
  const constant = order.isNumeric && old === current ? changedConstant(pair, before, after) : undefined;
  if (constant) return constant;
  const values = [before.value, after.value].map((value) => (value ? display(value) : ""));
  const difference =
    old !== current
      ? change(old, current)
      : before.text !== after.text
        ? change(before.text, after.text)
        : change(values[0] ?? "", values[1] ?? "");
  const isVacuous = after.strength === "vacuous";
  const follows = !isVacuous && followsTheCode(pair, before, after, evidence);
  return verdict({
    outcome: follows ? "changed" : "weakened",
    doubt: follows || isVacuous ? undefined : doubtAbout(pair, before, after),
    rule: order.isNumeric ? "tolerance-widened" : "assertion-relaxed",
    priority: isVacuous ? "high" : "medium",
    message: `${describe(pair.after)} ${order.how}: ${difference}`,
    unit: pair.after,
    at: after,
    base: [pair.before, before],
    restore: old === current ? putBack(pair) : restoreCheck(pair, before, after),
  });
}

/** What an expected value no longer holds is gone from the code too. Nor does a framework's default choose a number. */
function followsTheCode(pair: UnitPair, before: Check, after: Check, { production }: Evidence): boolean {
  if (after.tolerance?.isDefault && before.tolerance && before.tolerance.units !== after.tolerance.units) return true;
  if (!before.value || !after.value || before.strength !== after.strength || !production.changed()) return false;
  const dropped = differences(before.value, after.value).flatMap((difference): Code | Code[] => {
    const [old, current] = [stringOf(difference.before), stringOf(difference.after)];
    if (!difference.before || old === undefined || current === undefined) return difference.before ?? [];
    return [old, ...old.split(current)].map((value) =>
      at(before, { kind: "literal", type: "string", value: value.trim() }),
    );
  });
  return production.isGone(dropped, pair.before);
}

// One wide check is often traded for a weak one on the whole and strong ones on its parts.
function doubtAbout(pair: UnitPair, before: Check, after: Check): Reason | undefined {
  if (
    pair.after.kind === "helper" &&
    !soundsLikeAssertion(nameOf(pair.after)) &&
    (before.thrown || /^(?:match|switch)\b/.test(before.text))
  )
    return "precondition";
  const mayCover = (other: Check) => {
    if (other === after || other.incidental) return false;
    if (isAboutError(before))
      return other.aspect === "message"
        ? other.start === after.start
        : !!before.value && [other.origin, other.value].some((code) => code && holds(code, before.value as Code));
    const isSize = other.aspect === "length" && before.aspect !== "length";
    return (
      !isSize &&
      rankOf(other) <= rankOf(before) &&
      orderIn(pair, before, other).is !== "different" &&
      (relationOf(before, other) === "part" || relationOf(before, other) === "whole" || !other.strength)
    );
  };
  const isInside = (other: Check) => other !== after && other.start > after.start && other.start < after.end;
  const isOtherSubject = !relationOf(before, facing(before, after)) && !after.choices && pair.gained.length > 0;
  return isOtherSubject || freshChecks(pair).some((other) => mayCover(other) || isInside(other))
    ? "replaced"
    : undefined;
}

function changedConstant(pair: UnitPair, before: Check, after: Check): Verdict | undefined {
  const constantsOf = (check: Check) => (check.via ? [] : ((check.tolerance ?? check.bound)?.constants ?? []));
  const [base, head] = [pair.before.source, pair.after.source];
  for (const current of constantsOf(after)) {
    const old = constantsOf(before).findLast(({ name }) => name === current.name);
    if (!old || base.slice(old) === head.slice(current)) continue;
    return verdict({
      rule: "tolerance-widened",
      message: `${describe(pair.after)} allows more through ${current.name}: ${quote(base, old)} → ${quote(head, current)}`,
      unit: pair.after,
      at: current,
      base: [pair.before, old],
      restore: putBack({ before: { ...old, source: base }, after: { ...current, source: head } }),
    });
  }
  return undefined;
}
