import { version } from "../../../package.json";
import type { Signal } from "../../signals/model";
import type { Finding, Priority, RuleId } from "../../weakening/finding";
import type { ReviewReport } from "../report";
import { findingLines, gapLabel, notRead } from "../wording";

const LEVELS: Record<Priority, string> = { high: "error", medium: "warning", low: "note" };

// Code scanning shows these as the titles of its alerts.
const RULE_TITLES: Record<RuleId, string> = {
  "test-removed": "A test is gone",
  "test-skipped": "A test no longer runs",
  "test-focused": "A focused test switches others off",
  "assertion-removed": "A test lost a check",
  "assertion-relaxed": "A check is weaker",
  "tolerance-widened": "A numeric bound is looser",
  "failure-swallowed": "A failure no longer fails the test",
  "threshold-lowered": "A coverage gate is lower",
  "suite-excluded": "The runner selects fewer tests",
  "ci-weakened": "A CI step is gone or may fail",
  "policy-changed": "The review policy was edited",
  "test-special-cased": "Production code treats a test specially",
  "subject-mocked": "A test replaces what it checks",
  "test-vacuous": "A new test cannot fail",
  "check-suppressed": "A type, lint or coverage check is silenced",
  "lint-weakened": "Type or lint settings check less",
  "expectation-changed": "An expected value or an input changed",
  "not-judged": "An edit could not be judged",
};

/** SARIF 2.1.0. Findings are results; signals and unread input have no line, so they are notifications. */
export function reviewAsSarif(report: ReviewReport): object {
  const rules = [...new Set(report.findings.map((finding) => finding.rule))];
  const notifications = [...report.signals.flatMap(signalNotifications), ...report.warnings.map(warning)];
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "Premerge", version, rules: rules.map(toRule) } },
        columnKind: "utf16CodeUnits",
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
        results: report.findings.map((finding) => toResult(finding, report.acknowledgementsAllowed)),
        properties: { base: report.base, head: report.head, confidence: report.confidence },
      },
    ],
  };
}

const toRule = (id: RuleId) => ({ id, name: id, shortDescription: { text: RULE_TITLES[id] } });

function toResult(finding: Finding, acknowledgementsAllowed: boolean): object {
  const { acknowledged, line, column, endLine, endColumn } = finding;
  const uri = finding.path.split("/").map(encodeURIComponent).join("/");
  const region = { startLine: line, startColumn: column, endLine, endColumn };
  const text = findingLines(finding).join("\n");
  return {
    ruleId: finding.rule,
    level: LEVELS[finding.priority],
    // Square brackets are SARIF's link syntax.
    message: { text: text.replace(/[[\]]/g, "\\$&") },
    locations: [{ physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region } }],
    // Viewers hide a suppressed result, which only the base's policy may allow.
    ...(acknowledged &&
      acknowledgementsAllowed && {
        suppressions: [
          { kind: acknowledged.source === "comment" ? "inSource" : "external", justification: acknowledged.reason },
        ],
      }),
  };
}

function signalNotifications({ id, state, off, reason, unread }: Signal): object[] {
  if (state === "clear" || off) return [];
  return [
    warning(`${id} (${state}): ${reason}`),
    ...notRead({ unread }).map((gap) => warning(`${id} did not read ${gapLabel(gap)}`)),
  ];
}

function warning(text: string): object {
  return { level: "warning", message: { text } };
}
