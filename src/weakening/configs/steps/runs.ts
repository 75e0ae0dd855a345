import { posix } from "node:path";
import { memoized } from "../../collections";
import { quote } from "../../verdict";
import { folderOf, isWithin } from "../place";
import { settingsInArguments } from "../settings/arguments";
import { type Aspect, type Profile, type Setting, settingsOf } from "../settings/model";
import { subsumes } from "../settings/patterns";
import type { Limit, Link, Purpose, Run, RunPair } from "./model";

const NOUNS: Record<Purpose, string> = {
  test: "Test step",
  lint: "Lint step",
  types: "Type-check step",
  coverage: "Coverage step",
};
const WHOLE_SUITE = /^(?:\.\/)?(?:tests?|spec|\.*)\/?$/;
/** Variables that may decide what a check does. Most others hold addresses, versions and secrets. */
const STEERING =
  /^CI$|SKIP|IGNORE|DISABLE|EXCLUDE|STRICT|FAIL|SNAPSHOT|UPDATE|BLESS|FEATURES|FILTER|RETR[YI]|^(?:RUST|GO)FLAGS$|^TOXENV$/;

export const isCi = ({ job }: Run) => job.runner === "ci";
export const pathOf = ({ job }: Run) => job.place.source.path;
export const isForReleases = (run: Run) =>
  /release|publish|deploy/.test(`${posix.basename(pathOf(run))} ${run.job.name}`);
export const isReworded = ({ before, after }: RunPair) => spellingOf(before) !== spellingOf(after);
const spellingOf = ({ trail }: Run) => trail.map(({ text }) => text.replace(/ '--.*/, "")).join("\n");

/** Such as "Test step `npm test` in job `build`". */
export function nameStep(
  { job, purposes, trail }: Run,
  link: Link | undefined = trail[0],
  purpose = purposes[0],
): string {
  const holder = job.runner === "ci" ? "job" : "script";
  return `${purpose ? NOUNS[purpose] : "Step"} ${quote(link?.text ?? "")} in ${holder} ${quote(job.name || job.place.source.path)}`;
}

export const lifts = ({ effect }: Limit) => effect === "off" || effect === "tolerated";

/** It is kept from pull requests only by its events, or by a condition on them, and fails the runs that it is in. */
export const runsAtOtherTimes = (run: Run) =>
  run.limits
    .filter(lifts)
    .every(({ effect, isTrigger, reason }) => isTrigger ?? (effect === "off" && /^if\b.*github\./s.test(reason)));

export function limitFor(run: Run, variant: string): Limit | undefined {
  return run.limits.find((limit) => lifts(limit) && (limit.variants?.includes(variant) ?? true));
}

/** The variants of its job in which a run's failure fails the job. */
export const blockingVariants = memoized((run: Run) => run.job.variants.filter((variant) => !limitFor(run, variant)));

export const blocks = (run: Run) => blockingVariants(run).length > 0;

/** It is there to check something, and it can fail its job. */
export const isCheck = (run: Run) => run.purposes.length > 0 && run.nature !== "incidental" && blocks(run);

/** It can fail its job, and nothing shows that it is a chore or a build. Edits to it have to be accounted for. */
export const matters = (run: Run) => !run.isChore && run.nature !== "incidental" && blocks(run);

/** Those runs that could stand in for a run. A script that CI does not call cannot for one that it did. */
export function standIns(run: Run, runs: readonly Run[]): Run[] {
  const guards = (other: Run) => isCi(other) && (!other.job.afterMerge || run.job.afterMerge !== undefined);
  return runs.filter((other) => (guards(other) || !isCi(run)) && blocks(other));
}

/** The runs that could stand in for a run, and select all that it did. */
export const repeatsOf = (run: Run, runs: readonly Run[]) => standIns(run, runs).filter((other) => covers(other, run));

/** The settings on a run's command line, and those that reach it from afar. */
export const profileOfRun = memoized((run: Run): Profile => ({
  tool: run.tool,
  id: run.tool,
  folder: run.scopes.length > 0 ? "" : run.folder,
  settings: [
    ...settingsInArguments(likelyTool(run), run.arguments).filter(({ aspect }) => aspect !== "measuring"),
    ...(run.purposes.includes("test") ? run.scopes : []),
    ...steeringOf(run),
  ],
  inherits: [],
  run,
  place: run.job.place,
}));

/** What a call hands down, and the variables around a run. */
function steeringOf({ handed, trail }: Run): Setting[] {
  return [
    ...handed.map(({ text, place }) => ({ name: text.split("=", 1)[0] ?? "", value: text, place })),
    ...variablesOf(trail).filter(({ name }) => STEERING.test(name)),
  ].map((setting) => ({ ...setting, aspect: "other" }));
}

export function variablesOf(trail: readonly Link[]): Omit<Setting, "aspect">[] {
  return trail.flatMap(({ job, step, text, place }) => [
    ...[...((job.runner === "ci" && step.variables) || [])].map(([name, data]) => ({
      name,
      value: data.text,
      place: data.entry,
    })),
    ...[
      ...(/^(?:(?:cross-)?env )?(?:\w+=(?:"[^"]*"|\S*) )+/.exec(text)?.[0] ?? "").matchAll(/(\w+)=("[^"]*"|\S*)/g),
    ].map(([, name = "", value = ""]) => ({ name, value, place })),
  ]);
}

/** A test script that cannot be read hands its arguments on, most often to its language's usual runner. */
function likelyTool({ tool, nature, purposes }: Run): string {
  if (nature !== "unread" || !purposes.includes("test")) return tool;
  return tool.startsWith("npm") ? "jest" : "pytest";
}

/** Whether `run` is the same tool as `other`, and selects all that it did. */
export function selectsAll(run: Run, other: Run): boolean {
  if (familyOf(run) !== familyOf(other) || !reaches(run, other)) return false;
  const [wide, narrow] = [profileOfRun(run), profileOfRun(other)];
  return (
    keepsAll(valuesOf(wide, "include"), valuesOf(narrow, "include")) &&
    keepsAll(valuesOf(wide, "filter"), valuesOf(narrow, "filter")) &&
    valuesOf(wide, "exclude").every((value) => valuesOf(narrow, "exclude").includes(value))
  );
}

/** Whether it also has all the features, tags and phases of `other`. */
export function covers(run: Run, other: Run): boolean {
  if (!selectsAll(run, other)) return false;
  const variantsOf = (each: Run) => valuesOf(profileOfRun(each), "variant").flatMap((value) => value.split(/[ ,]/));
  const variants = variantsOf(run);
  return variantsOf(other).every(
    (value) => variants.includes(value) || (variants.includes("--all-features") && value !== "--release"),
  );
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
  return run.nature === "known" && run.purposes[0] === "lint" && isWithin(other.folder, run.folder);
}

const valuesOf = (profile: Profile, aspect: Aspect) => settingsOf(profile, aspect).map(({ value }) => value);

/** No pattern at all keeps everything. */
function keepsAll(kept: string[], needed: string[]): boolean {
  if (kept.length === 0) return true;
  if (needed.length === 0) return kept.some((value) => WHOLE_SUITE.test(value));
  return needed.every((value) => kept.some((each) => subsumes(each, value)));
}
