import type { AddedTest, Candidate } from "./model";

/** The files that only one candidate changes and the tests that only it adds. */
export interface Distinct {
  files: string[];
  tests: AddedTest[];
}

/** Undefined unless its own contents and some other candidate's are known. Those that are not are left out. */
export function distinctOf(candidate: Candidate, all: readonly Candidate[]): Distinct | undefined {
  const own = candidate.details?.contents;
  const others = all.filter((other) => other !== candidate).flatMap(({ details }) => details?.contents ?? []);
  if (!own || others.length === 0) return undefined;
  const files = new Set(others.flatMap((other) => other.files));
  // By name alone: rivals often put the same test in different files.
  const tests = new Set(others.flatMap((other) => other.tests).map(({ name }) => name));
  return {
    files: own.files.filter((path) => !files.has(path)),
    tests: own.tests.filter(({ name }) => !tests.has(name)),
  };
}
