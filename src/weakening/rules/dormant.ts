import { languageOf } from "../languages/registry";
import type { Unit } from "../model/model";

const SET_ASIDE = /(?:^|\/)(?:tests?[_-])?(?:failing|broken|quarantined?|disabled|known[_-]?(?:failures|issues))\//i;
const FIXTURES = /(?:^|\/)(?:_*fixtures?_*|testdata)\/|\.fixture\.\w+$/;

const FOREIGN =
  /(?:^|\/)(?:vendor(?:ed)?|third[_-]?party)\/|(?:^|\/)(?:lib|src)\/(?:[^/]+\/){0,3}templates\/(?:[^/]+\/){1,3}tests?\//;

const isFixture = (path: string) => FIXTURES.test(path) && languageOf(path)?.collects(path) !== "by-name";

/** Why the tests of a file may never have run, going by where it stood, in words that follow "but". */
export function dormancyDoubt(before: Unit, after: Unit): string | undefined {
  const [old, current] = [before.source.path, after.sides.after.path];
  if (isFixture(old)) return "the file is a fixture, which the runner may not load";
  if (FOREIGN.test(old)) return "the file is vendored or a template, which the runner may not load";
  return SET_ASIDE.test(old) && !SET_ASIDE.test(current) ? "it may not have run in the folder that it left" : undefined;
}

/** A test for some versions is mostly deleted once the project no longer runs on them. */
export function versionDoubt({ marks }: Unit): string | undefined {
  const isForVersions = marks.some(({ kind, when = "" }) => kind === "skip" && /version|jre/i.test(when));
  return isForVersions ? "it ran only on some versions, which may be gone" : undefined;
}
