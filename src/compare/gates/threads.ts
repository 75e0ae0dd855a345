import type { ReviewThread } from "../../github/merge-conditions";
import { plainLogin } from "../../github/pull-request";
import type { Evidence } from "../../signals/model";
import { count, listSome, truncate } from "../../text/format";
import type { Gate } from "../model";
import { failed, type GateInput, passed, POLICY, unknown, unread } from "./gate";

/** An outdated thread still counts: moving the lines answers nothing. */
export function threads({ threads: stage, policy }: GateInput): Gate {
  if (stage.state === "unavailable") return unread("the review threads", stage.reason);
  const listed = (policy.state === "read" ? policy.value.automatedReviewers : undefined)?.map(plainLogin) ?? [];
  const automated = stage.value.filter(({ byApp, author }) => byApp || listed.includes(plainLogin(author ?? "")));
  const open = automated.filter(({ resolved }) => !resolved);
  if (open.length > 0) {
    const what = `${count(open.length, "thread")} from ${listSome([...new Set(open.map(authorOf))])}`;
    return failed(`${open.length} unresolved`, `Unresolved: ${what}.`, `Resolve ${what}.`, open.map(threadRow));
  }
  const others = stage.value.filter(({ resolved }) => !resolved);
  if (others.length > 0 && policy.state === "unavailable") return unread(POLICY, policy.reason);
  const anonymous = others.filter(({ author }) => author === null);
  if (anonymous.length > 0) {
    const what = `${count(anonymous.length, "thread")} from a deleted account`;
    return unknown(`Unresolved: ${what}, which may have been a bot.`, `Resolve ${what}.`, anonymous.map(threadRow));
  }
  if (automated.length === 0) return passed("None", "No automated reviewer opened a thread.");
  return passed(`${automated.length} resolved`, "Every automated thread is resolved.", automated.map(threadRow));
}

const authorOf = ({ author }: ReviewThread) => author ?? "a deleted account";

function threadRow(thread: ReviewThread): Evidence {
  const { resolved, path, text, url } = thread;
  const note = truncate(text.replace(/\s+/g, " ").trim(), 200);
  return { text: `${authorOf(thread)} on ${path}`, tag: resolved ? "resolved" : "unresolved", note, url };
}
