import { count } from "../../text/format";
import { relationOf, statementOf } from "../align/checks";
import type { UnitPair } from "../align/compare";
import { chainOf } from "../code/chain";
import { holds, isSame, literalsIn, surplus } from "../code/compare";
import { print } from "../code/print";
import { booleanOf, type Code } from "../code/tree";
import { groupBy, memoized } from "../collections";
import { revert, whereItWas } from "../edits/revert";
import { mayCheck } from "../model/flow";
import { type Call, canFail, type Check, isAboutError, nameOf, rankOf, tellingChecks } from "../model/model";
import { mentions, soundsLikeAssertion } from "../model/words";
import { encloses } from "../source";
import type { Verdict } from "../verdict";
import { freshChecks, MOST_COMPARED, orderIn, weakened } from "./checks";
import { disarmedIn } from "./commented";
import { STUBS } from "./inert-steps";
import { isKept } from "./order";
import { isCoveredByParts } from "./parts";
import { isPresence } from "./strength";
import { type Evidence, verdict } from "./verdicts";
import { change, describe, quote, type Reason } from "./wording";

/** What became of the checks that have no new version: each is made in another way, left with its subject, or lost. */
export function judgeLostChecks(pair: UnitPair, evidence: Evidence): Verdict[] {
  if (pair.lost.length === 0 || pair.after.sides.deleted) return [];
  const isDisarmed = disarmedIn(pair.before, pair.after);
  const open = pair.lost.filter(
    (check) =>
      (isDisarmed(check) && (!check.incidental || check.subject.kind === "call")) ||
      !isStillMade(check, pair, evidence),
  );
  const verdicts: Verdict[] = [];
  const spare = freshChecks(pair).filter((other) => other.strength === "vacuous");
  spare.push(...pair.gained.filter(({ strength }) => strength === "vacuous"));
  const lost = open.filter((check) => {
    const weaker =
      isDisarmed(check) || check.incidental
        ? undefined
        : (pair.gained.find((other) => relationOf(check, other) && orderIn(pair, check, other).is === "weaker") ??
          spare.pop());
    const order = weaker && orderIn(pair, check, weaker);
    if (weaker && order?.is === "weaker") verdicts.push(weakened(pair, check, weaker, order, evidence));
    return !weaker;
  });
  const isGone = (check: Check) =>
    evidence.production.isGone([check.subject, check.origin, ...(check.value ? [check.value] : [])], pair.before);
  const fates = groupBy(lost, (check) =>
    isGone(check) ? "gone" : isDisarmed(check) ? "lost" : (doubtAbout(check, lost, pair, evidence) ?? "lost"),
  );
  const [fate, checks] =
    [...fates].sort(
      ([a], [b]) => Number(b === "lost") - Number(a === "lost") || Number(a === "gone") - Number(b === "gone"),
    )[0] ?? [];
  return fate && checks ? [...verdicts, ...reportLoss(pair, checks, lost, fate)] : verdicts;
}

function isStillMade(check: Check, pair: UnitPair, { additions }: Evidence): boolean {
  if (check.incidental && !isOnlyTrace(check, pair)) return true;
  const fresh = freshChecks(pair);
  const remaining = pair.after.checks.filter(canFail).slice(0, MOST_COMPARED);
  // A check that only stays stands for another just where it says more, or where nothing happens between the two.
  const covers = (other: Check) => {
    const order = relationOf(check, other) && orderIn(pair, check, other);
    if (!order) return false;
    if (check.branch && !other.branch && order.is === "different") return relationOf(check, other) === "same";
    if (fresh.includes(other) || other.repeated !== check.repeated) return isKept(order);
    return (
      isKept(order) &&
      ((isPresence(check) && order.is === "stronger") ||
        (!!check.branch && !other.branch) ||
        isInOneRun(check, other, pair))
    );
  };
  // The type of a caught error is the long way to expect it.
  const isExpected =
    check.strength === "bound" && fresh.some(({ aspect, value }) => aspect === "error" && isSame(value, check.value));
  // The assertion that it is part of now expects something else.
  const isTurned = pair.checks.some(
    ([old, current]) =>
      !old.via &&
      encloses(old, check) &&
      !isAboutError(check) &&
      (isTurnedOver(old, current) || (old.start !== check.start && orderIn(pair, old, current).is === "different")),
  );
  return (
    isExpected ||
    isTurned ||
    remaining.some(covers) ||
    isCoveredByParts(check, fresh) ||
    additions.making(check).length > 0
  );
}

const isTurnedOver = (old: Check, current: Check) =>
  old.negated !== current.negated || (!old.incidental && current.incidental);

