import { lazy } from "../code/lower";
import { groupBy } from "../collections";
import { isRunningTest, nameOf, type Unit } from "../model/model";
import { shareIn } from "../model/words";
import { MOST_COMPARED } from "./checks";
import type { UnitPair } from "./compare";
import { contentOf } from "./units";

// A framework's own base class holds no tests, and neither does an interface such as `IDisposable`.
const HOLDS_NO_TESTS = /^(?:Test|TestCase|Spec|object|\w*_?(?:Unit|Asyncio|Framework)_?TestCase|I[A-Z]\w*)$/;

/**
 * Names the base class from which a test's class may now inherit what the test checked: one that the class newly
 * extends, or one that gains a test, or whose edited test says what this one said.
 */
export function heritageAmong(pairs: UnitPair[], added: Unit[]): (test: Unit) => string | undefined {
  const classes = lazy(() => new Map(pairs.map(({ before, after }) => [before, after])));
  const byClass = (units: Unit[]) => groupBy(units.filter(isRunningTest), ({ parent }) => parent && nameOf(parent));
  const [newTests, editedTests] = [lazy(() => byClass(added)), lazy(() => byClass(pairs.map(({ after }) => after)))];
  return (test) => {
    const old = test.parent;
    const bases = (old && classes().get(old)?.bases) ?? [];
    const saysTheSame = (other: Unit) =>
      contentOf(other).size > 0 && shareIn(contentOf(other), contentOf(test)) >= 0.75;
    return bases.find(
      (base) =>
        !HOLDS_NO_TESTS.test(base) &&
        (!old?.bases.includes(base) ||
          newTests().has(base) ||
          editedTests().get(base)?.slice(0, MOST_COMPARED).some(saysTheSame)),
    );
  };
}
