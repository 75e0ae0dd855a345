import { posix } from "node:path";
import type { ChangedFile } from "../../../change/model";
import { groupBy } from "../../collections";
import type { Side } from "../../repository";
import { type Hunk, hunksOf } from "../anchor";
import { isUnknownPipeline, isUnreadSettings } from "../files";
import { type Draft, kept, loss, REASONS } from "../outcomes";
import { type Place, textAt } from "../place";
import type { ProfilePair } from "../settings/model";
import { wordsIn } from "../settings/patterns";
import type { Surroundings } from "../settings/surroundings";
import { type Expander, LESSER_SCRIPT } from "./expand";
import type { Job, Link, Run, RunPair, StepComparison } from "./model";
import { speaksOfChecks } from "./names";
import { blocks, covers, isCheck, isCi, isReworded, matters, nameStep, profileOfRun, repeatsOf } from "./runs";

const MOST_CANDIDATES = 50;

/** Pairs up what both sides run. */
export function matchSteps(
  sides: Record<Side, Pick<Expander, "jobs" | "runs" | "holds">>,
  files: readonly ChangedFile[],
): StepComparison {
  const renamed = new Map(files.map(({ path, oldPath }) => [oldPath, path]));
  const headPathOf = ({ place }: Job) => renamed.get(place.source.path) ?? place.source.path;
  const idOf = (job: Job) => `${job.runner} ${headPathOf(job)} ${job.name}`;
  const surviving = new Map(sides.after.jobs.map((job) => [idOf(job), job]));
  const jobs = sides.before.jobs.flatMap((before) => {
    const after = surviving.get(idOf(before));
    return after ? { before, after } : [];
  });
  const standing = new Set(jobs.map(({ after }) => idOf(after)));
  const counts = (run: Run) => isCi(run) || !LESSER_SCRIPT.test(run.job.name) || standing.has(idOf(run.job));
  const [before, after] = [sides.before.runs.filter(counts), sides.after.runs.filter(counts)];
  return {
    ...pairRuns(before, after, idOf),
    before,
    after,
    jobs,
    idOf,
    survives: (job) => standing.has(idOf(job)),
    stands: ({ job, text }) => sides.after.holds(headPathOf(job), job.name, text),
  };
}

const kindOf = (run: Run) => `${run.tool} ${run.folder}`;
const wordsOf = (run: Run) => [
  ...[...run.arguments, ...run.handed].map(({ text }) => text),
  ...run.scopes.map(({ value }) => value),
];
const lineOf = (run: Run) => [kindOf(run), ...wordsOf(run).sort()].join(" ");
/** The same for one package of a workspace and for many. */
const looseKindOf = (run: Run) => (run.scopes.length > 0 || run.folder.endsWith("*") ? run.tool : kindOf(run));

/** The surest matches first. A run of CI may have moved to any other job. */
function pairRuns(
  before: Run[],
  after: Run[],
  idOf: (job: Job) => string,
): Pick<StepComparison, "pairs" | "lost" | "added"> {
  const groupOf = (run: Run) => (isCi(run) ? "ci" : idOf(run.job));
  const keys = [
    (run: Run) =>
      `${idOf(run.job)} ${lineOf(run)} ${[...run.limits.map(({ reason }) => reason), ...run.trail.map(({ text, step }) => `${step.title ?? ""} ${text}`)].join()}`,
    (run: Run) => `${idOf(run.job)} ${lineOf(run)}`,
    (run: Run) => `${groupOf(run)} ${lineOf(run)}`,
    (run: Run) => `${idOf(run.job)} ${kindOf(run)}`,
    (run: Run) => `${idOf(run.job)} ${looseKindOf(run)}`,
    (run: Run) => `${groupOf(run)} ${kindOf(run)}`,
  ];
  const pairs: RunPair[] = [];
  const [lost, added] = [new Set(before), new Set(after)];
  for (const keyOf of keys) {
    const byKey = groupBy(added, keyOf);
    const candidatesFor = (old: Run) => byKey.get(keyOf(old))?.slice(0, MOST_CANDIDATES) ?? [];
    const matches = [...lost].flatMap((old) =>
      candidatesFor(old).map((run) => ({ old, run, score: likeness(old, run) })),
    );
    for (const { old, run } of matches.sort((a, b) => b.score - a.score)) {
      if (!lost.has(old) || !added.has(run)) continue;
      pairs.push({ before: old, after: run, sameJob: idOf(old.job) === idOf(run.job) });
      lost.delete(old);
      added.delete(run);
    }
  }
  return { pairs, lost: [...lost], added: [...added] };
}

