import type { OtherFiles } from "../other-files";
import { narrow, textAt } from "../place";
import { PLATFORMS } from "../platforms";
import { type Outcome, quote, reportDoubted } from "../verdict";
import { doubtAbout } from "./doubts";
import type { Job, Run, RunPair, StepComparison } from "./model";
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

/** A version that has had its day is deleted. An entry that fails is commented out or excluded. */
function entriesSetAside({ before, after, sameJob }: RunPair, steps: StepComparison, files: OtherFiles): Outcome[] {
  const { name, place, variants } = before.job;
  const hasShrunk = after.job.variants.length < variants.length;
  if (!sameJob || !hasShrunk || !isCiTest(before) || !isFocused(steps, files)) return [];
  const kept = new Set(after.job.variants.flatMap(valuesIn));
  const report = (entry: string, change: string, text = entry): Outcome[] => {
    const message = `Matrix entry ${quote(entry)} of job ${quote(name)} ${change}: ran tests → does not.`;
    return [{ ...KIND, message, before: narrow(place, text), region: place }];
  };
  const dropped = blockingVariants(before).filter((variant) => !after.job.variants.includes(variant));
  const lost = dropped.flatMap(valuesIn).filter((value) => !kept.has(value));
  const commented = lost.find((value) => files.commentsOn(pathOf(before), value));
  if (commented !== undefined) return report(commented, "is commented out");
  const part = lost.find((value) => files.onlyTakesAway && picksTests(before, dropped, value));
  if (part !== undefined) return report(part, "is gone");
  const isExcluded = lost.length === 0 && exclusionsIn(after.job) > exclusionsIn(before.job);
  const isNew = after.job.variants.some((variant) => !variants.includes(variant));
  return isExcluded && !isNew && dropped[0] !== undefined ? report(dropped[0], "is excluded", "matrix") : [];
}

/** The value names a suite or a package in the test command. */
function picksTests({ trail, folder }: Run, variants: string[], value: string): boolean {
  const entry = variants.flatMap((variant) => variant.split(", ")).find((each) => each.endsWith(`: ${value}`)) ?? "";
  const [axis = ""] = entry.split(":", 1);
  const isPart = /suite|package|crate|module|project|feature|group|dir|test/i.test(axis) && !/manager|\d/.test(entry);
  return isPart && `${trail[0]?.text ?? ""} ${folder}`.includes(`matrix.${axis}`);
}

function exclusionsIn({ place }: Job): number {
  return /^( *)exclude:.*\n((?:\1[ -].*\n?)*)/m.exec(textAt(place))?.[2]?.match(/^ *- /gm)?.length ?? 0;
}

const valuesIn = (variant: string) => variant.split(/(?:^|, )[\w.-]+: /).filter(Boolean);
