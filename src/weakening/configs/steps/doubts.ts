import type { ChangedFile } from "../../../change/model";
import { identify } from "../files";
import { isWithin } from "../place";
import { type Doubt, quote } from "../verdict";
import type { Purpose, Run, StepComparison } from "./model";
import { isCi, isReworded, isSameJob, passesThrough, standIns } from "./runs";

/** Their plugins may lint or measure coverage, with no sign of it in the command. */
const BUILD_FILES = new Map([
  ["mvn", /(?:^|\/)pom\.xml$/],
  ["gradle", /\.gradle(?:\.kts)?$/],
]);

/** The runs that may have taken on new work unseen: they cannot be read, and they are new or their file was edited. */
export function opaqueRuns(after: readonly Run[], added: readonly Run[], files: readonly ChangedFile[]): Run[] {
  const edited = files.filter(({ status }) => status !== "deleted").map(({ path }) => path);
  const candidates = after.filter(({ nature, tool }) => nature === "unread" || BUILD_FILES.has(tool));
  return candidates.filter((run) => added.includes(run) || edited.some((path) => defines(path, run)));
}

/** It is the script that runs, or its runner's own file, such as `gulpfile.js`. */
function defines(path: string, { tool }: Run): boolean {
  const [program = ""] = tool.replace(/^\.\//, "").split(" ");
  const isOwn = `/${path}`.endsWith(`/${program}`) || `/${path.toLowerCase()}`.includes(`/${program}file`);
  return BUILD_FILES.get(tool)?.test(path) ?? isOwn;
}

/** Whether an opaque run could do work of a kind. A build tool's tests are not hidden. */
export function mayServe(run: Run, purpose: Purpose): boolean {
  return run.nature === "unread" ? run.tool.includes("$") || mayServeByName(run, purpose) : purpose !== "test";
}

/** Any script may lint on the side, but one that is named for other work is not taken to test or measure. */
function mayServeByName({ purposes }: Run, purpose: Purpose): boolean {
  return purpose === "lint" || purpose === "types" || purposes.length === 0 || purposes.includes(purpose);
}

/** Why a check that seems to be gone may not be. Undefined if its loss is plain. */
export function doubtAbout(run: Run, purpose: Purpose, steps: StepComparison): Doubt | undefined {
  const [successor] = standIns(run, [
    ...steps.opaque.filter((other) => mayServe(other, purpose)),
    ...gainedFor(run, purpose, steps).filter((other) => sharesFile(other, run)),
    ...steps.after.filter((other) => purpose === "test" && mayReachInto(other, run)),
    ...successorsOfUnread(run, purpose, steps),
  ]);
  if (successor) return { reason: `whether ${quote(successor.tool)} replaces it cannot be told`, isUnread: true };
  if (run.tool.startsWith("$")) return { reason: "what it ran cannot be told", isUnread: true };
  if (run.isAssumed && purpose !== "test") return { reason: "a plugin or variable decided whether it ran" };
  if (isLeftToAnotherService(run, purpose, steps)) return { reason: "another CI service still checks each change" };
  if (isReleaseCopy(run, purpose, steps)) return { reason: "it checked releases, and changes are still checked" };
  return undefined;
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

/** The same runner, started in a folder above, may find the same tests. */
function mayReachInto(outer: Run, inner: Run): boolean {
  const isAbove = outer.folder !== inner.folder && isWithin(inner.folder, outer.folder);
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

function isReleaseCopy(run: Run, purpose: Purpose, steps: StepComparison): boolean {
  const isForReleases = ({ job }: Run) => /(?:release|publish|deploy)[^/]*$/.test(job.place.source.path);
  const remaining = standIns(run, steps.after).filter((other) => !isForReleases(other));
  return isForReleases(run) && remaining.some(({ purposes }) => purposes.includes(purpose));
}

/** Two services seldom spell the same work alike, and the one that is deleted has often stopped running. */
function isLeftToAnotherService(run: Run, purpose: Purpose, steps: StepComparison): boolean {
  const serviceOf = ({ job }: Run) => identify(job.place.source.path)?.kind;
  const remaining = standIns(run, steps.after);
  return (
    isCi(run) &&
    !steps.survives(run.job) &&
    remaining.every((other) => serviceOf(other) !== serviceOf(run)) &&
    remaining.some(
      ({ purposes, nature }) => nature !== "known" || purposes.includes("test") || purposes.includes(purpose),
    )
  );
}
