import { quote } from "../../verdict";
import { identify } from "../files";
import { type Draft, kept, loss, REASONS } from "../outcomes";
import { isWithin } from "../place";
import { settingsOf } from "../settings/model";
import type { Surroundings } from "../settings/surroundings";
import type { Link, Run } from "./model";
import { roleOf } from "./names";
import { lostSetup } from "./platforms";
import { COVERAGE_SERVICE } from "./programs";
import { repeatedBy, replacementOf } from "./replacements";
import {
  blocks,
  covers,
  isCheck,
  isCi,
  isForReleases,
  nameStep,
  pathOf,
  profileOfRun,
  repeatsOf,
  runsAtOtherTimes,
  standIns,
} from "./runs";

/** Commands that are gone, and coverage that is no longer measured. */
export function compareRemovals(around: Surroundings): Draft[] {
  const { steps } = around;
  const cutIn = ({ trail }: Run) => trail.find((link) => !steps.stands(link));
  return [
    ...steps.lost.flatMap((run) => {
      const link = cutIn(run) ?? run.trail[0];
      return (link && !run.isChore && gone(run, link, around)) || [];
    }),
    ...steps.before.filter(isCheck).flatMap((run) => {
      const link = cutIn(run);
      return (link && run.purposes.includes("coverage") && unmeasured(run, link, around)) || [];
    }),
  ];
}

function gone(run: Run, link: Link, around: Surroundings): Draft | undefined {
  const { steps, files } = around;
  const [purpose] = run.purposes;
  const places = { before: link.place, region: link.job.place };
  const what = `${nameStep(run, link)} is gone`;
  const report = (how: string, doubt?: string, priority: "high" | "medium" = "medium") =>
    loss(what + how, { rule: "ci-weakened", priority, ...places }, doubt);
  const unlessPlain = around.onlyCuts ? undefined : REASONS.madeUpFor;

  if (
    run.tool === COVERAGE_SERVICE &&
    isCi(run) &&
    around.onlyCuts &&
    !steps.after.some(({ tool }) => tool === run.tool)
  )
    return report(": a service judged coverage → none does");
  if (run.nature === "incidental" || purpose === "coverage") return undefined;
  if (lostItsSubject(run, around)) return kept(`${what}, with the files that it checked`, places);
  const replacement = replacementOf(run, purpose, around);
  // What a package's script runs is what people run, so tests that move to another script have left.
  const isOwnJob = (other: Run) => steps.idOf(other.job) === steps.idOf(run.job);
  const others = steps.after.filter(
    (other) => isCi(other) || isOwnJob(other) || purpose !== "test" || !steps.survives(run.job),
  );
  const repeats = repeatsOf(run, others);

  // A duplicate is deleted. What is commented out was wanted, and is in the way.
  const isSetAside = purpose === "test" && !replacement && files.commentsOut(link.place.source.path, link.text);
  if (!blocks(run) && (!runsAtOtherTimes(run) || /deploy|publish/.test(link.text))) return undefined;
  if (isSetAside && (repeats.length > 0 || !blocks(run))) return report(": it is commented out");
  if (!blocks(run)) {
    const when = run.limits.find(({ effect, reason }) => effect === "off" && /schedule|^if\b/.test(reason));
    if (purpose !== "test" || !when || steps.after.some((other) => isCi(other) && covers(other, run))) return undefined;
    const how = when.isTrigger ? "on a schedule" : `under ${quote(when.reason)}`;
    return report(`: ran ${how} → nothing does`, isForReleases(run) ? REASONS.unguarded : unlessPlain);
  }

  const setup = repeats.length > 0 && purpose !== "lint" && serviceRemains(run, around) && lostSetup(run, repeats);
  if (setup) return report(`: ran with ${quote(setup)} → only without`, unlessPlain);
  const isSuccessor = (other: Run) =>
    [run, other].every(({ nature, purposes }) => nature === "known" && purposes[0] === purpose) &&
    isWithin(run.folder, other.folder) &&
    (isOwnJob(other) || !steps.survives(run.job)) &&
    settingsOf(profileOfRun(other), "filter", "exclude").length === 0 &&
    !steps.before.some((old) => old.tool === other.tool && old.folder === other.folder && isCi(old) === isCi(other));
  const repeated = repeatedBy([...repeats, ...standIns(run, others).filter(isSuccessor)], run, what, places);
  if (repeated) return repeated;

  const last = run.trail.at(-1);
  const how = link === last ? "" : `, which ran ${quote(last?.text ?? "")}`;
  if (purpose === undefined) return report(how, REASONS.unknownCommand);
  const isLesser =
    /^(?:deno|bun) /.test(run.tool) || (run.nature === "unread" && purpose !== "test" && !roleOf(run.tool)?.length);
  return report(how, replacement ?? (isSetAside ? undefined : doubtAbout(run, around)), isLesser ? "medium" : "high");
}

