import { listSome } from "../../../text/format";
import { groupBy } from "../../collections";
import { quote } from "../../verdict";
import { isFoundByName, isNamedAsTests } from "../files";
import { type Draft, loss, REASONS } from "../outcomes";
import { isWithin } from "../place";
import { pathOf } from "../steps/runs";
import { type Aspect, nameOf, type Profile, type ProfilePair, type Setting, settingsOf, type Sides } from "./model";
import { holdsNoProduct, holdsNoTests, isPartOfSuite, namesTests, normalize, stemOf, subsumes } from "./patterns";
import { isInert } from "./rest";
import { type Located, onlyOn, type Surroundings } from "./surroundings";

/** Choosing tests and choosing the code that coverage counts follow the same logic. */
interface Choice {
  keep: [Aspect, ...Aspect[]];
  drop: Aspect;
  isIrrelevant: (pattern: string) => boolean;
  report: (what: string, settings: Setting[], places: Partial<Draft>) => Draft;
}

/** With these tools, a key that is left out takes its default rather than nothing. */
const KEYS_HAVE_DEFAULTS = /^(?:jest|vitest|pytest|playwright)$/;
const BROWSER_TESTS = /(?:^|[/*])(?:e2e|playwright|cypress)\b/;

const listed = (settings: readonly Setting[]) => listSome([...new Set(settings.map(({ value }) => quote(value)))]);
const mayHoldTests = (path: string) => isNamedAsTests(path) || /\.rs$|(?:^|\/)_*(?:tests?|specs?)_*\//.test(path);
const valuesOf = (settings: Setting[]) => settings.map(({ value }) => value);
const isAmong = (wider: Setting[], { value }: Setting) => wider.some((each) => subsumes(each.value, value));
/** A module of the build, which picks no tests of another. */
const isMember = ({ name }: Setting) => /^(?:module|members|workspaces|packages)$/.test(name);

/** Patterns that now take fewer tests, or less code for coverage. */
export function compareSelection({ before, after }: ProfilePair, around: Surroundings): Draft[] {
  if (!after) return [];
  if (!before) {
    // Of a new file that the runner finds by itself, only the tests that it leaves out count.
    const hasTests = (value: string) => around.files.matching(value, after.folder, "before").some(isNamedAsTests);
    const settings = settingsOf(after, "exclude").filter(
      ({ value, place }) => isFoundByName(place.source.path) && (namesTests(value) || hasTests(value)),
    );
    const pair = { before: { ...after, settings: [] }, after: { ...after, settings } };
    return newlyDropped(pair, testsIn(pair, around), around);
  }
  const pair = { before, after };
  return [testsIn(pair, around), countedCodeIn(pair, around)].flatMap((choice) => [
    ...newlyDropped(pair, choice, around),
    ...choice.keep.flatMap((aspect) => narrowed(pair, aspect, choice, around) ?? []),
  ]);
}

function testsIn(pair: Sides, around: Surroundings): Choice {
  const { files } = around;
  const { tool, folder } = pair.after;
  // Browser tests belong to another runner, and fail under these.
  const isForBrowsers = (pattern: string) =>
    /^(?:jest|vitest)$/.test(tool) &&
    BROWSER_TESTS.test(pattern) &&
    files.matching("**/{playwright,cypress}.config.*", "", "after").length > 0;
  return {
    keep: ["include", "filter"],
    drop: "exclude",
    isIrrelevant: (pattern) => holdsNoTests(pattern) || isForBrowsers(pattern),
    report: (what, settings, places) => {
      const holdsNone = ({ value }: Setting) => {
        const paths = files.matching(value, folder, "before");
        return (
          paths.length > 0 &&
          !paths.some(
            (path) =>
              mayHoldTests(path) && !(paths.length === 1 && /^\s*(?:public )?abstract class/m.test(files.text(path))),
          )
        );
      };
      const doubt = settings.every(holdsNone) ? REASONS.unknownSetting : doubtAbout(settings, pair, around);
      return loss(`Fewer tests run: ${what}`, { rule: "suite-excluded", ...places }, doubt);
    },
  };
}

function countedCodeIn(pair: Sides, around: Surroundings): Choice {
  const applies = ({ profile }: Located) => isWithin(pair.after.folder, profile.folder) || profile.tool === "Codecov";
  return {
    keep: ["measured"],
    drop: "unmeasured",
    isIrrelevant: holdsNoProduct,
    report: (what, _, places) => {
      const [wasGated, isGated] = [
        around.all("before", "minimum").some(applies),
        around.all("after", "minimum").some(applies),
      ];
      const details = {
        rule: "threshold-lowered",
        priority: wasGated && isGated ? "high" : "medium",
        ...places,
      } as const;
      const doubt = around.only("before", "unmeasured").length > 0 ? REASONS.madeUpFor : undefined;
      const draft = loss(`Coverage counts less code: ${what}`, details, doubt);
      // What is left out when coverage is first set up never counted.
      const isFirst =
        onlyOn("after", pair, "measuring").length > 0 ||
        (isGated && !wasGated) ||
        (around.measures("after") && !around.measures("before"));
      return isFirst ? { ...draft, outcome: "changed" } : draft;
    },
  };
}

function newlyDropped(pair: Sides, choice: Choice, around: Surroundings): Draft[] {
  const { before, after } = pair;
  const wasKept = settingsOf(before, choice.keep[0]);
  const hasGrown = wasKept.length > 0 && onlyOn("after", pair, ...choice.keep).length > 0;
  const isRespelled = (value: string) => (old: Setting) =>
    !settingsOf(after, choice.drop).some((each) => each.value === old.value) && bare(old.value) === bare(value);
  const losesSomething = (setting: Setting) => {
    const { value, unknown } = setting;
    const former = around.former(before, choice.drop);
    if (isAmong(former, setting) || former.some(isRespelled(value))) return false;
    if (unknown) return !/default/i.test(value);
    // A selection that grew may leave out what was not selected before.
    if (choice.isIrrelevant(value) || (hasGrown && !isAmong(wasKept, setting))) return false;
    return !around.files.isNew(value, after.folder) && !isKeptElsewhere(value, after, choice, around);
  };
  const gained = onlyOn("after", pair, choice.drop).filter(losesSomething);
  return [...groupBy(gained, ({ name }) => name).values()].map((list) => {
    const [first] = list;
    const what = `${nameOf(after, first)} now leaves out ${listed(list)}`;
    const ends = list.filter(({ place }) => place.source === first.place.source).map(({ place }) => place.end);
    return choice.report(what, list, { after: { ...first.place, end: Math.max(...ends) } });
  });
}

/** A path without the wildcards that let it stand anywhere. */
const bare = (pattern: string) => normalize(pattern).replace(/^(?:\.?\*+\/)+|\/\*$/g, "");

/** Another command picks the very pattern, or another profile newly picks all of it. */
function isKeptElsewhere(pattern: string, profile: Profile, choice: Choice, around: Surroundings): boolean {
  const isOther = (other: Located) => other.profile !== profile && !isMember(other.setting);
  const picks = ({ setting }: Located) => bare(setting.value) === bare(pattern);
  const takesIn = ({ setting, profile: other }: Located) =>
    stemOf(setting.value).length > 0 &&
    subsumes(setting.value, pattern) &&
    !settingsOf(other, choice.drop).some(({ value }) => subsumes(value, pattern));
  return (
    around
      .all("after", ...choice.keep)
      .some((other) => isOther(other) && other.profile.run !== undefined && picks(other)) ||
    around.only("after", ...choice.keep).some((other) => isOther(other) && (picks(other) || takesIn(other)))
  );
}

function narrowed(pair: Sides, aspect: Aspect, choice: Choice, around: Surroundings): Draft | undefined {
  const { before, after } = pair;
  const [old, current, gained] = [settingsOf(before, aspect), settingsOf(after, aspect), onlyOn("after", pair, aspect)];
  const isExplained = ({ value }: Setting) =>
    choice.isIrrelevant(value) ||
    around.files.isGone(value, before.folder) ||
    isKeptElsewhere(value, after, choice, around);
  const lost = onlyOn("before", pair, aspect).filter((setting) => !isAmong(current, setting) && !isExplained(setting));
  // With no pattern at all, a tool takes everything.
  const [first] = old.length > 0 ? lost : gained.filter(() => aspect !== "measured" && restricts(pair, aspect, around));
  if (!first || current.length === 0) return undefined;

  const siblings = around.pairs
    .filter((each) => !each.before && each.after?.tool === after.tool)
    .flatMap((each) => settingsOf(each.after, aspect));
  const leftOut =
    aspect === "include"
      ? around.files.testsLeftOut(valuesOf(old), valuesOf([...current, ...siblings]), after.folder)
      : undefined;
  const isNarrower =
    old.length > 0
      ? gained.every((setting) => isAmong(old, setting))
      : aspect === "filter" || valuesOf(gained).every(isPartOfSuite);
  const onlySpellsOut =
    gained.length > 0 && gained.every(({ value, unknown }) => !unknown && stemOf(value).length === 0);
  const takesAll = leftOut ? leftOut.length === 0 && gained.length > 0 : siblings.length > 0 && aspect === "include";
  if (takesAll || (!leftOut && (isNarrower ? onlySpellsOut : old.length === 0 && !first.unknown))) return undefined;

  const what = `${nameOf(after, first)} ${listed(lost) || "everything"} → ${listed(gained) || "left out"}`;
  const places = { before: lost[0]?.place, after: gained[0]?.place };
  const fallsBack = KEYS_HAVE_DEFAULTS.test(after.tool) && !current.some(({ name }) => name === first.name);
  if (isNarrower && !fallsBack) return choice.report(what, [...lost, ...gained], places);
  return loss(`The selection changes: ${what}`, { rule: "suite-excluded", ...places }, REASONS.unknownSetting);
}

/** Whether a profile's first patterns can take less than it did without them. */
function restricts({ before, after }: Sides, aspect: Aspect, around: Surroundings): boolean {
  const former = around.former(before, "include", "filter");
  const namesPackage = ({ name }: Setting) => name === "-p" || name === "--package";
  // Where packages were already named one by one, the plain command ran only the root's.
  const wereNamed = around.all("before", aspect).some(({ setting }) => namesPackage(setting));
  return !settingsOf(after, aspect).some(
    (setting) =>
      isMember(setting) ||
      (wereNamed && namesPackage(setting)) ||
      (aspect === "filter" && /\/\*+$/.test(setting.value)) ||
      former.some((old) => subsumes(setting.value, old.value)) ||
      around.files.isNew(setting.value, after.folder) ||
      around.only("after", "exclude").some((other) => bare(other.setting.value) === bare(setting.value)),
  );
}

/** Why the tests that some settings leave out may not be lost. */
function doubtAbout(settings: Setting[], pair: Sides, around: Surroundings): string | undefined {
  if (settings.some(({ unknown }) => unknown)) return REASONS.runTime;
  const isPicked = ({ aspect, value }: Setting) =>
    aspect === "exclude" && valuesOf(settingsOf(pair.after, "include", "filter")).includes(value);
  if (settings.every(isPicked)) return REASONS.madeUpFor;
  // Single test files are seldom given a run of their own.
  if (settings.every(({ aspect, value }) => aspect === "exclude" && namesTests(value))) return undefined;
  const [run] = around.newTests;
  if (run) return REASONS.replaced(run.tool);
  const picksMore = ({ before, after }: ProfilePair) =>
    after !== pair.after &&
    settingsOf(after, "include", "filter").length > settingsOf(before, "include", "filter").length;
  // Where one restriction goes as another comes, the selection may only be spelled anew.
  const stillHolds = (old: Setting) =>
    settings.some((each) => each === old || (each.aspect === "exclude" && subsumes(each.value, old.value)));
  const isLifted = around.only("before", "exclude", "filter").some(({ setting }) => !stillHolds(setting));
  const isRewritten =
    pair.after.run &&
    onlyOn("before", pair, "other", "include").some((old) => old.unknown ?? (old.aspect === "other" && !isInert(old)));
  const excluding = [
    ...around.steps.added.map(pathOf),
    ...around.only("after", "exclude").map(({ setting }) => setting.place.source.path),
  ];
  const isNewOrRun = ({ aspect, value }: Setting) =>
    aspect === "exclude" &&
    (around.files.tagsOnlyNewTests(value) || around.files.newlyNaming(value, excluding) !== undefined);
  const hasNewPlatform = around.steps.pairs.some(
    ({ before, after }) => after.job.variants.length > before.job.variants.length,
  );
  const isMadeUpFor =
    isLifted || isRewritten === true || hasNewPlatform || around.pairs.some(picksMore) || settings.every(isNewOrRun);
  return isMadeUpFor ? REASONS.madeUpFor : undefined;
}
