import { textOf, type Change, type Content } from "../change/model";
import { count, truncate } from "../text/format";
import { accountOf } from "../weakening/account";
import type { Finding, Priority, Range, RuleId } from "../weakening/finding";
import { withoutRepeats } from "../weakening/repeats";
import type { Evidence, ReadChange } from "./model";
import { attention, fact, measured, noMatch, type Verdict } from "./verdict";

const EXCERPT_LINES = 4;
const EXCERPT_COLUMNS = 200;
const MARKERS: RuleId[] = ["test-skipped", "test-focused", "failure-swallowed"];

/** Does the suite check less than it did? An acknowledgement explains a finding and never hides it. */
export function testWeakening({ change, weakening, missing }: ReadChange): Verdict {
  const { findings, edits, compared } = weakening;
  const total = (priority: Priority) => findings.filter((finding) => finding.priority === priority).length;
  const serious = findings.filter((finding) => finding.priority !== "low");
  const listed = new Set(missing.map((gap) => gap.reason));
  const doubts = withoutRepeats(findings)
    .filter(({ unconfirmed }) => unconfirmed)
    .map(({ path, message }) => ({ path, reason: message, unconfirmed: true }));
  const details = {
    measurements: [
      measured("High findings", total("high"), 1, "high"),
      measured("Medium findings", total("medium"), 1),
      fact("Low findings", total("low")),
      fact("Test files compared", compared.testFiles),
      fact("Configuration files compared", compared.configFiles),
    ],
    evidence: findingRows(withoutRepeats(findings), change),
    unread: [...missing, ...weakening.unread.filter((gap) => !listed.has(gap.reason)), ...doubts],
  };
  const account = edits.length > 0 ? accountOf(edits) : undefined;
  if (serious.length === 0) {
    const isAllRead = details.unread.length === doubts.length;
    return noMatch(
      {
        clear: `${account ?? "Nothing changed that decides whether the tests pass"}.`,
        inconclusive: `${account ?? "No test edit in what was read"}.${isAllRead ? "" : " Some of the change could not be compared."}`,
      },
      details,
    );
  }
  const acknowledged = serious.filter((finding) => finding.acknowledged).length;
  const suffix = acknowledged > 0 ? ` (${count(acknowledged, "finding")} acknowledged)` : "";
  return attention(
    {
      priority: total("high") > 0 ? "high" : "medium",
      reason: `${accountOf(edits)}${suffix}.`,
      caveat: "A test can be rightly dropped or loosened when the behaviour it checked was meant to change.",
      question: "Why was each check loosened, and what covers that behaviour now?",
    },
    details,
  );
}

function findingRows(findings: Finding[], change: Change): Evidence[] {
  const heads = new Map(change.files.map((file) => [file.path, file.after]));
  const bases = new Map(change.files.map((file) => [file.oldPath ?? file.path, file.before]));
  const excerpt = createExcerpter();
  return findings.map((finding) => {
    const { rule, priority, path, line, acknowledged, fileDeleted, removal } = finding;
    const base = finding.base ?? (fileDeleted ? finding : undefined);
    const old = base && excerpt(bases.get(base.path), base);
    // A marker stands beside the code that it switches off, which would look deleted if it were shown as the old text.
    const isBeside = MARKERS.includes(rule) && !removal && stillHolds(heads.get(path), old);
    const before = isBeside ? undefined : old;
    const after = fileDeleted || removal ? undefined : excerpt(heads.get(path), finding);
    return {
      text: finding.message,
      rule,
      priority,
      path,
      line,
      ...(finding.unconfirmed && { tag: "unconfirmed", unconfirmed: true }),
      ...(acknowledged && { tag: "acknowledged", note: acknowledged.reason }),
      ...(before && { before }),
      ...(after && { after }),
    };
  });
}

function stillHolds(head: Content | undefined, excerpt = ""): boolean {
  const [firstLine = ""] = excerpt.split("\n", 1);
  return head !== undefined && textOf(head)?.includes(firstLine) === true;
}

/** Gives the first few lines of a range without their common indentation, splitting each file once. */
function createExcerpter(): (content: Content | undefined, range: Range) => string | undefined {
  const split = new Map<Content, string[]>();
  return (content, { line, endLine, endColumn }) => {
    if (!content) return undefined;
    const all = split.get(content) ?? textOf(content)?.split("\n") ?? [];
    split.set(content, all);
    const last = endColumn === 1 && endLine > line ? endLine - 1 : endLine;
    const lines = all.slice(line - 1, Math.min(last, line - 1 + EXCERPT_LINES));
    const indent = Math.min(...lines.map((text) => text.search(/\S/)).filter((column) => column >= 0));
    const shown = lines.map((text) => truncate(text.slice(indent).trimEnd(), EXCERPT_COLUMNS));
    return [...shown, ...(last - line >= EXCERPT_LINES ? ["…"] : [])].join("\n");
  };
}