/** What it checked was deleted too. */
function lostItsSubject(run: Run, { files }: Surroundings): boolean {
  const subjects = settingsOf(profileOfRun(run), "include", "filter");
  const features = settingsOf(profileOfRun(run), "variant").flatMap(({ value }) => value.split(/[ ,]+/));
  return (
    files.isGone("", run.folder) ||
    (subjects.length > 0 && subjects.every(({ value }) => files.isGone(value, run.folder))) ||
    features.some((name) => files.dropsFeature(name))
  );
}

const serviceOf = (run: Run) => identify(pathOf(run))?.kind;
const serviceRemains = (run: Run, { steps }: Surroundings) =>
  isCi(run) && steps.after.some((other) => serviceOf(other) === serviceOf(run));

/** Why a check that is gone may have decided nothing. */
function doubtAbout(run: Run, around: Surroundings): string | undefined {
  const { steps, files } = around;
  if (run.tool.includes("$") || (run.nature === "unread" && !files.isSmall)) return REASONS.unknownCommand;
  // It may still be written, under a key that is not understood.
  const [link] = run.trail;
  if (link && steps.survives(run.job) && !steps.stands(link) && files.stillWrites(pathOf(run), link.text))
    return REASONS.unknownSetting;
  const inCi = steps.after.filter((other) => isCi(other) && blocks(other) && other.nature !== "incidental");
  const mayStillTest = inCi.some(({ purposes, nature }) => purposes[0] === "test" || nature === "unread");
  const isSpare = isCi(run)
    ? // The service that is deleted has often stopped running.
      mayStillTest && (isForReleases(run) || !serviceRemains(run, around))
    : // Had CI called a script, that call would be a loss of its own.
      !steps.survives(run.job) && (files.removes(pathOf(run)) || inCi.some(({ nature }) => nature === "known"));
  const mayBeEmpty =
    settingsOf(profileOfRun(run), "emptyPasses").length > 0 &&
    run.trail.some(({ job }) => job.runner !== "ci" && !steps.survives(job));
  return isSpare || mayBeEmpty || (mayStillTest && mayNotBePicked(run)) ? REASONS.unguarded : undefined;
}

/** Where a call of tox or nox spells out no environment, a plugin or a variable may choose among them. */
function mayNotBePicked({ trail }: Run): boolean {
  const call = trail[trail.findIndex(({ job }) => /^[tn]ox$/.test(job.runner)) - 1];
  return call !== undefined && !/ -[es] ?\w/.test(call.text) && !trail.some(({ job }) => job.name === "testenv");
}

/** Coverage was measured, and now nothing measures it. */
function unmeasured(run: Run, link: Link, around: Surroundings): Draft | undefined {
  const measures = (other: Run) =>
    other.purposes.includes("coverage") &&
    other.nature !== "incidental" &&
    (isCi(other) || !isCi(run)) &&
    !(other.folder.endsWith("*") && other.folder !== run.folder);
  const isGated = around.all("before", "minimum").length > 0;
  const isMeasured = around.steps.after.some(measures) || around.only("after", "measuring").length > 0;
  if (isMeasured || lostItsSubject(run, around) || (!isGated && !isCi(run))) return undefined;
  // A test command may measure through a variable, or by a default that its script is named for.
  const mayAskForIt = ({ text, job }: Link) =>
    /COV\w*=| \$\w/.test(text) || (job.runner !== "ci" && /\bcov/.test(job.name));
  const isAsked =
    !isGated &&
    standIns(run, around.steps.after).some(({ purposes, trail }) => purposes[0] === "test" && trail.some(mayAskForIt));
  return loss(
    `${nameStep(run, link, "coverage")} is gone: measured → not measured`,
    { rule: "ci-weakened", priority: isGated ? "high" : "medium", before: link.place },
    replacementOf(run, "coverage", around) ?? (isAsked ? REASONS.madeUpFor : doubtAbout(run, around)),
  );
}
