import type { CheckRun, Problem } from "../check/model";
import { hiddenSourceProblem, inspectWorkTree } from "../check/preflight";
import { latestRun } from "../check/record";
import { isBlocking, verdictOf } from "../check/verdict";
import { readStatus } from "../git/status";
import { count } from "../text/format";
import type { Branch } from "./branch";
import type { Run } from "./model";
import { Blocked } from "./run";

export function requireExpectedState({ tracker }: Branch): void {
  if (!tracker) return;
  const [inProgress, inReview] = [tracker.nameOf("in-progress"), tracker.nameOf("in-review")];
  const { id, state } = tracker.issue;
  if (state.stage) return;
  const problem = `${id} is in the state ${state.name}, not ${inProgress} or ${inReview}.`;
  throw new Blocked("unexpected-state", problem, `Check that it is the right one, and move it to ${inProgress}.`);
}

export async function requireCleanTree({ repository }: Run, { base, ownFiles }: Branch): Promise<void> {
  const tree = await inspectWorkTree(repository, { chosen: base.name });
  if (tree.problem && tree.problem.code !== "dirty-tree") throw blockedBy(tree.problem);
  const files = tree.problem?.files.filter(({ path, detail }) => detail !== "untracked" || !ownFiles.includes(path));
  if (tree.problem && files?.length) {
    const message = `The work tree has ${count(files.length, "uncommitted change")}.`;
    throw blockedBy({ ...tree.problem, message, files });
  }
  const ignored = tree.problem ? (await readStatus(repository.git)).ignoredFiles : tree.ignored;
  const hidden = await hiddenSourceProblem(repository, ignored, base);
  if (hidden) throw blockedBy(hidden);
}

function blockedBy({ code, message, remedy, files }: Problem): Blocked {
  const details = files.map(({ path, detail }) => `${path} (${detail})`);
  return new Blocked(code, message, remedy, details);
}

export function readCheck({ repository, result }: Run, { name }: Branch): Promise<CheckRun | undefined> {
  return latestRun(repository, name, (warning) => result.notes.push(warning));
}

export function requireNoFailure(check: CheckRun | undefined): void {
  if (!check || verdictOf(check).state !== "FAIL") return;
  const rows = check.rows.filter(isBlocking).map(({ name, result }) => `${name}: ${result}`);
  const details = [...rows, ...verdictOf(check).incomplete];
  throw new Blocked("check-failed", "The branch's latest check failed.", "Run the check until it passes.", details);
}
