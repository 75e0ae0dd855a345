import { codeOf } from "../../errors";
import { fullName } from "../../github/address";
import { plainLine } from "../../text/escape";
import { count } from "../../text/format";
import type { Inbox } from "../../triage/inbox";
import { remedyOn } from "../github/sign-in";
import { icon, type Row } from "../row-tree";
import type { PullRequestLists } from "./lists";

const RETRY = { label: "Retry", command: "premerge.refreshPullRequests" };

/** The context key `premerge.pullRequests`, which chooses the welcome view. */
export function viewState({ located, all, problem }: PullRequestLists) {
  if (all.length === 0) return !located ? "loading" : problem === undefined ? "no-remote" : "listed";
  if (all.every((inbox) => !inbox.list && codeOf(inbox.problem) === "signed-out")) return "signed-out";
  if (all.every((inbox) => !inbox.list && !inbox.problem)) return "loading";
  const isEmpty = (inbox: Inbox) => inbox.list?.total === 0 && inbox.entries.length === 0 && !inbox.problem;
  return all.every(isEmpty) ? "empty" : "listed";
}

/** A few words beside the repository's name. */
export function freshnessOf({ list, current, loading }: Inbox): string {
  if (!list || current) return "";
  return loading && list.pullRequests.length < list.total ? `${list.pullRequests.length} of ${list.total}` : "stale";
}

/** What the user should know about a list, in whole sentences. */
export function noticesOf({ problem, overdue, list, marks, repository }: Inbox): string[] {
  return [
    // No real host has this ending.
    repository.host.endsWith(".invalid") && "Demo: these pull requests are made up and served from this machine.",
    problem && `${problem.message}${list ? " This is the last list that was read." : ""}`,
    !problem && overdue && "GitHub is slow to answer, so this list may be out of date.",
    list && list.withheld > 0 && `The token may not read ${count(list.withheld, "more pull request")}.`,
    !problem && marks.paused,
  ].filter((notice) => typeof notice === "string");
}

/** The one row that says what to do about a failed refresh. With `explain`, it also says what failed. */
export function problemRows({ problem, repository }: Inbox, explain: boolean): Row[] {
  if (!problem) return [];
  const action = remedyOn(repository.host, problem) ?? RETRY;
  return [
    {
      label: action.label,
      description: explain ? plainLine(problem.message) : undefined,
      tooltip: plainLine(`${fullName(repository)}: ${problem.message}`),
      iconPath: icon("warning", "problemsWarningIcon.foreground"),
      command: { title: action.label, ...action },
    },
  ];
}
