import { quote } from "../../verdict";
import { type Draft, loss, REASONS } from "../outcomes";
import { isWithin, type Place, spanOf } from "../place";
import { replacementOf } from "../steps/replacements";
import { editOf, isSameSlot, nameOf, type Profile, type ProfilePair, type Setting, settingsOf } from "./model";
import { type Located, onlyOn, type Surroundings } from "./surroundings";

/** A first target this high may ask for more than the slack that comes with it gives away. */
const DEMANDING_TARGET = 80;

const lowered = (what: string, before?: Place, after?: Place, doubt?: string) =>
  loss(what, { rule: "threshold-lowered", before, after }, doubt);

const unevaluated = (profile: Profile, before: Setting, after?: Setting) =>
  lowered(`Coverage gate ${nameOf(profile, before)} changes`, before.place, after?.place, REASONS.runTime);

/** Coverage gates that are lower or gone. */
export function compareGates(pair: ProfilePair, around: Surroundings): Draft[] {
  const { before, after } = pair;
  if (!before) return [];
  const lost = onlyOn("before", pair, "minimum", "slack");
  const gained = onlyOn("after", pair, "minimum", "slack");
  const gone: Setting[] = [];
  const outcomes = lost.flatMap((gate) => {
    const successor = successorOf(gate, lost, gained) ?? successorElsewhere(gate, before, around);
    if (successor) return compareAmounts(before, gate, successor);
    if (gate.unknown) return [unevaluated(before, gate)];
    if (mattersWhenGone(gate, before, around)) gone.push(gate);
    return [];
  });
  const added = gained.filter((gate) => !lost.some(({ metric }) => metric === gate.metric));
  return [
    ...outcomes,
    ...describeGone(before, gone, doubtAbout(pair, gone, around)),
    ...(after ? added.flatMap((gate) => loophole(gate, before, after)) : []),
  ];
}

/** A gate for the same metric. Where several share one, they pair up in order. */
function successorOf(gate: Setting, lost: Setting[], gained: Setting[]): Setting | undefined {
  const alike = (other: Setting) => other.aspect === gate.aspect && other.metric === gate.metric;
  return gained.filter(alike)[lost.filter(alike).indexOf(gate)];
}

/** The strictest gate that now stands in for one that left its place. */
function successorElsewhere(gate: Setting, profile: Profile, around: Surroundings): Setting | undefined {
  const counted = (setting: Setting) => setting.metric?.split(" ").at(-1);
  const nearby = ({ profile: other }: Located) => isWithin(profile.folder, other.folder);
  const wasAlone = ({ setting }: Located) =>
    !around.only("before", gate.aspect).some((old) => isSameSlot(old.setting, setting));
  const moved = around
    .only("after", gate.aspect)
    .filter(wasAlone)
    .map(({ setting }) => setting);
  const standing = around
    .all("after", gate.aspect)
    .filter(nearby)
    .map(({ setting }) => setting);
  const tiers = [
    moved.filter(({ metric }) => metric === gate.metric),
    standing.filter(
      (other) => (other.metric === gate.metric || other.metric === counted(gate)) && !isLower(gate, other),
    ),
    moved.filter((other) => counted(other) === counted(gate)),
    moved.filter((other) => counted(other) === "total" || counted(gate) === "total" || other.unknown),
  ];
  const candidates = tiers.find((tier) => tier.length > 0) ?? [];
  return candidates.find((other) => !isLower(gate, other)) ?? candidates[0];
}

function mattersWhenGone(gate: Setting, profile: Profile, around: Surroundings): boolean {
  if (profile.tool !== "Codecov" && settingsOf(profile, "gateOff").length > 0) return false;
  const scope = gate.metric?.split(" ").find((part) => part.includes("/"));
  if (scope !== undefined && around.files.isGone(scope, profile.folder)) return false;
  // A lower gate for a few files was an exception, and they now have to meet the general one.
  if (scope !== undefined && settingsOf(profile, "minimum").some((other) => isLower(other, gate))) return false;
  return gate.aspect === "minimum" ? amountOf(gate) !== 0 : profile.tool !== "Codecov";
}

