import { quote } from "../../verdict";
import { identify } from "../files";
import { type Draft, kept, loss, REASONS } from "../outcomes";
import { isWithin } from "../place";
import { settingsOf } from "../settings/model";
import type { Surroundings } from "../settings/surroundings";
import type { Link, Run, StepComparison } from "./model";
import { purposesByName } from "./names";
import { lostSetup } from "./platforms";
import { COVERAGE_SERVICE } from "./programs";
import { replacementOf } from "./replacements";
import {
  blocks,
  covers,
  isCheck,
  isCi,
  isForReleases,
  nameStep,
  onlyCuts,
  pathOf,
  profileOfRun,
  standIns,
} from "./runs";

const MAIN_SCRIPT = /^(?:tests?|ci|check|validate|verify|default)$/;

/** Commands that are gone, and coverage that is no longer measured. */
export function compareRemovals(steps: StepComparison, around: Surroundings): Draft[] {
  const cutIn = ({ trail }: Run) => trail.find((link) => !steps.stands(link));
  return [
    ...steps.lost.flatMap((run) => {
      const link =
        cutIn(run) ?? run.job.steps.map((step) => run.trail.find((each) => each.step === step)).find(Boolean);
      return (link && !run.isChore && gone(run, link, steps, around)) || [];
    }),
    ...steps.before.filter(isCheck).flatMap((run) => {
      const link = cutIn(run);
      return (link && run.purposes.includes("coverage") && unmeasured(run, link, steps, around)) || [];
    }),
  ];
}

function gone(run: Run, link: Link, steps: StepComparison, around: Surroundings): Draft | undefined {
  const { files } = around;
  const [purpose] = run.purposes;
  const places = { before: link.place, region: link.job.place };
  const stays = (how: string) => kept(`${nameStep(run, link)} is gone, ${how}`, places);
  const report = (change: string, priority: "high" | "medium", doubt?: string) =>
    loss(`${nameStep(run, link)} ${change}`, { rule: "ci-weakened", priority, ...places }, doubt);
  const isPlain = files.isSmall && onlyCuts(steps);

  if (run.tool === COVERAGE_SERVICE) {
    const isLast =
      isCi(run) && isPlain && !steps.after.some(({ tool }) => tool === run.tool) && link.job.runner !== "npm";
    return isLast ? report("is gone: a service judged coverage → none does", "medium") : undefined;
  }
  if (run.nature === "incidental" || purpose === "coverage") return undefined;
  if (lostItsSubject(run, around)) return stays("with the files that it checked");
  const replacement = replacementOf(run, purpose, steps, files);
  // A duplicate is deleted. What is commented out was wanted, and is in the way.
  const isSetAside =
    purpose === "test" && replacement === undefined && files.commentsOut(link.place.source.path, link.text);
  if (!blocks(run)) {
    if (purpose !== "test" || /deploy|publish/.test(link.text) || !run.limits.every(({ isTrigger }) => isTrigger))
      return undefined;
    if (isSetAside) return report("is commented out: ran → does not", "medium");
    const wasNightly = run.limits.some(({ reason }) => reason.includes("schedule")) && !isForReleases(run);
    const isLast = wasNightly && isPlain && !steps.after.some((other) => isCi(other) && covers(other, run));
    return isLast ? report("is gone: ran on a schedule → nothing does", "medium") : undefined;
  }

  // What `test` runs is what people and CI run, so tests that move to another script have left.
  const isMain = !isCi(run) && MAIN_SCRIPT.test(run.job.name) && purpose === "test" && steps.survives(run.job);
  const isOwnJob = (other: Run) => steps.idOf(other.job) === steps.idOf(run.job);
  const others = standIns(run, steps.after).filter((other) => !isMain || isCi(other) || isOwnJob(other));
  const likes = others.filter((other) => covers(other, run));
  if (likes.length > 0) {
    if (isSetAside) return report("is commented out: ran → only others like it do", "medium");
    const setup = purpose !== "lint" && isCi(run) && serviceRemains(run, steps) ? lostSetup(run, likes) : undefined;
    if (setup === undefined) return stays("but another step does the same");
    return report(
      `is gone: ran with ${quote(setup)} → only without`,
      "medium",
      isPlain ? undefined : REASONS.madeUpFor,
    );
  }
  const isSuccessor = (other: Run) =>
    other.nature === "known" &&
    other.purposes[0] === purpose &&
    isWithin(run.folder, other.folder) &&
    (isOwnJob(other) || !steps.survives(run.job)) &&
    settingsOf(profileOfRun(other), "filter", "exclude").length === 0 &&
    !steps.before.some((old) => old.tool === other.tool && old.folder === other.folder && isCi(old) === isCi(other));
  const successor = run.nature === "known" ? others.find(isSuccessor) : undefined;
  if (successor) return stays(`and ${quote(successor.tool)} takes its place`);

  const last = run.trail.at(-1);
  const change = link === last ? "is gone" : `is gone, which ran ${quote(last?.text ?? "")}`;
  if (purpose === undefined) return report(change, "medium", REASONS.unknownCommand);
  const isOnlyRuntime = /^(?:deno|bun) /.test(run.tool) && others.some(({ purposes }) => purposes[0] === "test");
  const priority =
    isOnlyRuntime || (run.nature === "unread" && purpose !== "test" && !purposesByName(run.tool)?.length)
      ? "medium"
      : "high";
  return report(change, priority, replacement ?? (isSetAside ? undefined : doubtAbout(run, steps, around)));
}

