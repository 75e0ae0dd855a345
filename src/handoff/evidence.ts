import type { CheckRun } from "../check/model";
import { summaryOf } from "../check/summary";
import type { ReviewReport } from "../review/report";
import { EVIDENCE_ROWS, gapLabel, notRead, locationLabel, refLabel, sizeSummary, stateLabel } from "../review/wording";
import { type Evidence as Row, MISSED_BUG, type Signal } from "../signals/model";
import { listSome, shortSha } from "../text/format";
import { type OutsideFinding, placeOf } from "./findings";
import { blocks, bullets, code, inert } from "./markdown";
import { withoutMarkers } from "./markers";

export const EVIDENCE_HEADING = "## Checks and signals";
export const COMMITS_HEADING = "## Commits in this branch";

const MOST_COMMITS = 100;

/** All in a comment that its author cannot edit. */
export interface Evidence {
  report: ReviewReport;
  check: CheckRun | undefined;
  advisory: OutsideFinding[];
  /** Plain sentences about this run. */
  remarks: string[];
}

export function evidenceSections({ report, check, advisory, remarks }: Evidence, longestList: number): string {
  const signals = report.signals.filter(isWorthListing).map((signal) => signalItem(signal, longestList));
  return blocks(
    EVIDENCE_HEADING,
    `Against ${code(refLabel(report.baseName))}: ${sizeSummary(report)}.`,
    policyParagraph(report),
    report.confidence !== "full" && `**Confidence: ${report.confidence}.** ${inert(report.confidenceReason)}`,
    signals.length > 0 ? blocks("**Where to look**", bullets(signals)) : "No signal needs attention.",
    checkParagraphs(check, report.head),
    advisory.length > 0 && blocks("**Advisory findings**", bullets(advisory.map(findingItem), longestList)),
    remarks.length > 0 && blocks("**About this handoff**", bullets(remarks.map((it) => inert(it, 1000)))),
    commitsSection(report, longestList),
  );
}

export function commitsSection({ commits, commitCount }: ReviewReport, longestList: number): string {
  const latest = commits.slice(Math.max(0, commits.length - Math.min(longestList, MOST_COMMITS)));
  const items = latest.map(({ sha, subject }) => `${code(shortSha(sha))} ${inert(subject, 200)}`);
  return blocks(COMMITS_HEADING, bullets(items, Infinity, commitCount));
}

function checkParagraphs(check: CheckRun | undefined, head: string): string {
  if (!check) return "**Not checked.** No Premerge check has run on this branch.";
  const shas = `The latest check tested \`${check.head}\`, and this handoff is for \`${head}\`.`;
  return blocks(
    check.head !== head && `**Checked at another commit.** ${shas}`,
    withoutMarkers(summaryOf(check)).trim(),
  );
}

/** Apart from the lists, so that no shortening drops it. */
export function policyParagraph({ findings }: ReviewReport): string | false {
  const paths = new Set(findings.filter(({ rule }) => rule === "policy-changed").map(({ path }) => code(path)));
  return (
    paths.size > 0 &&
    `**This branch edits the review policy** (\`policy-changed\`): ${listSome([...paths], 10)}. The base's policy was applied.`
  );
}

function isWorthListing(signal: Signal): boolean {
  // The paragraph on the check has said that already.
  if (signal.off || (signal.id === "validation-evidence" && signal.state === "inconclusive")) return false;
  return signal.state !== "clear" || rowsOf(signal).length > 0;
}

/** Findings always show. Another signal's rows show at attention, or where they have a note or tell of a test run. */
function rowsOf({ id, state, evidence }: Signal): Row[] {
  if (id === "test-weakening" || state === "attention") return evidence;
  return evidence.filter(
    ({ note, tag }) => note !== undefined || ["new test", "not run", MISSED_BUG].includes(tag ?? ""),
  );
}

/** A list is cut from its end. A row with a note tells of a test run, or gives a reason. */
function rankOf({ priority, note }: Row): number {
  if (priority === "high" || priority === "medium") return priority === "high" ? 0 : 1;
  return note === undefined ? 3 : 2;
}

const isTelling = (row: Row) => rankOf(row) < 3;

function signalItem(signal: Signal, longestList: number): string {
  const ranked = rowsOf(signal).toSorted((a, b) => rankOf(a) - rankOf(b));
  const [telling, others] = [ranked.filter(isTelling), ranked.filter((row) => !isTelling(row))];
  const gaps = notRead(signal).map((gap) => `Not read: ${inert(gapLabel(gap))}`);
  const rows = [...telling.map(rowItem), ...gaps, ...others.map(rowItem)];
  const isWhole = signal.id === "test-weakening";
  const most = isWhole
    ? longestList
    : Math.min(longestList, Math.max(Math.min(telling.length, EVIDENCE_ROWS), EVIDENCE_ROWS / 3));
  const line = `**${signal.title}** (${stateLabel(signal).toLowerCase()}): ${inert(signal.reason)}`;
  return rows.length > 0 ? `${line}\n${bullets(rows, most)}` : line;
}

function rowItem(row: Row): string {
  const label = row.rule ? [row.rule, row.priority].filter(Boolean).join(", ") : row.tag;
  const note = row.note !== undefined && `${row.tag === "acknowledged" ? "Acknowledged: " : ""}${inert(row.note)}`;
  return [
    row.path !== undefined && code(locationLabel(row)),
    row.text !== row.path && inert(row.text),
    label && `(${inert(label)})`,
    note && `— ${note}`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function findingItem(finding: OutsideFinding): string {
  const { title, rule, body } = finding;
  const place = placeOf(finding);
  const detail = inert(body ?? "");
  return [place && code(place), inert(title, 200), rule && `(${code(rule)})`, detail && `— ${detail}`]
    .filter(Boolean)
    .join(" ");
}
