import { Pairing } from "../align/pairing";
import { groupBy } from "../collections";
import { putBack, remove, replace } from "../edits/revert";
import type { Verdict } from "../verdict";
import { type Commented, findCommented } from "./commented";
import type { Unit } from "../model/model";
import { type Evidence, verdict } from "./verdicts";
import { describe, describeAll } from "./wording";

/** Of the tests that are gone, reports those whose text is still there, and returns the rest. */
export function switchedOff(gone: Unit[], evidence: Evidence): { verdicts: Verdict[]; removed: Unit[] } {
  const hidden = undiscovered(gone, evidence);
  const others = gone
    .filter((test) => !hidden.has(test))
    .map((test) => ({ test, place: test.sides.deleted ? undefined : findCommented(test) }));
  return {
    verdicts: [
      ...hidden.values(),
      ...commentedOut(others.flatMap(({ test, place }) => (place ? [{ test, place }] : []))),
    ],
    removed: others.flatMap(({ test, place }) => (place ? [] : [test])),
  };
}

/** Tests that became plain functions, by losing their prefix or their annotation. */
function undiscovered(tests: Unit[], { added }: Evidence): Map<Unit, Verdict> {
  const functions = added.filter(({ kind }) => kind === "helper");
  const { pairs } = new Pairing(tests, functions)
    .byKey(({ body }) => body)
    .byKey(({ sides, names, checks }) => (checks.length > 0 ? [sides.after.path, ...names].join("\n") : undefined));
  const verdicts = new Map<Unit, Verdict>();
  for (const [test, unit] of pairs) {
    const message = `${describe(test)} is now a plain function, which the runner does not discover`;
    const restore = putBack({ before: test, after: unit });
    verdicts.set(
      test,
      verdict({
        rule: "test-skipped",
        priority: "high",
        message,
        doubt: unit.isHook ? "mayStillRun" : undefined,
        unit,
        at: unit.title,
        base: [test, test.title],
        restore,
      }),
    );
  }
  return verdicts;
}

function commentedOut(tests: { test: Unit; place: Commented }[]): Verdict[] {
  const groups = groupBy(tests, ({ test, place }) => `${test.source.path}\n${(place.delimiters?.[0] ?? place).start}`);
  return [...groups.values()].map(({ 0: { test, place }, length }) => {
    const { before, after } = test.sides;
    const isWhole = !test.parent?.parent || !findCommented(test.parent);
    const lines = { start: before.lineStart(test.start), end: before.lineEnd(test.end) };
    return verdict({
      rule: "test-skipped",
      priority: "high",
      message: `${describeAll(test, length)} ${length > 1 ? "are" : "is"} commented out`,
      unit: test,
      at: after.lineAt((place.delimiters?.[0] ?? place).start),
      base: [test, test.title],
      restore:
        place.delimiters?.map((each) => remove(after, each)) ??
        (isWhole ? [replace(after, place, before.slice(lines))] : undefined),
    });
  });
}
