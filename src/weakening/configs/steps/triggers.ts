import { quote } from "../../verdict";
import { type Data, itemsOf } from "../data/tree";
import { type Draft, loss, REASONS } from "../outcomes";
import { wholeOf } from "../place";
import { holdsNoSource, subsumes } from "../settings/patterns";
import type { Surroundings } from "../settings/surroundings";
import type { Job, Limit, Run } from "./model";
import { blocks, matters, nameStep, pathOf } from "./runs";

/** A condition that one run has and another lacks. */
export function extraCondition(run: Run, other: Run): Limit | undefined {
  const spelling = ({ reason }: Limit) => reason.replace(/[\s"'${}[\]]|(?<==)=/g, "");
  const known = other.limits.map(spelling);
  return run.limits.find((limit) => /^(?:open|guarded)$/.test(limit.effect) && !known.includes(spelling(limit)));
}

/** What starts one job and not another. A job that lacks a whole list is not restricted by it. */
function extraTriggers({ triggers = [] }: Job, other: Job): Data[] {
  return triggers.flatMap((list) => {
    const rival = other.triggers?.find(({ key }) => key === list.key);
    const isTaken = ({ text }: Data) => holdsNoSource(text) || itemsOf(rival).some((each) => subsumes(each.text, text));
    return rival ? list.children.filter((entry) => !isTaken(entry)) : [];
  });
}

/** Whether `other` is known to start whenever `run` does. */
export const startsAsOften = (other: Run, run: Run) =>
  !extraCondition(other, run) && extraTriggers(run.job, other.job).length === 0;

/** Checks that fewer events or paths start, or that a gate or a release no longer waits for. */
export function compareTriggers({ steps, files }: Surroundings): Draft[] {
  const report = (run: Run, what: string, { place }: Data) =>
    loss(
      `${nameStep(run)} ${what}`,
      { rule: "ci-weakened", before: place, region: wholeOf(place.source) },
      REASONS.otherEvents,
    );
  const checks = steps.pairs.filter(({ before, after }) => matters(before) && blocks(after));
  const checking = new Set(steps.after.filter(matters).map(({ job }) => job));
  const waiting = steps.jobs.filter(({ before, after }) => before.needs && !checking.has(after));
  return [
    ...checks.flatMap(({ before, after }) =>
      extraTriggers(before.job, after.job)
        .filter(({ text }) => !files.isGone(text))
        .map((entry) => report(after, `no longer runs for ${quote(entry.text)}`, entry)),
    ),
    ...waiting.flatMap(({ before, after }) =>
      (before.needs ?? []).flatMap((need) => {
        const run = checks.find(
          (pair) => pair.before.job.name === need.text && pathOf(pair.before) === before.place.source.path,
        )?.after;
        const isAwaited = !run || after.needs?.some(({ text }) => text === run.job.name);
        return isAwaited ? [] : report(run, `no longer holds up job ${quote(after.name)}`, need);
      }),
    ),
  ];
}
