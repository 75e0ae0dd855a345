import { version } from "../../../package.json";
import type { Signal } from "../../signals/model";
import type { Finding, Priority } from "../../weakening/finding";
import type { ReviewReport } from "../report";
import { findingLines, gapLabel } from "../wording";

const LEVELS: Record<Priority, string> = { high: "error", medium: "warning", low: "note" };

/** SARIF 2.1.0. Findings are results; signals and unread input have no line, so they are notifications. */
export function reviewAsSarif(report: ReviewReport): object {
  const rules = [...new Set(report.findings.map((finding) => finding.rule))];
  const notifications = [...report.signals.flatMap(signalNotifications), ...report.warnings.map(warning)];
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "Premerge", version, rules: rules.map((id) => ({ id, name: id })) } },
        columnKind: "utf16CodeUnits",
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
        results: report.findings.map((finding) => toResult(finding, report.acknowledgementsAllowed)),
        properties: { base: report.base, head: report.head, confidence: report.confidence },
      },
    ],
  };
}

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

function signalNotifications({ id, state, reason, unread }: Signal): object[] {
  if (state === "clear") return [];
  return [
    warning(`${id} (${state}): ${reason}`),
    ...unread.map((gap) => warning(`${id} did not read ${gapLabel(gap)}`)),
  ];
}

function warning(text: string): object {
  return { level: "warning", message: { text } };
}
