import { posix } from "node:path";
import { memoized } from "../../collections";
import type { OtherFiles } from "../other-files";
import { folderOf, isWithin } from "../place";
import { settingsInArguments } from "../settings/arguments";
import { type Aspect, type Profile, settingsOf } from "../settings/model";
import { mentions, subsumes } from "../settings/patterns";
import { VARIABLE } from "../settings/values";
import type { Limit, Run, RunPair, StepComparison } from "./model";

const RUNS_OTHER_LINTERS = /^(?:pre-commit|golangci-lint)$/;
const PLAIN_SCRIPT = /(?:^| )(?:tests?|lint|coverage|tox|nox|rake)$/;
const EVERY_FEATURE = /^--(?:all-features|each-feature|feature-powerset)$/;
const WHOLE_SUITE = /^(?:\.\/)?(?:tests?|spec|\.*)\/?$/;

export const isCi = ({ job }: Run) => job.runner === "ci";

export const pathOf = ({ job }: Run) => job.place.source.path;

export const isForReleases = (run: Run) =>
  /release|publish|deploy/.test(`${posix.basename(pathOf(run))} ${run.job.name}`);

export const isSameJob = (a: Run, b: Run, steps: StepComparison) => steps.idOf(a.job) === steps.idOf(b.job);

/** It is in a test script of a package, and CI goes on running that script in every package. */
export const isPackageTest = ({ job, purposes }: Run, steps: StepComparison) =>
  steps.isRunByWorkspace(job) && purposes.some((each) => each === "test" || each === "coverage");

export const isReworded = ({ before, after }: RunPair) => before.trail.at(-1)?.text !== after.trail.at(-1)?.text;

/** Whether a file holds the run's command, or a call that leads to it. */
export const passesThrough = ({ trail }: Run, path: string) => trail.some(({ job }) => job.place.source.path === path);

export function limitFor(run: Run, variant: string): Limit | undefined {
  const lifts = ({ effect }: Limit) => effect === "off" || effect === "tolerated";
  return run.limits.find((limit) => lifts(limit) && (limit.variants?.includes(variant) ?? true));
}

/** The variants of its job in which a run's failure fails the job. */
export function blockingVariants(run: Run): string[] {
  return run.job.variants.filter((variant) => !limitFor(run, variant));
}

export function blocks(run: Run): boolean {
  return run.job.variants.some((variant) => !limitFor(run, variant));
}

/** It is there to check something, and it can fail its job. */
export function isCheck(run: Run): boolean {
  return run.purposes.length > 0 && run.nature !== "incidental" && blocks(run);
}

/** Those runs that could stand in for a run. A script that CI does not call cannot for one that it did. */
export function standIns(run: Run, runs: readonly Run[]): Run[] {
  return runs.filter((other) => (isCi(other) || !isCi(run)) && blocks(other));
}

/** A small change in which commands only go: none is new, edited or moved. */
export function isFocused({ added, gained, pairs }: StepComparison, files: OtherFiles): boolean {
  const isUntouched = (pair: RunPair) => pair.sameJob && !isReworded(pair);
  return files.isSmall && added.length + gained.length === 0 && pairs.every(isUntouched);
}

/** The settings on a run's command line. */
export const profileOfRun = memoized((run: Run): Profile => ({
  tool: run.tool,
  id: run.tool,
  folder: run.scopes?.length ? "" : run.folder,
  settings: [
    ...settingsInArguments(likelyTool(run), run.arguments).filter(({ aspect }) => aspect !== "measuring"),
    ...(run.purposes.includes("test") ? (run.scopes ?? []) : []),
  ],
  inherits: [],
  place: run.job.place,
}));

/** A test script that cannot be read hands its arguments on, most often to its language's usual runner. */
function likelyTool({ tool, nature, purposes }: Run): string {
  if (nature !== "unread" || !purposes.includes("test")) return tool;
  return tool.startsWith("npm") ? "jest" : "pytest";
}

/** Whether `run` checks all that `other` did. */
export function covers(run: Run, other: Run): boolean {
  const [purpose] = other.purposes;
  if (purpose === undefined || !reaches(run, other)) return false;
  if (RUNS_OTHER_LINTERS.test(run.tool)) return purpose === "lint" || purpose === "types";
  if (!run.purposes.includes(purpose) && run.tool !== other.tool) return false;
  if (familyOf(run) === familyOf(other)) return selectsAllOf(profileOfRun(run), profileOfRun(other));
  // Where one side cannot be read, a plain `test` or `lint` script matches any tool of its kind.
  const isPlain = ({ nature, tool }: Run) => nature === "unread" && PLAIN_SCRIPT.test(tool);
  const isNamedAfterIt = run.nature === "unread" && mentions(run.tool, other.tool);
  return isPlain(other) || (other.nature !== "unread" && (isPlain(run) || isNamedAfterIt));
}

/** Cargo's other runners run the same tests, except those in documentation. */
function familyOf({ tool, arguments: given }: Run): string {
  return given.some(({ text }) => text === "--doc")
    ? tool
    : tool.replace(/^(?:nextest|tarpaulin|llvm-cov)$/, "cargo test");
}

/** Tests in the root may or may not reach into a folder; linters and runs over all workspaces do. */
function reaches(run: Run, other: Run): boolean {
  if (run.folder === other.folder) return true;
  if (run.folder.endsWith("*")) return isWithin(other.folder, folderOf(run.folder));
  return run.purposes[0] !== "test" && isWithin(other.folder, run.folder);
}

const valuesOf = (profile: Profile, aspect: Aspect) => settingsOf(profile, aspect).map(({ value }) => value);

function selectsAllOf(wide: Profile, narrow: Profile): boolean {
  const variantsOf = (profile: Profile) => valuesOf(profile, "variant").flatMap((value) => value.split(/[ ,]/));
  const variants = variantsOf(wide);
  return (
    keepsAll(valuesOf(wide, "include"), valuesOf(narrow, "include")) &&
    keepsAll(valuesOf(wide, "filter"), valuesOf(narrow, "filter")) &&
    valuesOf(wide, "exclude").every((value) => valuesOf(narrow, "exclude").includes(value)) &&
    variantsOf(narrow).every((value) => variants.includes(value) || variants.some((each) => EVERY_FEATURE.test(each)))
  );
}

/** No pattern at all keeps everything. */
function keepsAll(kept: string[], needed: string[]): boolean {
  if (kept.length === 0 || kept.some((value) => VARIABLE.test(value))) return true;
  if (needed.length === 0) return kept.some((value) => WHOLE_SUITE.test(value));
  return needed.every((value) => kept.some((each) => subsumes(each, value)));
}
