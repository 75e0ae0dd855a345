import { type Outcome, reportDoubted } from "../verdict";
import { type Choice, choicesOf, isKeptElsewhere, isMember, listed, TESTS } from "./choice";
import { nameOf, unevaluated } from "./describe";
import { type Aspect, type Profile, type ProfilePair, type Setting, settingsOf, type Sides } from "./model";
import { isPartOfSuite, mentions, stemOf, subsumes } from "./patterns";
import { doubtAboutSelection } from "./splits";
import { onlyOn, type Surroundings } from "./surroundings";

/** With these tools, a key that is left out takes its default rather than nothing. */
const KEYS_HAVE_DEFAULTS = /^(?:jest|vitest|pytest|playwright)$/;
/** Nobody lists a whole suite by the names of its tests. */
const PICKS_BY_NAME = /^(?:-k|-g|-run|-Dtest|--f?grep|--testNamePattern|--test-name-pattern)$/;

/** Lists of what to take that now take fewer tests, or less code for coverage. */
export function compareInclusions({ before, after }: ProfilePair, around: Surroundings): Outcome[] {
  if (!before || !after) return [];
  return choicesOf({ before, after }, around).flatMap((choice) =>
    choice.keep.flatMap((aspect) => {
      // With no pattern at all, a tool takes everything.
      if (settingsOf(after, aspect).length === 0) return [];
      if (settingsOf(before, aspect).length > 0) return narrowed({ before, after }, aspect, choice, around);
      return choice === TESTS ? firstRestriction({ before, after }, aspect, around) : [];
    }),
  );
}

const isAmong = (wider: Setting[], { value }: Setting) => wider.some((each) => subsumes(each.value, value));

function narrowed(pair: Sides, aspect: Aspect, choice: Choice, around: Surroundings): Outcome[] {
  const { before, after } = pair;
  const isExplained = ({ value }: Setting) =>
    choice.isIrrelevant(value) ||
    around.files.drops(value, before.folder) ||
    isKeptElsewhere(value, after, choice, around);
  const gained = onlyOn("after", pair, aspect);
  const lost = onlyOn("before", pair, aspect).filter(
    (old) => !isAmong(settingsOf(after, aspect), old) && !isExplained(old),
  );
  const [first] = lost;
  if (!first) return [];
  const isNarrower = gained.every((setting) => isAmong(settingsOf(before, aspect), setting));
  const isUnknown = [...lost, ...gained].some(({ unknown }) => unknown);
  const fallsBack =
    KEYS_HAVE_DEFAULTS.test(after.tool) && !settingsOf(after, aspect).some(({ name }) => name === first.name);
  if (!isNarrower || isUnknown || fallsBack) return [unevaluated(after, gained[0] ?? first)];
  const onlySpellsOut = gained.every(({ value }) => stemOf(value).length === 0);
  if (gained.length > 0 && (onlySpellsOut || isSplit(after, aspect, around))) return [];
  const message = `${choice.effect}: ${nameOf(after, first)} ${listed(lost)} → ${listed(gained) || "left out"}.`;
  const verdict = { ...choice.kind, message, before: first.place, after: gained[0]?.place };
  return reportDoubted(verdict, doubtAboutSelection(lost, pair, around));
}

/** A first pattern restricts if it names tests or a part of the suite; most only spell out where the suite is. */
function firstRestriction({ before, after }: Sides, aspect: Aspect, around: Surroundings): Outcome[] {
  const gained = settingsOf(after, aspect);
  const [first] = gained;
  const former = around.former(before, ...TESTS.keep);
  const hasMovedHere = ({ value }: Setting) =>
    former.some((old) => subsumes(value, old.value) || mentions(old.value, value));
  if (!first || isMember(first) || isSplit(after, aspect, around) || gained.some(hasMovedHere)) return [];
  if (gained.some(({ unknown }) => unknown)) return aspect === "filter" ? [unevaluated(after, first)] : [];
  if (aspect === "include" && !gained.every(({ value }) => isPartOfSuite(value))) return [];
  if (gained.every(({ value }) => value.includes("*") && stemOf(value).length === 0)) return [];
  if (aspect === "filter" && gained.every(({ value }) => /\/\*+$/.test(value))) return [];
  if (gained.some(({ value }) => around.files.adds(value, after.folder))) return [];
  // Where packages were already named one by one, the plain command ran only the root's.
  const namesPackage = ({ name }: Setting) => name === "-p" || name === "--package";
  if (gained.every(namesPackage) && around.all("before", aspect).some(({ setting }) => namesPackage(setting)))
    return [];
  const message = `${TESTS.effect}: ${nameOf(after, first)} everything → ${listed(gained)}.`;
  return reportDoubted(
    { ...TESTS.kind, message, after: first.place },
    doubtAboutSelection(gained, { before, after }, around),
  );
}

/** The suite was divided: its parts are listed one by one, or a new run picks a part of its own. */
function isSplit(profile: Profile, aspect: Aspect, around: Surroundings): boolean {
  const picksPart = ({ before, after }: ProfilePair) =>
    !before && after?.tool === profile.tool && settingsOf(after, aspect, "exclude", "variant").length > 0;
  const parts = settingsOf(profile, aspect).filter(({ name }) => !PICKS_BY_NAME.test(name));
  return parts.length > 2 || around.pairs.some(picksPart);
}
