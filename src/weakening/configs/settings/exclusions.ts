import { posix } from "node:path";
import { groupBy } from "../../collections";
import { isFoundByName } from "../files";
import { type Outcome, reportDoubted } from "../verdict";
import { type Choice, choicesOf, isKeptElsewhere, listed, TESTS } from "./choice";
import { nameOf, unevaluated } from "./describe";
import { type Profile, type ProfilePair, type Setting, settingsOf, type Sides } from "./model";
import { mentions, namesTests, normalize, subsumes } from "./patterns";
import { doubtAboutSelection } from "./splits";
import { onlyOn, type Surroundings } from "./surroundings";

const BROWSER_TESTS = /(?:^|[/*])(?:e2e|playwright|cypress)\b/;

/** New patterns that leave out tests, or code that coverage counted. */
export function compareExclusions({ before, after }: ProfilePair, around: Surroundings): Outcome[] {
  if (!after) return [];
  if (!before) return droppedByNewFile(after, around);
  return choicesOf({ before, after }, around).flatMap((choice) => newlyDropped({ before, after }, choice, around));
}

/** A new file that the runner finds by itself, in which single test files are left out. */
function droppedByNewFile(profile: Profile, around: Surroundings): Outcome[] {
  const counts = ({ value, place }: Setting) => namesTests(value) && isFoundByName(place.source.path);
  const settings = settingsOf(profile, "exclude").filter(counts);
  return newlyDropped({ before: { ...profile, settings: [] }, after: { ...profile, settings } }, TESTS, around);
}

function newlyDropped(pair: Sides, choice: Choice, around: Surroundings): Outcome[] {
  const gained = onlyOn("after", pair, choice.drop).filter((setting) => losesSomething(setting, pair, choice, around));
  const known = gained.filter(({ unknown }) => !unknown);
  const lists = [...groupBy(known, ({ name }) => name).values()];
  return [
    ...gained.filter(({ unknown }) => unknown).map((setting) => unevaluated(pair.after, setting)),
    ...lists.flatMap((list) => describeList(list, pair, choice, around)),
  ];
}

function losesSomething({ value, unknown }: Setting, pair: Sides, choice: Choice, around: Surroundings): boolean {
  const { before, after } = pair;
  // Two paths that stand side by side are not one path in two spellings, whatever words they share.
  const isBeside = (old: Setting) =>
    [old.value, value].every((path) => /\w\/\w/.test(path)) &&
    !value.includes(normalize(old.value).replace(/^[*/]+|[*/]{1,4}$/g, "")) &&
    settingsOf(after, choice.drop).some((kept) => kept.value === old.value);
  const wasDropped = (old: Setting) =>
    subsumes(old.value, value) || (mentions(value, old.value) && !broadens(value, old.value) && !isBeside(old));
  if (around.former(before, choice.drop).some(wasDropped)) return false;
  if (unknown) return !/default/i.test(value);
  if (choice.isIrrelevant(value) || around.files.adds(value, after.folder)) return false;
  // Browser tests belong to another runner, and fail under these.
  if (choice === TESTS && /^(?:jest|vitest)$/.test(after.tool) && BROWSER_TESTS.test(value)) return false;
  return !trimsWiderSelection(value, pair, choice) && !isKeptElsewhere(value, after, choice, around);
}

/** A glob for the same folders that takes in more names. */
function broadens(pattern: string, old: string): boolean {
  return posix.dirname(pattern) === posix.dirname(old) && pattern.includes("*") && subsumes(pattern, old);
}

/** The selection grew, and the pattern only leaves out what was not selected before. */
function trimsWiderSelection(pattern: string, pair: Sides, choice: Choice): boolean {
  const wasKept = settingsOf(pair.before, choice.keep[0]);
  const hasGrown = wasKept.length > 0 && onlyOn("after", pair, ...choice.keep).length > 0;
  return hasGrown && !wasKept.some((kept) => subsumes(kept.value, pattern));
}

/** Patterns added to one list make one finding. */
function describeList(list: Setting[], pair: Sides, choice: Choice, around: Surroundings): Outcome[] {
  const [first] = list;
  if (!first) return [];
  const ends = list.filter(({ place }) => place.source === first.place.source).map(({ place }) => place.end);
  const message = `${choice.effect}: ${nameOf(pair.after, first)} now leaves out ${listed(list)}.`;
  const after = { ...first.place, end: Math.max(...ends) };
  return reportDoubted({ ...choice.kind, message, after }, doubtAboutSelection(list, pair, around));
}
