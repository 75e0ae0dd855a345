import type { FileModel } from "../model/file";
import { type Call, type Check, isEnforced, type Mark, nameOf, type Step, type Unit } from "../model/model";
import { pairChecks } from "./checks";
import { Pairing } from "./pairing";
import { pairUnits } from "./units";

interface Both<T> {
  before: T;
  after: T;
}

/** Two versions of one test, suite or helper. What both do through the same helper is left out. */
export interface UnitPair extends Both<Unit> {
  marks: Both<Mark[]>;
  steps: Both<Step[]>;
  /** Each check with its new version. */
  checks: [before: Check, after: Check][];
  /** Checks that could fail, and that have no new version. */
  lost: Check[];
  /** Checks that are no new version of an old one. */
  gained: Check[];
}

/** The tests of a change, aligned. */
export interface Comparison {
  files: FileModel[];
  pairs: UnitPair[];
  added: Unit[];
  removed: Unit[];
}

export function compare(files: FileModel[]): Comparison {
  const [before, after] = [files.flatMap((file) => file.before), files.flatMap((file) => file.after)];
  const units = pairUnits(before, after, files);
  const compared = new Set(units.pairs.flatMap(([old]) => (old.kind === "helper" ? nameOf(old) : [])));
  const pairs = units.pairs.map(([old, current]) => align(old, current, compared));
  return { files, pairs, added: [...units.after], removed: [...units.before] };
}

/** `compared` names the helpers that are judged where they stand, and so not again in each test that calls them. */
function align(before: Unit, after: Unit, compared: ReadonlySet<string>): UnitPair {
  const calls = new Pairing(before.calls, after.calls)
    .byKey(({ text }) => text)
    .byKey(({ name, helper }) => helper && name).pairs;
  const isJudged = ([old, current]: [Call, Call]) =>
    old.helper === current.helper
      ? old.text === current.text
      : !!old.helper && !!current.helper && compared.has(old.name);
  const sameChecks = new Set(calls.filter(isJudged).flat());
  const sameSteps = new Set(
    calls
      .filter((pair) => isJudged(pair) || (pair[0].text === pair[1].text && pair.some(({ helper }) => !helper)))
      .flat(),
  );
  const own = <T extends { via?: Call }>(items: T[], same: Set<Call>) =>
    items.filter(({ via }) => !via || !same.has(via));
  // A statement that calls a helper gives way to that helper's steps.
  const stepsOf = ({ calls, steps }: Unit) => {
    const opened = new Set(
      calls.flatMap((call) => (call.isInlined && call.isStatement && !sameSteps.has(call) ? call.end : [])),
    );
    return own(steps, sameSteps).filter((step) => (step.via ? step.via.isStatement : !opened.has(step.code.end)));
  };
  const checks = pairChecks(own(before.checks, sameChecks), own(after.checks, sameChecks));
  const runs = isEnforced(before) && isEnforced(after);
  return {
    before,
    after,
    marks: { before: before.marks, after: own(after.marks, sameChecks) },
    steps: { before: stepsOf(before), after: stepsOf(after) },
    checks: runs ? checks.pairs : [],
    lost: runs ? [...checks.before].sort((a, b) => a.start - b.start) : [],
    gained: [...checks.after],
  };
}
