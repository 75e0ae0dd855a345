import { plainLine } from "../../../text/escape";
import { listSome } from "../../../text/format";
import { settingsOf } from "../settings/model";
import type { Surroundings } from "../settings/surroundings";
import { type Outcome, quote, type Verdict } from "../verdict";
import type { Job, Link, Purpose, Run } from "./model";
import { blockingVariants, covers, isCi, limitFor, type Pairing, profileOfRun } from "./pairing";

/** The runs of both sides, and what else the rules need to know of the head side. */
export interface StepComparison extends Pairing {
  after: Run[];
  idOf: (job: Job) => string;
  survives: (job: Job) => boolean;
  /** Whether a command of the base side still stands in its job. */
  stands: (link: Link) => boolean;
}

const NOUNS: Record<Purpose, string> = { test: "Test", lint: "Lint", types: "Type-check", coverage: "Coverage" };
const MAIN_SCRIPT = /^(?:test|tests|ci|check|validate|verify|default)$/;

const blocks = (run: Run) => blockingVariants(run).length > 0;
const jobOf = ({ job }: Run) => `${job.runner === "ci" ? "job" : "script"} ${quote(job.name)}`;
const weakened = (message: string, places: Pick<Verdict, "before" | "after" | "region">): Verdict => ({
  rule: "ci-weakened",
  priority: "high",
  message,
  ...places,
});

/** Checks that are gone, switched off, allowed to fail or retried. */
export function compareSteps(steps: StepComparison, around: Surroundings): Outcome[] {
  const counts = (run: Run) => run.purposes.length > 0 && run.nature !== "incidental" && blocks(run);
  const pairs = steps.pairs.filter(({ before }) => counts(before));
  const lost = steps.lost.filter((run) => counts(run) && !lostItsSubject(run, around));
  return [
    ...pairs.flatMap((pair) => [...newLimits(pair, steps), ...newRetries(pair)]),
    ...lost.flatMap((run) => gone(run, steps)),
    ...[...lost, ...pairs.map(({ before }) => before)].flatMap((run) => unmeasured(run, steps, around)),
  ];
}

/** What it checked was deleted too. */
function lostItsSubject(run: Run, around: Surroundings): boolean {
  const subjects = settingsOf(profileOfRun(run), "include", "filter", "variant").map(({ value }) => value);
  const names = [
    ...run.trail.slice(1).map(({ job }) => job.name),
    ...(run.nature === "unread" ? [run.tool.replace(/^\w+ /, "")] : []),
  ];
  return around.retires(run.folder) || [...subjects, ...names].some((subject) => around.dropsNamed(subject));
}

/** The runs of the head side that can stand in for a run. A script that CI does not call cannot for one that it did. */
function standIns(run: Run, runs: readonly Run[]): Run[] {
  return runs.filter((other) => blocks(other) && (isCi(other) || !isCi(run)));
}

