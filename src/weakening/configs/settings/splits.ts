import { quote } from "../verdict";
import { isMember, TESTS } from "./choice";
import { type Aspect, type ProfilePair, type Setting, settingsOf, type Sides } from "./model";
import { mentions, namesTests, subsumes } from "./patterns";
import type { Surroundings } from "./surroundings";

const MADE_UP_FOR = "the rest of the edit makes up for it";
const WHEELS =
  /^(?!.*test.skip).*(?:arch|\bos\b|CIBW_(?:BUILD|SKIP|ENABLE)\b|^(?:build|skip|enable) |cibuildwheel[@=])/i;
const PACKAGING = /\b(?:bom|shaded|dependencies|distribution|assembly)$/;
const SIDE_FOLDER = /^(?:\.\/)?(?:fuzz|requirements|changelog|changes|news)\/?$/i;
const BASE_CLASS = /(?:^|[/.])(?:Base[A-Z]\w*Test|\w*(?:BaseTest|TestBase|TestCase))\.(?:php|java|class)$/;

/** Says why the tests or code that some settings leave out may not be lost. Undefined if nothing suggests that. */
export function doubtAboutSelection(settings: Setting[], pair: Sides, around: Surroundings): string | undefined {
  if (settings.some(({ aspect }) => aspect === "measured" || aspect === "unmeasured")) {
    return around.only("before", "unmeasured").length > 0 ? MADE_UP_FOR : undefined;
  }
  if (settings.some(({ name, place }) => /test.skip/i.test(name) && around.files.writesNew(place.source.path, WHEELS)))
    return "those wheels are new";
  if (settings.every((each) => isPickedAndDropped(each, pair))) return "another project or task of this file runs them";
  if (settings.some(({ aspect, value }) => aspect === "filter" && value === "default"))
    return "all tests are in these groups";
  if (settings.every(({ value }) => BASE_CLASS.test(value))) return "that is a base class, with no tests of its own";
  if (settings.every(({ place }) => /\bbench/i.test(place.source.path))) return "these are only benchmarks";
  if (settings.every((each) => isMember(each) && PACKAGING.test(each.value))) return "that module only packages others";
  if (settings.every(({ value }) => SIDE_FOLDER.test(value))) return "that folder holds no tests";
  if (settings.every(({ place }) => around.files.adaptsToNewPlatform(place.source.path)))
    return "that holds only on a platform that is new";
  // Single test files are seldom given a run of their own.
  if (settings.every(({ aspect, value }) => aspect === "exclude" && namesTests(value))) return undefined;
  if (settings.every(({ value }) => around.files.tagsOnlyNewTests(value))) return "only new tests are tagged so";
  if (around.commands.added.length > 0 || around.pairs.some(picksMore)) return "a new test run takes them up";
  if (pair.after.isRewritten || liftsAnother(settings, around)) return MADE_UP_FOR;
  const task = taskFor(settings, around);
  return task && `${quote(task)} runs them`;
}

function isPickedAndDropped({ value }: Setting, pair: Sides): boolean {
  const has = (...aspects: Aspect[]) => settingsOf(pair.after, ...aspects).some((other) => other.value === value);
  return has("exclude") && has(...TESTS.keep);
}

/** Where one restriction goes as another comes, the selection may only be spelled anew. */
function liftsAnother(settings: Setting[], around: Surroundings): boolean {
  const stillHolds = (old: Setting) =>
    settings.some(
      (each) =>
        each === old || (old.aspect === "exclude" && each.aspect === "exclude" && subsumes(each.value, old.value)),
    );
  return around.only("before", "exclude", "filter").some(({ setting }) => !stillHolds(setting));
}

/** A profile is new or has a longer list. A first entry in an old profile restricts it instead. */
function picksMore({ before, after }: ProfilePair): boolean {
  return TESTS.keep.some((aspect) => {
    const [old, current] = [settingsOf(before, aspect).length, settingsOf(after, aspect).length];
    return current > old && (old > 0 || !before);
  });
}

/** A file that now names an excluded tag for another reason than to exclude it, or to run it in vain. */
function taskFor(settings: Setting[], around: Surroundings): string | undefined {
  const excluding = new Set(around.only("after", "exclude").map(({ setting }) => setting.place.source.path));
  return settings
    .filter(({ aspect, value }) => aspect === "exclude" && !around.commands.idle.some((each) => mentions(each, value)))
    .flatMap(({ value }) => around.files.tasksNaming(value))
    .find((path) => !excluding.has(path));
}
