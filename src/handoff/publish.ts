import type { Destination } from "../config/handoff-defaults";
import { requireHead } from "../git/repository";
import { shortSha } from "../text/format";
import type { Tracker } from "../tracker/model";
import { findPosted } from "./markers";
import type { Ending, Run } from "./model";
import { nounOf } from "./open-tracker";
import { Blocked, finishing, requireConsent } from "./run";
import { transition } from "./transition";

interface Posting {
  tracker: Tracker;
  destination: Destination;
  revision: string;
  /** Called only if there is a comment to post, since it may ask the author to write. */
  compose: () => Promise<string>;
}

/** Posts the comment unless it is there, then moves the issue to review unless it was there from the start. */
export async function publish(run: Run, posting: Posting): Promise<Ending> {
  const { tracker, revision } = posting;
  const { id, state } = tracker.issue;
  const inReview = tracker.nameOf("in-review");
  const moves = state.stage === "in-progress";
  const earlier = await findPosted(tracker, "handoff", revision);
  run.result.comment = earlier ? { url: earlier.url, body: earlier.body } : await post(run, posting);
  if (earlier && moves) {
    await confirmWrite(run, posting, `The comment for ${shortSha(revision)} is posted. Move ${id}?`, "Move");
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

async function post(run: Run, posting: Posting) {
  const { tracker, revision, compose } = posting;
  const body = await compose();
  await confirmWrite(
    run,
    posting,
    `Post the handoff comment for ${shortSha(revision)} on ${tracker.issue.id}?`,
    "Post",
  );
  run.progress?.("Posting the comment");
  const { url } = await finishing("The comment may not be posted.", "Running it again doubles nothing.", () =>
    tracker.postComment(body, `handoff ${revision}`),
  );
  return { url, body };
}

/** Says where the write goes, what state it changes, and all that the run has noted. */
async function confirmWrite(run: Run, { tracker, destination, revision }: Posting, title: string, yes: string) {
  const { issue } = tracker;
  const { notes } = run.result;
  const where = `To the ${nounOf(destination)} ${issue.id}: ${issue.title}`;
  const change =
    issue.state.stage === "in-progress"
      ? `State: ${issue.state.name} → ${tracker.nameOf("in-review")}`
      : `State: stays ${issue.state.name}`;
  if (run.operator === "autonomous") for (const note of notes) run.progress?.(note);
  await requireConsent(run, { title, details: [where, issue.url, change, ...notes], yes });
  if ((await requireHead(run.repository.git)) !== revision) {
    throw new Blocked("head-moved", `HEAD moved from ${shortSha(revision)} during the handoff.`, "Run it again.");
  }
}
