import type { Of } from "../../code/tree";
import { nameOf, type Unit } from "../../model/model";

/** A base class that brings tests, unlike one such as `BaseTest` that only sets them up. */
const HOLDS_TESTS =
  /Tests(?:Mixin)?$|Suite$|^Test(?!Case|Base)[A-Z]|^Abstract(?!Test|Base|Integration|Functional)\w+Test(?:Case)?$/;
const CALLS_BASE = /(?:\bsuper\([^()]*\)\.|\bparent::)(\w+)\(/;

/** Whether a test takes the place of an inherited one, in a language where no keyword says so. */
export function overrides(test: Of<"function">, within: Unit, isStub: () => boolean): boolean {
  if (within.bases.length === 0) return false;
  const text = within.source.slice(test);
  if (/@inherit[dD]oc\b/.test(text) || CALLS_BASE.exec(text)?.[1] === test.name?.name) return true;
  // `CartTestsOnDisk` runs the tests of `CartTests` again.
  const bringsTests = (base: string) =>
    HOLDS_TESTS.test(base) || (/\wTest/.test(base) && nameOf(within).startsWith(base));
  return within.bases.some(bringsTests) && isStub();
}
