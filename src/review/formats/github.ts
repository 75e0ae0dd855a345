import { plainLine } from "../../text/escape";
import { withoutRepeats } from "../../weakening/repeats";
import { blockingFindings } from "../blocking";
import type { ReviewReport } from "../report";
import { findingLines, locationLabel, reviewCaveats } from "../wording";

/** GitHub Actions' workflow commands: an annotation for each finding, and a warning for what went unread. */
export function reviewAsAnnotations(report: ReviewReport): string[] {
  const standing = new Set(blockingFindings(report, "medium"));
  const findings = withoutRepeats(report.findings).map((finding) => {
    const { path, line, endLine, rule, priority, fileDeleted } = finding;
    const level = !standing.has(finding) ? "notice" : priority === "high" ? "error" : "warning";
    // The lines of a deleted file are the base's, which an annotation cannot point at.
    const place = { file: path, ...(!fileDeleted && { line, endLine }) };
    return command(level, { ...place, title: `Premerge: ${rule}` }, [...findingLines(finding), locationLabel(finding)]);
  });
  return [...findings, ...reviewCaveats(report).map((text) => command("warning", { title: "Premerge" }, [text]))];
}

function command(level: string, properties: Record<string, string | number>, lines: readonly string[]): string {
  const escaped = (text: string, special: RegExp) => plainLine(text).replace(special, encodeURIComponent);
  const named = Object.entries(properties).map(([name, value]) => `${name}=${escaped(String(value), /[%:,]/g)}`);
  return `::${level} ${named.join(",")}::${lines.map((line) => escaped(line, /%/g)).join("%0A")}`;
}