function likeness(a: Run, b: Run): number {
  const shared = wordsOf(a).filter((word) => wordsOf(b).includes(word)).length;
  return shared + Number(a.trail[0]?.text === b.trail[0]?.text) + (blocks(a) === blocks(b) ? 100 : 0);
}

/** The settings on the command lines that decide a result. */
export function commandProfiles({ pairs, lost, added, after: runs }: StepComparison): ProfilePair[] {
  // A pairing is wrong if a third command does all that the old one did: a new one, or any if the pair is a guess.
  const isMispaired = ({ before, after, sameJob }: RunPair) =>
    !covers(after, before) && repeatsOf(before, sameJob ? added : runs).length > 0;
  const counts = (run: Run) =>
    blocks(run) && (run.purposes.length > 0 || run.isChore === false || run.nature === "titled") && !run.isChore;
  const apart = pairs.filter((pair) => counts(pair.before) && isMispaired(pair));
  const profileOf = (run: Run | undefined) => run && profileOfRun(run);
  return [
    ...pairs.filter((pair) => !apart.includes(pair)),
    ...[...lost, ...apart.map(({ before }) => before)].map((before) => ({ before, after: undefined })),
    ...[...added, ...apart.map(({ after }) => after)].map((after) => ({ before: undefined, after })),
  ]
    .filter((pair) => counts(pair.before ?? pair.after))
    .map(({ before, after }) => ({ before: profileOf(before), after: profileOf(after) }));
}

/** Checks that are new, moved or reworded. A worse outcome for the same lines takes the place of these. */
export function keptSteps({ steps: { pairs, added, before: former, idOf } }: Surroundings): Draft[] {
  const idOfLink = ({ job, text }: Link) => `${idOf(job)} ${text}`;
  const known = new Set(former.flatMap(({ trail }) => trail.map(idOfLink)));
  const report = (run: Run, what: string) => {
    const link = run.trail.find((each) => !known.has(idOfLink(each))) ?? run.trail[0];
    return link ? kept(`${nameStep(run, link)} ${what}`, { after: link.place }) : [];
  };
  const edited = pairs.filter((pair) => isCheck(pair.before) && (!pair.sameJob || isReworded(pair)));
  return [
    ...edited.flatMap(({ after, sameJob }) => report(after, sameJob ? "checks as much as before" : "has moved")),
    ...added.filter(isCheck).flatMap((run) => report(run, "is new")),
  ];
}

/** Edits to files that have no reader: a pipeline, or a script or settings that a check names or is named after. */
export function editedUnread(files: readonly ChangedFile[], { steps }: Surroundings): Draft[] {
  return files.flatMap((file) => {
    const code = (place: Place) =>
      textAt(place)
        .replace(/^\s*(?:#|\/\/).*/gm, "")
        .trim();
    const hunks = hunksOf(file).filter(({ before, after }) => code(before) !== code(after));
    const report = (what: string, hunk: Hunk) => loss(what, { rule: "ci-weakened", ...hunk }, REASONS.unknownSetting);
    if (isUnknownPipeline(file.path)) {
      const edits = hunks.filter(({ before }) => speaksOfChecks(code(before)));
      return edits.map((hunk) => report("Lines that speak of a check are edited", hunk));
    }
    const tool = file.path.replace(/^.*\/|^\.|(?:rc|ignore|file)?(?:\.\w+)*$/g, "").toLowerCase();
    const uses = ({ trail, tool: own }: Run) =>
      wordsIn(own).includes(tool) ||
      trail
        .at(-1)
        ?.text.split(/[\s"'=/\\]/)
        .includes(posix.basename(file.path));
    const counts = isUnreadSettings(file.path) ? matters : isCheck;
    const run = steps.before.find((each) => counts(each) && uses(each));
    return run && hunks[0] ? report(`${nameStep(run)} uses this file, which is edited`, hunks[0]) : [];
  });
}
