import { count, listSome } from "../text/format";
import { isEmptyChange } from "./files";
import type { CheckOutcome, CheckResult, Checks, Evidence, Measurement, SignalInput } from "./model";
import { attention, fact, measured, noMatch, nothingTo, unavailable, type Verdict } from "./verdict";

const VALIDATING =
  /\b(?:(?:unit|py|doc|vi|next|c|smoke)?test(?:s|ing|suite)?|r?specs?|builds?|compile|\w*lint(?:s|er|ers|ing)?|type ?checks?|types|ci|e2e|unit|integration|verify|tsc|jest|mocha|cypress|playwright|tox|nox|mypy|pyright|ruff|flake8|clippy|vet|rubocop|phpunit|phpstan|psalm|jenkins|buildkite|circleci|travis|appveyor)\b/;
// These look at the pull request or publish it, whatever else their name says.
const NOT_VALIDATING = /\b(?:title|commit ?lint|cla|dco|label(?:s|l?er)?|changelog|deploy|preview)\b/;
const UNFINISHED: CheckOutcome[] = ["pending", "cancelled", "stale"];
const ROW_ORDER = ["failed", "missing", ...UNFINISHED, "passed", "skipped"];

interface Tally {
  failed: CheckResult[];
  unfinished: CheckResult[];
  validating: CheckResult[];
  /** Required checks that did not report. */
  missing: string[];
}

/** Did anything test, build or lint this exact commit? */
export function validationEvidence(input: SignalInput): Verdict {
  const stage = input.checks;
  const hasResults = stage.state === "read" && stage.value.results.length > 0;
  if (!hasResults && isEmptyChange(input)) return nothingTo("validate");
  if (stage.state === "unavailable") return unavailable("No check results could be read.", stage.reason);
  const checks = stage.value;
  const tally = tallyOf(checks);
  const details = {
    measurements: measure(checks, tally),
    evidence: rowsOf(checks, tally),
    unread: checks.incomplete === undefined ? [] : [{ reason: checks.incomplete }],
  };
  const problem = problemIn(checks, tally);
  if (problem) return attention({ priority: tally.failed.length > 0 ? "high" : "medium", ...problem }, details);
  const passed = checks.results.filter((result) => result.outcome === "passed");
  const where = checks.source === "local-run" ? " in the last local run" : "";
  return noMatch(
    {
      clear: `${count(passed.length, "check")} passed${where}: ${namesOf([...new Set([...tally.validating, ...passed])])}.`,
      inconclusive: "No check that was read failed, but some could not be read.",
    },
    details,
  );
}

function tallyOf({ results, required = [], incomplete }: Checks): Tally {
  const reported = new Set(results.map((result) => result.name));
  return {
    failed: results.filter((result) => result.outcome === "failed"),
    unfinished: results.filter((result) => UNFINISHED.includes(result.outcome)),
    validating: results.filter((result) => result.outcome === "passed" && suggestsValidation(result)),
    missing: incomplete === undefined ? required.filter((name) => !reported.has(name)) : [],
  };
}

function suggestsValidation({ name, workflow = "" }: CheckResult): boolean {
  const words = (text: string) => text.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ").toLowerCase();
  return VALIDATING.test(words(`${name} ${workflow}`)) && !NOT_VALIDATING.test(words(name));
}

function problemIn({ results, incomplete }: Checks, { failed, unfinished, validating, missing }: Tally) {
  if (failed.length > 0) {
    return {
      reason: `${count(failed.length, "check")} failed: ${namesOf(failed)}.`,
      caveat: "A check can be flaky, or fail on the base branch too.",
      question: "Does the failure come from this change?",
    };
  }
  if (unfinished.length > 0) {
    return {
      reason: `${count(unfinished.length, "check has", "checks have")} no result: ${namesOf(unfinished)}.`,
      caveat: "Checks take a while after a push, and some wait for an approval.",
      question: "Can these checks run to the end on this commit?",
    };
  }
  if (missing.length > 0) {
    return {
      reason: `${count(missing.length, "required check")} did not report: ${listSome(missing)}.`,
      caveat: "A required check may start late, or be filtered out for these paths.",
      question: "What keeps the required checks from running?",
    };
  }
  if (validating.length > 0 || incomplete !== undefined) return undefined;
  return {
    reason:
      results.length === 0 ? "No checks ran on this commit." : "No passed check is named like a test, build or lint.",
    caveat: "Tests may run under another name, or in a system that does not report here.",
    question: "How was this change tested?",
  };
}

function measure({ results, required, incomplete, source }: Checks, tally: Tally): Measurement[] {
  const atZero = (label: string, amount: number) => ({
    ...fact(label, amount),
    threshold: "attention at 0",
    crossed: amount === 0 && incomplete === undefined,
  });
  const label = "Required and missing";
  const known = required !== undefined && incomplete === undefined;
  return [
    atZero("Checks", results.length),
    measured("Failed", tally.failed.length, 1, "high"),
    measured("Pending, cancelled or stale", tally.unfinished.length, 1),
    ...(source === "github" ? [known ? measured(label, tally.missing.length, 1) : fact(label, "not known")] : []),
    atZero("Passed tests, builds or lints", tally.validating.length),
  ];
}

function rowsOf({ results, required = [] }: Checks, { missing }: Tally): Evidence[] {
  const rows = [
    ...missing.map((name) => ({ tag: "missing", text: name, note: "Required." })),
    ...results.map(({ name, outcome, workflow, url }) => ({
      tag: outcome,
      text: workflow && workflow !== name ? `${workflow} / ${name}` : name,
      ...(required.includes(name) && { note: "Required." }),
      ...(url && { url }),
    })),
  ];
  return rows.sort((a, b) => ROW_ORDER.indexOf(a.tag) - ROW_ORDER.indexOf(b.tag));
}

function namesOf(results: CheckResult[]): string {
  return listSome(results.map((result) => result.name));
}
