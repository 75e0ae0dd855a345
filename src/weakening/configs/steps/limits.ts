import { plainLine } from "../../../text/escape";
import { listSome } from "../../../text/format";
import type { OtherFiles } from "../other-files";
import { type Outcome, quote, reportDoubted, type Verdict } from "../verdict";
import { nameStep } from "./describe";
import type { Limit, Run, RunPair, StepComparison } from "./model";
import { blockingVariants, blocks, covers, isCheck, isCi, isForReleases, isReworded, limitFor, standIns } from "./runs";
import { checkNamed, isChore, programIn } from "./unread";

/** Checks that still stand, but are now switched off, allowed to fail or retried. */
export function compareLimits(steps: StepComparison, files: OtherFiles): Outcome[] {
  const pairs = steps.pairs.filter((pair) => isCheck(pair.before) || isUnreadBuild(pair));
  const judged = new Set(pairs.map(({ after }) => after.trail[0]?.step));
  const named = steps.unexplainedPairs.filter(({ after }) => !judged.has(after.trail[0]?.step)).flatMap(namedAsCheck);
  return [...pairs, ...named].flatMap((pair) => [
    ...noLongerBlocks(pair, steps),
    ...nowGuarded(pair, steps, files),
    ...nowRetried(pair),
    ...nowUndecided(pair),
  ]);
}

/** What cannot be read is still there to check a change, if it is named so or is the script of a Travis build. */
function isUnreadBuild({ before, after }: RunPair): boolean {
  const isExcused = after.limits.some(({ reason }) => /^(?:allow_failures|if:)/.test(reason));
  const isNamedSo = /^(?:make|rake|just|task|npm) (?:ci|check|verify|validate)$/.test(before.tool);
  return before.nature === "unread" && blocks(before) && (isNamedSo || (isExcused && before.job.name === "script"));
}

/** A command that is not understood counts as a check if the step or job that is now limited is named for one. */
function namedAsCheck({ before, after, sameJob }: RunPair): RunPair[] {
  const [link, limit] = [after.trail[0], after.limits.find(({ effect }) => effect === "off" || effect === "tolerated")];
  if (!link || !limit || !sameJob || !isCi(before) || !blocks(before) || isChore(before)) return [];
  if (!link.step.limits.includes(limit) || limit.isTrigger || isForReleases(before)) return [];
  const isOfJob = after.job.steps.every(({ limits }) => limits.includes(limit));
  const purpose = [link.step.title ?? "", programIn(link.text), isOfJob ? after.job.name : ""]
    .map(checkNamed)
    .find(Boolean);
  if (!purpose || purpose === "coverage") return [];
  return [{ before: { ...before, purposes: [purpose] }, after: { ...after, purposes: [purpose] }, sameJob }];
}

const nameOf = ({ before, after }: RunPair) =>
  nameStep(before.purposes[0] ?? "test", after.trail[0]?.text ?? "", after.job);

function noLongerBlocks(pair: RunPair, steps: StepComparison): Outcome[] {
  const { before, after, sameJob } = pair;
  const still = blockingVariants(after);
  const dropped = sameJob
    ? after.job.variants.filter((name) => !still.includes(name) && blockedBefore(name, pair))
    : [];
  const limit = limitFor(after, dropped[0] ?? after.job.variants[0] ?? "");
  const isPartial = still.length > 0;
  if (!limit || (isPartial && dropped.length === 0) || isTakenOver(pair, limit, dropped, steps)) return [];
  const effect = limit.effect === "off" ? "no longer runs" : "is now allowed to fail";
  const where = isPartial ? ` for ${listSome(dropped.map(quote), 2)}` : "";
  // A command that was rewritten with its condition may share out the same work anew.
  const partial = isReworded(pair) ? "low" : "medium";
  const doubt =
    limit.effect === "off" ? doubtAboutOff(pair, limit, dropped, steps) : doubtAboutTolerance(before, limit);
  return reportDoubted(
    {
      rule: "ci-weakened",
      priority: isPartial && limit.effect === "off" ? partial : "high",
      message: `${nameOf(pair)} ${effect}${where}: ${quote(limit.reason)}.`,
      before: before.trail.find(({ place }) => place.source.path === limit.place.source.path)?.place,
      after: limit.place,
      region: before.job.place,
    },
    doubt,
  );
}

/** An entry of a matrix is the same one when it gains a key, such as the one that now switches a step off. */
function blockedBefore(variant: string, { before, after }: RunPair): boolean {
  const keys = variant.split(", ");
  const hasGrown = (old: string) =>
    old !== "" &&
    after.job.variants.length <= before.job.variants.length &&
    !after.job.variants.includes(old) &&
    old.split(", ").every((key) => keys.includes(key));
  return blockingVariants(before).some((old) => old === variant || hasGrown(old));
}

