import * as vscode from "vscode";
import { messageOf } from "../../errors";
import { fullName } from "../../github/address";
import { digestOf } from "../../store/digest";
import { count } from "../../text/format";
import type { Entry } from "../../triage/entries";
import type { Inbox } from "../../triage/inbox";
import { STEPS } from "../../triage/steps";
import { notificationText } from "../messages";
import { icon, type Row, RowTree } from "../row-tree";
import type { Services } from "../services";
import { provideDecorations } from "./decorations";
import { Filter } from "./filter";
import { type EntryGroup, groupEntries } from "./groups";
import type { PullRequestLists } from "./lists";
import { type PullRequestRow, pullRequestRow, tooltipOf } from "./rows";
import { freshnessOf, noticesOf, problemRows, viewState } from "./status";
import { repositoryId } from "./target";

export const VIEW_ID = "premerge.pullRequests";

const SHORTEST_PAUSE_MS = 50;
// The window needs time for each row, and redraws that come faster queue up. Marks arrive many times a second.
const PAUSE_A_ROW_MS = 5;

const ROWS_A_CHUNK = 50;

/** The window is slow to draw many hundreds of rows, so the rest of a long group waits behind one that expands. */
function inChunks(id: string, entries: readonly Entry[], toRow: (entry: Entry) => Row): Row[] {
  const rest = entries.slice(ROWS_A_CHUNK);
  const more = {
    id: `${id}/more`,
    label: `${rest.length} more`,
    iconPath: icon("ellipsis"),
    children: () => inChunks(`${id}/more`, rest, toRow),
    // Not shown; it makes a change among these rows count as one in the view's appearance.
    contents: digestOf(
      rest.map(({ pull, reason, mark, decision }) => [pull.fingerprint, reason, mark?.tone, decision]),
    ),
  };
  return [...entries.slice(0, ROWS_A_CHUNK).map(toRow), ...(rest.length > 0 ? [more] : [])];
}

class Tree extends RowTree {
  resolveTreeItem(item: vscode.TreeItem, row: Row | PullRequestRow): vscode.TreeItem {
    return "entry" in row ? Object.assign(item, { tooltip: tooltipOf(row.entry) }) : item;
  }
}

/** The Pull Requests view. */
export class PullRequestView implements vscode.Disposable {
  readonly filter: Filter;
  private readonly tree = new Tree(VIEW_ID, () => this.rows, { canSelectMany: true });
  private readonly subscriptions: { dispose(): unknown }[];
  private rows: Row[] = [];
  private drawn?: string;
  private redrawnAt = 0;
  private timer?: NodeJS.Timeout;
  /** Ids of the rows that the user collapsed. */
  private readonly collapsed = new Set<string | undefined>();

  constructor(
    private readonly services: Services,
    private readonly lists: PullRequestLists,
  ) {
    const { view } = this.tree;
    const redraw = () => this.schedule("user");
    this.filter = new Filter(services.context.workspaceState, redraw);
    this.subscriptions = [
      this.tree,
      provideDecorations(),
      lists.onDidChange(() => this.schedule("news")),
      view.onDidChangeVisibility(redraw),
      view.onDidCollapseElement(({ element }) => this.collapsed.add(element.id)),
      view.onDidExpandElement(({ element }) => this.collapsed.delete(element.id)),
      vscode.workspace.onDidChangeConfiguration(redraw),
    ];
    this.draw();
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  /** What the user asked for is drawn at once; news waits until the last redraw has had its time. */
  private schedule(cause: "user" | "news"): void {
    const rows = this.lists.all.reduce((total, { list }) => total + (list?.pullRequests.length ?? 0), 0);
    const rest = cause === "news" ? this.redrawnAt + rows * PAUSE_A_ROW_MS - Date.now() : 0;
    if (this.timer && cause === "news") return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.draw(), Math.max(SHORTEST_PAUSE_MS, rest));
  }

