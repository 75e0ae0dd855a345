import type { FileModel } from "../model/file";
import { type Check, isEnforced, type Mark, type Unit } from "../model/model";
import { checksOf, pairBranches, pairChecks } from "./checks";
import { type Doubt, doubtsAmong } from "./doubts";
import { Helpers } from "./helpers";
import { Successors } from "./successors";
import { accountFor } from "./survival";
import { pairUnits } from "./units";

/** Two versions of one test, suite or helper. */
export interface UnitPair {
  before: Unit;
  after: Unit;
  /** Including those that come from helpers in other files. */
  marks: { before: Mark[]; after: Mark[] };
  /** Each check with its new version. */
  checks: [before: Check, after: Check][];
  /** Checks that could fail, and that nothing in the change replaces. */
  lost: Check[];
  /** Checks that are not counted as lost, although what took their place says something else, each with the reason. */
  traded?: { check: Check; doubt: string; isUnanswered?: boolean }[];
  /** Checks that are no new version of an old one. */
  gained: Check[];
  /** The old test gave way to new ones under other names, of which this is only the most alike. */
  isRewritten?: boolean;
  /** Its checks were replaced wholesale, so `lost` is only a count. */
  isWrittenAnew?: boolean;
}

/** The tests of a change, matched. This is all that the rules see. */
export interface Comparison {
  files: FileModel[];
  pairs: UnitPair[];
  added: Unit[];
  /** Units with no counterpart, whether or not their checks live on elsewhere. */
  unpaired: Unit[];
  successors: Successors;
  doubtsAbout: (pair: UnitPair) => Doubt;
}

export function compare(files: FileModel[]): Comparison {
  const [before, after] = [files.flatMap((file) => file.before), files.flatMap((file) => file.after)];
  const helpers = { before: new Helpers(before), after: new Helpers(after) };
  const units = pairUnits(before, after, files);
  const pairs = units.pairs.map(([old, current]): UnitPair => {
    const checks = pairChecks(
      checksOf(old, current, helpers.before, "before"),
      checksOf(current, old, helpers.after, "after"),
    );
    pairBranches(checks);
    return {
      before: old,
      after: current,
      marks: { before: helpers.before.linked(old), after: helpers.after.linked(current) },
      checks: checks.pairs,
      lost: isEnforced(old) && isEnforced(current) ? [...checks.before] : [],
      gained: [...checks.after],
    };
  });
  const added = [...units.after];
  const successors = new Successors(pairs, added, helpers.after);
  const settled = pairs.map((pair) => accountFor(pair, successors));
  return {
    files,
    pairs: settled,
    doubtsAbout: doubtsAmong(settled, added),
    added,
    unpaired: [...units.before],
    successors,
  };
}