/** A check that a step gave no error leaves with that step, and is no news then, unless the test has no other. */
function isOnlyTrace(check: Check, { before, after }: UnitPair): boolean {
  if (check.via || check.aspect === "calls") return false;
  if (check.form === "expect.assertions")
    return after.body.includes("^{") && !after.body.includes("ssertions(") && !after.checks.some(isAboutError);
  const call = check.origin.kind === "member" ? check.origin.object : check.origin;
  const stays =
    call.kind === "call" &&
    after.steps.some(({ origin }) => holds(origin, call)) &&
    !after.checks.some(({ origin }) => isSame(origin, check.origin));
  return (
    stays ||
    (before.kind === "test" && !after.checks.some(canFail) && after.size === 0 && tellingChecks(before).length === 0)
  );
}

// Calling `next()` twice checks two things, and calling a getter twice does not.
const ACTS = /\((?!\))|\b(?!(?:get|is|has)[A-Z_])\w+\(\)/;

/** Whether two checks stood in one run of checks, with nothing between them that could change their subject. */
function isInOneRun(check: Check, other: Check, { before, checks }: UnitPair): boolean {
  const [old] = checks.find(([, current]) => current === other) ?? [];
  if (!old || ACTS.test(print(check.subject))) return false;
  const [start, end] = [Math.min(old.end, check.end), Math.max(old.start, check.start)];
  return !before.steps.some((step) => start <= step.start && step.start < end);
}

/** Why a check that nothing is seen to make may not be lost. Likeness is enough for that, and for no more. */
function doubtAbout(
  check: Check,
  lost: Check[],
  pair: UnitPair,
  { production, additions }: Evidence,
): Reason | undefined {
  if (check.form === "expect.assertions") return undefined;
  if (newCalls(pair).some((call) => isGiven(check, call))) return "unresolved";
  if (isPrecondition(check, pair)) return "precondition";
  const fresh = pair.gained.filter((other) => canFail(other) && !other.incidental);
  const isAsStrong = (other: Check) =>
    rankOf(other) <= Math.max(rankOf(check), 2) ||
    isAboutError(other) ||
    other.asCondition === true ||
    (production.changed() && !isPresence(other));
  if (fresh.some(isAsStrong) && (production.changed() || assertionsIn(fresh) >= assertionsIn(lost))) return "replaced";
  if (freshChecks(pair).some((other) => maySpeakForMany(other, check, pair))) return "replaced";
  if (additions.makesAlike(check) && !freshChecks(pair).some((other) => isSame(other.subject, check.subject)))
    return "replaced";
  if (pair.after.kind === "test" && pair.after.size > pair.before.size) return "replaced";
  if (check.via && additions.calls(check.via.name)) return "replaced";
  if (additions.hasDataAbout(`${print(check.subject)} ${check.value ? print(check.value) : ""}`)) return "replaced";
  if (
    check.branch &&
    !pair.after.checks.some(({ branch }) => branch) &&
    pair.checks.some(([old]) => old.branch?.start === check.branch?.start)
  )
    return "mayNotHaveRun";
  if (!production.changed()) return undefined;
  if (expectsAnotherOutcome(check, pair)) return "replaced";
  return production.mayBeGone(`${print(check.subject)} ${check.value ? print(check.value) : ""}`)
    ? "subjectEdited"
    : undefined;
}

/** A new loop, a new helper's checks, an unknown assertion or a comparison of a large value may say what several said. */
function maySpeakForMany(other: Check, check: Check, { gained }: UnitPair): boolean {
  const isNew = gained.includes(other);
  const isLarge =
    rankOf(other) <= 1 &&
    !other.aspect &&
    (!other.value || print(other.value).length > 30 || (isNew && other.value.kind !== "literal"));
  const isGivenIt =
    !!other.strength &&
    !!check.value &&
    print(check.value).length > 4 &&
    other.text.includes(print(check.value).replaceAll('"', ""));
  const isOnIt = isNew || relationOf(check, other) !== undefined || other.value?.kind === "literal";
  return (
    isGivenIt ||
    (other.repeated === true && !check.repeated) ||
    (!other.strength && (isNew || other.start === check.start)) ||
    (isNew && !!other.via) ||
    (isLarge && isOnIt && !other.incidental)
  );
}

const assertionsIn = (checks: Check[]) => new Set(checks.map(({ start }) => start)).size;

/** The new calls whose definition was not found, and that may be assertions. */
const newCalls = memoized(({ before, after, lost }: UnitPair): Call[] => {
  const isLeftOver = ({ text, name }: Call) =>
    lost.some(({ subject, custom }) => print(subject).includes(text) && custom !== name);
  const mayAssert = (call: Call) =>
    mayCheck({ ...call, isStatement: true }) && !call.helper && !STUBS.test(call.name) && call.receiver !== "allow";
  const key = ({ text, isStatement }: Call) => `${text} ${isStatement}`;
  const known = new Set(before.calls.map(({ name, isStatement }) => `${name} ${isStatement}`));
  const fresh = surplus(after.calls, before.calls, key).filter(
    ({ name, isStatement }) => !known.has(`${name} ${isStatement}`),
  );
  // Each link of a chain that stands alone is as good as a statement.
  const statements = new Set(fresh.filter((call) => call.isStatement && mayAssert(call)).map(({ start }) => start));
  const calls = fresh.filter((call) => mayAssert(call) && !isLeftOver(call)).slice(0, MOST_COMPARED);
  return calls.map((call) => ({ ...call, isStatement: statements.has(call.start) }));
});

