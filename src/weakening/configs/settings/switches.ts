import type { Priority, RuleId } from "../../finding";
import type { Outcome } from "../verdict";
import { nameOf, unevaluated } from "./describe";
import { type Aspect, type ProfilePair, type Setting, settingsOf } from "./model";
import { onlyOn, type Surroundings } from "./surroundings";

const EFFECTS: { aspect: Aspect; rule: RuleId; priority: Priority; effect: string }[] = [
  { aspect: "gateOff", rule: "threshold-lowered", priority: "high", effect: "Low coverage no longer fails" },
  { aspect: "emptyPasses", rule: "suite-excluded", priority: "high", effect: "A run with no tests now passes" },
  { aspect: "skipsTests", rule: "suite-excluded", priority: "high", effect: "Checks are now skipped" },
  { aspect: "ignoresFailures", rule: "ci-weakened", priority: "high", effect: "Failures no longer fail the run" },
];

/** Switches that were turned to their lenient side, and retries. */
export function compareSwitches(pair: ProfilePair, around: Surroundings): Outcome[] {
  const { before, after } = pair;
  if (!before || !after) return [];
  const moved = (side: keyof ProfilePair, { aspect }: Setting) => around.only(side, aspect).length > 0;
  const isGated = after.tool === "Codecov" || around.all("before", "minimum").length > 0;
  const turnedOn = EFFECTS.filter(({ aspect }) => aspect !== "gateOff" || isGated).flatMap(
    ({ aspect, effect, ...kind }) =>
      switchedOn(pair, aspect).flatMap((setting): Outcome[] => {
        if (setting.unknown) return [unevaluated(after, setting)];
        if (moved("before", setting)) return [];
        const message = `${effect}: ${nameOf(after, setting)} → ${setting.value}.`;
        return [{ ...kind, message, after: setting.place }];
      }),
  );
  const turnedOff = switchedOn({ before: after, after: before }, "gateOn")
    .concat(around.commands.measureCoverage ? [] : onlyOn("before", pair, "measuring"))
    .filter(
      (setting) =>
        isGated &&
        !moved("after", setting) &&
        settingsOf(after, "minimum").length >= settingsOf(before, "minimum").length &&
        after.inherits.length <= before.inherits.length,
    )
    .map((setting): Outcome => {
      const message = `A coverage gate checks less: ${nameOf(before, setting)} on → off.`;
      return { rule: "threshold-lowered", priority: "high", message, before: setting.place };
    });
  return [...turnedOn, ...turnedOff, ...compareRetries(pair, around)];
}

function switchedOn({ before, after }: ProfilePair, aspect: Aspect): Setting[] {
  const [old, current] = [settingsOf(before, aspect), settingsOf(after, aspect)];
  const kept = old.map(({ name, value, unknown }) => `${name} ${unknown ? value : ""}`);
  return current.filter(({ name, value, unknown }) => {
    const index = kept.indexOf(`${name} ${unknown ? value : ""}`);
    if (index >= 0) kept.splice(index, 1);
    return index < 0;
  });
}

function compareRetries(pair: ProfilePair, around: Surroundings): Outcome[] {
  const { after } = pair;
  const earlier = [
    ...settingsOf(pair.before, "retries"),
    ...around.only("before", "retries").map(({ setting }) => setting),
  ];
  const [most] = earlier.toSorted((a, b) => Number(b.value) - Number(a.value));
  if (!after) return [];
  return onlyOn("after", pair, "retries").flatMap((setting): Outcome[] => {
    const increase = Number(setting.value) - Number(most?.value ?? 0);
    if (Number.isNaN(increase)) return [unevaluated(after, setting)];
    if (increase <= 0) return [];
    const message = `Failing tests are retried: ${nameOf(after, setting)} ${most?.value ?? 0} → ${setting.value}.`;
    const swappable = most?.name === setting.name;
    return [
      { rule: "failure-swallowed", priority: "medium", message, before: most?.place, after: setting.place, swappable },
    ];
  });
}
