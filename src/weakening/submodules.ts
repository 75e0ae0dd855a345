import type { ChangedFile, Gap } from "../change/model";
import { isTest } from "../change/path-patterns";

const NAMED_FOR_TESTS = /(?:^|[/_.-])(?:tests?|specs?|fixtures?|conformance)(?:[_.\d-][^/]*)?$/i;

/** The files inside a submodule are never read, so one of tests that moved or left could hide any weakening. */
export function movedTestSubmodules(files: readonly ChangedFile[]): Gap[] {
  return files
    .filter(({ before }) => before.kind === "submodule")
    .filter(({ path, oldPath = path }) => isTest(`${oldPath}/file`) || NAMED_FOR_TESTS.test(oldPath))
    .map(({ path }) => ({ path, reason: "it is a submodule, whose files are not read" }));
}
