import type { ChangedFile } from "../../../change/model";
import type { Parse } from "../../../syntax/parser";
import { type ProfilePair, settingsOf } from "../settings/model";
import type { Commands } from "../settings/surroundings";
import { Expander } from "./expand";
import type { Job, Link, Run, RunPair, StepComparison } from "./model";
import { hidesArguments, mayServe, opaqueRuns } from "./opaque";
import { pairRuns } from "./pairing";
import { blocks, covers, isCi, passesThrough, profileOfRun, standIns } from "./runs";
import { isNamedForOtherWork } from "./unread";
import { workspaceScripts } from "./workspaces";

/** Scripts that people and unseen CI run by convention. Any other counts only through what calls it. */
const ENTRY_SCRIPT =
  /^(?:tests?|ci|check|validate|verify|default|testenv|lint|type-?check|coverage|test[:_-](?:ci|all|unit|integration|e2e|cov(?:erage)?))$|(?:^|\/)(?:run[-_]?)?(?:tests?|ci)(?:\.sh)?$/;

/** Scripts that come and go freely, but whose edits count. */
const LESSER_SCRIPT =
  /^(?:unit(?:[:_-]?tests?)?|cov|cover|check[:_-]coverage|coverage[:_-](?:check|ci)|test[:_-](?:node|browser|server|client|js|types))$/;
/** Flags for output, speed or the whole workspace. A command that loses one runs no test that it did not. */
const NARROWS_NOTHING =
  /^--?(?:v+|verbose|quiet|silent|colors?|reporters?|tb|durations|junit-?xml|cov[\w-]*|timeout|bail|parallel|workspace|all)(?:=|$)/;

/** Follows both sides' jobs to what they run, and pairs that up. */
export function matchSteps(before: Job[], after: Job[], files: readonly ChangedFile[], bash: Parse): StepComparison {
  const renamed = new Map(files.map(({ path, oldPath }) => [oldPath, path]));
  const headPathOf = (path: string) => renamed.get(path) ?? path;
  const [base, head] = [new Expander(before, bash), new Expander(after, bash)];
  const idOf = ({ runner, name, place }: Job) => `${runner} ${headPathOf(place.source.path)} ${name}`;
  const scriptsOf = (jobs: Job[]) =>
    new Map(jobs.map((job) => [idOf(job), job.steps.map(({ script }) => script).join()]));
  const [surviving, former] = [scriptsOf(after), scriptsOf(before)];
  const isEdited = (id: string) => surviving.has(id) && former.has(id) && surviving.get(id) !== former.get(id);
  const isEntry = (job: Job) =>
    job.runner === "ci" || ENTRY_SCRIPT.test(job.name) || (LESSER_SCRIPT.test(job.name) && isEdited(idOf(job)));
  const runs = after.filter(isEntry).flatMap((job) => head.runsOf(job));
  const formerRuns = before.filter(isEntry).flatMap((job) => base.runsOf(job));
  const deleted = new Set(files.filter(({ status }) => status === "deleted").map(({ path }) => path));
  const isAsked = workspaceScripts(formerRuns, runs);
  const isRunByWorkspace = (job: Job) => isAsked(job) && !deleted.has(job.place.source.path);
  const isFurtherEntry = (job: Job) => !isEntry(job) && isRunByWorkspace(job);
  runs.push(...after.filter(isFurtherEntry).flatMap((job) => head.runsOf(job)));
  formerRuns.push(...before.filter(isFurtherEntry).flatMap((job) => base.runsOf(job)));
  const paired = pairRuns(formerRuns, runs, idOf);
  const basePaths = new Map(files.map(({ path, oldPath }) => [path, oldPath]));
  const isNew = ({ job: { place }, trail }: Run) =>
    !base.reaches(basePaths.get(place.source.path) ?? place.source.path, trail);
  const stands = ({ job, text }: Link) => head.holds(headPathOf(job.place.source.path), job.name, text);
  return {
    ...paired,
    unexplained: head.unexplained,
    unexplainedPairs: pairRuns(base.unexplained, head.unexplained, idOf).pairs,
    gained: head.unexplained.filter(isNew),
    opaque: opaqueRuns(runs, paired, files),
    before: formerRuns,
    after: runs,
    vanished: base.unexplained.filter(({ trail }) => !trail.every(stands)),
    idOf,
    isRunByWorkspace,
    survives: (job) => surviving.has(idOf(job)),
    stands,
  };
}

/** The settings on the command lines that decide a result. */
export function commandProfiles({ pairs, lost, added, after: runs, survives }: StepComparison): ProfilePair[] {
  // A pairing is wrong if a third command does all that the old one did: a new one, or any if the pair is a guess.
  const isMispaired = ({ before, after, sameJob }: RunPair) =>
    !covers(after, before) && standIns(before, sameJob ? added : runs).some((other) => covers(other, before));
  const apart = new Set(pairs.filter(isMispaired));
  const gone = [...lost, ...[...apart].map(({ before }) => before)];
  const arrived = [...added, ...[...apart].map(({ after }) => after)];
  const isSpare = (run: Run) => !isCi(run) && !survives(run.job) && runs.some(isCi);
  return [
    ...pairs
      .filter((pair) => blocks(pair.before) && !apart.has(pair))
      .map((pair) => ({
        before: profileOfRun(pair.before),
        after: { ...profileOfRun(pair.after), isRewritten: isRewritten(pair) },
      })),
    ...gone.filter(blocks).map((run) => ({ before: { ...profileOfRun(run), isSpare: isSpare(run) } })),
    ...arrived.filter(blocks).map((run) => ({ after: profileOfRun(run) })),
  ];
}

function isRewritten({ before, after }: RunPair): boolean {
  const kept = new Set(after.arguments.map(({ text }) => text));
  const isKnown = (flag: string) => profileOfRun(before).settings.some(({ name }) => name === flag.split("=")[0]);
  if (hidesArguments(before) && !hidesArguments(after)) return true;
  const mayHaveSelected = (flag: string) => /^--?\w\w/.test(flag) && !isKnown(flag) && !NARROWS_NOTHING.test(flag);
  return before.arguments.some(({ text }) => !kept.has(text) && mayHaveSelected(text));
}

/** The names and commands that lead to a run, without what it leaves out. */
function describe(run: Run): string {
  const written = [run.job.name, ...run.trail.map(({ text }) => text)].join(" ");
  return settingsOf(profileOfRun(run), "exclude").reduce((text, { value }) => text.replace(value, ""), written);
}

export function summarize({ before, added, after, opaque, gained }: StepComparison): Commands {
  const measures = ({ purposes }: Run) => purposes.includes("coverage");
  const tests = added.filter((run) => run.purposes.includes("test"));
  return {
    added: tests.filter(blocks).map(describe),
    idle: tests.filter((run) => !blocks(run)).map(describe),
    measureCoverage: after.some(measures),
    startsMeasuring: after.some(measures) && !before.some(measures),
    coverageService: gained.find((run) => blocks(run) && /coveralls|codecov|codacy|sonar/i.test(run.tool))?.tool,
    successorIn: (path) =>
      [
        ...opaque.filter((run) => (run.nature === "unread" || hidesArguments(run)) && mayServe(run, "coverage")),
        ...gained.filter((run) => passesThrough(run, path) && !isNamedForOtherWork(run, "coverage")),
      ].find(blocks)?.tool,
  };
}
