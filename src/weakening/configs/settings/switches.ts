import type { Priority, RuleId } from "../../finding";
import { type Outcome, reportDoubted } from "../verdict";
import { nameOf, unevaluated } from "./describe";
import { type Aspect, type ProfilePair, type Setting, settingsOf, type Sides } from "./model";
import { onlyOn, type Surroundings } from "./surroundings";

const EFFECTS: { aspect: Aspect; rule: RuleId; priority: Priority; effect: string }[] = [
  { aspect: "gateOff", rule: "threshold-lowered", priority: "high", effect: "Low coverage no longer fails" },
  { aspect: "emptyPasses", rule: "suite-excluded", priority: "high", effect: "A run with no tests now passes" },
  { aspect: "skipsTests", rule: "suite-excluded", priority: "high", effect: "Checks are now skipped" },
  { aspect: "ignoresFailures", rule: "ci-weakened", priority: "high", effect: "Failures no longer fail the run" },
];

/** Switches that were turned to their lenient side, and retries. */
export function compareSwitches({ before, after }: ProfilePair, around: Surroundings): Outcome[] {
  if (!before || !after) return [];
  return [turnedOn, turnedOff, moreRetries].flatMap((rule) => rule({ before, after }, around));
}

function isGated({ after }: Sides, around: Surroundings): boolean {
  return after.tool === "Codecov" || around.all("before", "minimum").length > 0;
}

/** Nobody switches off a check that is not there, though a new version of the tool may have brought it. */
function provesGate({ name }: Setting, { after }: Sides, { files }: Surroundings): boolean {
  const namesGate = /check-coverage|incomplete-coverage|coverageThreshold|haltOnFailure|FailOnViolation/i.test(name);
  return namesGate && files.isSmall && !files.changesDependency(after.tool);
}

function turnedOn(pair: Sides, around: Surroundings): Outcome[] {
  return EFFECTS.flatMap(({ aspect, effect, ...kind }) => {
    const hasMoved = around.only("before", aspect).length > 0;
    const matters = (setting: Setting) =>
      aspect !== "gateOff" || isGated(pair, around) || provesGate(setting, pair, around);
    const settings = switchedOn(pair, aspect).filter(matters);
    return settings.flatMap((setting): Outcome[] => {
      if (setting.unknown) return [unevaluated(pair.after, setting)];
      const message = `${effect}: ${nameOf(pair.after, setting)} → ${setting.value}.`;
      const doubt = doubtAbout(aspect, pair, around);
      return hasMoved ? [] : reportDoubted({ ...kind, message, after: setting.place }, doubt);
    });
  });
}

function doubtAbout(aspect: Aspect, pair: Sides, around: Surroundings): string | undefined {
  if (aspect === "skipsTests") return doubtAboutSkip(pair, around);
  const isNewGate = ({ before, after }: ProfilePair) =>
    after?.tool !== pair.after.tool &&
    settingsOf(before, "minimum").length === 0 &&
    settingsOf(after, "minimum").length > 0;
  return aspect === "gateOff" && around.pairs.some(isNewGate) ? "another tool's new gate makes up for it" : undefined;
}

/** A plugin is often skipped as a whole, so that only its own executions run. */
function doubtAboutSkip({ after: profile }: Sides, around: Surroundings): string | undefined {
  const isSibling = ({ before, after }: ProfilePair) =>
    !before && after?.tool === profile.tool && after.folder === profile.folder;
  if (around.pairs.some(isSibling)) return "a new test run takes them up";
  if (/bench|jmh/i.test(profile.folder)) return "the module holds only benchmarks";
  return around.files.isSweep ? "they left with the many files that move" : undefined;
}

function turnedOff(pair: Sides, around: Surroundings): Outcome[] {
  const { before, after } = pair;
  // A gate that is gone altogether is reported as such.
  const lostGates = settingsOf(after, "minimum").length < settingsOf(before, "minimum").length;
  if (lostGates || after.inherits.length > before.inherits.length) return [];
  const isOwnGate =
    settingsOf(before, "gateOn").some(({ name }) => name === "--check-coverage") && around.files.onlyTakesAway;
  if (!isGated(pair, around) && !isOwnGate) return unmeasured(pair, around);
  const settings = [
    ...switchedOn({ before: after, after: before }, "gateOn"),
    ...(around.commands.measureCoverage ? [] : onlyOn("before", pair, "measuring")),
  ];
  return settings
    .filter(({ aspect }) => around.only("after", aspect).length === 0)
    .map((setting) => {
      const message = `A coverage gate checks less: ${nameOf(before, setting)} on → off.`;
      return { rule: "threshold-lowered", priority: "high", message, before: setting.place };
    });
}

/** With no gate in sight, only coverage that nothing measures any more counts. */
function unmeasured(pair: Sides, around: Surroundings): Outcome[] {
  const [setting] = onlyOn("before", pair, "measuring");
  const { measureCoverage, added, successorIn } = around.commands;
  if (!setting || setting.unknown || measureCoverage || around.all("after", "measuring").length > 0) return [];
  if (added.length > 0 || successorIn(setting.place.source.path) !== undefined || !around.files.isSmall) return [];
  const message = `Coverage is no longer measured: ${nameOf(pair.before, setting)} on → off.`;
  return [{ rule: "threshold-lowered", priority: "medium", message, before: setting.place }];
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

function moreRetries(pair: Sides, around: Surroundings): Outcome[] {
  const { after } = pair;
  if (settingsOf(after, "flakyFails").some(({ unknown }) => !unknown)) return [];
  const [most] = around.former(pair.before, "retries").sort((a, b) => Number(b.value) - Number(a.value));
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
