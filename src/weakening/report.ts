import type { ChangedFile } from "../change/model";
import { plainLine } from "../text/escape";
import { memoized } from "./collections";
import type { JudgedEdit, Priority, RuleId } from "./finding";
import type { Found } from "./repeats";
import { Source } from "./source";
import type { Place, Verdict } from "./verdict";

/** The priority of a weakening, unless its verdict names another. Every other outcome is low. */
const PRIORITIES: Record<RuleId, Priority> = {
  "test-removed": "high",
  "test-skipped": "high",
  "test-focused": "high",
  "assertion-removed": "medium",
  "assertion-relaxed": "medium",
  "tolerance-widened": "medium",
  "failure-swallowed": "high",
  "threshold-lowered": "high",
  "suite-excluded": "high",
  "ci-weakened": "high",
  "policy-changed": "medium",
  "test-special-cased": "high",
  "subject-mocked": "high",
  "test-vacuous": "medium",
  "check-suppressed": "medium",
  "lint-weakened": "medium",
  "expectation-changed": "low",
  "not-judged": "low",
};

const indexed = memoized(({ path, text }: Place["source"]) => new Source(path, text));
const rangeOf = (place: Place) => indexed(place.source).range(place);

/** Every verdict is an edit in the account, and a finding too, unless it is kept and names no rule. */
export function report(
  verdicts: readonly Verdict[],
  files: readonly ChangedFile[],
): { findings: Found[]; edits: JudgedEdit[] } {
  const oldPaths = new Map(files.map(({ path, oldPath }) => [path, oldPath]));
  const findings: Found[] = [];
  const edits: JudgedEdit[] = [];
  for (const { outcome, rule = "not-judged", priority, before, after, ...verdict } of verdicts) {
    const place = after ?? before;
    if (!place) continue;
    const { path } = place.source;
    const [range, message, oldPath] = [rangeOf(place), plainLine(verdict.message), oldPaths.get(path)];
    edits.push({ outcome, path, line: range.line, message });
    if (outcome === "kept" && rule === "not-judged") continue;
    findings.push({
      rule,
      priority: outcome === "weakened" ? (priority ?? PRIORITIES[rule]) : "low",
      path,
      ...(oldPath !== undefined && { oldPath }),
      ...range,
      ...verdict,
      message,
      ...(before && { base: { path: before.source.path, ...rangeOf(before) } }),
      ...(!after && { fileDeleted: true, removal: true }),
      ...(outcome === "not-judged" && { unconfirmed: true }),
    });
  }
  return { findings, edits };
}
