import { folderOf, isWithin } from "../place";
import { settingsInArguments } from "../settings/arguments";
import { type Aspect, type Profile, settingsOf } from "../settings/model";
import { subsumes } from "../settings/patterns";
import type { Job, Limit, Run } from "./model";

export interface Pairing {
  pairs: { before: Run; after: Run; sameJob: boolean }[];
  lost: Run[];
  added: Run[];
}

export const isCi = ({ job }: Run) => job.runner === "ci";

/** Pairs the runs of two sides: first within each job, then across the jobs of CI. */
export function pairRuns(before: readonly Run[], after: readonly Run[], idOf: (job: Job) => string): Pairing {
  const kind = (run: Run) => `${run.tool} ${run.purposes[0] ?? ""} ${run.folder}`;
  const line = (run: Run) =>
    `${kind(run)} ${run.arguments
      .map(({ text }) => text)
      .sort()
      .join(" ")}`;
  const group = (run: Run) => (isCi(run) ? "ci" : idOf(run.job));
  const keys = [
    (run: Run) => `${idOf(run.job)} ${line(run)} ${run.limits.map(({ reason }) => reason).join()}`,
    (run: Run) => `${idOf(run.job)} ${line(run)}`,
    (run: Run) => `${group(run)} ${line(run)}`,
    (run: Run) => `${idOf(run.job)} ${kind(run)}`,
    (run: Run) => `${group(run)} ${kind(run)}`,
  ];
  const pairs: Pairing["pairs"] = [];
  const [lost, added] = [new Set(before), new Set(after)];
  for (const keyOf of keys) {
    const candidates = new Map<string, Run[]>();
    for (const run of added) candidates.set(keyOf(run), [...(candidates.get(keyOf(run)) ?? []), run]);
    const matches = [...lost].flatMap((old) =>
      (candidates.get(keyOf(old)) ?? []).slice(0, 50).map((run) => ({ old, run, likeness: likeness(old, run) })),
    );
    for (const { old, run } of matches.sort((a, b) => b.likeness - a.likeness)) {
      if (!lost.has(old) || !added.has(run)) continue;
      pairs.push({ before: old, after: run, sameJob: idOf(old.job) === idOf(run.job) });
      lost.delete(old);
      added.delete(run);
    }
  }
  return { pairs, lost: [...lost], added: [...added] };
}

function likeness(a: Run, b: Run): number {
  const shared = a.arguments.filter(({ text }) => b.arguments.some((other) => other.text === text)).length;
  const sameStanding = blockingVariants(a).length > 0 === blockingVariants(b).length > 0;
  return shared + Number(a.trail[0]?.text === b.trail[0]?.text) + Number(sameStanding) * 100;
}

const profiles = new WeakMap<Run, Profile>();

/** The settings on a run's command line. */
export function profileOfRun(run: Run): Profile {
  // A script that cannot be read may well hand its arguments to one of these.
  const tool =
    run.nature === "unread" && run.purposes.includes("test")
      ? run.tool.startsWith("npm")
        ? "jest"
        : "pytest"
      : run.tool;
  const profile = profiles.get(run) ?? {
    tool: run.tool,
    id: run.tool,
    folder: run.folder,
    settings: settingsInArguments(tool, run.arguments).filter(({ aspect }) => aspect !== "measuring"),
    inherits: [],
    place: run.job.place,
  };
  profiles.set(run, profile);
  return profile;
}

export function limitFor(run: Run, variant: string): Limit | undefined {
  return run.limits.find(({ effect, variants }) => effect !== "retried" && (variants?.includes(variant) ?? true));
}

/** The variants of its job in which a run's failure fails the job. */
export function blockingVariants(run: Run): string[] {
  return run.job.variants.filter((variant) => !limitFor(run, variant));
}

/** Whether `run` checks all that `other` did. */
export function covers(run: Run, other: Run): boolean {
  const [purpose] = other.purposes;
  if (purpose === undefined || !reaches(run, other)) return false;
  if (run.tool === "pre-commit" || run.tool === "golangci-lint") return purpose === "lint" || purpose === "types";
  // Where one side cannot be read, the plain `test` or `lint` stands for all that is narrower.
  if (run.nature === "unread" || other.nature === "unread") {
    const isPlain = (each: Run) => /(?:^| )(?:tests?|lint|coverage|tox|nox|rake)$/.test(each.tool);
    if (run.tool !== other.tool)
      return run.purposes.includes(purpose) && (isPlain(other) || (isPlain(run) && other.nature !== "unread"));
  }
  if (run.tool !== "cargo test" && other.arguments.some(({ text }) => text === "--doc")) return false;
  const family = ({ tool }: Run) => tool.replace(/^(?:nextest|tarpaulin|llvm-cov)$/, "cargo test");
  return (
    family(run) === family(other) &&
    run.purposes.includes(purpose) &&
    selectsAllOf(profileOfRun(run), profileOfRun(other))
  );
}

/** A run in the root may or may not reach into a folder; one that spans workspaces or lints does. */
function reaches(run: Run, other: Run): boolean {
  if (run.folder === other.folder) return true;
  if (run.folder.endsWith("*")) return isWithin(other.folder, folderOf(run.folder));
  return run.purposes[0] !== "test" && isWithin(other.folder, run.folder);
}

function selectsAllOf(wide: Profile, narrow: Profile): boolean {
  const values = (profile: Profile, aspect: Aspect) => settingsOf(profile, aspect).map(({ value }) => value);
  const keepsAll = (aspect: Aspect) => {
    const [kept, needed] = [values(wide, aspect), values(narrow, aspect)];
    if (kept.length === 0 || kept.some((value) => value.includes("$"))) return true;
    return needed.length > 0
      ? needed.every((value) => kept.some((each) => subsumes(each, value)))
      : aspect === "include" && kept.some((value) => /^(?:\.\/)?(?:tests?|spec|\.*)\/?$/.test(value));
  };
  const variants = values(wide, "variant");
  return (
    keepsAll("include") &&
    keepsAll("filter") &&
    values(wide, "exclude").every((value) => values(narrow, "exclude").includes(value)) &&
    values(narrow, "variant").every((value) => variants.includes(value) || variants.includes("--all-features"))
  );
}
