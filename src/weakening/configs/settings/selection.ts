import { listSome } from "../../../text/format";
import { isWithin } from "../place";
import { type Outcome, quote, type Verdict } from "../verdict";
import { nameOf, unevaluated } from "./describe";
import { type Aspect, type Profile, type ProfilePair, type Setting, settingsOf, type Sides } from "./model";
import { holdsNoProduct, holdsNoTests, isPartOfSuite, mentions, namesTests, stemOf, subsumes } from "./patterns";
import { onlyOn, type Surroundings } from "./surroundings";

/** Choosing tests and choosing the code that coverage counts follow the same logic. */
interface Choice {
  keep: Aspect[];
  drop: Aspect;
  isIrrelevant: (pattern: string) => boolean;
  kind: Pick<Verdict, "rule" | "priority">;
  effect: string;
}

const TESTS: Choice = {
  keep: ["include", "filter"],
  drop: "exclude",
  isIrrelevant: holdsNoTests,
  kind: { rule: "suite-excluded", priority: "high" },
  effect: "Fewer tests run",
};

const FOUND_BY_NAME = /(?:^|\/)(?:(?:jest|vitest)\.config\.\w+|\.mocharc\.\w+|pytest\.ini|conftest\.py|\.rspec)$/;
const BROWSER_TESTS = /(?:^|[/*])(?:e2e|playwright|cypress)\b/;

/** Tests, and code under a coverage gate, that the head side leaves out. */
export function compareSelections({ before, after }: ProfilePair, around: Surroundings): Outcome[] {
  if (!after) return [];
  if (!before) return droppedByNewFile(after, around);
  const isGated = around
    .all("after", "minimum")
    .some(({ profile }) => isWithin(after.folder, profile.folder) || profile.tool === "Codecov");
  const coverage: Choice = {
    keep: ["measured"],
    drop: "unmeasured",
    isIrrelevant: holdsNoProduct,
    kind: { rule: "threshold-lowered", priority: isGated ? "high" : "low" },
    effect: "Coverage counts less code",
  };
  return [TESTS, coverage].flatMap((choice) => [
    ...newlyDropped({ before, after }, choice, around),
    ...choice.keep.flatMap((aspect) => noLongerKept({ before, after }, aspect, choice, around)),
  ]);
}

/** A new file that the runner finds by itself, in which single test files are left out. */
function droppedByNewFile(profile: Profile, around: Surroundings): Outcome[] {
  const settings = settingsOf(profile, "exclude").filter(
    ({ value, place }) => namesTests(value) && FOUND_BY_NAME.test(place.source.path),
  );
  return newlyDropped({ before: { ...profile, settings: [] }, after: { ...profile, settings } }, TESTS, around);
}

function newlyDropped(pair: Sides, choice: Choice, around: Surroundings): Outcome[] {
  const { before, after } = pair;
  const earlier = [
    ...settingsOf(before, choice.drop),
    ...around.only("before", choice.drop).map(({ setting }) => setting),
  ];
  const wasKept = settingsOf(before, choice.keep[0] ?? "include");
  const gained = onlyOn("after", pair, choice.drop).filter(({ value, unknown }) => {
    if (earlier.some((old) => subsumes(old.value, value) || mentions(value, old.value))) return false;
    if (unknown) return !/defaults?/i.test(value);
    if (choice.isIrrelevant(value) || around.adds(value, after.folder)) return false;
    if (choice === TESTS && /^(?:jest|vitest)$/.test(after.tool) && BROWSER_TESTS.test(value)) return false;
    const isWidened = wasKept.length > 0 && onlyOn("after", pair, ...choice.keep).length > 0;
    if (isWidened && !wasKept.some((kept) => subsumes(kept.value, value))) return false;
    return !isKeptElsewhere(value, after, choice, around);
  });
  const known = gained.filter(({ unknown }) => !unknown);
  return [
    ...gained.filter(({ unknown }) => unknown).map((setting) => unevaluated(after, setting)),
    ...groupByName(known).map(({ first, place, values }) => {
      const message = `${choice.effect}: ${nameOf(after, first)} now leaves out ${values}.`;
      return { ...choice.kind, message, after: place };
    }),
  ];
}

function noLongerKept(pair: Sides, aspect: Aspect, choice: Choice, around: Surroundings): Outcome[] {
  const { before, after } = pair;
  const [old, current] = [settingsOf(before, aspect), settingsOf(after, aspect)];
  const gained = onlyOn("after", pair, aspect);
  const lost = onlyOn("before", pair, aspect).filter(({ value }) => {
    if (current.some((kept) => subsumes(kept.value, value)) || choice.isIrrelevant(value)) return false;
    return !around.drops(value, before.folder) && !isKeptElsewhere(value, after, choice, around);
  });
  // With no pattern at all, a tool takes everything.
  if (current.length === 0) return [];
  if (old.length === 0) return firstRestriction(pair, gained, choice, around);
  const [first] = lost;
  if (!first) return [];
  const isNarrower = gained.every(({ value }) => old.some((each) => subsumes(each.value, value)));
  if (!isNarrower || [...lost, ...gained].some(({ unknown }) => unknown))
    return [unevaluated(after, gained[0] ?? first)];
  if (gained.length > 0 && (isSplit(after, aspect, around) || gained.every(({ value }) => stemOf(value).length === 0)))
    return [];
  const message = `${choice.effect}: ${nameOf(after, first)} ${listed(lost)} → ${listed(gained) || "left out"}.`;
  return [{ ...choice.kind, message, before: first.place, after: gained[0]?.place }];
}

/** A first pattern restricts if it names tests or a part of the suite; most only spell out where the suite is. */
function firstRestriction(pair: Sides, gained: Setting[], choice: Choice, around: Surroundings): Outcome[] {
  const { before, after } = pair;
  const [first] = gained;
  if (!first || choice !== TESTS || isSplit(after, first.aspect, around)) return [];
  const earlier = [
    ...settingsOf(before, ...choice.keep),
    ...around.only("before", ...choice.keep).map(({ setting }) => setting),
  ];
  if (earlier.some((old) => gained.some(({ value }) => subsumes(value, old.value) || mentions(old.value, value))))
    return [];
  if (gained.some(({ unknown }) => unknown)) return first.aspect === "filter" ? [unevaluated(after, first)] : [];
  if (first.aspect === "include" && !gained.every(({ value }) => isPartOfSuite(value))) return [];
  if (gained.some(({ value }) => around.adds(value, after.folder))) return [];
  const message = `${choice.effect}: ${nameOf(after, first)} everything → ${listed(gained)}.`;
  return [{ ...choice.kind, message, after: first.place }];
}

/** Another profile or a new command takes up what this one left. */
function isKeptElsewhere(pattern: string, profile: Profile, choice: Choice, around: Surroundings): boolean {
  const others = around.all("after", ...choice.keep).filter((other) => other.profile !== profile);
  if (others.some(({ setting }) => setting.value === pattern || mentions(setting.value, pattern))) return true;
  const added = around.only("after", ...choice.keep).filter((other) => other.profile !== profile);
  if (added.some(({ setting }) => mentions(pattern, setting.value))) return true;
  return choice === TESTS && around.commands.added.some((command) => mentions(command, pattern));
}

/** The suite was divided: the change also starts another run that picks its own part. */
function isSplit(profile: Profile, aspect: Aspect, around: Surroundings): boolean {
  const added = around.pairs.flatMap(({ before, after }) => (!before && after ? [after] : []));
  const isOtherPart = (other: Profile) =>
    other.tool === profile.tool && settingsOf(other, aspect, "exclude", "variant").length > 0;
  return added.some(isOtherPart) || settingsOf(profile, aspect).length > 2;
}

function listed(settings: readonly Setting[]): string {
  return listSome(settings.map(({ value }) => quote(value)));
}

/** Patterns added to one list make one finding. */
function groupByName(settings: readonly Setting[]) {
  const firsts = settings.filter(({ name }, index) => settings.findIndex((other) => other.name === name) === index);
  return firsts.map((first) => {
    const group = settings.filter(({ name }) => name === first.name);
    const ends = group.filter(({ place }) => place.source === first.place.source).map(({ place }) => place.end);
    return { first, place: { ...first.place, end: Math.max(...ends) }, values: listed(group) };
  });
}
