import type { Destination } from "../config/handoff-defaults";
import { requireHead } from "../git/repository";
import { shortSha } from "../text/format";
import type { Tracker } from "../tracker/model";
import type { Ending, Run } from "./model";
import { nounOf } from "./open-tracker";
import { findPosted, isCurrent, send } from "./posted";
import { Blocked, finishing, requireConsent } from "./run";
import { transition } from "./transition";

interface Posting {
  tracker: Tracker;
  destination: Destination;
  revision: string;
  /** Gives the comment, given the text of an earlier one for the revision. Undefined leaves that as it is. */
  compose: (earlier?: string) => Promise<string | undefined>;
}

/** Posts the comment or updates it, then moves the issue to review unless it was there from the start. */
export async function publish(run: Run, posting: Posting): Promise<Ending> {
  const { tracker, revision } = posting;
  const { id, state } = tracker.issue;
  const inReview = tracker.nameOf("in-review");
  const moves = state.stage === "in-progress";
  const sent = await sendIfNew(run, posting);
  if (!sent && moves) {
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
    outcome: sent || after.moved ? "handed-off" : "already-handed-off",
    message: `${id} has the ${sent === "Update" ? "updated " : ""}comment for ${shortSha(revision)}, and is ${after.state}.`,
  };
}

async function sendIfNew(run: Run, posting: Posting): Promise<"Post" | "Update" | undefined> {
  const { tracker, revision, compose } = posting;
  const slot = { tracker, kind: "handoff", revision } as const;
  const earlier = await findPosted(slot);
  if (earlier) run.result.comment = { url: earlier.url, body: earlier.body };
  const text = await compose(earlier?.text);
  if (text === undefined || (earlier && (await isCurrent(run, earlier, text)))) return undefined;
  const action = earlier ? "Update" : "Post";
  await confirmWrite(
    run,
    posting,
    `${action} the handoff comment for ${shortSha(revision)} on ${tracker.issue.id}?`,
    action,
  );
  run.progress?.(`${earlier ? "Updating" : "Posting"} the comment`);
  const doubt = `The comment may or may not be ${earlier ? "updated" : "posted"}.`;
  await finishing(doubt, "Running it again doubles nothing.", () => send(run, slot, text, earlier));
  return action;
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