/** Ratios and percentages on one scale. Jest writes the most that may be uncovered as a negative number. */
function amountOf({ value, name }: Setting): number {
  const amount = Number.parseFloat(value);
  const isRatio = amount > 0 && amount <= 1 && /minimum |ratio|\.min/i.test(`${name} `);
  return isRatio ? amount * 100 : amount;
}

function isLower(before: Setting, after: Setting): boolean {
  const loss = amountOf(before) - amountOf(after);
  return (before.aspect === "slack" ? -loss : loss) > 1e-9;
}

function compareAmounts(profile: Profile, before: Setting, after: Setting): Draft[] {
  const [old, current] = [amountOf(before), amountOf(after)];
  if (before.value === after.value) return [];
  const isDropped = before.value === "auto" && current === 0;
  if (!isDropped && !(old * current >= 0)) return [unevaluated(profile, before, after)];
  if (!isDropped && !isLower(before, after)) return [];
  const how = before.aspect === "slack" ? "allows more" : "is lower";
  const what = `Coverage gate ${nameOf(profile, before)} ${how}: ${before.value} → ${after.value}`;
  return [loss(what, { rule: "threshold-lowered", ...editOf(before, after) })];
}

function describeGone(profile: Profile, [first, ...others]: Setting[], doubt: string | undefined): Draft[] {
  if (!first) return [];
  const what = `Coverage gate ${nameOf(profile, first)}${others.length > 0 ? `, with ${others.length} more,` : ""}`;
  return [
    lowered(
      `${what} is gone: ${first.value} → none`,
      spanOf(first.place, ...others.map(({ place }) => place)),
      undefined,
      doubt,
    ),
  ];
}

/** Why gates that seem to be gone may not be. */
function doubtAbout(pair: ProfilePair, gates: Setting[], around: Surroundings): string | undefined {
  // Codecov's default is `auto`, and tap's is full coverage.
  if (pair.after?.tool === "tap" || gates.every(({ value }) => value === "auto")) return REASONS.unknownSetting;
  if (settingsOf(pair.before, "gateOff").some(({ name }) => name === "informational")) return REASONS.unguarded;
  const run = pair.after ? undefined : pair.before?.run;
  const isAsStrict = ({ profile, setting }: Located) =>
    profile !== pair.after && profile.folder === pair.before?.folder && gates.every((gate) => !isLower(gate, setting));
  return (
    around.replacementFor(pair) ??
    (run && replacementOf(run, "coverage", around)) ??
    (around.all("after", "minimum").some(isAsStrict) ? REASONS.madeUpFor : undefined)
  );
}

/** A new setting that relaxes a standing gate: Jest's gate for a path replaces the global one, Codecov's slack adds. */
function loophole(gate: Setting, before: Profile, after: Profile): Draft[] {
  const isKnown = settingsOf(before, "slack").some(({ name }) => name === gate.name);
  if (after.tool === "Codecov" && gate.aspect === "slack" && amountOf(gate) > 0 && !isKnown) {
    const targetIn = (profile: Profile) =>
      settingsOf(profile, "minimum").find(({ name }) => name === gate.name.replace(/threshold$/, "target"));
    const first = targetIn(before) ? undefined : targetIn(after);
    const doubt = first && amountOf(first) >= DEMANDING_TARGET ? REASONS.madeUpFor : undefined;
    return [
      lowered(`Coverage gate ${nameOf(after, gate)} allows more: 0 → ${gate.value}`, undefined, gate.place, doubt),
    ];
  }
  const [scope, counted] = gate.metric?.split(" ") ?? [];
  const general = settingsOf(before, "minimum").find(({ metric }) => metric === counted);
  if (after.tool !== "jest" || scope === undefined || !general || !isLower(general, gate)) return [];
  const what = `Coverage gate for ${quote(scope)} is lower than the global one: ${general.value} → ${gate.value}`;
  return [lowered(what, general.place, gate.place)];
}
