import { identify } from "../files";
import type { OtherFiles } from "../other-files";
import { quote } from "../verdict";
import type { Link, Purpose, Run, RunPair, StepComparison } from "./model";
import { blocks, isCi, isForReleases, isSameJob, isPackageTest, pathOf, standIns } from "./runs";
import { successorOf } from "./successors";
import { saysTests } from "./unread";

/** Why a check that seems to be gone may not be. Undefined if its loss is plain. */
export function doubtAbout(run: Run, purpose: Purpose, steps: StepComparison, files: OtherFiles): string | undefined {
  const successor = successorOf(run, purpose, steps, files);
  if (successor !== undefined) return `whether ${quote(successor)} replaces it cannot be told`;
  const isUnseen = (link: Link) => !steps.stands(link) && files.stillWrites(link.place.source.path, link.text);
  if (steps.survives(run.job) && run.trail.slice(0, 1).some(isUnseen))
    return "it is still written, in a place that is not understood";
  if (purpose === "test" && isReshuffled(run, steps)) return "other tests of its file are rearranged";
  if (callsDeletedFile(run, steps, files)) return "what it calls may now be defined in a file that is not read";
  if (run.tool.startsWith("$") || isFaintlyNamed(run, purpose, steps)) return "what it ran cannot be told";
  if (mayNotHaveBeenPicked(run, purpose, steps)) return "a plugin or variable decided whether it ran";
  if (isLeftToAnotherService(run, purpose, steps)) return "another CI service still checks each change";
  if (isPackageTest(run, steps)) return doubtAboutPackage(run, files);
  if (isSpareScript(run, purpose, steps)) return "it guarded no merge, and CI still checks each change";
  if (isReleaseCopy(run, purpose, steps)) return "it checked releases, and changes are still checked";
  return !steps.survives(run.job) && files.removes(pathOf(run)) ? doubtAboutFile(run, files) : undefined;
}

/** Only its step's title or a word for coverage said that it tests, and its job still runs tests. */
function isFaintlyNamed(run: Run, purpose: Purpose, steps: StepComparison): boolean {
  const stillTests = (other: Run) => isSameJob(other, run, steps) && other.purposes.includes("test");
  const own = run.trail.at(-1);
  const isInScript = own?.job.runner !== "ci" && own?.job.steps.length !== 1;
  const isFaint = run.purposes.includes("coverage") || isInScript;
  return (
    purpose === "test" && run.nature === "unread" && isFaint && !saysTests(run.tool) && steps.after.some(stillTests)
  );
}

function callsDeletedFile({ trail: [call, ...called] }: Run, steps: StepComparison, files: OtherFiles): boolean {
  return call !== undefined && steps.stands(call) && called.some(({ place }) => files.removes(place.source.path));
}

function doubtAboutPackage(run: Run, files: OtherFiles): string | undefined {
  const mayBeEmpty = run.arguments.some(({ text }) => /pass-?with-?no-?tests/i.test(text));
  if (mayBeEmpty || files.dropsDependency(run.tool)) return "its package may have no tests";
  return files.isSmall ? undefined : "its package changes in other ways too";
}

function doubtAboutFile(run: Run, files: OtherFiles): string | undefined {
  if (files.isSweep) return "its file left with many others";
  if (!isCi(run)) return "whether anything ran its file cannot be told";
  const heir = files.otherCiThan(pathOf(run));
  return heir && `whether ${quote(heir)} replaces it cannot be told`;
}

/** Tests of the same file move between jobs, come to a new job, or are asked for with less. */
function isReshuffled(run: Run, { pairs, added }: StepComparison): boolean {
  const isNear = (other: Run) => pathOf(other) === pathOf(run) && other.purposes.includes("test") && blocks(other);
  const isRearranged = (pair: RunPair) => !pair.sameJob || pair.after.arguments.length < pair.before.arguments.length;
  return added.some(isNear) || pairs.some((pair) => isNear(pair.after) && isRearranged(pair));
}

const mayCheck = ({ purposes, nature }: Run, purpose: Purpose) =>
  nature !== "known" || purposes.includes("test") || purposes.includes(purpose);

/** An open call of tox or nox surely ran tests. Which ones is not known, if a variable chose and the call stays. */
function mayNotHaveBeenPicked(run: Run, purpose: Purpose, steps: StepComparison): boolean {
  if (!run.isAssumed) return false;
  const stillAsks = steps.after.some((other) => other.isAssumed && isSameJob(other, run, steps));
  const isChosenByVariable = run.trail.some(({ text }) => /\b[tn]ox\b/.test(text) && text.includes("$"));
  const isInEveryEnvironment = run.trail.some(({ job }) => job.name === "testenv");
  return (purpose !== "test" && !isInEveryEnvironment) || (stillAsks && isChosenByVariable);
}

/** Two services seldom spell the same work alike, and the one that is deleted has often stopped running. */
function isLeftToAnotherService(run: Run, purpose: Purpose, steps: StepComparison): boolean {
  const serviceOf = (each: Run) => identify(pathOf(each))?.kind;
  const remaining = standIns(run, steps.after);
  const isUnreadScript = (other: Run) => serviceOf(other) !== serviceOf(run) && serviceOf(other) !== "github";
  return (
    isCi(run) &&
    !steps.survives(run.job) &&
    remaining.every((other) => serviceOf(other) !== serviceOf(run)) &&
    (remaining.some((other) => mayCheck(other, purpose)) || standIns(run, steps.unexplained).some(isUnreadScript))
  );
}

/** A script for people is deleted whole. Had CI called it, that call would be a loss of its own. */
function isSpareScript(run: Run, purpose: Purpose, steps: StepComparison): boolean {
  const checks = (other: Run) => isCi(other) && blocks(other) && mayCheck(other, purpose);
  return !isCi(run) && !steps.survives(run.job) && [...steps.after, ...steps.gained].some(checks);
}

function isReleaseCopy(run: Run, purpose: Purpose, steps: StepComparison): boolean {
  const remaining = standIns(run, steps.after).filter((other) => !isForReleases(other));
  return isForReleases(run) && remaining.some(({ purposes }) => purposes.includes(purpose));
}
