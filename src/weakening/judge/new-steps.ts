import type { UnitPair } from "../align/compare";
import { chainOf, lastName } from "../code/chain";
import { isSame, pathBetween } from "../code/compare";
import { print } from "../code/print";
import type { Code } from "../code/tree";
import { revert } from "../edits/revert";
import { canFail, rowsOf, type Step } from "../model/model";
import type { Verdict } from "../verdict";
import { actsOnAll, isInert } from "./inert-steps";
import { type Evidence, verdict } from "./verdicts";
import { describe, quote, type Reason } from "./wording";

/** It ends the run, catches what would fail it, or takes a test or a matcher away. */
const TAMPERS =
  /^(?:process|sys|os)\.(?:exit|Exit)\(0?\)|^process\.\w+\(["'](?:unhandledRejection|uncaughtException)|^(?:_ = )?recover\(\)|^(?:del test_|test_\w+ = None)|^expect\.extend\(\{\s*to(?:Be|Equal)\b/;
/** A marker of pytest's that is not read as a mark is only a label. */
const PLAIN_MARKER = /\bmark\.(?!filterwarnings\("(?!error))/;
const MUTATES = /^(?:delete|Object\.(?:assign|defineProperty)|setattr)$|(?:^|\.)(?:sort|pop)(?:$|\.)/i;

export function judgeNewStep(step: Step, pair: UnitPair, { production, decides }: Evidence): Verdict[] {
  const isNewAnswer = step.isConditional && decides(step, pair.after);
  const doubt = isNewAnswer ? "decides" : doubtAboutNew(step, pair, production.changed);
  if (!doubt) return [];
  const message = `${describe(pair.after)} has a new ${step.isMarker ? "marker" : "step"}: ${quote(pair.after.source, step)}`;
  return [verdict({ doubt, message, unit: pair.after, at: step, restore: revert(pair, { head: [step] }) })];
}

/** More set-up takes nothing from a test, unless it steers it, or overwrites what is checked or what checks. */
function doubtAboutNew(step: Step, pair: UnitPair, productionChanged: () => boolean): Reason | undefined {
  const [{ code, isMarker, via, start }, { before, after }] = [step, pair];
  if (!via && TAMPERS.test(after.source.slice(step))) return "unknown";
  if (!via && overwritesSubject(step, pair, productionChanged)) return "leavesOut";
  if (isInert(step, after)) return undefined;
  if (actsOnAll(after)) return "onEveryTest";
  if (isMarker) {
    const isKnown =
      ["list", "pair", "literal", "assign"].includes(code.kind) ||
      PLAIN_MARKER.test(print(code)) ||
      after.calls.some((call) => call.start === start && call.helper);
    return isKnown || (after.kind !== "test" && after.size === 0) || after.bases.includes(lastName(code))
      ? undefined
      : "unknown";
  }
  if (code.kind === "assign") {
    const replacesRunner =
      /^(?:\w+\.)?(?:expect|assert\w*|it|test|describe|collect_ignore\w*)(?:\.\w+)?$/.test(print(code.target)) &&
      code.value.kind !== "call" &&
      code.value.kind !== "member";
    return replacesRunner ? "onEveryTest" : undefined;
  }
  // Where a unit checks something, its conditions are judged by what they do to those checks.
  const steers =
    !via &&
    (code.kind === "if" || (code.kind === "exit" && code.how !== "throw")) &&
    before.kind !== "suite" &&
    !before.checks.some(canFail) &&
    rowsOf(after).length === 0;
  return steers && !productionChanged() ? "unexplained" : undefined;
}

/** A check that was there now reads what the test itself wrote or took away. */
function overwritesSubject(step: Step, { before, checks }: UnitPair, productionChanged: () => boolean): boolean {
  const later = checks.flatMap(([, check]) => (canFail(check) && check.start > step.start ? check : []));
  const { code } = step;
  if (code.kind !== "assign") {
    const variables = changedInPlace(code).map(variableOf);
    return later.some(({ subject }) => variables.includes(variableOf(subject)));
  }
  const sets = (other: Code) => other.kind === "assign" && isSame(other.target, code.target);
  if (code.target.kind === "name" && !before.steps.some((old) => sets(old.code))) return false;
  return later.some(
    ({ subject, expected }) =>
      pathBetween(code.target, subject) &&
      (!productionChanged() || (isSame(code.target, subject) && isSame(code.value, expected))),
  );
}

const variableOf = (code: Code) => chainOf(code)[0]?.name;

function changedInPlace(code: Code): Code[] {
  if (code.kind === "other") return code.type === "delete_statement" ? code.parts : [];
  return code.kind === "call" && MUTATES.test(print(code.callee)) ? [code.callee, ...code.args.slice(0, 1)] : [];
}
