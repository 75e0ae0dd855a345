import type { Stage, Tracker } from "../tracker/model";
import type { Run } from "./model";

/** Moves the issue only if a fresh read shows it in `from`. Any other state stays as its operator set it. */
export async function transition({ result }: Run, tracker: Tracker, from: Stage, to: Stage) {
  const { id, url } = tracker.issue;
  const fresh = await tracker.readState();
  const moved = fresh.stage === from;
  if (moved) {
    await tracker.moveTo(to);
    result.written.push(`moved ${id} to ${tracker.nameOf(to)}`);
  }
  if (!fresh.stage) result.notes.push(`Someone moved ${id} to ${fresh.name} meanwhile, and it was left there.`);
  const state = moved ? tracker.nameOf(to) : fresh.name;
  result.issue = { id, url, state };
  return { moved, state };
}
