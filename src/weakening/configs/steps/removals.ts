import { isWithin } from "../place";
import { settingsOf } from "../settings/model";
import type { Surroundings } from "../settings/surroundings";
import { type Outcome, quote, reportGone } from "../verdict";
import { nameStep } from "./describe";
import { doubtAbout } from "./doubts";
import type { Link, Purpose, Run, StepComparison } from "./model";
import {
  blocks,
  covers,
  isCheck,
  isCi,
  isFocused,
  isSameJob,
  isPackageTest,
  pathOf,
  profileOfRun,
  standIns,
} from "./runs";
import { isAcrossPackages } from "./workspaces";

const INSTALL = /\b(?:npm|yarn|pnpm|pip3?|bundle|composer|cargo|go) (?:i|install|add|get|require|update|upgrade)\b/;
const MAIN_SCRIPT = /^(?:tests?|ci|check|validate|verify|default)$/;

/** Checks that are gone, with nothing in their place. */
export function compareRemovals(steps: StepComparison, around: Surroundings): Outcome[] {
  const isWholeScript = (run: Run) =>
    isPackageTest(run, steps) && run.job.steps[0]?.script === run.trail[0]?.text && blocks(run);
  const lost = steps.lost.filter((run) => (isCheck(run) || isWholeScript(run)) && !lostItsSubject(run, around));
  const kept = steps.pairs.map(({ before }) => before).filter(isCheck);
  return [
    ...lost.flatMap((run) => gone(run, steps, around)),
    ...[...lost, ...kept].flatMap((run) => unmeasured(run, steps, around)),
  ];
}

/** What it checked was deleted too. */
function lostItsSubject(run: Run, around: Surroundings): boolean {
  const subjects = [
    ...settingsOf(profileOfRun(run), "include", "filter", "variant").map(({ value }) => value),
    ...run.trail.slice(1).map(({ job }) => job.name),
    ...(run.nature === "unread" ? [run.tool.replace(/^\w+ /, "")] : []),
  ];
  return (
    around.files.retires(run.folder) ||
    subjects.some((subject) => around.files.dropsNamed(subject)) ||
    subjects.flatMap((subject) => subject.split(/[ ,]+/)).some((name) => around.files.dropsFeature(name))
  );
}

function gone(run: Run, steps: StepComparison, around: Surroundings): Outcome[] {
  const [purpose] = run.purposes;
  const link = run.trail.find((each) => !steps.stands(each)) ?? run.trail.at(-1);
  if (!link || purpose === undefined || purpose === "coverage") return [];
  const isEligible = (other: Run) =>
    isPackageTest(run, steps)
      ? servesPackage(other, run, steps)
      : !isMainTest(run, steps) || isCi(other) || isSameJob(other, run, steps);
  const added = standIns(run, steps.added).filter(isEligible);
  const standing = standIns(run, steps.after).filter(isEligible);
  if (added.some((other) => replaces(other, purpose))) return [];
  if (isCovered(run, standing, steps)) return setAside(run, link, steps, around);
  const last = run.trail.at(-1);
  return reportGone(
    nameStep(purpose, link.text, run.job),
    `${link === last ? "ran" : `ran ${quote(last?.text ?? "")}`} → nothing does`,
    { rule: "ci-weakened", priority: "high", before: link.place, region: link.job.place },
    doubtAbout(run, purpose, steps, around.files),
  );
}

/** A duplicate is deleted. What is commented out, or was run twice in a row, ran under other conditions. */
function setAside(run: Run, link: Link, steps: StepComparison, { files }: Surroundings): Outcome[] {
  const [purpose = "test"] = run.purposes;
  const report = (change: string, { text, place, job } = link): Outcome[] => {
    const message = `${nameStep(purpose, text, run.job)} ${change}.`;
    return [{ rule: "ci-weakened", priority: "medium", message, before: place, region: job.place }];
  };
  if (!isCi(run) || purpose === "lint") return [];
  const isPlain = isFocused(steps, files);
  if (
    purpose === "test" &&
    (isPlain || !steps.survives(run.job)) &&
    files.commentsOut(link.place.source.path, link.text)
  )
    return report("is commented out: ran → only others like it do");
  if (!isPlain || !followsInstall(run, steps)) return [];
  return report("is not repeated after an install: ran again → does not", run.trail[0]);
}

