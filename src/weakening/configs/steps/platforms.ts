import { groupBy } from "../../collections";
import type { OtherFiles } from "../other-files";
import { narrow, textAt } from "../place";
import { PLATFORMS } from "../platforms";
import { wordsIn } from "../settings/patterns";
import { type Outcome, quote, reportDoubted } from "../verdict";
import { doubtAbout } from "./doubts";
import type { Job, Run, RunPair, StepComparison } from "./model";
import { blockingVariants, covers, isCheck, isCi, isFocused, pathOf } from "./runs";
import { currentAmong, valuesIn } from "./versions";

const KIND = { rule: "ci-weakened", priority: "medium" } as const;

const isCiTest = (run: Run) => isCi(run) && isCheck(run) && run.purposes[0] === "test";
const mayTest = (run: Run) =>
  isCiTest(run) ||
  (isCi(run) && run.nature === "unread" && run.purposes.length === 0 && /test|^script$/.test(run.job.name));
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
  const isCut = ({ before, after }: RunPair) =>
    before.job === job &&
    wordsIn(after.job.machine ?? "unknown").every((word) => wordsIn(job.machine ?? "").includes(word)) &&
    after.job.variants.join() === job.variants.join();
  return (
    job.variants.length === 1 &&
    !pairs.some(isCut) &&
    pairs.every(({ before }) => !isCiTest(before) || before.job === job)
  );
}

/** A version that has had its day is deleted. An entry that fails is commented out or excluded. */
function entriesSetAside({ before, after, sameJob }: RunPair, steps: StepComparison, files: OtherFiles): Outcome[] {
  const { name, place, variants } = before.job;
  const hasShrunk = after.job.variants.length < variants.length;
  if (!sameJob || !hasShrunk || !mayTest(before) || !isFocused(steps, files)) return [];
  const kept = new Set(after.job.variants.flatMap(valuesIn));
  const report = (entry: string, change: string, text = entry): Outcome[] => {
    const message = `Matrix entry ${quote(entry)} of job ${quote(name)} ${change}: ran tests → does not.`;
    return [{ ...KIND, message, before: narrow(place, text), region: place }];
  };
  const dropped = without(blockingVariants(before), after.job.variants);
  const lost = dropped.flatMap(valuesIn).filter((value) => !kept.has(value));
  const isCommented = (value: string) => files.commentsOn(pathOf(before), value);
  const commented = (lost.length > 0 ? lost : dropped.flatMap(valuesIn)).find(isCommented);
  if (commented !== undefined) return report(commented, "is commented out");
  const part = lost.find((value) => files.onlyTakesAway && picksTests(before, dropped, value));
  if (part !== undefined) return report(part, "is gone");
  const known = new Set(variants);
  const missing = dropped.find((variant) => !after.job.variants.includes(variant));
  if (missing === undefined || after.job.variants.some((variant) => !known.has(variant))) return [];
  if (lost.length === 0 && exclusionsIn(after.job) > exclusionsIn(before.job))
    return report(missing, "is excluded", "matrix");
  if (!files.staysInCi || steps.after.some((other) => runsInstead(other, before, after, lost))) return [];
  const current = currentAmong(dropped, after.job.variants);
  return current === undefined ? [] : report(current, "is gone");
}

/** Entries may share a name, so each one that stays accounts for one. */
function without(variants: string[], kept: string[]): string[] {
  const rest = groupBy(kept, (variant) => variant);
  return variants.filter((variant) => rest.get(variant)?.pop() === undefined);
}

function runsInstead(other: Run, before: Run, after: Run, lost: string[]): boolean {
  const hasValues = (variant: string) => lost.every((value) => variant.includes(value));
  return (
    other.job !== after.job &&
    other.job.machine === after.job.machine &&
    isCiTest(other) &&
    covers(other, before) &&
    blockingVariants(other).some(hasValues)
  );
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
