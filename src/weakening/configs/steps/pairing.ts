import { groupBy } from "../../collections";
import type { Job, Run, RunPair, StepComparison } from "./model";
import { blocks, isCi } from "./runs";

const MOST_CANDIDATES = 50;

const kindOf = (run: Run) => `${run.tool} ${run.folder}`;
const wordsOf = (run: Run) => [
  ...run.arguments.map(({ text }) => text),
  ...(run.scopes ?? []).map(({ value }) => value),
];
const lineOf = (run: Run) => [kindOf(run), ...wordsOf(run).sort()].join(" ");
/** The same for one package of a workspace and for many. */
const looseKindOf = (run: Run) => (run.scopes?.length || run.folder.endsWith("*") ? run.tool : kindOf(run));

/** Pairs the runs of two sides, the surest matches first. A run of CI may have moved to any other job. */
export function pairRuns(
  before: readonly Run[],
  after: readonly Run[],
  idOf: (job: Job) => string,
): Pick<StepComparison, "pairs" | "lost" | "added"> {
  const groupOf = (run: Run) => (isCi(run) ? "ci" : idOf(run.job));
  const keys = [
    (run: Run) => `${idOf(run.job)} ${lineOf(run)} ${run.limits.map(({ reason }) => reason).join()}`,
    (run: Run) => `${idOf(run.job)} ${lineOf(run)}`,
    (run: Run) => `${groupOf(run)} ${lineOf(run)}`,
    (run: Run) => `${idOf(run.job)} ${kindOf(run)}`,
    (run: Run) => `${idOf(run.job)} ${looseKindOf(run)}`,
    (run: Run) => `${groupOf(run)} ${kindOf(run)}`,
  ];
  const pairs: RunPair[] = [];
  const [lost, added] = [new Set(before), new Set(after)];
  for (const keyOf of keys) {
    for (const { old, run } of rankMatches(lost, added, keyOf)) {
      if (!lost.has(old) || !added.has(run)) continue;
      pairs.push({ before: old, after: run, sameJob: idOf(old.job) === idOf(run.job) });
      lost.delete(old);
      added.delete(run);
    }
  }
  return { pairs, lost: [...lost], added: [...added] };
}

function rankMatches(before: Set<Run>, after: Set<Run>, keyOf: (run: Run) => string) {
  const byKey = groupBy(after, keyOf);
  const candidatesFor = (old: Run) => byKey.get(keyOf(old))?.slice(0, MOST_CANDIDATES) ?? [];
  return [...before]
    .flatMap((old) => candidatesFor(old).map((run) => ({ old, run, score: likeness(old, run) })))
    .sort((a, b) => b.score - a.score);
}

function likeness(a: Run, b: Run): number {
  const shared = wordsOf(a).filter((word) => wordsOf(b).includes(word)).length;
  return shared + Number(a.trail[0]?.text === b.trail[0]?.text) + (blocks(a) === blocks(b) ? 100 : 0);
}
