import { groupBy } from "../collections";
import { Gaps } from "../edits/reinsert";
import type { Verdict } from "../verdict";
import { languageOf } from "../languages/registry";
import { looksLikeTests } from "../line-patterns";
import { canFail, isEnforced, nameOf, type Unit } from "../model/model";
import { allWords } from "../model/words";
import { type Evidence, verdict } from "./verdicts";
import { describe, quote } from "./wording";

const reachOf = ({ source: { path } }: Unit) => languageOf(path)?.collects(path);
const stemOf = ({ source: { path } }: Unit) => allWords(path.replace(/^.*\/|\.\w+$/g, ""));

// `test/test.js` says nothing of whether its runner goes by names or by the folder.
const isNamedTest = (unit: Unit) => stemOf(unit).join() === "test";

/** Files of tests that stay where they were, although the line that had them compiled is gone. */
export function unloaded(evidence: Evidence): Verdict[] {
  const { removed, added, change } = evidence;
  const references = removed.filter((unit) => unit.form === "reference" && isEnforced(unit) && !unit.sides.deleted);
  if (references.length === 0) return [];
  const left = change.files.flatMap(({ path, oldPath, status }) => oldPath ?? (status === "deleted" ? path : []));
  const accountedFor = new Set([
    ...left.flatMap(allWords),
    ...added.filter(({ kind }) => kind === "suite").map(nameOf),
  ]);
  const gaps = new Gaps(evidence);
  return references
    .filter((unit) => !accountedFor.has(nameOf(unit)))
    .map((unit) => {
      const { line, restore } = gaps.of(unit);
      const message = `${describe(unit)} is no longer loaded, although its file stays: ${quote(unit.source, unit)}`;
      const base: [Unit, Unit] = [unit, unit];
      return verdict({ rule: "test-skipped", priority: "high", message, unit, at: line, base, restore, removal: true });
    });
}

/** Files of tests that were renamed, or moved whole, to where runners do not look. */
export function outOfReach({ pairs, change }: Evidence): Verdict[] {
  const moved = pairs.filter(({ before, after }) => {
    const isNewPlace = before.sides === after.sides ? before.source.path !== after.source.path : before.sides.deleted;
    if (!isNewPlace) return false;
    const holdsTests =
      before.kind === "test" ||
      (!before.parent && (before.checks.some(canFail) || (before.size > 0 && looksLikeTests(before.source.text))));
    return holdsTests && reachOf(before) && reachOf(after) !== reachOf(before) && reachOf(after) !== "by-name";
  });
  // The runner's patterns may have changed with the name.
  const isConfigured = change.files.some((file) => file.class === "test-config" || file.class === "manifest");
  return [...groupBy(moved, ({ after }) => after.sides).values()].map(([{ before, after }]) => {
    const isDoubtful = reachOf(after) !== undefined;
    const mayRun = isDoubtful && (isConfigured || isNamedTest(before));
    return verdict({
      rule: "test-skipped",
      priority: isDoubtful ? "medium" : "high",
      doubt: mayRun ? "mayStillRun" : undefined,
      message: `These tests moved to where runners do not look by default: ${before.source.path} → ${after.source.path}`,
      unit: after,
      at: after.title,
      base: [before, before.title],
    });
  });
}
