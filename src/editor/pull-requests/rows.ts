import * as vscode from "vscode";
import { displayName } from "../../github/pull-request";
import type { Signal } from "../../signals/model";
import { plainLine } from "../../text/escape";
import type { Verdict } from "../../triage/classify";
import { type Entry, isDecisionStale, isGreen } from "../../triage/entries";
import type { Place } from "../review/documents";
import { signalRows } from "../review/signal-rows";
import { icon, type Row } from "../row-tree";
import { decorationUri } from "./decorations";
import { type PullRequestTarget, targetId } from "./target";
import { ageOf, decisionText, markText, rivalsText } from "./wording";

export type PullRequestRow = Row & PullRequestTarget & { entry: Entry };

/** A pull request's signals, or why there are none; undefined while they are being read. */
export type SignalsOf = () => Signal[] | string | undefined;

const ICONS: Record<Verdict, [name: string, color?: string]> = {
  ERROR: ["question"],
  MERGED: ["git-merge", "charts.purple"],
  CLOSED: ["git-pull-request-closed", "descriptionForeground"],
  CONFLICTS: ["git-compare", "problemsWarningIcon.foreground"],
  "CI-FAILED": ["error", "problemsErrorIcon.foreground"],
  "NEEDS-RESPONSE": ["comment-discussion", "problemsInfoIcon.foreground"],
  CLEAN: ["git-pull-request"],
};

function verdictIcon(entry: Entry): vscode.ThemeIcon {
  if (isGreen(entry)) return icon("pass-filled", "testing.iconPassed");
  if (entry.verdict === "CLEAN" && entry.pull.isDraft) return icon("git-pull-request-draft", "descriptionForeground");
  return icon(...ICONS[entry.verdict]);
}

export function pullRequestRow(entry: Entry, target: PullRequestTarget, signalsOf: SignalsOf): PullRequestRow {
  const { pull, verdict, reason, decision } = entry;
  const decided = decision && (isDecisionStale(entry) ? "Stale decision" : decisionText(entry));
  const doubt = entry.mark && entry.mark.tone !== "clear" && markText(entry);
  const summary = [decided, doubt, verdict, reason, displayName(pull.author), ageOf(pull.createdAt)].filter(Boolean);
  const label = plainLine(`#${pull.number} ${pull.title}`);
  const spoken = [label, entry.callsFor, !doubt && markText(entry), ...summary, rivalsText(entry)].filter(Boolean);
  return {
    ...target,
    entry,
    id: targetId(target),
    label,
    description: plainLine(summary.join(" · ")),
    accessibilityInformation: { label: plainLine(spoken.join(", ")) },
    iconPath: verdictIcon(entry),
    resourceUri: decorationUri(entry),
    contextValue: contextOf(entry),
    command: opening(target),
    children: () => [...factRows(entry, target), ...reviewRows(signalsOf(), target)],
  };
}

/** `pullRequest`, then any of `.open`, `.unread` and `.rivals`, for the `when` clauses of menus. */
function contextOf({ pull, newComments, rivals }: Entry): string {
  const traits = [pull.state === "OPEN" && "open", newComments.length > 0 && "unread", rivals.length > 0 && "rivals"];
  return ["pullRequest", ...traits.filter(Boolean)].join(".");
}

function opening(target: PullRequestTarget, place?: Place): vscode.Command {
  return { title: "Review", command: "premerge.reviewPullRequest", arguments: [{ ...target, place }] };
}

function factRows(entry: Entry, target: PullRequestTarget): Row[] {
  const fact = (text: string | undefined, iconPath: vscode.ThemeIcon, description?: string): Row[] =>
    text === undefined
      ? []
      : [
          {
            label: plainLine(text),
            description: description && plainLine(description),
            iconPath,
            command: opening(target),
          },
        ];
  const compare = { title: "Compare", command: "premerge.compareRivals", arguments: [{ ...target, entry }] };
  return [
    ...fact(entry.callsFor, icon("bell")),
    ...fact(`${entry.verdict}: ${entry.reason}`, verdictIcon(entry)),
    ...fact(decisionText(entry), icon(isDecisionStale(entry) ? "history" : "bookmark"), entry.decision?.note),
    ...fact(rivalsText(entry), icon("arrow-swap")).map((row) => ({ ...row, command: compare })),
  ];
}

function reviewRows(signals: ReturnType<SignalsOf>, target: PullRequestTarget): Row[] {
  if (signals === undefined) return [{ label: "Reading the change…", iconPath: icon("loading~spin") }];
  if (typeof signals === "string")
    return [{ label: plainLine(signals), iconPath: icon("warning"), command: opening(target) }];
  return signalRows(signals, targetId(target), (place) => opening(target, place));
}
