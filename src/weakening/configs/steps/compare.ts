import type { Parse } from "../../../syntax/parser";
import type { ProfilePair } from "../settings/model";
import type { Commands } from "../settings/surroundings";
import { Expander } from "./expand";
import type { Job, StepComparison } from "./model";
import { pairRuns } from "./pairing";
import { blocks, profileOfRun } from "./runs";

/** Scripts that people and unseen CI run by convention. Any other counts only through what calls it. */
const ENTRY_SCRIPT =
  /^(?:tests?|ci|check|validate|verify|default|testenv|lint|type-?check|coverage|test[:_-](?:ci|all|unit|integration|e2e|cov(?:erage)?))$|(?:^|\/)(?:run[-_]?)?(?:tests?|ci)(?:\.sh)?$/;

/** Follows both sides' jobs to what they run, and pairs that up. `headPathOf` follows renames. */
export function matchSteps(
  before: Job[],
  after: Job[],
  headPathOf: (path: string) => string,
  bash: Parse,
): StepComparison {
  const [base, head] = [new Expander(before, bash), new Expander(after, bash)];
  const isEntry = ({ runner, name }: Job) => runner === "ci" || ENTRY_SCRIPT.test(name);
  const idOf = ({ runner, name, place }: Job) => `${runner} ${headPathOf(place.source.path)} ${name}`;
  const runs = after.filter(isEntry).flatMap((job) => head.runsOf(job));
  const surviving = new Set(after.map(idOf));
  return {
    ...pairRuns(
      before.filter(isEntry).flatMap((job) => base.runsOf(job)),
      runs,
      idOf,
    ),
    after: runs,
    idOf,
    survives: (job) => surviving.has(idOf(job)),
    stands: ({ job, text }) => head.holds(headPathOf(job.place.source.path), job.name, text),
  };
}

/** The settings on the command lines that decide a result. */
export function commandProfiles({ pairs, lost, added }: StepComparison): ProfilePair[] {
  return [
    ...pairs
      .filter(({ before }) => blocks(before))
      .map(({ before, after }) => ({ before: profileOfRun(before), after: profileOfRun(after) })),
    ...lost.filter(blocks).map((run) => ({ before: profileOfRun(run) })),
    ...added.filter(blocks).map((run) => ({ after: profileOfRun(run) })),
  ];
}

export function summarize({ added, after }: StepComparison): Commands {
  const tests = added.filter(({ purposes }) => purposes.includes("test"));
  return {
    added: tests.map(({ job, trail }) => [job.name, ...trail.map(({ text }) => text)].join(" ")),
    measureCoverage: after.some(({ purposes }) => purposes.includes("coverage")),
  };
}
