import { codeOf, PremergeError } from "../errors";
import { blockingFindings } from "../review/blocking";
import { count, shortSha } from "../text/format";
import { readAuthored } from "./authored";
import { readBranch, withTracker } from "./branch";
import { commentOf, draftOf } from "./comment";
import { review } from "./gate";
import type { HandoffRequest, HandoffResult, Run, World } from "./model";
import { readCheck, requireCleanTree, requireExpectedState, requireNoFailure } from "./preconditions";
import { toOutcome } from "./run";
import { newTodos } from "./todos";

/**
 * The draft or, given a completed one, the comment that it would become. It writes nothing and runs none of the
 * repository's commands. What would stop a handoff is only a note here, since a draft is useful with no account.
 */
export function draftHandoff(world: World, request: HandoffRequest): Promise<HandoffResult> {
  return toOutcome(world, async (run) => {
    const authored = request.body === undefined ? undefined : readAuthored(request.body);
    const local = await readBranch(run.repository, request);
    const branch =
      (await noting(run, "The draft has nothing from the issue", () => withTracker(run, local, request))) ?? local;
    const [report, check] = await Promise.all([review(run, branch), readCheck(run, branch)]);

    const stop = "A handoff would stop";
    await noting(run, stop, () => requireExpectedState(branch));
    await noting(run, stop, () => requireCleanTree(run, branch));
    await noting(run, stop, () => requireNoFailure(check));
    const high = blockingFindings(report, "high").length;
    if (high > 0) run.result.notes.push(`${stop}: The review has ${count(high, "high finding")} to fix first.`);

    const evidence = { report, check, advisory: [], remarks: [] };
    const body = authored
      ? commentOf(authored, evidence)
      : draftOf(evidence, await newTodos(run.repository.git, report), branch.tracker?.issue);
    run.result.comment = { body };
    return { outcome: "drafted", message: `This is a draft for ${shortSha(report.head)}. Nothing was written.` };
  });
}

async function noting<T>(run: Run, lead: string, work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof PremergeError) || codeOf(error) === "cancelled") throw error;
    run.result.notes.push(`${lead}: ${error.message}`);
    return undefined;
  }
}