function doubtAboutOff(
  { before, after }: RunPair,
  limit: Limit,
  dropped: string[],
  steps: StepComparison,
): string | undefined {
  const isInItsPlace = (run: Run) => run.job === after.job && blockingVariants(run).join() === dropped.join();
  const heir = blocks(after) ? [...steps.added, ...steps.gained].find(isInItsPlace) : undefined;
  if (heir) return `${quote(heir.tool)} does that work there`;
  const isNewTo = (variant: string) => before.job.variants.includes(variant) && limitFor(before, variant);
  if (blockingVariants(after).some(isNewTo)) return "the entries that it now runs for make up for that";
  const wasLimited = blockingVariants(before).length < before.job.variants.length;
  if (wasLimited && blockingVariants(after).length >= blockingVariants(before).length)
    return "the entries that it now runs for make up for that";
  const wasUndecided = before.limits.some(({ effect }) => effect === "undecided");
  const isOutright = limit.isTrigger === true || /\bfalse\W*$/.test(limit.reason);
  return wasUndecided && !isOutright ? "its old condition kept it from running too" : undefined;
}

function doubtAboutTolerance({ limits, purposes }: Run, limit: Limit): string | undefined {
  if (purposes[0] === "coverage" && limit.reason.startsWith("after_")) return "that only reports what was measured";
  const mayHaveTolerated = ({ effect, reason }: Limit) => effect === "undecided" && !reason.startsWith("if");
  return limits.some(mayHaveTolerated) ? "it could fail freely before" : undefined;
}

function isTakenOver(
  { before, after, sameJob }: RunPair,
  limit: Limit,
  dropped: string[],
  steps: StepComparison,
): boolean {
  const [purpose = "test"] = before.purposes;
  // Tests in another job or variant run on another platform or version; a linter finds the same anywhere.
  // But one that goes on in most entries is spared the others because it fails there.
  const isExcused = dropped.length > 0 && blockingVariants(after).length > dropped.length;
  const needsOwnPlatform = sameJob && (purpose === "test" || isExcused) && !limit.isTrigger;
  const isInPlace = (other: Run) => other.job === after.job && dropped.every((variant) => !limitFor(other, variant));
  const candidates = standIns(before, steps.after).filter((other) => other !== after || limit.effect === "off");
  if (candidates.some((other) => covers(other, before) && (!needsOwnPlatform || isInPlace(other)))) return true;
  const replaces = (other: Run) => (limit.effect === "off" ? other.purposes.includes(purpose) : covers(other, before));
  return standIns(before, steps.added).some(replaces);
}

/** Checks that always ran, and now stand behind a shell's condition that no new entry of the matrix explains. */
function nowGuarded(pair: RunPair, steps: StepComparison, files: OtherFiles): Verdict[] {
  const { before, after, sameJob } = pair;
  const guardOf = (run: Run) => run.limits.find(({ effect }) => effect === "guarded");
  const guard = guardOf(after);
  if (!guard || guardOf(before) || !sameJob || !isCi(after)) return [];
  // A linter finds the same anywhere, so one entry is enough, unless it is spared those in which it fails.
  if (before.purposes[0] !== "test" && (before.purposes[0] === "coverage" || !guard.reason.includes("!="))) return [];
  const hasNewWork = [...steps.added, ...steps.gained].some(({ job }) => job === after.job);
  if (hasNewWork || !files.isSmall || after.job.variants.length > before.job.variants.length) return [];
  const message = `${nameOf(pair)} now depends on a condition: always → ${quote(guard.reason)}.`;
  return [{ rule: "ci-weakened", priority: "medium", message, after: guard.place, region: before.job.place }];
}

function nowRetried(pair: RunPair): Verdict[] {
  const retryOf = (run: Run) => run.limits.find(({ effect }) => effect === "retried");
  const retry = retryOf(pair.after);
  if (!retry || retryOf(pair.before) || pair.before.purposes[0] !== "test") return [];
  const message = `${nameOf(pair)} is now retried: ${quote(retry.reason)}.`;
  return [{ rule: "failure-swallowed", priority: "medium", message, after: retry.place }];
}

function nowUndecided({ before, after }: RunPair): Outcome[] {
  const isNew = (limit: Limit) =>
    !before.limits.some(({ reason }) => reason.replace(/\W+/g, "") === limit.reason.replace(/\W+/g, ""));
  return after.limits
    .filter((limit) => limit.effect === "undecided" && isNew(limit))
    .map(({ place, reason }) => ({
      path: place.source.path,
      reason: plainLine(`a check now depends on ${quote(reason)}, which is known only when it runs`),
    }));
}
