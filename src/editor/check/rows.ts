import * as vscode from "vscode";
import type { CheckRun, Log, Problem, Result, Row as ResultRow } from "../../check/model";
import { resultText } from "../../check/summary";
import { passedOver } from "../../check/verdict";
import { UP_TO_DATE } from "../../config/check-rules";
import { plainLine } from "../../text/escape";
import { count, shortSha } from "../../text/format";
import { icon, type Row } from "../row-tree";
import { headlineOf, type Mark, MARKS } from "./headline";
import type { CheckSession } from "./session";

/** The argument of the commands in a validation's menu. */
export interface ValidationRow extends Row {
  name: string;
}

const { Expanded } = vscode.TreeItemCollapsibleState;
const MOST_FILES = 200;

const RESULT_MARKS: Record<Result, Mark> = {
  PASS: MARKS.passed,
  FAIL: MARKS.failed,
  "NOT VERIFIED": MARKS.doubtful,
  "NO COVERAGE": { icon: "question" },
  "NOT APPLICABLE": { icon: "dash", color: "descriptionForeground" },
  "NOT RUN": { icon: "circle-slash", color: "testing.iconFailed" },
};

const iconOf = (mark: Mark) => icon(mark.icon, mark.color);

/** What the view shows of one work tree; nothing if it was never checked. */
export function sessionRows(session: CheckSession): Row[] {
  const { activity, problem, lastRun, repository } = session;
  const { root } = repository;
  if (problem) return problemRows(problem, root);
  const headline = headlineOf(session);
  if (!headline) return [];
  const run = activity ? activity.run : lastRun;
  return [
    {
      // The editor remembers a row that had no children as collapsed, so each run gets a new id.
      id: `${root.fsPath}:${run?.startedAt ?? ""}`,
      rootUri: root,
      contextValue: activity ? "running" : "run",
      label: headline.label,
      description: plainLine(headline.description),
      tooltip: headline.tooltip,
      iconPath: iconOf(headline),
      collapsibleState: Expanded,
      children: run && [
        ...setupRows(session, run),
        ...(activity ? run.rows : failuresFirst(run.rows)).map((row) => resultRow(session, run, row)),
        ...noteRows(run, root),
      ],
    },
  ];
}

/** The view opens a few rows high. */
function failuresFirst(rows: readonly ResultRow[]): ResultRow[] {
  return rows.toSorted((a, b) => Number(b.result === "FAIL") - Number(a.result === "FAIL"));
}

function problemRows({ code, files, log }: Problem, root: vscode.Uri): Row[] {
  const canRebase = code === "conflict" || code === "behind";
  return [
    ...files.slice(0, MOST_FILES).map(({ path, detail }) => fileRow(root, path, detail)),
    ...(log ? logRows(log) : []),
    ...(canRebase ? [actionRow("Rebase onto Base", "premerge.rebase", root)] : []),
    actionRow("Run Premerge Check", "premerge.runCheck", root),
  ];
}

export function actionRow(title: string, command: string, root: vscode.Uri): Row {
  return { label: title, iconPath: icon("arrow-right"), command: { title, command, arguments: [root] } };
}

const SHOW_OUTPUT = { title: "Show Output", command: "premerge.showCheckOutput" };

function setupRows({ activity }: CheckSession, { rows }: CheckRun): Row[] {
  const setups = activity?.running.filter((name) => !rows.some((row) => row.name === name)) ?? [];
  return setups.map((name) => ({
    label: plainLine(name),
    description: "running",
    iconPath: iconOf(MARKS.running),
    command: SHOW_OUTPUT,
  }));
}

