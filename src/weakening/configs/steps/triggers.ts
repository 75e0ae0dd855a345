import type { OtherFiles } from "../other-files";
import { wholeOf } from "../place";
import { type Outcome, quote, reportDoubted } from "../verdict";
import { nameStep } from "./describe";
import type { Job, Limit, Run, RunPair, StepComparison } from "./model";
import { blocks, covers, isCheck, isCi, isFocused, isForReleases, isReworded, pathOf } from "./runs";

const guardsMerge = (run: Run) => isCi(run) && blocks(run) && !run.job.afterMerge;

/** Checks that ran for pull requests, and now run only after the merge, on a schedule or by hand. */
export function compareTriggers(steps: StepComparison): Outcome[] {
  return steps.pairs
    .filter(({ before, after }) => isCheck(before) && guardsMerge(before) && !guardsMerge(after))
    .filter((pair) => !isForReleases(pair.before) && (pair.sameJob || !isReworded(pair)))
    .flatMap((pair) => leftPullRequests(pair, steps));
}

/** Tests that leave a small change unseen by the other rules: a call of a workflow, or a step of a release or schedule. */
export function compareUncalled(steps: StepComparison, files: OtherFiles): Outcome[] {
  if (!isFocused(steps, files)) return [];
  return steps.lost.filter(isCi).flatMap((run): Outcome[] => {
    const { job, limits, trail } = run;
    const called = steps.after.filter((other) => pathOf(other) === job.calls && isCheck(other));
    const [link] = trail;
    if (!link || ![run, ...called].some(({ purposes }) => purposes[0] === "test") || isCheck(run)) return [];
    const text = job.calls === undefined ? link.text : `./${job.calls}`;
    const report = (priority: "high" | "medium", change: string): Outcome[] => {
      const message = `${nameStep("test", text, job)} ${change}.`;
      return [{ rule: "ci-weakened", priority, message, before: link.place, region: job.place }];
    };
    const isStillCalled = steps.after.some((other) => other.job.calls === job.calls && blocks(other));
    if (blocks(run) && called.some((other) => other.job.isReusable) && !isStillCalled)
      return report("high", "is gone: ran → nothing calls it");
    const isScheduled = ({ effect, reason }: Limit) => effect === "off" && reason.includes("schedule");
    const wasNightly =
      limits.length > 0 && limits.every(isScheduled) && run.nature !== "incidental" && !isForReleases(run);
    if (
      wasNightly &&
      files.staysInCi &&
      !steps.after.some((other) => isCi(other) && other.trail[0]?.text === link.text)
    )
      return report("medium", "is gone: ran on a schedule → nothing does");
    const wasLive = limits.length > 0 && limits.every(({ isTrigger }) => isTrigger) && run.nature !== "incidental";
    const onlyTests = !/\b(?:deploy|publish|release)/.test(text);
    return wasLive && onlyTests && files.commentsOut(pathOf(run), text)
      ? report("medium", "is commented out: ran → does not")
      : [];
  });
}

function leftPullRequests({ before, after, sameJob }: RunPair, steps: StepComparison): Outcome[] {
  const [purpose = "test"] = before.purposes;
  const limit = blocks(after) ? after.job.afterMerge : after.limits.find(({ isTrigger }) => isTrigger);
  const isNewAndAlike = (other: Run) => guardsMerge(other) && other.purposes.includes(purpose);
  if (!limit || steps.added.some(isNewAndAlike)) return [];
  const others = steps.after.filter((other) => guardsMerge(other) && covers(other, before));
  // A check that now runs for no change at all, and has no like, is reported as switched off.
  if (others.length === 0 && !blocks(after)) return [];
  if (others.some((other) => purpose !== "test" || hasSetupOf(other.job, before.job))) return [];
  const heir = steps.gained.find((other) => guardsMerge(other) && mayCheck(other));
  const step = nameStep(purpose, after.trail[0]?.text ?? "", after.job);
  return reportDoubted(
    {
      rule: "ci-weakened",
      priority: others.length === 0 ? "high" : "medium",
      message: `${step} no longer runs for pull requests: ${quote(limit.reason)}.`,
      before: before.trail[0]?.place,
      after: limit.place,
      region: sameJob ? wholeOf(before.job.place.source) : before.job.place,
    },
    heir && `${quote(heir.tool)} does that work there`,
  );
}

const mayCheck = ({ job, tool }: Run) => job.isShared === true || /test|\bci\b/.test(tool);

/** The same tests show more on another machine, with other versions or after other commands. */
export function hasSetupOf(job: Job, other: Job, separator = /[\s,]+/): boolean {
  const wordsOf = ({ machine = "", variants, steps }: Job) => {
    const commands = steps.map(({ script }) => script).filter((script) => !script.startsWith("action "));
    return [machine, ...variants, ...commands].join(" ").split(separator);
  };
  const known = new Set(wordsOf(job));
  return wordsOf(other).every((word) => known.has(word));
}
