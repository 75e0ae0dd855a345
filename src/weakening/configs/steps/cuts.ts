import { identify } from "../files";
import type { OtherFiles } from "../other-files";
import type { Outcome } from "../verdict";
import { nameStep } from "./describe";
import { doubtAbout } from "./doubts";
import type { Link, Purpose, Run, StepComparison } from "./model";
import { blocks, covers, isCheck, isCi, isFocused, isForReleases, pathOf, standIns } from "./runs";
import { hasSetupOf } from "./triggers";
import { checkNamed, isChore, programIn } from "./unread";

const COVERAGE_SERVICE = /codecov|coveralls/i;

/** What a change does that only takes steps from CI. Nothing in it can make up for them, so names are trusted. */
export function compareCuts(steps: StepComparison, files: OtherFiles): Outcome[] {
  if (!files.staysInCi || !isFocused(steps, files)) return [];
  const isLive = (run: Run) => isCi(run) && !isForReleases(run);
  const [lost, vanished] = [steps.lost.filter(isLive), steps.vanished.filter(isLive)];
  const judged = new Set(lost.filter(isCheck).flatMap(({ trail }) => trail.map(({ step }) => step)));
  const unjudged = vanished.filter(({ trail }) => !trail.some((link) => judged.has(link.step) && !steps.stands(link)));
  return [
    ...lost.filter(isCheck).flatMap((run) => lostSetup(run, steps, files)),
    ...unjudged.filter(blocks).flatMap((run) => lostByName(run, steps, files)),
    ...vanished.flatMap((run) => lostReport(run, steps, files)).slice(0, 1),
  ];
}

const cutIn = ({ trail }: Run, steps: StepComparison) => trail.find((link) => !steps.stands(link));

function report(purpose: Purpose, { job }: Run, link: Link, change: string): Outcome[] {
  const message = `${nameStep(purpose, link.text, job)} is gone: ${change}.`;
  return [{ rule: "ci-weakened", priority: "medium", message, before: link.place, region: link.job.place }];
}

/** Tests that others of the same CI service still run, but with a setup that differs in more than its versions. */
function lostSetup(run: Run, steps: StepComparison, files: OtherFiles): Outcome[] {
  const link = cutIn(run, steps);
  if (!link || run.purposes[0] !== "test") return [];
  if (run.purposes.includes("coverage") && doubtAbout(run, "coverage", steps, files) !== undefined) return [];
  const others = standIns(run, steps.after).filter((other) => covers(other, run));
  const serviceOf = (each: Run) => identify(pathOf(each))?.kind;
  if (!others.some((other) => serviceOf(other) === serviceOf(run))) return [];
  const isAlike = (other: Run) =>
    variablesOf(run).every((variable) => variablesOf(other).includes(variable)) &&
    (steps.survives(run.job) || hasSetupOf(other.job, run.job, /[\s,\d]+/));
  return others.some(isAlike) ? [] : report("test", run, link, "ran → only others with another setup do");
}

function variablesOf({ trail }: Run): string[] {
  return trail
    .flatMap(({ step, text }) => [
      ...[...(step.variables ?? [])].map(([name, data]) => `${name}=${data.text}`),
      ...(/^(?:(?:cross-)?env )?(?:\w+=\S* )+/.exec(text)?.[0].match(/\w+=\S*/g) ?? []),
    ])
    .filter((variable) => !/token|secret|color|cov/i.test(variable));
}

/** A command that is not understood, in a step, script or job that is named for a check. */
function lostByName(run: Run, steps: StepComparison, files: OtherFiles): Outcome[] {
  const link = cutIn(run, steps);
  if (!link || isChore(run)) return [];
  const isStillRun = (other: Run) => isCi(other) && other.tool === run.tool;
  const stepStays = (other: Run) => other.trail.some((each) => isSameStep(each, link, steps));
  if (steps.unexplained.some(isStillRun)) return [];
  const isWholeStep = link.job.runner === "ci" && ![...steps.after, ...steps.unexplained].some(stepStays);
  const names = [
    ...run.trail.slice(run.trail.indexOf(link) + 1).map(({ job }) => job.name),
    ...(isWholeStep ? [link.step.title ?? (steps.survives(run.job) ? "" : run.job.name)] : []),
    programIn(link.text),
  ];
  const purpose = names.map(checkNamed).find(Boolean);
  if (!purpose || purpose === "coverage" || doubtAbout(run, purpose, steps, files) !== undefined) return [];
  return report(purpose, run, link, "ran → nothing does");
}

const isSameStep = (a: Link, b: Link, steps: StepComparison) =>
  steps.idOf(a.job) === steps.idOf(b.job) && a.step.title === b.step.title && b.step.script.includes(a.text);

/** The service compares each change's coverage with that of its base, and can do so no longer. */
function lostReport(run: Run, steps: StepComparison, files: OtherFiles): Outcome[] {
  const link = cutIn(run, steps);
  const sends = ({ trail }: Run) => trail.some(({ text }) => COVERAGE_SERVICE.test(text));
  // A package's runner may send the report by itself.
  if (
    !link ||
    link.job.runner === "npm" ||
    !sends(run) ||
    files.removes(pathOf(run)) ||
    run.limits.some(({ effect }) => effect === "off")
  )
    return [];
  if ([...steps.after, ...steps.unexplained].some((other) => isCi(other) && sends(other))) return [];
  return report("coverage", run, link, "a service judged it → none does");
}
