import type { Commit } from "../change/model";
import type { ReviewReport } from "../review/report";
import { locationLabel } from "../review/wording";
import { acceptanceCriteria } from "../text/acceptance";
import type { Issue } from "../tracker/model";
import { GENERATED_NOTICE, PLAN_HEADING, SUMMARY_HEADING } from "./authored";
import { type Evidence, evidenceSections } from "./evidence";
import { blocks, bullets, code, fitted, inert, link } from "./markdown";
import { footerOf } from "./markers";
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

/** A draft of all that the evidence supports, with a prompt for the rest. */
export function draftOf(evidence: Evidence, todos: readonly Todo[], issue: Issue | undefined): string {
  const { report } = evidence;
  return fitted((longestList) => {
    const most = Math.min(longestList, LONGEST_DRAFT_LIST);
    const authored = blocks(reviewSummary(report, todos, issue, most), testPlan(report, issue, most));
    return withEvidence(blocks(authored, GENERATED_NOTICE), evidence, longestList);
  });
}

/** The comment to post: the author's text, then fresh evidence and the footer. */
export function commentOf(authored: string, evidence: Evidence): string {
  // The steps may have made the draft's sentence untrue.
  const text = authored.replace(NO_DOCUMENTATION, () => documentation(evidence.report, LONGEST_DRAFT_LIST));
  return fitted((longestList) => withEvidence(text, evidence, longestList));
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
    "**What shipped**",
    bullets([...new Set(shipped)], most) || prompt("what the branch does"),
    "**Deviations from the PRD**",
    prompt("where the result differs from what was asked, and why; or None"),
    "**Surprises during implementation**",
    prompt("what you learned that the diff does not show; or None"),
    "**Known gaps / deferred**",
    bullets(gaps, most),
    prompt(gaps.length > 0 ? "what else is left for later; or delete this line" : "what is left for later; or None"),
    "**Documentation changes**",
    documentation(report, most),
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
  return bullets(items, most) || NO_DOCUMENTATION;
}

function testPlan({ testChanges }: ReviewReport, issue: Issue | undefined, most: number): string {
  const criteria = acceptanceCriteria(issue?.description ?? "").map((text) => `[ ] ${inert(text)}`);
  const tested = testChanges.filter(({ added }) => added.length > 0);
  const each = Math.max(3, Math.floor(most / Math.max(1, tested.length)));
  const tests = tested.map(({ path, added }) => `${code(path)}\n${bullets(added.map(testName), each)}`);
  return blocks(
    PLAN_HEADING,
    "**Golden path**",
    criteria.length > 0
      ? blocks("The acceptance criteria:", bullets(criteria, most))
      : prompt("the steps that show the change working, and what each should give"),
    "**Edge cases worth checking**",
    tests.length > 0 && blocks("Tests that the branch adds:", bullets(tests, most)),
    prompt(
      tests.length > 0 ? "cases that these tests miss; or delete this line" : "inputs or states that may break it",
    ),
  );
}

/** Under its file, a test's own name and its nearest suite's say enough. */
function testName(titles: readonly string[]): string {
  const shown = titles.slice(-2).map((title) => (/^(?=.+_.)\w+$/.test(title) ? code(title) : inert(title, 200)));
  return shown.join(": ");
}
