// Tests that ran on the base and do not run on the head, although nothing in their own file says so.
import { type ChangedFile, textOf } from "../change/model";
import type { Analysis } from "../review/analysis";
import { count, listSome } from "../text/format";
import { acknowledge } from "../weakening/acknowledgements";
import type { Finding } from "../weakening/finding";
import type { Trial } from "./experiment";
import type { Plan, Target } from "./plan";
import type { FileRun } from "./runners/model";
import type { Collection } from "./survey";
import type { Sides, Tree } from "./tree";
import { reaches } from "./triggers";

export interface Stopped {
  /** The test file, by its name on the head. */
  path: string;
  /** Absent if none of the file's tests runs, and their names are unknown. */
  tests?: string[][];
  wholeFile: boolean;
  /** The changed file that most likely stopped them. */
  cause: string;
}

/** Runners join a test's suites in different ways, and a change may move from one to another. */
export const keyOf = (names: readonly string[]) => names.join(" ");

/** An upgrade can rename tests, so names count only where their number fell. */
function lost(before: readonly string[][], after: readonly string[][]): string[][] {
  const left = new Set(after.map(keyOf));
  const had = new Map(before.map((names) => [keyOf(names), names]));
  return left.size < had.size ? [...had].flatMap(([key, names]) => (left.has(key) ? [] : [names])) : [];
}

export function noLongerCollected(
  { change, weakening }: Analysis,
  plan: Plan,
  collected: Sides<Collection>,
  head: Tree,
): Stopped[] {
  const changed = new Map(change.files.map((file) => [file.oldPath ?? file.path, file]));
  const holders = new Set(plan.surveyed.head.map(({ path }) => path));
  const triggers = plan.triggers.toSorted(
    (a, b) => Number(b.settings) - Number(a.settings) || b.path.length - a.path.length,
  );
  return [...collected.base].flatMap(([basePath, before]): Stopped[] => {
    const file = changed.get(basePath);
    const path = file?.path ?? basePath;
    const cause = triggers.find((trigger) => reaches(trigger, path, head))?.path;
    if (cause === undefined || before?.length === 0 || !head.paths.has(path)) return [];
    // What an edit to the file itself stops is for the review to say.
    const isExplained =
      file && (!holders.has(path) || weakening.findings.some((it) => it.path === path && it.priority !== "low"));
    if (!collected.head.has(path)) return isExplained ? [] : [{ path, tests: before, wholeFile: true, cause }];
    const after = collected.head.get(path);
    const tests = before && after && !file ? lost(before, after) : [];
    return tests.length > 0 ? [{ path, tests, wholeFile: false, cause }] : [];
  });
}

/** The same loss, seen by running an unchanged file with a changed helper. Deleting a fixture stops its test openly. */
export function noLongerRun(
  { path, unchanged, uses }: Target,
  { base, head }: Partial<Sides<Trial>>,
  headTree: Tree,
): Stopped[] {
  const [cause] = uses;
  if (!unchanged || !base || !head || head.control.failure || cause === undefined) return [];
  const running = ({ tests }: FileRun) => tests.flatMap(({ names, status }) => (status === "skipped" ? [] : [names]));
  // Compared on the same code, so that only the helpers differ.
  const tests = uses.every((it) => headTree.paths.has(it)) ? lost(running(base.crossed), running(head.control)) : [];
  return tests.length > 0 ? [{ path, tests, wholeFile: false, cause }] : [];
}

/** One finding for each cause, unless the review already has one there. */
export function findingFor({ change, weakening }: Analysis, cause: string, stopped: readonly Stopped[]): Finding {
  const known = weakening.findings.find(
    ({ rule, path, priority }) =>
      path === cause && priority !== "low" && ["suite-excluded", "test-skipped"].includes(rule),
  );
  if (known) return known;
  const file = change.files.find(({ path }) => path === cause);
  const line = file ? firstChangedLine(file) : 1;
  const finding: Finding = {
    rule: "suite-excluded",
    priority: "high",
    path: cause,
    ...{ line, column: 1, endLine: line + 1, endColumn: 1 },
    message: describeStopped(stopped),
    ...(file?.status === "deleted" && { fileDeleted: true }),
  };
  return acknowledge([finding], change)[0] ?? finding;
}

export function describeStopped(stopped: readonly Stopped[]): string {
  const tests = stopped.flatMap(({ tests = [] }) => tests);
  const isCounted = stopped.every((it) => it.tests);
  const amount = isCounted ? count(tests.length, "test") : count(stopped.length, "test file");
  const names = stopped.flatMap(({ path, tests = [], wholeFile }) =>
    wholeFile ? `all of ${path}` : tests.map((test) => `"${test.join(" › ")}" in ${path}`),
  );
  return `${amount} stopped running: ${listSome(names)}`;
}

function firstChangedLine({ before, after }: ChangedFile): number {
  const [old = [], current = []] = [before, after].map((side) => textOf(side)?.split("\n"));
  return (
    1 +
    Math.max(
      0,
      current.findIndex((line, index) => line !== old[index]),
    )
  );
}