const rootOf = (code: Code) => chainOf(code)[0]?.code ?? code;

/** A call is given what a check expected or, if it is made for its effect or named as that check was, its subject. */
function isGiven({ subject, value, custom }: Check, { args, isStatement, name }: Call): boolean {
  const expected = value ? literalsIn(value).filter((each) => print(each).length > 5) : [];
  const parts = isStatement || name === custom ? [subject, rootOf(subject), ...expected] : expected;
  return args.some((arg) => parts.some((part) => holds(arg, part)));
}

/** It asks for a type, a presence or no error of something that the test or helper goes on to use. */
function isPrecondition(check: Check, { before, after }: UnitPair): boolean {
  if (check.custom && /^check/i.test(check.custom) && booleanOf(check.subject) !== undefined) return true;
  if (check.incidental) return after.checks.some(canFail) || before.kind !== "test";
  const isWeak = !check.aspect && (isPresence(check) || (check.strength === "bound" && !check.bound));
  const root = print(rootOf(check.subject));
  // What a helper checks of its argument and no longer uses is what it was called for.
  if (before.kind === "helper" && !before.isHook && !soundsLikeAssertion(nameOf(before)))
    return mentions(after.body, root) ? isWeak : !before.parameters.includes(root);
  const text = print(check.subject);
  const isUsed =
    after.body.includes(`${text}.`) ||
    after.body.includes(`${text}[`) ||
    (/By[A-Z]\w+\(/.test(text) && after.body.includes(text));
  return (isWeak && !check.asCondition && isUsed) || (isWeak && check.thrown === true && after.checks.some(canFail));
}

/** What the test checked of the old outcome does not exist in the new one. */
function expectsAnotherOutcome(check: Check, pair: UnitPair): boolean {
  const turned = pair.checks
    .filter(([old, current]) => !old.aspect === !check.aspect || isAboutError(old) || isAboutError(current))
    .filter(
      ([old, current]) =>
        statementOf(old) !== statementOf(current) &&
        orderIn(pair, old, current).is === "different" &&
        isSame(old.subject, current.subject) === !isAboutError(current),
    );
  const passesNow =
    isAboutError(check) && nameOf(pair.before) !== nameOf(pair.after) && !pair.after.checks.some(isAboutError);
  return (
    passesNow ||
    turned.some(([old, current]) => isAboutError(current) || isSame(rootOf(old.subject), rootOf(check.subject)))
  );
}

function reportLoss(
  pair: UnitPair,
  [first, ...others]: [Check, ...Check[]],
  all: Check[],
  fate: Reason | "gone" | "lost",
): Verdict[] {
  const { before, after } = pair;
  const judged = {
    outcome: fate === "gone" ? ("changed" as const) : undefined,
    doubt: fate === "gone" || fate === "lost" ? undefined : fate,
    unit: after,
  };
  const surviving = new Map(pair.checks.filter(([old]) => !old.via).map(([old, current]) => [old.start, current]));
  const whole = [first, ...others].find(({ start }) => !surviving.has(start));
  const rest = surviving.get(first.start);
  if (!whole && rest) {
    const how = first.aspect === "message" ? "no longer checks the error's message" : "dropped part of a check";
    const message = `${describe(after)} ${how}: ${change(first.text, rest.text)}`;
    return [
      verdict({
        ...judged,
        rule: "assertion-relaxed",
        message,
        at: rest,
        base: [before, first],
        restore: revert(pair, { base: all }),
      }),
    ];
  }
  const shown = whole ?? first;
  const noneLeft = fate === "lost" && after.kind === "test" && after.size === 0 && tellingChecks(after).length === 0;
  const note = fate === "gone" ? " along with what it tested" : noneLeft ? " and has none left" : "";
  const text = shown.via
    ? `${quote(before.source, shown)}, which made ${shown.text.split("\n", 1).join().slice(0, 90)}`
    : quote(before.source, shown);
  return [
    verdict({
      ...judged,
      rule: "assertion-removed",
      priority: noneLeft ? "high" : "medium",
      message: `${describe(after)} lost ${count(assertionsIn([first, ...others]), "check")}${note}: ${text}`,
      at: after.source.lineAt(whereItWas(pair, shown)),
      base: [before, shown],
      restore: revert(pair, { base: all }),
      cause: assertionsIn(all) === 1 ? text : undefined,
      removal: true,
    }),
  ];
}