function newLimits({ before, after, sameJob }: Pairing["pairs"][number], steps: StepComparison): Verdict[] {
  const [purpose = "test"] = before.purposes;
  const still = blockingVariants(after);
  const dropped = blockingVariants(before).filter(
    (variant) => sameJob && after.job.variants.includes(variant) && !still.includes(variant),
  );
  const limit = limitFor(after, dropped[0] ?? after.job.variants[0] ?? "");
  if (!limit || (still.length > 0 && dropped.length === 0)) return [];
  const others = standIns(before, steps.after).filter((other) => other !== after);
  // Tests in another job run on another platform or version; a linter finds the same anywhere.
  const isOwnPlatform = sameJob && purpose === "test" && !/^["']?on\b/.test(limit.reason);
  if (purpose !== "test" && still.length > 0 && limit.effect === "off") return [];
  const takesOver = (other: Run) =>
    !isOwnPlatform || (other.job === after.job && dropped.every((variant) => !limitFor(other, variant)));
  if (others.some((other) => covers(other, before) && takesOver(other))) return [];
  if (
    standIns(before, steps.added).some(
      (other) => other.purposes.includes(purpose) && (limit.effect === "off" || covers(other, before)),
    )
  )
    return [];
  const effect = limit.effect === "off" ? "no longer runs" : "is now allowed to fail";
  const where = still.length > 0 ? ` for ${listSome(dropped.map(quote), 2)}` : "";
  const message = `${NOUNS[purpose]} step ${quote(before.trail[0]?.text ?? "")} in ${jobOf(after)} ${effect}${where}: ${quote(limit.reason)}.`;
  const verdict = weakened(message, {
    before: before.trail.find(({ place }) => place.source.path === limit.place.source.path)?.place,
    after: limit.place,
    region: before.job.place,
  });
  return [still.length > 0 && limit.effect === "off" ? { ...verdict, priority: "medium" } : verdict];
}

function newRetries({ before, after }: Pairing["pairs"][number]): Verdict[] {
  const retryOf = (run: Run) => run.limits.find(({ effect }) => effect === "retried");
  const retry = retryOf(after);
  if (!retry || retryOf(before) || before.purposes[0] !== "test") return [];
  const message = `Test step ${quote(after.trail[0]?.text ?? "")} in ${jobOf(after)} is now retried: ${quote(retry.reason)}.`;
  return [{ rule: "failure-swallowed", priority: "medium", message, after: retry.place }];
}

function gone(run: Run, steps: StepComparison): Outcome[] {
  const [purpose] = run.purposes;
  const link = run.trail.find((each) => !steps.stands(each)) ?? run.trail.at(-1);
  if (!link || purpose === undefined || purpose === "coverage" || isCovered(run, purpose, steps)) return [];
  const added = standIns(run, steps.added).filter(
    (other) => isCi(other) || other.job.name === run.job.name || !MAIN_SCRIPT.test(run.job.name) || purpose !== "test",
  );
  const related = (other: Purpose) => other === purpose || (purpose === "types" && other === "lint");
  if (
    added.some(
      (other) =>
        other.purposes.some(related) &&
        (other.nature === "unread" || other.purposes[0] === purpose || other.tool === "pre-commit"),
    )
  )
    return [];
  const unread = added.find(({ nature }) => nature === "unread");
  if (unread) {
    const reason = `${quote(link.text)} is gone, and ${quote(unread.tool)}, which may replace it, was not read`;
    return [{ path: link.place.source.path, reason: plainLine(reason) }];
  }
  const through = link === run.trail.at(-1) ? "" : ` (${run.tool})`;
  return [
    weakened(`${NOUNS[purpose]} step ${quote(link.text)}${through} in ${jobOf(run)} is gone: ran → no longer runs.`, {
      before: link.place,
      region: link.job.place,
    }),
  ];
}

function isCovered(run: Run, purpose: Purpose, steps: StepComparison): boolean {
  const others = standIns(run, steps.after);
  if (isCi(run)) return others.some((other) => covers(other, run));
  const isOwn = (other: Run) => steps.idOf(other.job) === steps.idOf(run.job);
  // What `test` runs is what people and CI run; any other script may just have been renamed or folded.
  if (MAIN_SCRIPT.test(run.job.name) && purpose === "test" && steps.survives(run.job)) {
    return others.some((other) => (isOwn(other) || isCi(other)) && covers(other, run));
  }
  return others.some(
    (other) =>
      other.purposes.includes(purpose) &&
      (other.tool === run.tool || !others.some(isOwn) || covers(other, run) || other.nature === "unread"),
  );
}

/** Coverage was measured, and now nothing measures it. */
function unmeasured(run: Run, steps: StepComparison, around: Surroundings): Verdict[] {
  const link = run.trail.find((each) => !steps.stands(each));
  if (!link || !run.purposes.includes("coverage") || around.only("after", "measuring").length > 0) return [];
  const measures = (other: Run) => other.purposes.includes("coverage") && other.nature !== "incidental";
  if (steps.after.some((other) => measures(other) && (isCi(other) || !isCi(run)))) return [];
  if (steps.added.some((other) => other.nature === "unread" && other.purposes.length === 0)) return [];
  const message = `Coverage step ${quote(link.text)} in ${jobOf(run)} is gone: coverage measured → not measured.`;
  const verdict = weakened(message, { before: link.place });
  return [around.all("before", "minimum").length > 0 ? verdict : { ...verdict, priority: "medium" }];
}
