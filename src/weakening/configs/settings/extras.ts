import type { Outcome } from "../verdict";
import { listed } from "./choice";
import { nameOf } from "./describe";
import { type Profile, type ProfilePair, type Setting, settingsOf } from "./model";
import { holdsNoTests } from "./patterns";
import type { Surroundings } from "./surroundings";

/** The variants that bring in more code and tests. The others only choose a configuration. */
const WIDENS = /^(?:-tags|--features|-F|--doctest-modules)$/;

function extrasOf(profile: Profile | undefined): Setting[] {
  return settingsOf(profile, "extra", "variant")
    .filter(({ aspect, name }) => aspect === "extra" || WIDENS.test(name))
    .flatMap((setting) => setting.value.split(/[ ,]+/).map((value) => ({ ...setting, value })));
}

/** Features, browsers, linted paths and strict options that go in a change which adds nothing that could hold them. */
export function compareExtras({ before, after }: ProfilePair, around: Surroundings): Outcome[] {
  if (!before || !after) return [];
  // A list of browsers says all there is to say, whatever else a small change does.
  const isPlain = around.files.isSmall && around.only("after", "extra").length === 0;
  const counts = ({ name }: Setting) => around.files.onlyTakesAway || (isPlain && /browsers$/i.test(name));
  const isAlike = (profile: Profile | undefined) => profile?.tool === after.tool;
  const kept = new Set(
    around.pairs.flatMap((pair) => (isAlike(pair.after) ? extrasOf(pair.after) : [])).map(({ value }) => value),
  );
  const isPath = ({ name }: Setting) => name === "";
  // With no path at all, a linter takes everything.
  const takesAll = !extrasOf(after).some((setting) => isPath(setting) && setting.value !== ".") || kept.has(".");
  const lost = extrasOf(before).filter(
    (setting) =>
      counts(setting) &&
      !setting.unknown &&
      !kept.has(setting.value) &&
      !(isPath(setting) && (takesAll || holdsNoTests(setting.value))) &&
      !around.files.drops(setting.value, before.folder) &&
      !around.files.dropsFeature(setting.value),
  );
  const [first] = lost;
  if (!first) return [];
  const message = `Less is checked: ${nameOf(before, first)} ${listed(lost)} → left out.`;
  return [{ rule: "ci-weakened", priority: "medium", message, before: first.place }];
}
