import type { Finding } from "../finding";
import { assertionRelaxed } from "./assertion-relaxed";
import { assertionRemoved } from "./assertion-removed";
import { expectationChanged } from "./expectation-changed";
import { failureSwallowed } from "./failure-swallowed";
import { grouped } from "./grouping";
import type { Evidence } from "./rule";
import { testFocused } from "./test-focused";
import { testRemoved } from "./test-removed";
import { testSkipped } from "./test-skipped";
import { toleranceWidened } from "./tolerance-widened";

const RULES = [
  testRemoved,
  testSkipped,
  testFocused,
  assertionRemoved,
  assertionRelaxed,
  toleranceWidened,
  failureSwallowed,
  expectationChanged,
];

const weightOf = ({ priority, unconfirmed }: Finding) => (priority !== "low" ? 2 : Number(unconfirmed === true));

/** One finding a place: many tests may share a table or a constant, and one assertion may make many checks. */
export function applyRules(evidence: Evidence): Finding[] {
  const findings = new Map<string, Finding>();
  for (const found of RULES.flatMap((rule) => rule(evidence))) {
    const removed = found.removal ? [found.rule, found.base?.path, found.base?.line, found.base?.column] : [];
    const key = [found.path, found.line, found.column, ...removed].join("\n");
    const known = findings.get(key);
    if (!known || weightOf(found) > weightOf(known)) findings.set(key, found);
  }
  return grouped([...findings.values()]);
}
