import { quote } from "../../verdict";
import { type Draft, loss, REASONS } from "../outcomes";
import { isWithin, type Place, rangeOf, textAt } from "../place";
import { replacementOf } from "../steps/replacements";
import { COVERAGE_SERVICE } from "../steps/programs";
import { isCheck } from "../steps/runs";
import { nameOf, type Profile, type ProfilePair, type Setting, settingsOf } from "./model";
import { type Located, onlyOn, type Surroundings } from "./surroundings";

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
    if (gate.unknown || (after?.inherits ?? []).some((name) => !before.inherits.includes(name))) {
      return [unevaluated(before, gate)];
    }
    if (mattersWhenGone(gate, before, around)) gone.push(gate);
    return [];
  });
  const added = gained.filter((gate) => !lost.some(({ metric }) => metric === gate.metric));
  return [
    ...outcomes,
    ...(gone.length > 0 ? describeGone(before, gone, doubtAbout(pair, gone, around)) : []),
    ...(after ? added.flatMap((gate) => loophole(gate, before, after)) : []),
  ];
}

/** A gate for the same metric. Where several share one, they pair up in order. */
function successorOf(gate: Setting, lost: Setting[], gained: Setting[]): Setting | undefined {
  const alike = (other: Setting) => other.aspect === gate.aspect && other.metric === gate.metric;
  const candidates = gained.filter(alike);
  return (
    candidates.find(({ name }) => name === gate.name && lost.filter(alike).length === 1) ??
    candidates[lost.filter(alike).indexOf(gate)]
  );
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

function isSameSlot(a: Setting, b: Setting): boolean {
  return a.name === b.name && a.place.source.path === b.place.source.path;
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
function amountOf({ value, name, aspect }: Setting): number {
  const amount = Number.parseFloat(value);
  const isRatio =
    aspect === "minimum" &&
    amount > 0 &&
    amount <= 1 &&
    !value.includes("%") &&
    /minimum |ratio|\.min/i.test(`${name} `);
  return isRatio ? amount * 100 : amount;
}

function isLower(before: Setting, after: Setting): boolean {
  const loss = amountOf(before) - amountOf(after);
  return (before.aspect === "slack" ? -loss : loss) > 1e-9;
}

function compareAmounts(profile: Profile, before: Setting, after: Setting): Draft[] {
  const [old, current] = [amountOf(before), amountOf(after)];
  if (before.value === after.value || (old === 0 && before.aspect === "minimum")) return [];
  const isDropped = before.value === "auto" && current === 0 && before.aspect === "minimum";
  if (!isDropped && (Number.isNaN(old - current) || old * current < 0)) return [unevaluated(profile, before, after)];
  if (!isDropped && !isLower(before, after)) return [];
  const how = before.aspect === "slack" ? "allows more" : "is lower";
  const draft = lowered(
    `Coverage gate ${nameOf(profile, before)} ${how}: ${before.value} → ${after.value}`,
    before.place,
    after.place,
  );
  const isInPlace = before.name === after.name && before.place.source.path === after.place.source.path;
  return [isInPlace ? { ...draft, restore: [{ range: rangeOf(after.place), text: textAt(before.place) }] } : draft];
}

function describeGone(profile: Profile, gates: Setting[], doubt: string | undefined): Draft[] {
  const [first, last] = gates
    .toSorted((a, b) => a.place.start - b.place.start)
    .filter((_, i) => i === 0 || i === gates.length - 1);
  if (!first) return [];
  const others = gates.length > 1 ? `, with ${gates.length - 1} more,` : "";
  const end = last?.place.source === first.place.source ? last.place.end : first.place.end;
  const what = `Coverage gate ${nameOf(profile, first)}${others} is gone: ${first.value} → none`;
  return [lowered(what, { ...first.place, end }, undefined, doubt)];
}

/** Why gates that seem to be gone may not be. */
function doubtAbout({ before, after }: ProfilePair, gates: Setting[], around: Surroundings): string | undefined {
  const { steps, files } = around;
  const run = before?.run;
  const isOpaque = ({ tool, nature, isChore }: (typeof steps.added)[number]) =>
    tool === COVERAGE_SERVICE || (nature === "unread" && !isChore);
  const successor = steps.added.find((each) => isOpaque(each) || (!after && isCheck(each)));
  if (successor) return REASONS.replaced(successor.tool);
  const replacement = run && !after ? replacementOf(run, "coverage", steps, files) : undefined;
  if (replacement) return replacement;
  const isSpare = run && run.job.runner !== "ci" && !steps.survives(run.job);
  if (isSpare || (before?.tool === "Codecov" && mayBeIdle(before, gates))) return REASONS.unguarded;
  // Since version 15, tap asks for full coverage by default.
  if (after?.tool === "tap") return REASONS.unknownSetting;
  const isAsStrict = ({ profile, setting }: Located) =>
    profile !== after &&
    profile.tool !== "Codecov" &&
    profile.folder === before?.folder &&
    gates.every((gate) => !isLower(gate, setting));
  return around.all("after", "minimum").some(isAsStrict) ? REASONS.madeUpFor : undefined;
}

function mayBeIdle(codecov: Profile, gates: Setting[]): boolean {
  const isInformational = settingsOf(codecov, "gateOff").some(({ name }) => name === "informational");
  return isInformational || gates.every(({ value }) => value === "auto");
}

/** A new setting that relaxes a standing gate: Jest's gate for a path replaces the global one, Codecov's slack adds. */
function loophole(gate: Setting, before: Profile, after: Profile): Draft[] {
  const isKnown = settingsOf(before, "slack").some(({ name }) => name === gate.name);
  if (after.tool === "Codecov" && gate.aspect === "slack" && amountOf(gate) > 0 && !isKnown) {
    const isNew = ({ name }: Setting) => !settingsOf(before, "minimum").some((old) => old.name === name);
    const target = settingsOf(after, "minimum").find(({ name }) => name === gate.name.replace(/threshold$/, "target"));
    const doubt = target && isNew(target) && amountOf(target) >= DEMANDING_TARGET ? REASONS.madeUpFor : undefined;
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
