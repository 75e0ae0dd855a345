import type { Commit } from "../change/model";
import type { ReviewReport } from "../review/report";
import { locationLabel } from "../review/wording";
import { acceptanceCriteria } from "../text/acceptance";
import type { Issue } from "../tracker/model";
import { addedTests } from "./added-tests";
import { type Authored, GENERATED_NOTICE, PLAN_HEADING, SUMMARY_HEADING } from "./authored";
import { type Evidence, evidenceSections } from "./evidence";
import { blocks, bullets, code, fitted, inert, link } from "./markdown";
import { footerOf } from "./markers";
import { part, withoutEmptyParts } from "./optional";
import { prompt } from "./prompts";
import { isStepsCommit } from "./steps";
import type { Todo } from "./todos";

/** The author reads and edits these lists, so they stay shorter than the generated ones. */
const LONGEST_DRAFT_LIST = 25;
const MOST_EXPLAINED_COMMITS = 8;
const REPEATED_CHARACTERS = 40;
const NO_DOCUMENTATION = "No documentation file changed.";
const NOT_WORK = /^(?:Merge (?:branch|remote-tracking|pull request|tag|commit) |(?:fixup|squash|amend)! )/;
const TRAILER = /^(?:[\w-]+-(?:by|id|ignore|to)|fixes|closes|resolves|refs?):? .*$/gim;

/** A draft of all that the evidence supports, with one prompt for what it cannot. */
export function draftOf(evidence: Evidence, todos: readonly Todo[], issue: Issue | undefined): string {
  const { report } = evidence;
  return fitted((longestList) => {
    const most = Math.min(longestList, LONGEST_DRAFT_LIST);
    const authored = blocks(reviewSummary(report, todos, issue, most), testPlan(report, issue, most));
    return withEvidence(blocks(authored, GENERATED_NOTICE), evidence, longestList);
  });
}

/** The comment to post: the author's text, then fresh evidence and the footer. */
export function commentOf({ text, postscript }: Authored, evidence: Evidence): string {
  // The steps may have made the draft's sentence untrue.
  const documented = text.replace(NO_DOCUMENTATION, () => documentation(evidence.report, LONGEST_DRAFT_LIST));
  const authored = blocks(withoutEmptyParts(documented), postscript);
  return fitted((longestList) => withEvidence(authored, evidence, longestList));
}

function withEvidence(authored: string, evidence: Evidence, longestList: number): string {
  return blocks(authored, evidenceSections(evidence, longestList), footerOf("handoff", evidence.report.head));
}

function reviewSummary(report: ReviewReport, todos: readonly Todo[], issue: Issue | undefined, most: number): string {
  const work = report.commits.filter((commit) => !NOT_WORK.test(commit.subject) && !isStepsCommit(commit));
  const shipped = work.map((commit) => shippedItem(commit, work.length <= MOST_EXPLAINED_COMMITS));
  const gaps = todos.map((todo) => `${code(locationLabel(todo))} ${inert(todo.text, 200)}`);
  return blocks(
    SUMMARY_HEADING,
    issue && !issue.pullRequest && `For ${link(issue)}: ${inert(issue.title)}`,
    part("What shipped", bullets([...new Set(shipped)], most) || prompt("what the branch does")),
    part("Deviations from the PRD"),
    part("Surprises during implementation"),
    part("Known gaps / deferred", bullets(gaps, most)),
    part("Documentation changes", documentation(report, most) || NO_DOCUMENTATION),
  );
}

/** The subject, and the first paragraph of the body, which usually says why. */
function shippedItem({ subject, body }: Commit, explained: boolean): string {
  const [first = ""] = body
    .replace(TRAILER, "")
    .trim()
    .split(/\n\s*\n/);
  // A squashed commit's body starts with its subject again.
  const why = (explained ? first.split(/^[-*] +/m) : [])
    .filter((point) => !subject.startsWith(point.trim().slice(0, REPEATED_CHARACTERS)))
    .map((point) => inert(point, 600));
  return [inert(subject, 200), bullets(why, LONGEST_DRAFT_LIST)].filter(Boolean).join("\n");
}

function documentation({ files }: ReviewReport, most: number): string {
  const items = files
    .filter((file) => file.class === "docs")
    .map(({ path, oldPath, status, addedLines, removedLines }) => {
      const moved = oldPath === undefined ? status : `renamed from ${code(oldPath)}`;
      return `${code(path)} (${status === "modified" ? `+${addedLines} −${removedLines}` : moved})`;
    });
  return bullets(items, most);
}

function testPlan(report: ReviewReport, issue: Issue | undefined, most: number): string {
  const criteria = acceptanceCriteria(issue?.description ?? "").map((text) => `[ ] ${inert(text)}`);
  const tests = addedTests(report, most);
  return blocks(
    PLAN_HEADING,
    part(
      "Golden path",
      prompt("how a reviewer can see the change working"),
      criteria.length > 0 && blocks("The acceptance criteria:", bullets(criteria, most)),
    ),
    part("Edge cases worth checking", tests && blocks("Tests that the branch adds:", tests)),
  );
}
