import type { OtherFiles } from "../other-files";
import { narrow, textAt } from "../place";
import { PLATFORMS } from "../platforms";
import { type Outcome, quote, reportDoubted } from "../verdict";
import { doubtAbout } from "./doubts";
import type { Run, RunPair, StepComparison } from "./model";
import { blockingVariants, covers, isCheck, isCi, isFocused, pathOf } from "./runs";

const KIND = { rule: "ci-weakened", priority: "medium" } as const;

const isCiTest = (run: Run) => isCi(run) && isCheck(run) && run.purposes[0] === "test";
const describe = ({ job, tool }: Run, variants: string[]) => [job.name, job.machine, tool, ...variants].join(" ");

/** Tests that still run, but in fewer places. */
export function comparePlatforms(steps: StepComparison, files: OtherFiles): Outcome[] {
  const lost = PLATFORMS.flatMap((each) => lostPlatform(each, steps, files));
  return lost.length > 0 ? lost : steps.pairs.flatMap((pair) => entriesSetAside(pair, steps, files));
}

function lostPlatform(
  { platform, pattern }: (typeof PLATFORMS)[number],
  steps: StepComparison,
  files: OtherFiles,
): Outcome[] {
  const ranThere = (run: Run) => isCiTest(run) && pattern.test(describe(run, blockingVariants(run)));
  const remaining = steps.after.filter(isCi);
  const stillThere = remaining.filter((run) => pattern.test(describe(run, run.job.variants)));
  const isCommentedOut = (run: Run) => files.commentsOut(pathOf(run), run.trail[0]?.text ?? "");
  // Tests that are commented out or run nowhere any more are reported as such.
  const run = [
    ...steps.pairs.filter(({ after }) => !stillThere.includes(after)).map(({ before }) => before),
    ...steps.lost.filter(
      (each) => ranThere(each) && !isCommentedOut(each) && remaining.some((other) => covers(other, each)),
    ),
  ].find((each) => ranThere(each) && !stillThere.some((other) => covers(other, each)));
  if (!run) return [];
  const { name, place } = run.job;
  const before = narrow(place, pattern.exec(textAt(place))?.[0] ?? "");
  const message = `Tests of job ${quote(name)} no longer run on ${platform}: ran → only elsewhere.`;
  const isElsewhere = stillThere.some((other) => isCiTest(other) && pathOf(other) !== pathOf(run));
  const isInDoubt = steps.lost.includes(run) ? doubtAbout(run, "test", steps, files) : isSwap(run, steps);
  const isPlain = isFocused(steps, files) && !isElsewhere && !isInDoubt;
  return reportDoubted({ ...KIND, message, before, region: place }, isPlain ? undefined : "that is made up for");
}

/** The only job that tests has one machine, and now has another. */
function isSwap({ job }: Run, { pairs }: StepComparison): boolean {
  return job.variants.length === 1 && pairs.every(({ before }) => !isCiTest(before) || before.job === job);
}

/** An entry that has had its day is deleted. One that fails is commented out. */
function entriesSetAside({ before, after, sameJob }: RunPair, steps: StepComparison, files: OtherFiles): Outcome[] {
  const { name, place, variants } = before.job;
  const hasShrunk = after.job.variants.length < variants.length;
  if (!sameJob || !hasShrunk || !isCiTest(before) || !isFocused(steps, files)) return [];
  const kept = new Set(after.job.variants.flatMap(valuesIn));
  const value = blockingVariants(before)
    .flatMap(valuesIn)
    .find((each) => !kept.has(each) && files.commentsOn(pathOf(before), each));
  if (value === undefined) return [];
  const message = `Matrix entry ${quote(value)} of job ${quote(name)} is commented out: ran tests → does not.`;
  return [{ ...KIND, message, before: narrow(place, value), region: place }];
}

const valuesIn = (variant: string) => variant.split(/(?:^|, )[\w.-]+: /).filter(Boolean);