/** What it checked was deleted too. */
function lostItsSubject(run: Run, { files }: Surroundings): boolean {
  const valuesOf = (...aspects: Parameters<typeof settingsOf>[1][]) =>
    settingsOf(profileOfRun(run), ...aspects).map(({ value }) => value);
  const subjects = valuesOf("include", "filter");
  return (
    files.isGone("", run.folder) ||
    (subjects.length > 0 && subjects.every((subject) => files.isGone(subject, run.folder))) ||
    valuesOf("variant")
      .flatMap((value) => value.split(/[ ,]+/))
      .some((name) => files.dropsFeature(name))
  );
}

const serviceOf = (run: Run) => identify(pathOf(run))?.kind;
const serviceRemains = (run: Run, { after }: StepComparison) =>
  after.some((other) => serviceOf(other) === serviceOf(run));

/** Why a check that is gone may have decided nothing. */
function doubtAbout(run: Run, steps: StepComparison, { files }: Surroundings): string | undefined {
  if (run.tool.includes("$") || (run.nature === "unread" && !files.isSmall)) return REASONS.unknownCommand;
  const [link] = run.trail;
  // It is still written, under a key that is not understood.
  if (link && steps.survives(run.job) && !steps.stands(link) && files.stillWrites(pathOf(run), link.text))
    return REASONS.unknownSetting;
  const inCi = steps.after.filter((other) => isCi(other) && blocks(other) && !isForReleases(other));
  const stillTests = inCi.some(({ purposes }) => purposes[0] === "test");
  const isWhole = !steps.survives(run.job);
  const isSpare = isCi(run)
    ? // The service that is deleted has often stopped running.
      (stillTests && isForReleases(run)) ||
      (!serviceRemains(run, steps) && (stillTests || inCi.some(({ nature }) => nature === "unread")))
    : // Had CI called a script, that call would be a loss of its own.
      isWhole && (files.removes(pathOf(run)) || inCi.some(({ nature }) => nature === "known"));
  const isScriptGone = run.trail.some(({ job }) => job.runner !== "ci" && !steps.survives(job));
  const mayBeEmpty =
    isScriptGone &&
    (settingsOf(profileOfRun(run), "emptyPasses").length > 0 || files.dependency(run.tool) === "dropped");
  const mayNotBePicked = run.isAssumed === true && !run.trail.some(({ job }) => job.name === "testenv") && stillTests;
  return isSpare || mayBeEmpty || mayNotBePicked ? REASONS.unguarded : undefined;
}

/** Coverage was measured, and now nothing measures it. */
function unmeasured(run: Run, link: Link, steps: StepComparison, around: Surroundings): Draft | undefined {
  const measures = (other: Run) =>
    other.purposes.includes("coverage") &&
    other.nature !== "incidental" &&
    (isCi(other) || !isCi(run)) &&
    !(other.folder.endsWith("*") && other.folder !== run.folder);
  const isGated = around.all("before", "minimum").length > 0;
  if (steps.after.some(measures) || around.only("after", "measuring").length > 0 || lostItsSubject(run, around))
    return undefined;
  if (!isGated && !isCi(run)) return undefined;
  // Such a script may measure through a variable or a runner's default.
  const speaksOfIt = ({ job, text }: Link) =>
    (job.runner !== "ci" && /\bcov(?:er|erage)?\b/.test(job.name)) || /COV(?:ERAGE)?=/.test(text);
  const isStillNamed = standIns(run, steps.after).some(
    ({ purposes, trail }) => purposes.includes("test") && trail.some(speaksOfIt),
  );
  return loss(
    `${nameStep(run, link, "coverage")} is gone: measured → not measured`,
    { rule: "ci-weakened", priority: isGated ? "high" : "medium", before: link.place },
    replacementOf(run, "coverage", steps, around.files) ??
      (isStillNamed && !isGated ? REASONS.madeUpFor : doubtAbout(run, steps, around)),
  );
}
