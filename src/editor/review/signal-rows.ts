import { basename } from "node:path";
import * as vscode from "vscode";
import {
  EVIDENCE_ROWS,
  gapLabel,
  locationLabel,
  measurementLabel,
  notRead,
  showingLabel,
  stateLabel,
} from "../../review/wording";
import { stateMark } from "../../review/marks";
import type { Evidence, Signal } from "../../signals/model";
import { plainLine } from "../../text/escape";
import { icon, type Row } from "../row-tree";
import type { Place } from "./documents";

const COLORS = {
  high: "problemsErrorIcon.foreground",
  medium: "problemsWarningIcon.foreground",
  low: "descriptionForeground",
  inconclusive: "descriptionForeground",
  clear: "testing.iconPassed",
};

function stateIcon(signal: Pick<Signal, "state" | "priority">): vscode.ThemeIcon {
  const mark = stateMark(signal);
  return icon(mark.icon, COLORS[mark.tone]);
}

/** A row for each signal, with its evidence below. `open` gives the command for a place, or for the whole review. */
export function signalRows(signals: readonly Signal[], id: string, open: (place?: Place) => vscode.Command): Row[] {
  return signals.map((signal): Row => {
    const expanded = signal.id === "test-weakening" && signal.state === "attention";
    const children = detailRows(signal, open);
    return {
      id: `${id}/${signal.id}/${signal.state}`,
      label: signal.title,
      description: plainLine(`${stateLabel(signal)} · ${signal.reason}`),
      tooltip: [signal.reason, ...signal.measurements.map(measurementLabel)].join("\n"),
      accessibilityInformation: { label: plainLine(`${signal.title}, ${stateLabel(signal)}. ${signal.reason}`) },
      iconPath: stateIcon(signal),
      collapsibleState: expanded ? vscode.TreeItemCollapsibleState.Expanded : undefined,
      command: children.length === 0 ? open() : undefined,
      children,
    };
  });
}

function detailRows({ evidence, unread }: Signal, open: (place?: Place) => vscode.Command): Row[] {
  const gaps = notRead({ unread }).map((gap): Evidence => ({ text: `Not read: ${gapLabel(gap)}`, path: gap.path }));
  const all = [...evidence, ...gaps];
  const rows = all.slice(0, EVIDENCE_ROWS).map(({ path, line, ...row }): Row => {
    const where = path === undefined || row.text === path ? "" : locationLabel({ path: basename(path), line });
    return {
      label: plainLine(row.text),
      description: plainLine([row.tag, where].filter(Boolean).join(" · ")),
      tooltip: [row.text, row.note, row.rule, locationLabel({ path, line })].filter(Boolean).join("\n"),
      iconPath: row.priority && stateIcon({ state: "attention", priority: row.priority }),
      command: open(path === undefined ? undefined : { path, line }),
    };
  });
  return all.length > rows.length
    ? [...rows, { description: showingLabel(all.length), label: "…", command: open() }]
    : rows;
}