function resultRow(
  { activity, repository: { root }, isStale }: CheckSession,
  run: CheckRun,
  row: ResultRow,
): ValidationRow {
  const common = { name: row.name, rootUri: root, label: plainLine(row.name) };
  if (activity?.running.includes(row.name)) {
    return { ...common, description: "running", iconPath: iconOf(MARKS.running), command: SHOW_OUTPUT };
  }
  if (activity && row.result === "NOT RUN") {
    const description = activity.skips.has(row.name) ? "will be skipped" : "waiting";
    return { ...common, description, iconPath: icon("circle-large-outline"), contextValue: "skippable" };
  }
  const mark = RESULT_MARKS[row.result];
  const failed = row.result === "FAIL" || row.result === "NOT RUN";
  const time = row.seconds === undefined ? "" : ` · ${duration(row.seconds)}`;
  const outdated = isStale && !activity;
  return {
    ...common,
    id: `${root.fsPath}:${run.startedAt}:${row.name}`,
    contextValue: row.name === UP_TO_DATE ? "behind" : failed && !activity ? "skippable" : undefined,
    description: plainLine(`${resultText(row)}${time}`),
    tooltip: [`${row.name}: ${resultText(row)}`, row.note, ...(row.log?.lines ?? [])].filter(Boolean).join("\n"),
    iconPath: iconOf(outdated ? { ...mark, color: MARKS.stale.color } : mark),
    command: row.log && openAt(vscode.Uri.file(row.log.file), row.log.line),
    collapsibleState: Expanded,
    children: detailRows(row, root),
  };
}

function detailRows({ note, log, findings, commit, patch }: ResultRow, root: vscode.Uri): Row[] {
  const rows: Row[] = (findings ?? []).slice(0, MOST_FILES).map(({ path, line, message }) => ({
    label: plainLine(message),
    description: plainLine(`${path}:${line}`),
    iconPath: icon("go-to-file"),
    command: openAt(vscode.Uri.joinPath(root, path), line),
  }));
  if (note !== undefined && !findings) rows.push({ label: plainLine(note), iconPath: icon("comment") });
  if (log) rows.push(...logRows({ ...log, lines: log.lines.slice(0, 4) }));
  if (commit !== undefined) rows.push({ label: `Committed ${shortSha(commit)}`, iconPath: icon("git-commit") });
  if (patch !== undefined) {
    const command = openAt(vscode.Uri.file(patch));
    rows.push({ label: "Its changes were undone", description: "open the patch", iconPath: icon("discard"), command });
  }
  return rows;
}

function logRows({ file, line, lines }: Log): Row[] {
  const command = openAt(vscode.Uri.file(file), line);
  return lines.map((text) => ({ label: plainLine(text).trim(), iconPath: icon("output"), command }));
}

function noteRows(run: CheckRun, root: vscode.Uri): Row[] {
  const { unchecked, leftChanged, policyEdits, notes, hints } = run;
  const group = (paths: string[], label: string): Row[] => {
    const children = () => paths.slice(0, MOST_FILES).map((path) => fileRow(root, path, ""));
    return paths.length > 0
      ? [{ label, description: count(paths.length, "path"), iconPath: icon("info"), children }]
      : [];
  };
  return [
    ...group(unchecked, "Unchecked"),
    ...group(passedOver(run), "No validation"),
    ...group(leftChanged, "Changed during the run"),
    ...group(policyEdits, "Review policy edited"),
    ...notes.map((note) => ({ label: plainLine(note), iconPath: icon("info") })),
    ...hints.map((hint) => ({ label: plainLine(hint), iconPath: icon("lightbulb") })),
  ];
}

function fileRow(root: vscode.Uri, path: string, detail: string): Row {
  const resourceUri = vscode.Uri.joinPath(root, path);
  return {
    resourceUri,
    label: plainLine(path),
    description: plainLine(detail),
    tooltip: `${path}\n${detail}`.trim(),
    iconPath: vscode.ThemeIcon.File,
    command: openAt(resourceUri),
  };
}

export function openAt(uri: vscode.Uri, line = 1): vscode.Command {
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  return { title: "Open", command: "vscode.open", arguments: [uri, { selection }] };
}

function duration(seconds: number): string {
  const whole = Math.round(seconds);
  return whole < 60 ? `${seconds} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}
