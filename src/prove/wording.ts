import { count, shortSha } from "../text/format";
import type { CrossedTest, OldTest, Outcome, Proof, Values } from "./model";

export const VERDICT_LABELS: Record<Proof["verdict"], string> = {
  "failure-hidden": "Failure hidden",
  "not-exercised": "Not exercised",
  inconclusive: "Inconclusive",
  "behaviour-changed": "Behaviour changed",
  proven: "Proven",
  unproven: "Unproven",
};

export const testName = ({ test }: Pick<CrossedTest, "test">) => test.join(" › ");

export const withOutcome = <T extends CrossedTest>(tests: readonly T[], outcome: Outcome) =>
  tests.filter((test) => test.outcome === outcome);

const HEAD_VERSION = {
  passed: "its edited version passes",
  skipped: "is now skipped",
  gone: "no longer runs under this name",
};

/** What the base's version of a test did on the head's code, to follow its name. */
export function oldTestResult({ outcome, onHead }: OldTest): string {
  if (outcome === "failed") return `passed on the base, fails on this code, and ${HEAD_VERSION[onHead]}`;
  if (outcome === "cannot-load") return "does not compile or import on this code, which proves nothing";
  return outcome === "passed" ? "still passes on this code" : "is inconclusive";
}

/** What a new or changed test did on the base's code, to follow its name. */
export function newTestResult({ outcome, cause }: CrossedTest): string {
  if (outcome === "failed") {
    return `${cause === "assertion" ? "fails an assertion" : "throws"} on the base, so it exercises the change`;
  }
  if (outcome === "cannot-load") return "does not compile or import on the base, which proves nothing";
  return outcome === "passed" ? "passes on the base too, so it does not exercise the change" : "is inconclusive";
}

const failingOldTests = (amount: number) =>
  `${count(amount, "test")} that passed on the base ${amount === 1 ? "fails" : "fail"} on this code`;

export const hiddenFailures = (amount: number) => `${failingOldTests(amount)}, and the edits to the tests hide that.`;

export function changedBehaviour(failing: readonly OldTest[]): string {
  const values = [...new Set(failing.flatMap(({ values }) => (values ? valuesLabel(values) : [])))];
  return `${failingOldTests(failing.length)}, so behaviour changed${values.length > 0 ? `: ${[...values.slice(0, 2), ...(values.length > 2 ? ["and more"] : [])].join("; ")}` : ""}.`;
}

export const valuesLabel = (values: Values) => `${values.old} → ${values.new}`;

/** Such as "590f0ef" or "590f0ef with uncommitted work". */
export const testedLabel = ({ head, uncommitted }: Proof) =>
  shortSha(head) + (uncommitted ? " with uncommitted work" : "");

export const exercisingTests = (amount: number) =>
  `${count(amount, "new or changed test")} ${amount === 1 ? "fails" : "fail"} without the change`;

export const NOT_EXERCISED = "Every new or changed test passes on the base too, so none exercises the change.";

/** One entry for all the tests of a file that gave no result for the same reason. */
export function foldAlike<T extends CrossedTest>(tests: readonly T[]): { name: string; test: T }[] {
  const groups = new Map<unknown, { name: string; test: T; size: number }>();
  for (const test of tests) {
    const hasResult = test.outcome === "passed" || test.outcome === "failed";
    const key = hasResult ? test : `${test.path}\0${test.outcome}\0${test.reason ?? ""}`;
    const group = groups.get(key) ?? { name: `"${testName(test)}"`, test, size: 0 };
    groups.set(key, { ...group, size: group.size + 1 });
  }
  return [...groups.values()].map(({ name, test, size }) => ({
    name: size > 1 ? `${name} (and ${size - 1} more)` : name,
    test,
  }));
}
