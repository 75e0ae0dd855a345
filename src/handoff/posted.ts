import { Cached, cacheOf } from "../store/cache";
import { digestOf } from "../store/digest";
import { writeAtomically } from "../store/files";
import { repositoryDataDirectory } from "../store/records";
import { RunFolder } from "../store/run-files";
import type { Comment, Tracker } from "../tracker/model";
import { type CommentKind, splitAtFooter } from "./markers";
import type { Run } from "./model";

/** One comment: a revision has one of each kind. */
export interface Slot {
  tracker: Tracker;
  kind: CommentKind;
  revision: string;
}

/** This account's comment, in two parts. */
export interface Posted extends Comment {
  /** Down to the footer. */
  text: string;
  /** What a person added below it. */
  below: string;
}

export async function findPosted({ tracker, kind, revision }: Slot): Promise<Posted | undefined> {
  return (await tracker.ownComments(revision)).flatMap((comment) => {
    const parts = splitAtFooter(comment.body, kind, revision);
    return parts ? [{ ...comment, ...parts }] : [];
  })[0];
}

const lastSent = ({ repository }: Run, url: string) => new Cached<string>(cacheOf(repository), ["comments", url]);

/**
 * Whether sending a text would tell nothing new. If it is what was sent last time, edits made on the tracker since
 * then stay. Another clone has no record of that, and goes by the wording.
 */
export async function isCurrent(run: Run, posted: Posted, text: string): Promise<boolean> {
  return wordingOf(posted.text) === wordingOf(text) || (await lastSent(run, posted.url).read()) === digestOf(text);
}

/** Without what Linear changes when it writes the Markdown anew. */
function wordingOf(markdown: string): string {
  return markdown
    .replace(/\[([A-Z][A-Z\d]*-\d+)\]\(https:\/\/linear\.app\/[^()\s]*\)/g, "$1")
    .replace(/^\s*[-*+] |(?<![\p{L}\p{N}])[*_]+(?=\S)|(?<=\S)[*_]+(?![\p{L}\p{N}])|[\\\u200b]/gmu, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Posts the comment, or brings the earlier one up to date. */
export async function send(run: Run, { tracker, kind, revision }: Slot, text: string, earlier?: Posted): Promise<void> {
  const body = text + (earlier?.below ?? "");
  if (earlier) await keepCopy(run, earlier);
  const { url } = await (earlier
    ? tracker.updateComment(earlier, body)
    : tracker.postComment(body, `${kind} ${revision}`));
  run.result.comment = { url, body };
  run.result.written.push(`${earlier ? "updated" : "posted"} the ${kind} comment`);
  await lastSent(run, url).write(digestOf(text));
}

/** Someone may have edited it on the tracker, and Linear keeps no history. */
async function keepCopy({ repository, result }: Run, { body }: Posted): Promise<void> {
  const { log } = (await RunFolder.create(repositoryDataDirectory(repository))).filesFor("replaced comment");
  await writeAtomically(log, body);
  result.notes.push(`The comment as it was is kept in ${log}`);
}
