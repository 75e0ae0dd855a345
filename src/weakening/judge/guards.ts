import { count } from "../../text/format";
import type { UnitPair } from "../align/compare";
import { groupBy } from "../collections";
import { revert } from "../edits/revert";
import { canFail, type Guard } from "../model/model";
import type { Verdict } from "../verdict";
import { compareConditions, doubtAboutCondition, excuses, lapseOf } from "./marks";
import { type Evidence, verdict } from "./verdicts";
import { describe, quote, readable } from "./wording";

/** The conditions and early exits that now stand in front of checks that used to run without them. */
export function judgeGuards(pair: UnitPair, evidence: Evidence): Verdict[] {
  const guarded = pair.checks.flatMap(([before, after]) => {
    if (after.guards.length === 0 || !canFail(before) || before.incidental) return [];
    const old = [...excuses(pair.before.marks), ...before.guards.map(lapseOf)];
    const current = [...excuses(pair.after.marks), ...after.guards.map(lapseOf)];
    // A choice between two checks that loses one leaves the other under its old condition.
    const isNew = (guard: Guard) =>
      !(before.branch && guard.when) && compareConditions(old, current, lapseOf(guard)) === "wider";
    const guard = after.guards.find(isNew);
    return guard ? [{ guard, before, key: guard.start }] : [];
  });
  const live = pair.after.checks.filter(
    ({ strength, swallowed, incidental }) => strength !== "vacuous" && !swallowed && !incidental,
  );
  return [...groupBy(guarded, ({ key }) => key).values()].map(({ 0: { guard, before }, length }) => {
    const isWhole =
      pair.after.kind === "test" && live.every(({ guards }) => guards.some(({ start }) => start === guard.start));
    const checks = isWhole ? "its checks" : count(length, "check");
    const effect = guard.when ? `now makes ${checks} only when ${readable(guard.when)}` : `no longer reaches ${checks}`;
    return verdict({
      rule: isWhole ? "test-skipped" : "assertion-removed",
      priority: isWhole && !guard.when ? "high" : "medium",
      doubt: guard.picksCase ? "newCases" : doubtAboutCondition(guard, pair, evidence),
      message: `${describe(pair.after)} ${effect}${isWhole ? "" : `: ${quote(pair.before.source, before)}`}`,
      unit: pair.after,
      at: guard,
      base: [pair.before, isWhole ? pair.before.title : before],
      restore: revert(pair, { head: [guard.statement] }),
    });
  });
}
