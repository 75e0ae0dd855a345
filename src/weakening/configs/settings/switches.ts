import type { RuleId } from "../../finding";
import { type Draft, loss, REASONS } from "../outcomes";
import { rangeOf, textAt } from "../place";
import { isCheck } from "../steps/runs";
import { type Aspect, nameOf, type ProfilePair, type Setting, settingsOf, type Sides } from "./model";
import { onlyOn, type Surroundings } from "./surroundings";

const EFFECTS: { aspect: Aspect; rule: RuleId; effect: string }[] = [
  { aspect: "gateOff", rule: "threshold-lowered", effect: "Low coverage no longer fails" },
  { aspect: "emptyPasses", rule: "suite-excluded", effect: "A run with no tests now passes" },
  { aspect: "skipsTests", rule: "suite-excluded", effect: "Checks are now skipped" },
  { aspect: "ignoresFailures", rule: "ci-weakened", effect: "Failures no longer fail the run" },
];

/** Switches that were turned to their lenient side, and retries. */
export function compareSwitches({ before, after }: ProfilePair, around: Surroundings): Draft[] {
  if (!before || !after) return [];
  return [turnedOn, turnedOff, moreRetries].flatMap((rule) => rule({ before, after }, around));
}

function isGated({ after }: Sides, around: Surroundings): boolean {
  return after.tool === "Codecov" || around.all("before", "minimum").length > 0;
}

/** Nobody switches off a check that is not there, though a new version of the tool may have brought it. */
function provesGate({ name }: Setting, { after }: Sides, { files }: Surroundings): boolean {
  const namesGate = /check-coverage|incomplete-coverage|coverageThreshold|haltOnFailure|FailOnViolation/i.test(name);
  return namesGate && files.dependency(after.tool) === undefined;
}

function turnedOn(pair: Sides, around: Surroundings): Draft[] {
  return EFFECTS.flatMap(({ aspect, effect, rule }) => {
    const hasMoved = around.only("before", aspect).some(({ profile }) => profile !== pair.before);
    const matters = (setting: Setting) =>
      aspect !== "gateOff" || isGated(pair, around) || provesGate(setting, pair, around);
    return switchedOn(pair, aspect)
      .filter((setting) => !hasMoved && matters(setting))
      .map((setting) => {
        const doubt = setting.unknown
          ? REASONS.runTime
          : isMadeUpFor(aspect, pair, around)
            ? REASONS.madeUpFor
            : undefined;
        return loss(
          `${effect}: ${nameOf(pair.after, setting)} → ${setting.value}`,
          { rule, after: setting.place },
          doubt,
        );
      });
  });
}

/** A plugin is often skipped as a whole so that only its own executions run, and one tool's gate gives way to another's. */
function isMadeUpFor(aspect: Aspect, { after: profile }: Sides, { pairs }: Surroundings): boolean {
  const isSibling = ({ before, after }: ProfilePair) =>
    !before && after?.tool === profile.tool && after.folder === profile.folder;
  const isNewGate = ({ before, after }: ProfilePair) =>
    after?.tool !== profile.tool &&
    settingsOf(before, "minimum").length === 0 &&
    settingsOf(after, "minimum").length > 0;
  return (aspect === "skipsTests" && pairs.some(isSibling)) || (aspect === "gateOff" && pairs.some(isNewGate));
}

function turnedOff(pair: Sides, around: Surroundings): Draft[] {
  const { before, after } = pair;
  // A gate that is gone altogether is reported as such.
  if (settingsOf(after, "minimum").length < settingsOf(before, "minimum").length) return [];
  const hasGate = isGated(pair, around) || settingsOf(before, "gateOn").some(({ name }) => name === "--check-coverage");
  const isMeasured = around.measures("after") || around.all("after", "measuring").length > 0;
  const settings = [
    ...(hasGate && around.only("after", "gateOn").length === 0
      ? switchedOn({ before: after, after: before }, "gateOn")
      : []),
    ...(isMeasured ? [] : onlyOn("before", pair, "measuring")),
  ];
  const mayLiveOn = after.inherits.length > before.inherits.length || around.steps.added.some(isCheck);
  return settings.map((setting) =>
    loss(
      `Coverage is checked less: ${nameOf(before, setting)} on → off`,
      { rule: "threshold-lowered", priority: hasGate ? "high" : "medium", before: setting.place },
      setting.unknown ? REASONS.runTime : mayLiveOn ? REASONS.madeUpFor : undefined,
    ),
  );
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

function moreRetries(pair: Sides, around: Surroundings): Draft[] {
  const { after } = pair;
  if (settingsOf(after, "flakyFails").some(({ unknown }) => !unknown)) return [];
  const [most] = around.former(pair.before, "retries").sort((a, b) => Number(b.value) - Number(a.value));
  return onlyOn("after", pair, "retries").flatMap((setting) => {
    const increase = Number(setting.value) - Number(most?.value ?? 0);
    if (increase <= 0) return [];
    const isInPlace = most?.name === setting.name && most.place.source.path === setting.place.source.path;
    const restore = isInPlace ? [{ range: rangeOf(setting.place), text: textAt(most.place) }] : undefined;
    return loss(
      `Failing tests are retried: ${nameOf(after, setting)} ${most?.value ?? 0} → ${setting.value}`,
      { rule: "failure-swallowed", priority: "medium", before: most?.place, after: setting.place, restore },
      Number.isNaN(increase) ? REASONS.runTime : undefined,
    );
  });
}
