import { requireHead } from "../git/repository";
import { shortSha } from "../text/format";
import { type Authored, readAuthored } from "./authored";
import {
  type Branch,
  readBranch,
  readCheck,
  requireCleanTree,
  requireExpectedState,
  requireNoFailure,
  withTracker,
} from "./branch";
import { commentOf, draftOf } from "./comment";
import type { Evidence } from "./evidence";
import { passGate, review } from "./gate";
import { halt } from "./halt";
import { findPosted } from "./markers";
import type { Ending, HandoffRequest, HandoffResult, Run, World } from "./model";
import { nounOf } from "./open-tracker";
import { Blocked, finishing, requireConsent, toOutcome } from "./run";
import { runSteps } from "./steps";
import { newTodos } from "./todos";
import type { Tracker } from "./tracker";
import { transition } from "./transition";

/** The whole sequence, for the editor and the command line alike. It is safe to repeat after a failure anywhere. */
export function handOff(world: World, request: HandoffRequest): Promise<HandoffResult> {
  return toOutcome(world, async (run) => {
    const authored = request.body === undefined ? undefined : readAuthored(request.body);
    const branch = await withTracker(run, await readBranch(run.repository, request), request);
    requireExpectedState(branch);
    await requireCleanTree(run, branch);
    const check = await readCheck(run, branch);
    requireNoFailure(check);

    const stepRemarks = await runSteps(run, branch);
    run.result.notes.push(...stepRemarks);
    const report = await review(run, branch);
    const { blocking, advisory, remarks } = await passGate(run, branch, report);
    if (blocking.length > 0) return halt(run, branch.tracker, report, blocking);

    const unpushed = unpushedRemarks(branch, report.head);
    const evidence = { report, check, advisory, remarks: [...stepRemarks, ...remarks, ...unpushed] };
    const cautions = [...movedSince(authored, report.head), ...unpushed];
    run.result.notes.push(...cautions);
    const compose = async () => commentOf((authored ?? (await completeDraft(run, branch, evidence))).text, evidence);
    if (branch.tracker) return publish(run, branch, branch.tracker, { revision: report.head, cautions, compose });
    run.result.comment = { body: await compose() };
    return { outcome: "handed-off", message: `The comment for ${shortSha(report.head)} is ready to paste.` };
  });
}

interface Posting {
  revision: string;
  /** What to say before posting. */
  cautions: string[];
  compose: () => Promise<string>;
}

async function publish(run: Run, branch: Branch, tracker: Tracker, posting: Posting): Promise<Ending> {
  const { revision } = posting;
  const { id, state } = tracker.issue;
  const inReview = tracker.nameOf("in-review");
  const moves = state.stage === "in-progress";
  const earlier = await findPosted(tracker, "handoff", revision);
  const confirm = (title: string, yes: string) => confirmWrite(run, branch, tracker, { ...posting, title, yes });
  if (earlier) {
    run.result.comment = { url: earlier.url, body: earlier.body };
    if (moves) await confirm(`The comment for ${shortSha(revision)} is posted. Move ${id} to ${inReview}?`, "Move");
  } else {
    const body = await posting.compose();
    await confirm(`Post the handoff comment for ${shortSha(revision)} on ${id}?`, "Post");
    run.progress?.("Posting the comment");
    const { url } = await finishing("The comment may not be posted.", "Running it again doubles nothing.", () =>
      tracker.postComment(body, `handoff ${revision}`),
    );
    run.result.comment = { url, body };
  }
  const after = moves
    ? await finishing(
        `The comment was posted, but ${id} may not be ${inReview} yet.`,
        "To finish, run it again, which posts nothing twice, or move it by hand.",
        () => transition(run, tracker, "in-progress", "in-review"),
      )
    : { moved: false, state: state.name };
  return {
    outcome: earlier && !after.moved ? "already-handed-off" : "handed-off",
    message: `${id} has the comment for ${shortSha(revision)}, and is ${after.state}.`,
  };
}

/** Says where the write goes and what state it changes. */
async function confirmWrite(
  run: Run,
  { destination }: Branch,
  tracker: Tracker,
  { title, yes, cautions, revision }: Posting & { title: string; yes: string },
): Promise<void> {
  const { issue } = tracker;
  const change =
    issue.state.stage === "in-progress"
      ? `State: ${issue.state.name} → ${tracker.nameOf("in-review")}`
      : `State: stays ${issue.state.name}`;
  const where = `To the ${nounOf(destination)} ${issue.id}: ${issue.title}`;
  for (const caution of run.operator === "autonomous" ? cautions : []) run.progress?.(caution);
  await requireConsent(run, { title, details: [where, issue.url, change, ...cautions], yes });
  if ((await requireHead(run.repository.git)) !== revision) {
    throw new Blocked("head-moved", `HEAD moved from ${shortSha(revision)} during the handoff.`, "Run it again.");
  }
}

async function completeDraft(run: Run, branch: Branch, evidence: Evidence): Promise<Authored> {
  const draft = draftOf(evidence, await newTodos(run.repository.git, evidence.report), branch.tracker?.issue);
  const edited = typeof run.operator === "object" ? await run.operator.edit?.(draft, branch.name) : undefined;
  if (edited !== undefined) return readAuthored(edited);
  run.result.comment = { body: draft };
  const remedy = "Save the output of --dry-run, replace each [Fill in: …], and pass the file as --body-file.";
  throw new Blocked("incomplete-draft", "The comment needs what only its author knows.", remedy);
}

function movedSince(authored: Authored | undefined, head: string): string[] {
  const { draftedAt = head } = authored ?? {};
  if (draftedAt === head) return [];
  return [`HEAD moved from ${shortSha(draftedAt)} to ${shortSha(head)} since the draft; only the evidence is renewed.`];
}

function unpushedRemarks({ tracker }: Branch, head: string): string[] {
  const pushed = tracker?.issue.pullRequest?.head ?? head;
  return pushed === head ? [] : [`The pull request is at ${shortSha(pushed)}: ${shortSha(head)} is not pushed yet.`];
}
