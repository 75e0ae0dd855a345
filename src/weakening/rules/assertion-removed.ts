import { count } from "../../text/format";
import { revert, whereItWas } from "../edits/revert";
import type { Finding } from "../finding";
import { isAboutError, MOST_COMPARED, weaknessOf } from "../match/checks";
import { disarmedIn } from "../match/commented";
import type { UnitPair } from "../match/compare";
import { turned } from "../match/reworking";
import { changesTopic } from "../match/units";
import { canFail, type Check, tellingChecks } from "../model/model";
import type { Production } from "../production";
import { conditionDoubt } from "./conditions";
import { newGuards } from "./guards";
import { readable } from "./marks";
import { describe, type Evidence, finding, quote, type Rule } from "./rule";

export const assertionRemoved: Rule = (evidence) =>
  evidence.pairs.flatMap((pair) =>
    pair.after.sides.deleted
      ? []
      : [...lostChecks(pair, evidence), ...tradedCheck(pair, evidence), ...lostCount(pair), ...cutOff(pair, evidence)],
  );

/** The lost checks whose whole assertion is gone. The loss of a part is `assertion-relaxed`. */
export function wholeAssertions({ lost, checks }: UnitPair): Check[] {
  const surviving = new Set(checks.filter(([before]) => !before.via).map(([before]) => before.start));
  return lost.filter(({ start }) => !surviving.has(start));
}

function lostChecks(pair: UnitPair, { production, doubtsAbout, retelling }: Evidence): Finding[] {
  const { before, after } = pair;
  const lost = wholeAssertions(pair);
  const unexplained = lost.filter(({ subject, value = "" }) => !production.lost(`${subject} ${value}`, before));
  if (lost.length === 0) return [];
  const [isDisarmed, outcomeDoubt] = [disarmedIn(before, after), turned(pair)];
  const doubtFromChange = (check: Check) =>
    (production.changed ? outcomeDoubt(check) : undefined) ?? retelling(before.source.slice(check));
  const doubtAbout = (check: Check) =>
    doubtsAbout(pair)(check) ?? (isDisarmed(check) ? undefined : doubtFromChange(check));
  const first = unexplained.find((check) => !doubtAbout(check)) ?? unexplained[0] ?? lost[0];
  if (!first) return [];
  const excuse = unexplained.length === 0 ? " along with code that it tested" : undefined;
  const doubt = excuse ? undefined : doubtAbout(first);
  const amount = count(new Set(lost.map(({ start }) => start)).size, "check");
  const noneLeft =
    after.kind === "test" &&
    after.size === 0 &&
    ![...after.checks, ...pair.gained].some((check) => canFail(check) && !check.incidental);
  return [
    finding({
      rule: "assertion-removed",
      priority: excuse ? "low" : noneLeft ? "high" : "medium",
      message: `${describe(after)} lost ${amount}${excuse ?? (noneLeft && !doubt ? " and has none left" : "")}: ${quote(before.source, first)}`,
      doubt,
      unit: after,
      at: after.source.lineAt(whereItWas(pair, first)),
      base: [before, first],
      restore: revert(pair, { base: lost }),
      cause: lost.every(({ start }) => start === first.start) ? quote(before.source, first) : undefined,
      removal: true,
    }),
  ];
}

function tradedCheck(pair: UnitPair, { production }: Evidence): Finding[] {
  const { before, after, traded = [] } = pair;
  const first = traded.find(({ check }) => !production.lost(`${check.subject} ${check.value ?? ""}`, before));
  if (!first || pair.lost.length > 0 || before.kind !== "test") return [];
  // Those two are for `test-removed` to judge.
  if (changesTopic(before, after) || before.tables.length !== after.tables.length) return [];
  return [
    finding({
      rule: "assertion-removed",
      priority: "medium",
      message: `${describe(after)} lost a check: ${quote(before.source, first.check)}`,
      doubt: first.isUnanswered && isPlainTrade(pair, production) ? undefined : first.doubt,
      unit: after,
      at: after.source.lineAt(whereItWas(pair, first.check)),
      base: [before, first.check],
      restore: revert(pair, { base: traded.map(({ check }) => check) }),
      removal: true,
    }),
  ];
}

// With the code unchanged, nothing calls for another subject, and fewer or weaker checks are left than went.
function isPlainTrade({ before, after, gained, traded = [] }: UnitPair, { changed }: Production): boolean {
  const assertionsIn = (checks: Check[]) => new Set(checks.map(({ start }) => start)).size;
  const isThinner = assertionsIn(tellingChecks(after)) < assertionsIn(tellingChecks(before));
  const isWeaker = gained.every((other) =>
    traded.slice(0, MOST_COMPARED).some(({ check }) => weaknessOf(other) > Math.max(1, weaknessOf(check))),
  );
  return !changed && assertionsIn(gained) <= traded.length && (isThinner || isWeaker);
}

// Checks that stand in a handler pass when nothing is thrown, unless the test says how many it must make.
function lostCount(pair: UnitPair): Finding[] {
  const { before, after, gained } = pair;
  const isCount = ({ incidental, subject }: Check) => incidental === true && subject.startsWith("expect.assertions(");
  const counter = before.checks.find(isCount);
  if (!counter || after.checks.some(isCount) || gained.length > 0 || after.checks.some(isAboutError)) return [];
  if (!/\^[^{]*\{[^}]*expect\(|\.catch\(\{expect\(/.test(after.body) || after.body.includes("hasAssertions")) return [];
  return [
    finding({
      rule: "assertion-removed",
      priority: "medium",
      message: `${describe(after)} now passes if nothing is thrown: ${quote(before.source, counter)} is gone`,
      unit: after,
      at: after.source.lineAt(whereItWas(pair, counter)),
      base: [before, counter],
      restore: revert(pair, { base: [counter] }),
      removal: true,
    }),
  ];
}

function cutOff(pair: UnitPair, evidence: Evidence): Finding[] {
  const { doubtsAbout } = evidence;
  return newGuards(pair).flatMap(({ guard, checks, coversTest }) => {
    const [first] = checks;
    if (coversTest || !first) return [];
    const amount = count(checks.length, "check");
    // A check that stays has not moved anywhere, so only the test's being rewritten or handing it on is in question.
    const isEdited = pair.gained.length > 0 || pair.after.calls.length > pair.before.calls.length + 1;
    const doubt = isEdited && checks.every(doubtsAbout(pair)) ? doubtsAbout(pair)(first) : undefined;
    const effect =
      guard.when === undefined
        ? `no longer reaches ${amount}`
        : `now makes ${amount} only when ${readable(guard.when)}`;
    return finding({
      rule: "assertion-removed",
      priority: "medium",
      doubt: conditionDoubt(guard.when, pair, evidence) ?? (guard.when && doubt),
      message: `${describe(pair.after)} ${effect}: ${quote(pair.before.source, first)}`,
      unit: pair.after,
      at: guard,
      base: [pair.before, first],
      restore: revert(pair, { head: [guard.statement] }),
    });
  });
}