/** The job ran the check, and again in a step that first installed other versions. */
function followsInstall(run: Run, steps: StepComparison): boolean {
  const [own] = run.trail;
  const step = run.job.steps.findLast(({ script }) => own !== undefined && script.includes(own.text));
  const isRepeat = steps.pairs.some(({ before }) => before.job === run.job && before.trail[0]?.text === own?.text);
  return isRepeat && INSTALL.test(step?.script ?? "");
}

/** What `test` runs is what people and CI run, so tests that move to another script have left. */
function isMainTest(run: Run, steps: StepComparison): boolean {
  return !isCi(run) && MAIN_SCRIPT.test(run.job.name) && run.purposes[0] === "test" && steps.survives(run.job);
}

/** A call across packages passes over one that has lost its script, and the scripts of others do nothing for it. */
function servesPackage(other: Run, run: Run, steps: StepComparison): boolean {
  return isWithin(run.folder, other.folder) || (isAcrossPackages(other) && steps.added.includes(other));
}

function isCovered(run: Run, others: Run[], steps: StepComparison): boolean {
  if (others.some((other) => covers(other, run))) return true;
  if (isCi(run) || isMainTest(run, steps) || isPackageTest(run, steps)) return false;
  // Any other script may just have been renamed, or folded into another.
  const isEmptied = !others.some((other) => isSameJob(other, run, steps));
  const alike = others.filter((other) => other.purposes.some((purpose) => purpose === run.purposes[0]));
  return alike.some((other) => isEmptied || other.tool === run.tool || other.nature === "unread");
}

/** A script called `lint`, or a hook runner, often checks types as well. */
function replaces({ purposes, nature, tool }: Run, purpose: Purpose): boolean {
  const isBroad = nature === "unread" || tool === "pre-commit";
  return purposes.includes(purpose) || (isBroad && purpose === "types" && purposes.includes("lint"));
}

/** Coverage was measured, and now nothing measures it. */
function unmeasured(run: Run, steps: StepComparison, around: Surroundings): Outcome[] {
  const link = run.trail.find((each) => !steps.stands(each));
  if (!link || !run.purposes.includes("coverage") || around.only("after", "measuring").length > 0) return [];
  const measures = (other: Run) => other.purposes.includes("coverage") && other.nature !== "incidental";
  const isOfPackage = isPackageTest(run, steps);
  const isEligible = (other: Run) => (isOfPackage ? servesPackage(other, run, steps) : isCi(other) || !isCi(run));
  if (steps.after.some((other) => measures(other) && isEligible(other))) return [];
  const isGated = around.all("before", "minimum").length > 0;
  if (!isGated && !isCi(run) && !isOfPackage) return [];
  const isStillNamed = standIns(run, steps.after).some(
    ({ purposes, trail }) => purposes.includes("test") && trail.some(speaksOfCoverage),
  );
  const isOwnJob = (other: Run) =>
    isCi(other) && !isSameJob(other, run, steps) && /coverage/i.test(`${pathOf(other)} ${other.job.name}`);
  const isLeft = isStillNamed || steps.unexplained.some((other) => isOwnJob(other) && /tox|nox|test/.test(other.tool));
  const named = !isGated && isLeft ? "the tests that still run speak of coverage" : undefined;
  return reportGone(
    nameStep("coverage", link.text, run.job),
    "measured → not measured",
    { rule: "ci-weakened", priority: isGated ? "high" : "medium", before: link.place },
    doubtAbout(run, "coverage", steps, around.files) ?? named,
  );
}

/** Such a script may measure through a variable or a runner's default. */
const speaksOfCoverage = ({ job, text }: Link) =>
  (job.runner !== "ci" && /\bcov(?:er|erage)?\b/.test(job.name)) || /COV(?:ERAGE)?=(?:true|1)\b/.test(text);
