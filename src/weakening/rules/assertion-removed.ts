import { count } from "../../text/format";
import { revert, whereItWas } from "../edits/revert";
import type { Finding } from "../finding";
import type { UnitPair } from "../match/compare";
import { contentOf } from "../match/units";
import { canFail, type Check, nameOf } from "../model/model";
import { shareIn, soundsLikeAssertion, wordsOf } from "../model/words";
import { newGuards } from "./guards";
import { readable } from "./marks";
import { describe, type Evidence, finding, quote, type Rule } from "./rule";

export const assertionRemoved: Rule = (evidence) =>
  evidence.pairs.flatMap((pair) => (pair.after.sides.deleted ? [] : [...lostChecks(pair, evidence), ...cutOff(pair)]));

/** The lost checks whose whole assertion is gone. The loss of a part is `assertion-relaxed`. */
export function wholeAssertions({ lost, checks }: UnitPair): Check[] {
  const surviving = new Set(checks.filter(([before]) => !before.via).map(([before]) => before.start));
  return lost.filter(({ start }) => !surviving.has(start));
}

function lostChecks(pair: UnitPair, { production }: Evidence): Finding[] {
  const { before, after } = pair;
  const lost = wholeAssertions(pair);
  // A set-up helper checks the steps that it takes, and those checks leave with their steps.
  const isSetUp = before.kind === "helper" && !soundsLikeAssertion(nameOf(before));
  const leftWithItsStep = ({ origin }: Check) => isSetUp && shareIn(wordsOf(origin), contentOf(after)) < 1;
  const staying = lost.filter(
    (check) => !leftWithItsStep(check) && !production.lost(`${check.subject} ${check.value ?? ""}`, before),
  );
  const first = staying[0] ?? lost[0];
  if (!first) return [];
  const amount = count(new Set(lost.map(({ start }) => start)).size, "check");
  const noneLeft =
    after.kind === "test" &&
    after.size === 0 &&
    ![...after.checks, ...pair.gained].some((check) => canFail(check) && !check.incidental);
  return [
    finding({
      rule: "assertion-removed",
      priority: staying.length === 0 ? "low" : noneLeft ? "high" : "medium",
      message: `${describe(after)} lost ${amount}${noneLeft ? " and has none left" : ""}: ${quote(before.source, first)}`,
      unit: after,
      at: after.source.lineAt(whereItWas(pair, first)),
      base: [before, first],
      restore: revert(pair, { base: lost }),
      removal: true,
    }),
  ];
}

function cutOff(pair: UnitPair): Finding[] {
  return newGuards(pair).flatMap(({ guard, checks, coversTest }) => {
    const [first] = checks;
    if (coversTest || !first) return [];
    const amount = count(checks.length, "check");
    const effect =
      guard.when === undefined
        ? `no longer reaches ${amount}`
        : `now makes ${amount} only when ${readable(guard.when)}`;
    return finding({
      rule: "assertion-removed",
      priority: "medium",
      message: `${describe(pair.after)} ${effect}: ${quote(pair.before.source, first)}`,
      unit: pair.after,
      at: guard,
      base: [pair.before, first],
      restore: revert(pair, { head: [guard.statement] }),
    });
  });
}
