import { listSome } from "../../../text/format";
import { groupBy } from "../../collections";
import { quote } from "../../verdict";
import { type Draft, loss, REASONS } from "../outcomes";
import { isWithin } from "../place";
import { nameOf, type Profile, type ProfilePair, type Setting, settingsOf } from "./model";
import { holdsNoSource, subsumes } from "./patterns";
import type { Surroundings } from "./surroundings";

interface Step {
  old?: Setting;
  current?: Setting;
  setting: Setting;
}

/** Options, rules, features and linted paths that now ask for less. A setting that is left out has the rank 0. */
export function compareStrictness(pair: ProfilePair, around: Surroundings): Draft[] {
  const { before, after } = pair;
  if (!before || (!after && before.run)) return [];
  const [old, current] = [ranksIn(before), ranksIn(after)];
  const steps = [...new Map([...old, ...current])].map(([key, setting]) => ({
    setting,
    old: old.get(key),
    current: current.get(key),
  }));
  const fall = ({ old, current }: Step) => (old?.rank ?? 0) - (current?.rank ?? 0);
  const lower = steps.filter((step) => fall(step) > 0 && !isExplained(step, before, after, around));
  const risen = steps.filter((step) => fall(step) < 0);

  return [...groupBy(lower, ({ setting }) => setting.name).values()].map((group) => {
    const [{ old, current, setting }] = group;
    const changes = group.map(
      (step) => `${step.old ? quote(step.old.value) : "unset"} → ${step.current ? quote(step.current.value) : "unset"}`,
    );
    const rule = before.isLinter ? "lint-weakened" : "ci-weakened";
    // A value that is written on both sides is plain. One that comes or goes may follow a preset or a new setting.
    const isTraded = !(old && current) && risen.some((step) => step.setting.isPath === setting.isPath);
    const elsewhere = current ? undefined : around.replacementFor(pair, "strictness", "other");
    const doubt = setting.unknown ? REASONS.runTime : isTraded ? REASONS.madeUpFor : elsewhere;
    const details = { rule, priority: "medium", before: old?.place, after: current?.place } as const;
    return loss(`Less is checked: ${nameOf(before, setting)} ${listSome(changes)}`, details, doubt);
  });
}

/** By what they are about. Where one is set several times, the laxest counts. */
function ranksIn(profile: Profile | undefined): Map<string, Setting> {
  const settings = settingsOf(profile, "strictness").toSorted((a, b) => (b.rank ?? 0) - (a.rank ?? 0));
  return new Map(settings.map((setting) => [setting.metric ?? setting.name, setting]));
}

function isExplained(
  { old, current, setting }: Step,
  before: Profile,
  after: Profile | undefined,
  around: Surroundings,
): boolean {
  const { files } = around;
  const { value, metric, isPath, scope } = setting;
  const isSame = (other: Setting) => other.metric === metric && other.rank === setting.rank;
  if (!old) {
    const former = around.former(before, "strictness");
    const takesIn = (other: Setting) =>
      isSame(other) || (isPath && other.isPath && (other.rank ?? 0) < 0 && subsumes(other.value, value));
    if (former.some(takesIn)) return true;
    // A new block for some files, with exceptions of its own, takes nothing from the others.
    const isInNewBlock = scope !== undefined && !before.settings.some((other) => other.scope === scope);
    return isPath === true && (isInNewBlock || holdsNoSource(value) || files.isNew(value, before.folder));
  }
  if (current) return false;
  // Another run of the tool may have it; another file only if it now gains it, or if it applies to this folder too.
  const holders = [
    ...around.only("after", "strictness", "variant"),
    ...around
      .all("after", "strictness")
      .filter(({ profile }) => profile.run && profile.tool === before.tool && isWithin(before.folder, profile.folder)),
  ];
  if (holders.some(({ setting: other }) => isSame(other) || (other.aspect === "variant" && other.value === value)))
    return true;
  // A family of rules, such as Ruff's `E`, takes in `E501`.
  const isFamily = (other: Setting) =>
    other.rank === setting.rank &&
    (/^(?:ALL|--all-features)$/.test(other.value) || value.replace(other.value, "").match(/^\d+$/));
  if (!isPath) return files.dropsFeature(value) || settingsOf(after, "strictness").some(isFamily);
  // With no path at all, a linter takes everything.
  const paths = settingsOf(after, "strictness").filter((other) => other.isPath && (other.rank ?? 0) > 0);
  return (
    paths.length === 0 ||
    paths.some((other) => subsumes(other.value, value)) ||
    holdsNoSource(value) ||
    files.isGone(value, before.folder)
  );
}
