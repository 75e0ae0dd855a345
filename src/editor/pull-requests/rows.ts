import * as vscode from "vscode";
import { displayName } from "../../github/pull-request";
import { subjectOf } from "../../review/pull-request-metadata";
import type { Signal } from "../../signals/model";
import { markdownText, plainLine } from "../../text/escape";
import { ageOf, count } from "../../text/format";
import { type Entry, weakensTests } from "../../triage/entries";
import { type Reason, reasonsOf } from "../../triage/reasons";
import { STEPS } from "../../triage/steps";
import { withoutBackticks } from "../messages";
import type { Place } from "../review/documents";
import { evidenceRows, tonedIcon } from "../review/signal-rows";
import { icon, type Row } from "../row-tree";
import { decorationUri } from "./decorations";
import { VERDICT_LABELS } from "./groups";
import { type PullRequestTarget, targetId } from "./target";

export type PullRequestRow = Row & PullRequestTarget & { entry: Entry };

export interface RowContext {
  target: PullRequestTarget;
  /** Whether the list can be vouched for. */
  current: boolean;
  readWeakening(): Promise<Signal | string | undefined>;
}

export function pullRequestRow(entry: Entry, context: RowContext): PullRequestRow {
  const { target, current } = context;
  const reasons = reasonsOf(entry);
  const [label, description] = [labelOf(entry), descriptionOf(entry, reasons)];
  // A side bar cuts off the description, so that tests may be weakened is said on a row of its own, open from the start.
  const standsOut = weakensTests(entry) && entry.pull.state === "OPEN";
  const id = `${targetId(target)}${standsOut ? "/weakens" : ""}`;
  return {
    ...{ ...target, entry, id, label, description },
    accessibilityInformation: { label: `${label}, ${STEPS[entry.step].label}, ${description}` },
    iconPath: iconOf(entry, reasons, current),
    resourceUri: decorationUri(entry),
    contextValue: contextOf(entry),
    command: opening(target),
    collapsibleState: standsOut ? vscode.TreeItemCollapsibleState.Expanded : undefined,
    children: () => (standsOut ? reasons.slice(0, 1) : reasons).map((reason) => reasonRow(reason, entry, id, context)),
  };
}

/** All that a row and its group say, and the names that a pull request goes by. */
export function searchableText(entry: Entry): string {
  const { pull, step, verdict } = entry;
  const names = [`@${pull.author ?? ""}`, pull.headBranch, ...pull.closes, verdict, VERDICT_LABELS[verdict]];
  return [labelOf(entry), descriptionOf(entry, reasonsOf(entry)), STEPS[step].label, ...names].join(" ");
}

const labelOf = ({ pull }: Entry) => plainLine(`#${pull.number} ${pull.title}`);

function descriptionOf({ pull, mark }: Entry, reasons: readonly Reason[]): string {
  const notable = reasons.filter(({ about }) => about !== "tests" || mark?.tone !== "clear");
  return plainLine([...notable.map(({ text }) => text), displayName(pull.author), ageOf(pull.createdAt)].join(" · "));
}

/** Only one that is ready to merge is green. */
function iconOf({ pull, step }: Entry, [first]: readonly Reason[], current: boolean): vscode.ThemeIcon {
  if (first && (first.tone ?? pull.state !== "OPEN")) return tonedIcon(first.icon, first.tone);
  if (step === "merge" && current) return tonedIcon("pass-filled", "clear");
  return icon(pull.isDraft ? "git-pull-request-draft" : "git-pull-request");
}

/** `pullRequest`, then any of `.open`, `.unread` and `.rivals`, for the `when` clauses of menus. */
function contextOf({ pull, unread, rivals }: Entry): string {
  const traits = [pull.state === "OPEN" && "open", unread.length > 0 && "unread", rivals.length > 0 && "rivals"];
  return ["pullRequest", ...traits.filter(Boolean)].join(".");
}

function opening(target: PullRequestTarget, place?: Place): vscode.Command {
  return { title: "Review", command: "premerge.reviewPullRequest", arguments: [{ ...target, place }] };
}

function reasonRow({ about, text, detail, ...mark }: Reason, entry: Entry, parent: string, context: RowContext): Row {
  const { target } = context;
  const description = detail && plainLine(withoutBackticks(detail));
  const row = { label: plainLine(text), description, iconPath: tonedIcon(mark.icon, mark.tone) };
  if (about === "rivals") {
    const command = { title: "Compare", command: "premerge.compareRivals", arguments: [{ ...target, entry }] };
    return { ...row, command };
  }
  if (about !== "tests") return { ...row, command: opening(target) };
  const children = async (): Promise<Row[]> => {
    const signal = await context.readWeakening();
    const rows = typeof signal === "object" ? evidenceRows(signal, (place) => opening(target, place)) : [];
    const summary = typeof signal === "object" ? signal.reason : signal;
    return rows.length > 0 ? rows : [{ label: plainLine(withoutBackticks(summary ?? "")), command: opening(target) }];
  };
  return { ...row, id: `${parent}/tests`, description: undefined, tooltip: description, children };
}

/** Untrusted Markdown in which all that others wrote is escaped, so it holds no link. */
export function tooltipOf(entry: Entry): vscode.MarkdownString {
  const { pull, step } = entry;
  const size = `${count(pull.changedFiles, "file")}, +${pull.additions} −${pull.deletions}`;
  const line = ({ icon, text, detail }: Reason) =>
    `$(${icon}) ${markdownText(detail ? `${text}: ${withoutBackticks(detail)}` : text)}`;
  const paragraphs = [
    `**${markdownText(labelOf(entry).trim())}**`,
    markdownText(`${displayName(pull.author)} · opened ${ageOf(pull.createdAt)} ago · ${size}`),
    markdownText(`${subjectOf(pull).headName} → ${pull.baseBranch}`),
    "---",
    `**${STEPS[step].label}**`,
    ...reasonsOf(entry).map(line),
  ];
  return new vscode.MarkdownString(paragraphs.join("\n\n"), true);
}
