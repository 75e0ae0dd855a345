import type { Change, ChangedFile, Gap } from "../../change/model";
import type { Grammars } from "../../syntax/parser";
import type { Unit } from "../model/model";
import type { RepositoryFiles } from "../repository";
import type { Verdict } from "../verdict";
import { findMockedSubjects } from "./mocked";
import { findSpecialCases } from "./special-cases";
import { judgeNewTest } from "./vacuous";

export interface Shortcuts {
  verdicts: Verdict[];
  unread: Gap[];
}

/** The ways to green that leave the assertions alone, as far as they take a look beyond the compared tests. */
export async function findShortcuts(
  change: Change,
  testFiles: ChangedFile[],
  repository: RepositoryFiles,
  grammars: Grammars,
): Promise<Shortcuts> {
  const unread: Gap[] = [];
  const verdicts = [
    ...(await findSpecialCases(change, repository, grammars, unread)),
    ...(await findMockedSubjects(testFiles, repository, grammars, unread)),
  ];
  return { verdicts, unread };
}

/** Adds the shortcuts to the verdicts on tests. A test that takes one is no longer counted as kept as well. */
export function withShortcuts(verdicts: Verdict[], shortcuts: Verdict[], added: Unit[]): Verdict[] {
  const keyOf = ({ after, test = [] }: Verdict) => [after?.source.path, ...test].join("\n");
  // A new test that is in question already needs no second finding.
  const kept = new Set(verdicts.filter(({ outcome }) => outcome === "kept").map(keyOf));
  const all = [...shortcuts, ...added.flatMap(judgeNewTest).filter((each) => kept.has(keyOf(each)))];
  const taken = new Set(all.map(keyOf));
  return [...verdicts.filter((each) => each.outcome !== "kept" || !taken.has(keyOf(each))), ...all];
}
