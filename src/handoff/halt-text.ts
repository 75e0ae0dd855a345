import type { ReviewReport } from "../review/report";
import { count, listSome, shortSha, truncate } from "../text/format";
import type { Issue, IssueLink } from "../tracker/model";
import { commitsSection, findingItem, policyParagraph } from "./evidence";
import { type OutsideFinding, placeOf, provenanceKey } from "./findings";
import { blocks, bullets, code, fitted, inert, link } from "./markdown";
import { footerOf, tagOf } from "./markers";

export interface Discovery {
  finding: OutsideFinding;
  /** Absent for the clipboard. */
  followUp?: IssueLink;
}

const LONGEST_BODY = 10_000;

export function haltComment(discoveries: readonly Discovery[], report: ReviewReport): string {
  const items = discoveries.map(({ finding, followUp }) => {
    const lead = followUp ? `${link(followUp)}: ` : "";
    return `${lead}${findingItem(finding)}\n${bullets([`Why it blocks: ${whyItBlocks(finding)}`])}`;
  });
  const fixes = discoveries.map(({ finding: { title }, followUp }) =>
    followUp ? link(followUp) : `A fix for: ${inert(title, 200)}`,
  );
  return fitted((longestList) =>
    blocks(
      "## Handoff halted",
      `The review of ${code(report.headName)} found ${count(items.length, "problem")} that the branch cannot fix alone, so it is not ready for review.`,
      "**Discoveries**",
      bullets(items, longestList),
      "**What must land first**",
      bullets(fixes, longestList),
      "Then bring the branch up to date, and hand it off again.",
      policyParagraph(report),
      commitsSection(report, longestList),
      footerOf("halt", report.head),
    ),
  );
}

export function followUpDescription(finding: OutsideFinding, issue: Issue, report: ReviewReport): string {
  const place = placeOf(finding);
  const paragraphs = truncate(finding.body ?? "", LONGEST_BODY)
    .split(/\n\s*\n/)
    .map((paragraph) => inert(paragraph, LONGEST_BODY))
    .filter(Boolean);
  const facts = [
    `Finding: ${inert(finding.title)}`,
    place && `Where: ${code(place)}`,
    finding.rule && `Rule: ${code(finding.rule)}`,
    `Why it blocks: ${whyItBlocks(finding)}`,
  ];
  return blocks(
    `This blocks ${link(issue)}. It was found in the review of ${code(report.headName)} at ${code(shortSha(report.head))}.`,
    bullets(facts.flatMap((fact) => (fact ? [fact] : []))),
    paragraphs.map((paragraph) => `> ${paragraph}`).join("\n>\n"),
    tagOf(issue.id, provenanceKey(finding)),
  );
}

function whyItBlocks({ fixFiles, breaksAcceptance }: OutsideFinding): string {
  const effect = breaksAcceptance ? "it breaks the acceptance criteria" : "it may break the acceptance criteria";
  const reach = fixFiles?.length
    ? `its fix, in ${listSome(fixFiles.map(code), 5)}, reaches beyond the branch`
    : "its fix is not known to lie inside the branch";
  return `${effect}, and ${reach}.`;
}
