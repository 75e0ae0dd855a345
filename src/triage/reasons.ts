import { DECISIONS } from "../review/decision";
import { capitalized, listSome } from "../text/format";
import { caveatsOf, objectionsTo } from "./classify";
import { type Entry, type Mark, staleDecision, weakensTests } from "./entries";

/** One thing to know about a pull request, in plain words. Rows, hovers, the filter and the panel all use these. */
export interface Reason {
  about: "tests" | "conflicts" | "checks" | "review" | "comments" | "decision" | "state" | "rivals";
  text: string;
  detail?: string;
  /** A codicon. */
  icon: string;
  tone?: "high" | "medium" | "low" | "clear";
}

const MARKS: Record<Mark["tone"] | "unchecked", Pick<Reason, "text" | "tone">> = {
  high: { text: "May weaken tests", tone: "high" },
  medium: { text: "May weaken tests", tone: "medium" },
  low: { text: "Tests changed" },
  inconclusive: { text: "Tests not fully judged" },
  clear: { text: "No weakened test found" },
  unchecked: { text: "Tests not checked yet" },
};

/** What matters most comes first. */
export function reasonsOf(entry: Entry): Reason[] {
  const { pull, mark, unread, conflictingFiles } = entry;
  const { conflicts, checks, changes, comments } = objectionsTo(pull, { newComments: unread, conflictingFiles });
  const said = (text: string | false | undefined, reason: Omit<Reason, "text">): Reason[] =>
    text ? [{ ...reason, text: capitalized(text) }] : [];
  const mention = unread.some(({ mentionsViewer }) => mentionsViewer) ? "Mentions you: " : "";
  const discussion = said(comments && mention + comments, {
    about: "comments",
    icon: "comment-discussion",
    tone: "low",
  });
  if (pull.state !== "OPEN") {
    const icon = pull.state === "MERGED" ? "git-merge" : "git-pull-request-closed";
    return [...said(pull.state === "MERGED" ? "Merged" : entry.reason, { about: "state", icon }), ...discussion];
  }
  const tests: Reason = { about: "tests", icon: "beaker", ...MARKS[mark?.tone ?? "unchecked"], detail: mark?.reason };
  return [
    ...(weakensTests(entry) ? [tests] : []),
    ...said(conflicts, { about: "conflicts", icon: "git-compare", tone: "medium" }),
    ...said(checks, { about: "checks", icon: "error", tone: "high" }),
    ...discussion,
    ...said(changes, { about: "review", icon: "request-changes", tone: "medium" }),
    ...decisionReason(entry),
    ...said(pull.review.decision === "APPROVED" && "Approved", { about: "review", icon: "check" }),
    ...said(caveatsOf(pull).join("; "), { about: "state", icon: "info" }),
    ...(weakensTests(entry) ? [] : [tests]),
    ...said(rivalsText(entry), { about: "rivals", icon: "arrow-swap" }),
  ];
}

function decisionReason(entry: Entry): Reason[] {
  const { decision } = entry;
  if (!decision) return [];
  const [stale, choice] = [staleDecision(entry), DECISIONS[decision.choice]];
  return stale === undefined
    ? [{ about: "decision", icon: "bookmark", text: `You decided: ${choice}`, detail: decision.note }]
    : [{ about: "decision", icon: "history", text: `Stale decision: ${choice}`, detail: `Since then, ${stale}.` }];
}

function rivalsText({ rivals }: Entry): string | undefined {
  const parts = rivals.map(({ issue, numbers }) => `${listSome(numbers.map((it) => `#${it}`))} for issue ${issue}`);
  return parts.length > 0 ? `Competes with ${parts.join("; ")}` : undefined;
}
