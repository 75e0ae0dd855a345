import { isDeepStrictEqual } from "node:util";
import type { TriageConfig } from "../config/triage";
import type { PullRequest } from "../github/pull-request";
import { classify } from "./classify";
import { unreadComments } from "./comments";
import type { Cursor } from "./cursor";
import type { Entry } from "./entries";
import { asksForResponse } from "./steps";

interface Circumstances {
  cursor: Cursor;
  config: TriageConfig;
  conflictingFiles?: string[];
}

type Standing = Pick<Entry, "verdict" | "reason" | "caveats" | "unread" | "markedUnread" | "conflictingFiles">;

const known = new WeakMap<PullRequest, { circumstances: Circumstances; standing: Standing }>();

/** The costly part of an entry. It is kept while nothing changes it, since news of one row redraws the whole list. */
export function standingOf(pull: PullRequest, circumstances: Circumstances): Standing {
  const earlier = known.get(pull);
  const standing =
    earlier && isSame(earlier.circumstances, circumstances) ? earlier.standing : workOut(pull, circumstances);
  known.set(pull, { circumstances, standing });
  return standing;
}

// Records are read again at each refresh, so an equal one may be another object.
function isSame(a: Circumstances, b: Circumstances): boolean {
  return (["cursor", "config", "conflictingFiles"] as const).every((key) => isDeepStrictEqual(a[key], b[key]));
}

function workOut(pull: PullRequest, { cursor, config, conflictingFiles }: Circumstances): Standing {
  const unread = unreadComments(pull, cursor, config);
  const triage = classify(pull, { newComments: unread.filter(asksForResponse(pull)), conflictingFiles });
  return { ...triage, unread, conflictingFiles, markedUnread: cursor.marked_unread ?? false };
}
