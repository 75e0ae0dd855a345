import { languageOf } from "../languages/registry";
import type { Unit } from "../model/model";

const SET_ASIDE = /(?:^|\/)(?:tests?[_-])?(?:failing|broken|quarantined?|disabled|known[_-]?(?:failures|issues))\//i;
const FIXTURES = /(?:^|\/)(?:_*fixtures?_*|testdata)\/|\.fixture\.\w+$/;

const isFixture = (path: string) => FIXTURES.test(path) && languageOf(path)?.collects(path) !== "by-name";

/** Why the tests of a file may never have run, going by where it stood, in words that follow "but". */
export function dormancyDoubt(before: Unit, after: Unit): string | undefined {
  const [old, current] = [before.source.path, after.sides.after.path];
  if (isFixture(old)) return "the file is a fixture, which the runner may not load";
  return SET_ASIDE.test(old) && !SET_ASIDE.test(current) ? "it may not have run in the folder that it left" : undefined;
}
