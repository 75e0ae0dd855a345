import type { Comment } from "../github/pull-request";
import type { RecordFormat } from "../store/records";

/** How far a pull request's comments have been seen. The key names are those of the file. */
export interface Cursor {
  /** Null if none has been seen. */
  last_seen_comment_at: string | null;
  /** Those seen within that second. Without it, all of them were. */
  seen_comment_ids?: string[];
  /** In the sidebar: when the user last opened it or marked it read, if ever. */
  last_invoked_at: string | null;
  /** In the sidebar: the time of the first of the comments that were last read together. */
  last_read_from?: string;
  marked_unread?: boolean;
}

const isTime = (value: unknown): value is string | null =>
  value === null || (typeof value === "string" && !Number.isNaN(Date.parse(value)));

export const CURSOR: RecordFormat<Cursor> = {
  version: 1,
  parse(data) {
    const fields = data as Partial<Record<keyof Cursor, unknown>>;
    const { seen_comment_ids: ids, last_invoked_at: invoked = null } = fields;
    const seen = fields.last_seen_comment_at === "" ? null : fields.last_seen_comment_at;
    if (!isTime(seen) || !isTime(invoked) || (ids !== undefined && !Array.isArray(ids))) {
      throw new Error("This is not a cursor.");
    }
    const { last_read_from: from, marked_unread: marked } = fields;
    return {
      ...{ last_seen_comment_at: seen, seen_comment_ids: ids?.map(String), last_invoked_at: invoked },
      ...(isTime(from) && from !== null && { last_read_from: from }),
      ...(marked === true && { marked_unread: true }),
    };
  },
};

export const NOTHING_SEEN: Cursor = { last_seen_comment_at: null, seen_comment_ids: [], last_invoked_at: null };

export function isUnseen({ at, id }: Comment, cursor: Cursor): boolean {
  if (cursor.last_seen_comment_at === null) return true;
  const later = Date.parse(at) - Date.parse(cursor.last_seen_comment_at);
  return later > 0 || (later === 0 && cursor.seen_comment_ids?.includes(id) === false);
}

/** The cursor once some comments, oldest first, have been seen. It never moves back. */
export function movedPast(cursor: Cursor, comments: readonly Comment[]): Cursor {
  const fresh = comments.filter((comment) => isUnseen(comment, cursor));
  const last = fresh.at(-1);
  if (!last) return cursor;
  const inLastSecond = (at: string | null) => Date.parse(at ?? "") === Date.parse(last.at);
  const kept = inLastSecond(cursor.last_seen_comment_at) ? (cursor.seen_comment_ids ?? []) : [];
  const added = fresh.filter(({ at }) => inLastSecond(at)).map(({ id }) => id);
  return { ...cursor, last_seen_comment_at: last.at, seen_comment_ids: [...kept, ...added] };
}
