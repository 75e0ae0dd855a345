import { UP_TO_DATE } from "../config/check-rules";
import { isAncestor } from "../git/merge";
import { readRefs } from "../git/refs";
import { count } from "../text/format";
import type { CheckContext } from "./context";
import { localCopyOf } from "./fetch-base";
import type { Problem, Row } from "./model";
import { type CleanTree, hiddenSourceProblem, onBaseProblem } from "./preflight";
import { rebase } from "./rebase";
import { checkRebase, compareWithBase, type Comparison, conflictFiles, describeStatus } from "./rebase-check";
import type { RebaseStatus } from "./rebase-check";

export type Gate = { problem: Problem } | { problem?: undefined; comparison: Comparison };

/** When to rebase a branch that is behind. */
export type RebaseChoice = "always" | "ask" | "never";

const REBASE_REMEDY = "Rebase it with --rebase or Premerge: Rebase onto Base.";

/** The rebase check of a clean tree and the rest of its preflight, with the rebase if it is wanted. */
export async function passGate(context: CheckContext, tree: CleanTree, choice: RebaseChoice): Promise<Gate> {
  const { repository } = context;
  const comparison = await checkRebase(context, tree.refs);
  const { fetched, status } = comparison;
  status.warnings.forEach(context.warn);
  const problem =
    onBaseProblem(fetched.refs, fetched.base) ??
    (await hiddenSourceProblem(repository, tree.ignored, { ...fetched.base, ...status.base }));
  if (problem) return { problem };

  // A rebase onto the base cannot mend a conflict with the other repository.
  const conflictsElsewhere = status.conflictsWith !== undefined && status.conflictsWith !== status.base.name;
  if (choice === "never" || conflictsElsewhere) return { comparison };
  const result = await rebase(context, tree.branch, comparison, choice === "always");
  if (result.outcome === "stopped") return result;
  if (result.outcome !== "rebased") return { comparison };
  context.progress(result.message);
  result.warnings.forEach(context.warn);
  return { comparison: await compareWithBase(context, fetched) };
}

/** Why the branch's standing to its base stops the check, if it does. */
export async function standingProblem(context: CheckContext, comparison: Comparison): Promise<Problem | undefined> {
  const { status, rules, fetched } = comparison;
  const message = describeStatus(status);
  if (status.state === "conflicts") {
    const elsewhere = status.conflictsWith !== status.base.name;
    const remedy = elsewhere ? "Change those files so that both can merge them." : REBASE_REMEDY;
    return { code: "conflict", message, remedy, files: conflictFiles(status.conflicts) };
  }
  const strictKey =
    rules.rulesFrom === "base" ? "rulesFrom: base" : rules.upToDate === "require" && "upToDate: require";
  if (status.stale !== undefined && strictKey) {
    return { code: "stale-base", message, remedy: `Fix that; ${strictKey} needs a current base.`, files: [] };
  }
  if (status.behind > 0 && rules.upToDate === "require") {
    return { code: "behind", message, remedy: REBASE_REMEDY, files: [] };
  }
  if (rules.rulesFrom !== "base") return undefined;
  const { git } = context.repository;
  const local = localCopyOf(await readRefs(git), fetched.base);
  if (!local || (await isAncestor(git, fetched.base.sha, local.sha))) return undefined;
  const stale = `Your ${local.name} is behind ${fetched.base.name}, from which the rules are read.`;
  return { code: "stale-base", message: stale, remedy: "Update it, or run the check with --rebase.", files: [] };
}

/** The row that says that the check went on with a base that it had not caught up with. */
export function standingRows({ state, base, behind, stale }: RebaseStatus): Row[] {
  if (state === "up-to-date") return [];
  const sentences = [
    behind > 0 &&
      `The branch is ${count(behind, "commit")} behind ${base.name}. It merges cleanly, but that merge was not tested.`,
    // Git's own complaint may hold a path of this machine, and the summary gets published.
    stale !== undefined &&
      `${stale.replace(/ \(.*/s, "")}, so the branch may be ${behind > 0 ? "further " : ""}behind.`,
  ];
  const note = sentences.filter(Boolean).join(" ");
  return [{ name: UP_TO_DATE, validation: UP_TO_DATE, builtIn: true, result: "NOT VERIFIED", note }];
}
