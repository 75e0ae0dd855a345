import { listSome } from "../../../text/format";
import { quote } from "../../verdict";
import { type Draft, kept, loss, REASONS } from "../outcomes";
import { wholeOf } from "../place";
import type { Limit, Run, RunPair, StepComparison } from "./model";
import { hasSetupOf } from "./platforms";
import {
  blockingVariants,
  blocks,
  covers,
  isCheck,
  isCi,
  isForReleases,
  isReworded,
  limitFor,
  nameStep,
  standIns,
} from "./runs";

const limitOf = (run: Run, effect: Limit["effect"]) => run.limits.find((limit) => limit.effect === effect);
const guardsMerge = (run: Run) => isCi(run) && blocks(run) && !run.job.afterMerge;

/** Commands that still stand, but are now switched off, allowed to fail, retried or put behind a condition. */
export function compareBlocking(steps: StepComparison): Draft[] {
  return steps.pairs
    .filter(({ before }) => blocks(before) && !before.isChore && (isCheck(before) || before.purposes[0] !== "coverage"))
    .flatMap((pair) => noLongerBlocks(pair, steps) ?? (isCheck(pair.before) ? (newCondition(pair, steps) ?? []) : []));
}

function noLongerBlocks(pair: RunPair, steps: StepComparison): Draft | undefined {
  const { before, after, sameJob } = pair;
  const still = blockingVariants(after);
  const dropped = after.job.variants.filter((name) => sameJob && !still.includes(name) && blockedBefore(name, pair));
  const isPartial = still.length > 0;
  const own =
    isPartial && dropped.length === 0 ? undefined : limitFor(after, dropped[0] ?? after.job.variants[0] ?? "");
  const limit = own ?? (guardsMerge(before) && !isForReleases(before) ? after.job.afterMerge : undefined);
  if (!limit) return undefined;
  const leavesPullRequests = limit.isTrigger === true || !own;
  // Of a build or an unknown command, only a failure that no longer counts is an edit to a check.
  if (!isCheck(before) && (limit.effect === "off" || !sameJob || isForReleases(before))) return undefined;

  const places = {
    before: before.job.caller ?? before.trail.find(({ place }) => place.source.path === limit.place.source.path)?.place,
    after: limit.place,
    region: leavesPullRequests && sameJob ? wholeOf(before.job.place.source) : before.job.place,
  };
  const likes = standIns(before, steps.after).filter((other) => other !== after && covers(other, before));
  // Tests in another job or variant run on another platform or version; a linter finds the same anywhere.
  // But one that goes on in most entries is spared the others because it fails there.
  const needsItsPlace = !/^(?:lint|types)$/.test(before.purposes[0] ?? "") || still.length > dropped.length;
  const takesOver = (other: Run) =>
    !needsItsPlace ||
    (leavesPullRequests || !sameJob
      ? hasSetupOf(other, before)
      : other.job === after.job && dropped.every((variant) => !limitFor(other, variant)));
  const goesOn = own?.effect === "off" && isPartial && !needsItsPlace;
  if (goesOn || likes.some(takesOver)) return kept(`${nameStep(after)} still runs elsewhere`, places);

  const effect = limit.effect === "off" ? "no longer runs" : "is now allowed to fail";
  const where = leavesPullRequests ? " for pull requests" : isPartial ? ` for ${listSome(dropped.map(quote), 2)}` : "";
  const isLesser = leavesPullRequests ? likes.length > 0 : isPartial && limit.effect === "off";
  return loss(
    `${nameStep(after)} ${effect}${where}: ${quote(limit.reason)}`,
    { rule: "ci-weakened", ...(isLesser && { priority: "medium" }), ...places },
    doubtAbout(pair, limit, steps),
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

function doubtAbout(pair: RunPair, limit: Limit, { added }: StepComparison): string | undefined {
  const { before, after } = pair;
  if (before.purposes.length === 0) return REASONS.unknownCommand;
  const isOutright = limit.isTrigger === true || /\bfalse\W*$/.test(limit.reason);
  const mayHaveLifted = ({ effect, reason }: Limit) =>
    effect === "undecided" && reason.startsWith("if") === (limit.effect === "off");
  if (!isOutright && before.limits.some(mayHaveLifted)) return REASONS.unguarded;
  if (limit.effect !== "off") return undefined;
  const isAlike = (run: Run) =>
    run.purposes[0] === before.purposes[0] || (run.nature === "unread" && run.job === after.job);
  const replacement = standIns(before, added).find(isAlike);
  if (replacement) return REASONS.replaced(replacement.tool);
  const hasShifted = blockingVariants(after).length >= blockingVariants(before).length || isReworded(pair);
  return blocks(after) && !after.job.afterMerge && hasShifted ? REASONS.madeUpFor : undefined;
}

function newCondition({ before, after, sameJob }: RunPair, { added }: StepComparison): Draft | undefined {
  const report = ({ reason, place }: Limit, what: string, details: Partial<Draft>, doubt?: string) =>
    loss(
      `${nameStep(after)} ${what}: ${quote(reason)}`,
      { rule: "ci-weakened", after: place, region: before.job.place, ...details },
      doubt,
    );
  const isTest = before.purposes[0] === "test";
  const retry = limitOf(after, "retried");
  if (retry && isTest && !limitOf(before, "retried"))
    return report(retry, "is now retried", { rule: "failure-swallowed", priority: "medium" });

  const spelling = ({ reason }: Limit) => reason.replace(/\W+/g, "");
  const isNew = (limit: Limit) => !before.limits.some((old) => spelling(old) === spelling(limit));
  const condition = after.limits.find((limit) => /^(?:guarded|undecided|unclear)$/.test(limit.effect) && isNew(limit));
  if (!condition) return undefined;
  const isSharedOut =
    after.job.variants.length > before.job.variants.length || added.some(({ job }) => job === after.job);
  // A linter finds the same anywhere, so one entry is enough, unless it is spared those in which it fails.
  const isPlain =
    condition.effect === "guarded" &&
    sameJob &&
    !isSharedOut &&
    !limitOf(before, "guarded") &&
    (isTest || condition.reason.includes("!="));
  return report(condition, "now depends on a condition", { priority: "medium" }, isPlain ? undefined : REASONS.runTime);
}
