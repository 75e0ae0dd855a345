import { listSome } from "../../../text/format";
import { quote } from "../../verdict";
import { type Draft, loss, REASONS } from "../outcomes";
import { wholeOf } from "../place";
import type { Surroundings } from "../settings/surroundings";
import type { Limit, Run, RunPair, StepComparison } from "./model";
import { lostSetup } from "./platforms";
import { repeatedBy } from "./replacements";
import {
  blockingVariants,
  blocks,
  isCheck,
  isForReleases,
  isReworded,
  lifts,
  limitFor,
  nameStep,
  repeatsOf,
  runsAtOtherTimes,
} from "./runs";
import { extraCondition } from "./triggers";

const effectOf = ({ effect }: Limit) => (effect === "off" ? "no longer runs" : "is now allowed to fail");
const limitOf = (run: Run, effect: Limit["effect"]) => run.limits.find((limit) => limit.effect === effect);

/** Commands that still stand, but are now switched off, allowed to fail, retried or put behind a condition. */
export function compareBlocking({ steps }: Surroundings): Draft[] {
  return steps.pairs
    .filter(({ before }) => !before.isChore && (isCheck(before) || before.purposes[0] !== "coverage"))
    .flatMap(
      (pair) =>
        (blocks(pair.before) ? (noLongerBlocks(pair, steps) ?? newCondition(pair, steps)) : liftedFurther(pair)) ?? [],
    );
}

/** Tests that guarded no merge still told of failures, or held up a release. */
function liftedFurther({ before, after, sameJob }: RunPair): Draft | undefined {
  if (!sameJob || before.purposes[0] !== "test" || before.nature === "incidental") return undefined;
  const old = before.limits.filter(lifts);
  const wasOff = old.some(({ effect }) => effect === "off");
  if (wasOff && !runsAtOtherTimes(before)) return undefined;
  const alike = (limits: Limit[], { effect }: Limit) => limits.filter((each) => each.effect === effect).length;
  const limit = after.limits.find(
    (each) =>
      (each.effect === "tolerated" || (each.effect === "off" && !wasOff)) &&
      !each.variants &&
      alike(after.limits, each) > alike(old, each) &&
      !old.some(({ reason }) => reason === each.reason),
  );
  if (!limit) return undefined;
  return loss(
    `${nameStep(after)} ${effectOf(limit)}: ${quote(limit.reason)}`,
    { rule: "ci-weakened", priority: "medium", after: limit.place, region: before.job.place },
    wasOff ? undefined : REASONS.unguarded,
  );
}

function noLongerBlocks(pair: RunPair, steps: StepComparison): Draft | undefined {
  const { before, after, sameJob } = pair;
  const still = blockingVariants(after);
  const dropped = after.job.variants.filter((name) => sameJob && !still.includes(name) && blockedBefore(name, pair));
  const isPartial = still.length > 0;
  const own =
    isPartial && dropped.length === 0 ? undefined : limitFor(after, dropped[0] ?? after.job.variants[0] ?? "");
  const limit = own ?? (before.job.afterMerge || isForReleases(before) ? undefined : after.job.afterMerge);
  // Of a build, only a failure that no longer counts is an edit to a check.
  if (!limit || (before.nature === "incidental" && (limit.effect === "off" || !sameJob))) return undefined;

  const leavesPullRequests = limit.isTrigger === true || !own;
  const places = {
    before: before.job.caller ?? before.trail.find(({ place }) => place.source.path === limit.place.source.path)?.place,
    after: limit.place,
    region: leavesPullRequests && sameJob ? wholeOf(before.job.place.source) : before.job.place,
  };
  const where = leavesPullRequests ? " for pull requests" : isPartial ? ` for ${listSome(dropped.map(quote), 2)}` : "";
  const what = `${nameStep(after)} ${effectOf(limit)}${where}: ${quote(limit.reason)}`;

  // Tests in another job or variant run on another platform or version; a linter finds the same anywhere.
  // But one that goes on in most entries is spared the others because it fails there.
  const needsItsPlace = !/^(?:lint|types)$/.test(before.purposes[0] ?? "") || still.length > dropped.length;
  const takesOver = (other: Run) => {
    if (other === after) return !needsItsPlace && limit.effect === "off";
    if (!needsItsPlace) return true;
    if (leavesPullRequests || !sameJob) return lostSetup(before, [other]) === undefined;
    return other.job === after.job && dropped.every((variant) => !limitFor(other, variant));
  };
  const repeats = repeatsOf(before, steps.after);
  const isLesser = leavesPullRequests ? repeats.length > 0 : isPartial && limit.effect === "off";
  return (
    repeatedBy(repeats.filter(takesOver), before, what, places) ??
    loss(
      what,
      { rule: "ci-weakened", priority: isLesser ? "medium" : "high", ...places },
      doubtAbout(pair, limit, steps),
    )
  );
}

/** An entry of a matrix is the same one when it gains a key, such as the one that now switches a step off. */
function blockedBefore(variant: string, { before, after }: RunPair): boolean {
  const hasGrown = (old: string) =>
    after.job.variants.length <= before.job.variants.length &&
    !after.job.variants.includes(old) &&
    old.split(", ").every((key) => variant.split(", ").includes(key));
  return blockingVariants(before).some((old) => old === variant || hasGrown(old));
}

function doubtAbout(pair: RunPair, limit: Limit, { added }: StepComparison): string | undefined {
  const { before, after } = pair;
  if (before.purposes.length === 0) return REASONS.unknownCommand;
  const isOutright = limit.isTrigger === true || /\bfalse\W*$/.test(limit.reason);
  const mayHaveLifted = before.limits.some(
    ({ effect, reason }) => effect === "open" && /^(?:if|continue|\|\|)/.test(reason),
  );
  if (mayHaveLifted && !isOutright) return REASONS.unguarded;
  if (limit.effect !== "off") return undefined;
  const replacement = added.find(
    (run) => blocks(run) && (run.job === after.job || run.purposes[0] === before.purposes[0]),
  );
  if (replacement) return REASONS.replaced(replacement.tool);
  const hasShifted = blockingVariants(after).length >= blockingVariants(before).length || isReworded(pair);
  return blocks(after) && !after.job.afterMerge && hasShifted ? REASONS.madeUpFor : undefined;
}

function newCondition({ before, after, sameJob }: RunPair, { added }: StepComparison): Draft | undefined {
  const isTest = before.purposes[0] === "test";
  const retry = isTest && !limitOf(before, "retried") ? limitOf(after, "retried") : undefined;
  const limit = retry ?? extraCondition(after, before);
  if (!limit || before.nature === "incidental") return undefined;
  // Tests may be shared out among new steps or entries, each behind its own condition.
  const isSharedOut =
    after.job.variants.length > before.job.variants.length || added.some(({ job }) => job === after.job);
  const isPlain = retry !== undefined || (limit.effect === "guarded" && isTest && sameJob && !isSharedOut);
  return loss(
    `${nameStep(after)} ${retry ? "is now retried" : "now depends on a condition"}: ${quote(limit.reason)}`,
    {
      rule: retry ? "failure-swallowed" : "ci-weakened",
      priority: "medium",
      after: limit.place,
      region: before.job.place,
    },
    isPlain ? undefined : REASONS.runTime,
  );
}
