import type { OtherFiles } from "../other-files";
import { isWithin } from "../place";
import type { Purpose, Run, RunPair, StepComparison } from "./model";
import { isBuildTool, mayServe, mayServeByName } from "./opaque";
import { covers, isReworded, isSameJob, passesThrough, pathOf, standIns } from "./runs";
import { isNamedForOtherWork } from "./unread";

/** The name of a command or file that may do the work of a lost run. */
export function successorOf(run: Run, purpose: Purpose, steps: StepComparison, files: OtherFiles): string | undefined {
  const isNearby = (other: Run) => sharesFile(other, run) || files.mayReplace(pathOf(run), pathOf(other));
  const [successor] = standIns(run, [
    ...steps.opaque.filter((other) => mayServe(other, purpose)),
    ...gainedFor(run, purpose, steps).filter((other) => isNearby(other) && !isNamedForOtherWork(other, purpose)),
    ...steps.after.filter((other) => purpose === "test" && mayReachInto(other, run)),
    ...successorsOfUnread(run, purpose, steps),
    ...steps.pairs.filter((pair) => mayHaveAbsorbed(pair, run, steps)).map(({ after }) => after),
    ...(steps.survives(run.job) ? [] : steps.after.filter((other) => mayDoWholeJob(other, run, purpose))),
    ...(isMigration(run, purpose, files) ? steps.after.filter((other) => servesAlready(other, purpose)) : []),
  ]);
  return successor?.tool ?? (isStatic(purpose) ? files.heirOf(run.tool) : undefined) ?? newCallerOf(run, steps, files);
}

const isStatic = (purpose: Purpose | undefined) => purpose === "lint" || purpose === "types";

/** Another file newly names the tool, or a script that led to it, and was not seen to run it. */
function newCallerOf({ tool, trail }: Run, { after }: StepComparison, files: OtherFiles): string | undefined {
  const names = [tool, ...trail.slice(1).map(({ job }) => job.name)].filter((name) => !/^(?:tests?|ci)$/.test(name));
  const links = [...trail, ...after.filter((other) => other.tool === tool).flatMap((other) => other.trail)];
  const known = links.map(({ job }) => job.place.source.path);
  return names.map((name) => files.newlyRunning(name, known)).find(Boolean);
}

const sharesFile = (a: Run, { trail }: Run) => trail.some(({ job }) => passesThrough(a, job.place.source.path));

/** The new commands that could do a run's work. A test runner that was not in use may measure coverage by default. */
function gainedFor(run: Run, purpose: Purpose, { gained, added, lost, pairs }: StepComparison): Run[] {
  if (purpose !== "coverage") return gained;
  const former = new Set([...lost, ...pairs.map(({ before }) => before)].map(({ tool }) => tool));
  const tests = added.filter(({ purposes }) => purposes.includes("test"));
  const plain = tests.filter((other) => isPlainTwin(other, run));
  return [
    ...gained.filter((other) => !plain.some(({ trail }) => trail === other.trail)),
    ...tests.filter(({ nature, tool }) => nature === "known" && !former.has(tool)),
  ];
}

/** The same runner with less: `npm run test:api` where `npm run coverage` was. Both are known only by name. */
function isPlainTwin(other: Run, run: Run): boolean {
  const runnerOf = ({ tool }: Run) => tool.split(" ", 1)[0];
  return run.nature === "unread" && runnerOf(other) === runnerOf(run) && !other.purposes.includes("coverage");
}

const isOutside = ({ folder }: Run) => /(?:^|\/)\.\.(?:\/|$)/.test(folder);

/** The same runner, started in a folder above, may find the same tests. */
function mayReachInto(outer: Run, inner: Run): boolean {
  const isAbove = outer.folder !== inner.folder && isWithin(inner.folder, outer.folder) && !isOutside(inner);
  return isAbove && outer.nature === "known" && outer.tool === inner.tool;
}

/** What a script known only by its name did may now be done by a step of its job that is new, edited or moved. */
function successorsOfUnread(run: Run, purpose: Purpose, steps: StepComparison): Run[] {
  if (run.nature !== "unread") return [];
  const changed = steps.pairs.filter(
    (pair) => isSameJob(pair.before, run, steps) && (!pair.sameJob || isReworded(pair)),
  );
  return [
    ...steps.added.filter((other) => isSameJob(other, run, steps) && mayServeByName(other, purpose)),
    ...changed.map(({ after }) => after).filter(({ purposes }) => purposes.includes(purpose)),
  ];
}

const gainsFlag = ({ before, after }: RunPair) =>
  after.arguments.some(({ text }) => text.startsWith("--") && !before.arguments.some((old) => old.text === text));

/** A check of the same kind in the same job was edited, or a linter anywhere gains a flag, and may now take on more. */
function mayHaveAbsorbed(pair: RunPair, run: Run, steps: StepComparison): boolean {
  const { before, after } = pair;
  const [purpose] = run.purposes;
  if (isStatic(purpose) && isStatic(after.purposes[0]) && gainsFlag(pair)) return true;
  if (!isSameJob(after, run, steps) || after.purposes[0] !== purpose || !isReworded(pair)) return false;
  return purpose !== "test" || !covers(before, after);
}

/** A shared workflow may do what a deleted job did, and a build tool may measure coverage unasked. */
function mayDoWholeJob(other: Run, run: Run, purpose: Purpose): boolean {
  if (purpose === "coverage" && isBuildTool(other)) return other.tool === run.tool;
  const isFitting = other.purposes.includes(purpose) || /\b(?:ci|checks?|main|pr)\b/.test(other.tool);
  return other.job.isShared === true && isFitting;
}

/** tap measures coverage unasked. */
const servesAlready = ({ purposes, tool }: Run, purpose: Purpose) =>
  purposes.includes(purpose) || (purpose === "coverage" && tool === "tap");

/** The tool is no longer installed. Tests that it ran need edits to run under another. */
function isMigration({ tool }: Run, purpose: Purpose, files: OtherFiles): boolean {
  return (purpose !== "test" || files.editsTests) && files.dropsDependency(tool);
}
