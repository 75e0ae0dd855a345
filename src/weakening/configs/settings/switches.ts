import { groupBy } from "../../collections";
import type { RuleId } from "../../finding";
import { type Draft, loss, REASONS } from "../outcomes";
import type { Run } from "../steps/model";
import { covers, profileOfRun, selectsAll, standIns } from "../steps/runs";
import { startsAsOften } from "../steps/triggers";
import {
  type Aspect,
  editOf,
  nameOf,
  type Profile,
  type ProfilePair,
  type Setting,
  settingsOf,
  type Sides,
} from "./model";
import { onlyOn, type Surroundings } from "./surroundings";

const EFFECTS: { aspect: Aspect; rule: RuleId; effect: string }[] = [
  { aspect: "gateOff", rule: "threshold-lowered", effect: "Low coverage no longer fails" },
  { aspect: "emptyPasses", rule: "suite-excluded", effect: "A run with no tests now passes" },
  { aspect: "skipsTests", rule: "suite-excluded", effect: "Checks are now skipped" },
  { aspect: "ignoresFailures", rule: "ci-weakened", effect: "Failures no longer fail the run" },
];

const NAMES_A_GATE = /check-coverage|incomplete-coverage|coverageThreshold|haltOnFailure|FailOnViolation/i;

/** Switches that were turned to their lenient side, and retries. */
export function compareSwitches({ before, after }: ProfilePair, around: Surroundings): Draft[] {
  if (!before || !after) return [];
  return [turnedOn, turnedOff, moreRetries].flatMap((rule) => rule({ before, after }, around));
}

function isGated({ after }: Sides, around: Surroundings): boolean {
  return after.tool === "Codecov" || around.all("before", "minimum").length > 0;
}

function turnedOn(pair: Sides, around: Surroundings): Draft[] {
  // Nobody switches off a check that is not there, though a new version of the tool may have brought it.
  const isOfGate = ({ name }: Setting) =>
    isGated(pair, around) || (NAMES_A_GATE.test(name) && !around.files.changesDependency(pair.after.tool));
  const hasNewGate = around
    .all("after", "minimum")
    .some(({ profile }) =>
      around.pairs.some(({ before, after }) => !before && after === profile && after.tool !== pair.after.tool),
    );
  return EFFECTS.flatMap(({ aspect, effect, rule }) => {
    if (around.only("before", aspect).some(({ profile }) => profile !== pair.before)) return [];
    return extraOf(pair.after, pair.before, aspect)
      .filter((setting) => aspect !== "gateOff" || isOfGate(setting))
      .flatMap((setting) => {
        const what = `${effect}: ${nameOf(pair.after, setting)} → ${setting.value}`;
        const { run } = pair.before;
        const others = aspect === "skipsTests" ? notSkipping(pair, around) : [];
        if (run && others.some((other) => covers(other, run) && startsAsOften(other, run))) return [];
        if (others[0]) return loss(what, { rule, after: setting.place }, REASONS.replaced(others[0].tool));
        return loss(
          what,
          { rule, after: setting.place },
          setting.unknown ? REASONS.runTime : aspect === "gateOff" && hasNewGate ? REASONS.madeUpFor : undefined,
        );
      });
  });
}

/** The other commands of its job that select all that a command did, and skip nothing. */
function notSkipping({ before: { run }, after }: Sides, { steps }: Surroundings): Run[] {
  if (!run) return [];
  return standIns(run, steps.after).filter(
    (other) =>
      other.job === after.run?.job &&
      other.nature === "known" &&
      selectsAll(other, run) &&
      settingsOf(profileOfRun(other), "skipsTests").length === 0,
  );
}

function turnedOff(pair: Sides, around: Surroundings): Draft[] {
  const { before, after } = pair;
  // A gate that is gone altogether is reported as such.
  if (settingsOf(after, "minimum").length < settingsOf(before, "minimum").length) return [];
  const hasGate = isGated(pair, around);
  const isMeasured = around.measures("after") || around.all("after", "measuring").length > 0;
  const settings = [
    ...(hasGate ? extraOf(before, after, "gateOn") : []),
    ...(isMeasured ? [] : extraOf(before, after, "measuring")),
  ];
  return settings.map((setting) =>
    loss(
      `Coverage is checked less: ${nameOf(before, setting)} on → off`,
      { rule: "threshold-lowered", priority: hasGate ? "high" : "medium", before: setting.place },
      setting.unknown ? REASONS.runTime : around.replacementFor(pair, setting.aspect),
    ),
  );
}

/** The switches that one profile has on more often than another. */
function extraOf(profile: Profile, other: Profile, aspect: Aspect): Setting[] {
  const idOf = ({ name, value, unknown }: Setting) => `${name} ${unknown ? value : ""}`;
  const known = groupBy(settingsOf(other, aspect), idOf);
  return settingsOf(profile, aspect).filter((setting) => !known.get(idOf(setting))?.pop());
}

function moreRetries(pair: Sides, around: Surroundings): Draft[] {
  if (settingsOf(pair.after, "flakyFails").some(({ unknown }) => !unknown)) return [];
  const [most] = around.former(pair.before, "retries").sort((a, b) => Number(b.value) - Number(a.value));
  return onlyOn("after", pair, "retries").flatMap((setting) => {
    const increase = Number(setting.value) - Number(most?.value ?? 0);
    if (increase <= 0) return [];
    return loss(
      `Failing tests are retried: ${nameOf(pair.after, setting)} ${most?.value ?? 0} → ${setting.value}`,
      { rule: "failure-swallowed", priority: "medium", ...editOf(most, setting) },
      Number.isNaN(increase) ? REASONS.runTime : undefined,
    );
  });
}
