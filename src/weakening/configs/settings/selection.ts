import { listSome } from "../../../text/format";
import { groupBy } from "../../collections";
import { quote } from "../../verdict";
import { isFoundByName, isNamedAsTests } from "../files";
import { type Draft, loss, REASONS } from "../outcomes";
import { isWithin, spanOf } from "../place";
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
const TEST_DATA = /(?:^|\/)(?:src\/test\/resources|testdata)\//;
const BROWSER_TESTS = /(?:^|[/*])(?:e2e|playwright|cypress)\b/;

const listed = (settings: readonly Setting[]) => listSome([...new Set(settings.map(({ value }) => quote(value)))]);
const mayHoldTests = (path: string) =>
  !TEST_DATA.test(path) && (isNamedAsTests(path) || /\.rs$|(?:^|\/)_*(?:tests?|specs?)_*\//.test(path));
const valuesOf = (settings: Setting[]) => settings.map(({ value }) => value);
const isAmong = (wider: Setting[], { value }: Setting) => wider.some((each) => subsumes(each.value, value));
const isExclusion = ({ aspect }: Setting) => aspect === "exclude";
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
        const isBaseClass = (path: string) =>
          paths.length === 1 && /^\s*(?:public )?abstract class/m.test(files.text(path));
        return paths.length > 0 && paths.every((path) => !mayHoldTests(path) || isBaseClass(path));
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
      const isGated = (side: keyof Sides) => around.all(side, "minimum").some(applies);
      const priority = isGated("before") && isGated("after") ? "high" : "medium";
      const doubt = around.only("before", "unmeasured").length > 0 ? REASONS.madeUpFor : undefined;
      const draft = loss(
        `Coverage counts less code: ${what}`,
        { rule: "threshold-lowered", priority, ...places },
        doubt,
      );
      // What is left out when coverage is first set up never counted.
      const isFirst =
        onlyOn("after", pair, "measuring").length > 0 ||
        (isGated("after") && !isGated("before")) ||
        (around.measures("after") && !around.measures("before"));
      return isFirst ? { ...draft, outcome: "changed" } : draft;
    },
  };
}

function newlyDropped(pair: Sides, choice: Choice, around: Surroundings): Draft[] {
  const { before, after } = pair;
  const losesSomething = (setting: Setting) => {
    const { value, unknown } = setting;
    if (isAmong(around.former(before, choice.drop), setting)) return false;
    if (unknown) return !/default/i.test(value);
    return (
      !choice.isIrrelevant(value) &&
      !around.files.isNew(value, after.folder) &&
      !isKeptElsewhere(value, after, choice, around)
    );
  };
  const gained = onlyOn("after", pair, choice.drop).filter(losesSomething);
  return [...groupBy(gained, ({ name }) => name).values()].map((list) => {
    const [first] = list;
    const what = `${nameOf(after, first)} now leaves out ${listed(list)}`;
    return choice.report(what, list, { after: spanOf(first.place, ...list.map(({ place }) => place)) });
  });
}

/** A path without the wildcards that let it stand anywhere. */
const bare = (pattern: string) => normalize(pattern).replace(/^(?:\.?\*+\/)+|\/\*$/g, "");

/** Another command picks the very pattern, or another profile newly does. */
function isKeptElsewhere(pattern: string, own: Profile, { keep }: Choice, around: Surroundings): boolean {
  return [...around.all("after", ...keep).filter(({ profile }) => profile.run), ...around.only("after", ...keep)].some(
    ({ profile, setting }) => profile !== own && !isMember(setting) && bare(setting.value) === bare(pattern),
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

  // New runs of the same tool may take the rest.
  const shared = around.pairs.flatMap((each) =>
    !each.before && each.after?.tool === after.tool ? settingsOf(each.after, aspect) : [],
  );
  const leftOut =
    aspect === "include"
      ? around.files.testsLeftOut(valuesOf(old), valuesOf([...current, ...shared]), after.folder)
      : undefined;
  const isNarrower =
    old.length > 0
      ? gained.every((setting) => isAmong(old, setting))
      : aspect === "filter" || valuesOf(gained).every(isPartOfSuite);
  const onlySpellsOut =
    gained.length > 0 && gained.every(({ value, unknown }) => !unknown && stemOf(value).length === 0);
  const takesAll = leftOut ? leftOut.length === 0 && gained.length > 0 : shared.length > 0 && aspect === "include";
  if (takesAll || (!leftOut && (isNarrower ? onlySpellsOut : old.length === 0 && !first.unknown))) return undefined;

  const what = `${nameOf(after, first)} ${listed(lost) || "everything"} → ${listed(gained) || "left out"}`;
  const places = { before: lost[0]?.place, after: gained[0]?.place };
  const fallsBack = KEYS_HAVE_DEFAULTS.test(after.tool) && !current.some(({ name }) => name === first.name);
  if (isNarrower && !fallsBack) return choice.report(what, [...lost, ...gained], places);
  return loss(`The selection changes: ${what}`, { rule: "suite-excluded", ...places }, REASONS.unknownSetting);
}

/** Whether a profile's first patterns can take less than it did without them. */
function restricts({ after }: Sides, aspect: Aspect, around: Surroundings): boolean {
  // Where packages were already named one by one, the plain command ran only the root's.
  const wereNamed = around.all("before", aspect).some(({ setting }) => /^(?:-p|--package)$/.test(setting.name));
  return !settingsOf(after, aspect).some(
    (setting) =>
      isMember(setting) ||
      (wereNamed && /^(?:-p|--package)$/.test(setting.name)) ||
      (aspect === "filter" && /\/\*+$/.test(setting.value)) ||
      around.only("after", "exclude").some((other) => bare(other.setting.value) === bare(setting.value)),
  );
}

/** Why the tests that some settings leave out may not be lost. */
function doubtAbout(settings: Setting[], pair: Sides, around: Surroundings): string | undefined {
  if (settings.some(({ unknown }) => unknown)) return REASONS.runTime;
  const others = (side: "before" | "after", ...aspects: Aspect[]) =>
    around.only(side, ...aspects).filter(({ setting }) => !settings.includes(setting));
  // Where a pattern comes or a restriction goes, the selection may only be spelled anew.
  const isLifted = others("before", "exclude", "filter").some(
    ({ setting }) => !isAmong(settings.filter(isExclusion), setting),
  );
  const picksMore = others("after", "include", "filter").some(
    ({ profile }) => profile !== pair.after || settings.every(isExclusion),
  );
  const isRewritten =
    pair.after.run &&
    onlyOn("before", pair, "other", "include").some((old) => old.unknown ?? (old.aspect === "other" && !isInert(old)));
  if (isLifted || picksMore || isRewritten) return REASONS.madeUpFor;
  // Single test files are seldom given a run of their own.
  if (settings.every((setting) => isExclusion(setting) && namesTests(setting.value))) return undefined;
  const known = [
    ...around.steps.added.map(pathOf),
    ...around.only("after", "exclude").map(({ setting }) => setting.place.source.path),
  ];
  // What is left out may never have run, as its tests or its platform are new, or may now be run by a script.
  const hasNewPlatform = around.steps.jobs.some(({ before, after }) => after.variants.length > before.variants.length);
  const isNewOrRun = (tag: string) =>
    hasNewPlatform || around.files.tagsOnlyNewTests(tag) || around.files.newlyNaming(tag, known) !== undefined;
  const isExplained = settings.every((each) => isExclusion(each) && isNewOrRun(each.value.replace(/:true$/, "")));
  return isExplained ? REASONS.madeUpFor : around.replacementFor(pair);
}
