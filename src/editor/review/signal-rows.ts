import { basename } from "node:path";
import * as vscode from "vscode";
import { stateMark } from "../../review/marks";
import { happeningOf, outcomeOf } from "../../review/outcomes";
import { EVIDENCE_ROWS, gapLabel, locationLabel, notRead, showingLabel, stateLabel } from "../../review/wording";
import type { Evidence, Signal } from "../../signals/model";
import { plainLine } from "../../text/escape";
import { count } from "../../text/format";
import { withoutBackticks } from "../messages";
import { icon, type Row } from "../row-tree";
import type { Place } from "./documents";

/** Gives the command for a place, or for the whole review. */
type Opener = (place?: Place) => vscode.Command;

const COLORS = {
  high: "problemsErrorIcon.foreground",
  medium: "problemsWarningIcon.foreground",
  low: "problemsInfoIcon.foreground",
  inconclusive: "descriptionForeground",
  clear: "testing.iconPassed",
};

export function tonedIcon(name: string, tone?: keyof typeof COLORS): vscode.ThemeIcon {
  return icon(name, tone && COLORS[tone]);
}

function stateIcon(signal: Pick<Signal, "state" | "priority" | "off">): vscode.ThemeIcon {
  const mark = stateMark(signal);
  return tonedIcon(mark.icon, mark.tone);
}

/** A row for each signal that asks for a look, with its evidence below, and one for all the others. */
export function signalRows(signals: readonly Signal[], id: string, open: Opener): Row[] {
  const toRow = (signal: Signal): Row => {
    const expanded = signal.id === "test-weakening" && signal.state !== "clear";
    const children = evidenceRows(signal, open);
    const reason = withoutBackticks(signal.reason);
    return {
      id: `${id}/${signal.id}/${signal.state}`,
      label: signal.title,
      description: plainLine(`${stateLabel(signal)} · ${reason}`),
      tooltip: reason,
      accessibilityInformation: { label: plainLine(`${signal.title}, ${stateLabel(signal)}. ${reason}`) },
      iconPath: stateIcon(signal),
      collapsibleState: expanded ? vscode.TreeItemCollapsibleState.Expanded : undefined,
      command: children.length === 0 ? open() : undefined,
      children,
    };
  };
  const quiet = signals.filter(({ state, off }) => state === "clear" || off);
  const off = quiet.filter((signal) => signal.off).length;
  const folded = {
    id: `${id}/clear`,
    label: `${count(quiet.length - off, "signal is", "signals are")} clear${off > 0 ? `, ${off} off` : ""}`,
    iconPath: stateIcon({ state: "clear", priority: null }),
    children: quiet.map(toRow),
  };
  return [...signals.filter((it) => !quiet.includes(it)).map(toRow), ...(quiet.length > 0 ? [folded] : [])];
}

/** Each row leads with what happened, since a side bar cuts off the rest. */
export function evidenceRows({ evidence, unread }: Signal, open: Opener): Row[] {
  const gaps = notRead({ unread }).map((gap): Evidence => ({ text: `Not read: ${gapLabel(gap)}`, path: gap.path }));
  const all = [...evidence, ...gaps];
  const rows = all.slice(0, EVIDENCE_ROWS).map((row): Row => {
    const { path, line, priority, unconfirmed } = row;
    const where = path === undefined || row.text === path ? "" : locationLabel({ path: basename(path), line });
    const text = withoutBackticks([happeningOf(row), row.text].filter(Boolean).join(": "));
    const state = outcomeOf(row) === "not-judged" ? "inconclusive" : "attention";
    return {
      label: plainLine(text),
      description: plainLine([!unconfirmed && row.tag, where].filter(Boolean).join(" · ")),
      tooltip: [text, row.note, locationLabel(row)].filter(Boolean).join("\n"),
      iconPath: priority && stateIcon({ state, priority }),
      command: open(path === undefined ? undefined : { path, line }),
    };
  });
  return all.length > rows.length
    ? [...rows, { description: showingLabel(all.length), label: "…", command: open() }]
    : rows;
}