  private draw(): void {
    this.timer = undefined;
    const { all } = this.lists;
    const state = viewState(this.lists);
    const only = all.length === 1 ? all[0] : undefined;
    const needed = all.flatMap(({ entries }) => entries.filter(({ step }) => STEPS[step].yours)).length;
    const notices = [this.lists.problem, ...(only && state === "listed" ? noticesOf(only) : [])].filter(Boolean);
    const description = [only && freshnessOf(only), this.filter.summary, only && fullName(only.repository)];
    Object.assign(this.tree.view, {
      badge: { value: needed, tooltip: `${count(needed, "pull request needs", "pull requests need")} you` },
      description: description.filter(Boolean).join(" · "),
      message: notices.length > 0 ? notificationText(notices.join(" ")) : undefined,
    });
    void vscode.commands.executeCommand("setContext", VIEW_ID, state);
    void vscode.commands.executeCommand("setContext", "premerge.pullRequestsFiltered", this.filter.summary !== "");
    this.show(state !== "listed" ? [] : only ? this.listRows(only, false) : all.map((it) => this.repositoryRow(it)));
    if (this.tree.view.visible) for (const inbox of all) setImmediate(() => this.fillMarks(inbox));
  }

  /** A redraw closes an open hover and can swallow a click, so it is skipped when nothing would look different. */
  private show(rows: Row[]): void {
    const appearance = JSON.stringify(rows, (key, value: unknown) => {
      if (key === "entry") return [(value as Entry).pull.fingerprint, (value as Entry).mark, (value as Entry).decision];
      return key === "command" || key === "rootUri" ? undefined : value;
    });
    if (appearance === this.drawn) return;
    [this.rows, this.drawn, this.redrawnAt] = [rows, appearance, Date.now()];
    this.tree.redraw();
  }

  private groupsOf(inbox: Inbox): EntryGroup[] {
    const byVerdict = vscode.workspace.getConfiguration(VIEW_ID).get<string>("groupBy") === "verdict";
    const admitted = inbox.entries.filter((entry) => this.filter.admits(entry));
    const prefix = repositoryId(inbox.repository);
    return groupEntries(admitted, byVerdict).map((group) => ({ ...group, id: `${prefix}/${group.id}` }));
  }

  /** VS Code does not say which rows are scrolled into view, so those nearest the top of open groups come first. */
  private fillMarks(inbox: Inbox): void {
    const shown = this.groupsOf(inbox).flatMap(({ id, entries }) => (this.collapsed.has(id) ? [] : entries));
    inbox.fillMarks([...new Set([...shown, ...inbox.entries])]).catch((error: unknown) => {
      this.services.log.warn(messageOf(error));
    });
  }

  private repositoryRow(inbox: Inbox): Row {
    const rows = this.listRows(inbox, true);
    const open = inbox.list && `${inbox.list.total} open`;
    return {
      id: repositoryId(inbox.repository),
      label: fullName(inbox.repository),
      description: [freshnessOf(inbox), open].filter(Boolean).join(" · "),
      tooltip: noticesOf(inbox).join("\n") || undefined,
      iconPath: icon("repo"),
      collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
      // A row that first appears with no children stays collapsed when it gets some.
      children: rows.length > 0 ? rows : [{ label: inbox.list ? "No pull request is open" : "Reading…" }],
    };
  }

  private listRows(inbox: Inbox, explain: boolean): Row[] {
    const { repository } = inbox;
    const rootUri = this.lists.checkoutsOf(repository)[0]?.root;
    const toRow = (entry: Entry) => {
      const target = { pullRequest: { repository, number: entry.pull.number }, rootUri };
      const readWeakening = () => inbox.weakeningOf(entry).catch(messageOf);
      return pullRequestRow(entry, { target, current: inbox.current, readWeakening });
    };
    const groups = this.groupsOf(inbox).map(({ id, label, entries }): Row => ({
      id,
      label,
      description: inbox.current ? String(entries.length) : `${entries.length} · stale`,
      collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
      children: inChunks(id, entries, toRow),
    }));
    const clear = { title: "Clear Filter", command: "premerge.clearPullRequestFilter" };
    const noMatch = { label: "No pull request matches. Clear the filter", iconPath: icon("filter"), command: clear };
    return [...problemRows(inbox, explain), ...(groups.length === 0 && inbox.entries.length > 0 ? [noMatch] : groups)];
  }
}
