import type { ReviewReport } from "../review/report";
import { plainLine } from "../text/escape";
import { count, shortSha, truncate } from "../text/format";
import type { FollowUp, Tracker } from "../tracker/model";
import { type OutsideFinding, provenanceKey } from "./findings";
import { type Discovery, followUpDescription, haltComment } from "./halt-text";
import { holdsTag } from "./markers";
import type { Ending, Run } from "./model";
import { findPosted, isCurrent, send } from "./posted";
import { finishing } from "./run";
import { transition } from "./transition";

const LONGEST_TITLE = 200;

/** Each write looks for its own result first, so a run after a crash at any point doubles nothing. */
export async function halt(
  run: Run,
  tracker: Tracker | undefined,
  report: ReviewReport,
  findings: OutsideFinding[],
): Promise<Ending> {
  const cause = `${count(findings.length, "finding")} outside the branch must be fixed first`;
  if (!tracker) {
    const discoveries = findings.map((finding) => ({ finding }));
    run.result.comment = { body: haltComment(discoveries, report) };
    return { outcome: "halted", message: `At ${shortSha(report.head)}, ${cause}. Nothing was filed.` };
  }
  return finishing("The halt is not finished.", "Running it again doubles nothing.", async () => {
    run.progress?.("Filing follow-ups");
    const discoveries = await fileFollowUps(run, tracker, report, findings);
    const followUps = new Map(discoveries.map(({ followUp }) => [followUp.ref, followUp]));
    await tracker.markBlockedBy([...followUps.values()]);

    run.progress?.("Posting the halt comment");
    const slot = { tracker, kind: "halt", revision: report.head } as const;
    const [earlier, text] = [await findPosted(slot), haltComment(discoveries, report)];
    if (earlier) run.result.comment = { url: earlier.url, body: earlier.body };
    if (!earlier || !(await isCurrent(run, earlier, text))) await send(run, slot, text, earlier);

    const { state } = await transition(run, tracker, "in-review", "in-progress");
    return { outcome: "halted", message: `At ${shortSha(report.head)}, ${cause}. ${tracker.issue.id} is ${state}.` };
  });
}

async function fileFollowUps(run: Run, tracker: Tracker, report: ReviewReport, findings: OutsideFinding[]) {
  const { issue } = tracker;
  const existing = await tracker.findFollowUps(findings.map(provenanceKey));
  const discoveries: (Discovery & { followUp: FollowUp })[] = [];
  for (const finding of findings) {
    const key = provenanceKey(finding);
    const title = truncate(plainLine(finding.title).trim(), LONGEST_TITLE);
    const known = existing.find(({ description }) => holdsTag(description, issue, key));
    const followUp = known ?? (await tracker.createFollowUp(title, followUpDescription(finding, issue, report), key));
    if (!known) run.result.written.push(`filed ${followUp.id}`);
    discoveries.push({ finding, followUp });
    run.result.followUps.push({ id: followUp.id, url: followUp.url, key });
  }
  return discoveries;
}
