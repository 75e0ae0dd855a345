import { timeToRead, withinTime } from "../text/time-limit";
import type { RunnerId } from "./runners/model";

const BETWEEN = "\u001f";
const PLACEHOLDER = /%[sdifjoOp#$]|\$\{[^{}]*\}|\$[\w.]+|\{[^{}]*\}/;

export const startsWithNames = (names: readonly string[], start: readonly string[]) =>
  start.every((name, index) => name === names[index]);

/**
 * The tests that a name in the source stands for: the test itself, its rows and subtests, or all that a suite holds.
 * Runners fill in placeholders, add parameters, and in Go's case replace spaces.
 */
export function testsNamed<T extends { test: string[] }>(
  written: readonly string[],
  tests: readonly T[],
  runner: RunnerId,
): T[] {
  if (runner === "junit") {
    // Each tool has its own way to join a test's names.
    const holds = (name: string) => (part: string) =>
      ` ${part} `.replace(/[.$()[\]]/g, " ").includes(` ${name.replace(/[.$()[\]]/g, " ")} `);
    return tests.filter(({ test }) => written.every((name) => test.some(holds(name))));
  }
  const spell = (name: string) => (runner === "go" ? name.replace(/\s/g, "_").replaceAll("/", BETWEEN) : name);
  const literal = (text: string) => spell(text).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const matching = (patternOf: (name: string) => string) => {
    // Mocha reports a test's suites as one name, joined with spaces.
    const between = runner === "mocha" ? `(?:${BETWEEN}| (?=.*${BETWEEN}))` : BETWEEN;
    const suffix = runner === "pytest" ? "(?:\\[.*\\])?" : runner === "go" ? "(?:#\\d+)?" : "";
    const pattern = new RegExp(`^${written.map(patternOf).join(between)}${suffix}(?:$|${between})`, "s");
    return tests.filter(({ test }) => pattern.test(test.join(BETWEEN)));
  };
  const exact = matching(literal);
  if (exact.length > 0) return exact;
  const withWildcards = (name: string) => name.split(PLACEHOLDER).map(literal).join(`[^${BETWEEN}]*`);
  return withinTime(timeToRead(tests.length), () => matching(withWildcards));
}
