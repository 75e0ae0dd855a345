import type { ChangedFile } from "../../../change/model";
import { groupBy } from "../../collections";
import type { Side } from "../../repository";
import { hunksOf } from "../anchor";
import { isUnknownPipeline } from "../files";
import { type Draft, kept, loss, REASONS } from "../outcomes";
import { textAt } from "../place";
import type { ProfilePair } from "../settings/model";
import { type Expander, LESSER_SCRIPT } from "./expand";
import type { Job, Link, Run, RunPair, StepComparison } from "./model";
import { speaksOfChecks } from "./names";
import { blocks, covers, isCheck, isCi, isReworded, nameStep, profileOfRun, standIns, startsFile } from "./runs";

const MOST_CANDIDATES = 50;

export const NO_STEPS: StepComparison = {
  ...{ pairs: [], lost: [], added: [], before: [], after: [] },
  ...{ idOf: () => "", survives: () => true, stands: () => true },
};

/** Pairs up what both sides run. */
export function matchSteps(sides: Record<Side, Expander>, files: readonly ChangedFile[]): StepComparison {
  const renamed = new Map(files.map(({ path, oldPath }) => [oldPath, path]));
  const headPathOf = ({ place }: Job) => renamed.get(place.source.path) ?? place.source.path;
  const idOf = (job: Job) => `${job.runner} ${headPathOf(job)} ${job.name}`;
  const scriptsOf = ({ jobs }: Expander) =>
    new Map(jobs.map((job) => [idOf(job), job.steps.map(({ script }) => script).join()]));
  const [former, surviving] = [scriptsOf(sides.before), scriptsOf(sides.after)];
  const isEdited = (id: string) => surviving.has(id) && former.has(id) && surviving.get(id) !== former.get(id);
  const counts = (run: Run) => isCi(run) || !LESSER_SCRIPT.test(run.job.name) || isEdited(idOf(run.job));
  const [before, after] = [sides.before.runs.filter(counts), sides.after.runs.filter(counts)];
  return {
    ...pairRuns(before, after, idOf),
    before,
    after,
    idOf,
    survives: (job) => surviving.has(idOf(job)),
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
    !covers(after, before) && standIns(before, sameJob ? added : runs).some((other) => covers(other, before));
  const counts = (run: Run) => run.purposes.length > 0 && blocks(run);
  const checks = pairs.filter(({ before }) => counts(before));
  const apart = new Set(checks.filter(isMispaired));
  return [
    ...checks
      .filter((pair) => !apart.has(pair))
      .map((pair) => ({ before: profileOfRun(pair.before), after: profileOfRun(pair.after) })),
    ...[...lost, ...[...apart].map(({ before }) => before)]
      .filter(counts)
      .map((run) => ({ before: profileOfRun(run) })),
    ...[...added, ...[...apart].map(({ after }) => after)].filter(counts).map((run) => ({ after: profileOfRun(run) })),
  ];
}

/** Checks that are new, moved or reworded. A worse outcome for the same lines takes the place of these. */
export function keptSteps({ pairs, added, before: former, idOf }: StepComparison): Draft[] {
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

/** Edits to a check's script or pipeline in a language whose commands are not followed. */
export function editedScripts(scripts: readonly ChangedFile[], { before }: StepComparison): Draft[] {
  return scripts.flatMap((file) => {
    if (isUnknownPipeline(file.path)) {
      const edits = hunksOf(file).filter(({ before }) =>
        speaksOfChecks(textAt(before).replace(/^\s*(?:#|\/\/).*/gm, "")),
      );
      return edits.map((hunk) =>
        loss("Lines that speak of a check are edited", { rule: "ci-weakened", ...hunk }, REASONS.unknownSetting),
      );
    }
    const run = before.find((each) => isCheck(each) && startsFile(each, file.path));
    const [hunk] = run ? hunksOf(file) : [];
    if (!run || !hunk) return [];
    return loss(
      `${nameStep(run)} runs this script, which is edited`,
      { rule: "ci-weakened", ...hunk },
      REASONS.unknownSetting,
    );
  });
}
