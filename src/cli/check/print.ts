import type { CheckRun, Log, Problem, Row } from "../../check/model";
import type { PlanPreview } from "../../check/preview";
import { resultText } from "../../check/summary";
import { TEST_INTEGRITY } from "../../config/check-rules";
import { plainLine } from "../../text/escape";
import { count, listSome, shortSha } from "../../text/format";
import { printJson, printProgress, printResult } from "../context";

const MOST_FILES = 50;

export function print({ format }: { format: "text" | "json" }, json: object, lines: readonly string[]): void {
  if (format === "json") printJson({ version: 1, ...json });
  else printResult(lines.map(plainLine).join("\n"));
}

export function printWarning(line: string): void {
  printProgress(`warning: ${line}`);
}

export function problemLines({ message, remedy, files, log }: Problem): string[] {
  return [`${message} ${remedy}`, ...fileLines(files), ...(log ? logLines(log) : [])];
}

export function fileLines(files: Problem["files"]): string[] {
  const lines = files.slice(0, MOST_FILES).map(({ path, detail }) => `  ${path}${detail && ` (${detail})`}`);
  return files.length > MOST_FILES ? [...lines, `  and ${files.length - MOST_FILES} more`] : lines;
}

function logLines({ file, line, lines }: Log): string[] {
  return [...lines.map((text) => `  | ${text}`), `  Log: ${file}:${line}`];
}

export function planLines(plan: PlanPreview): string[] {
  const minutes = (amount: number) => (amount > 0 ? `, ${count(amount, "minute")}` : "");
  const validations = plan.validations.map(({ name, run, paths, applicable, skipped, ...rest }) => {
    if (skipped !== undefined) return `  ${name}: skipped (${skipped})`;
    if (rest.leftOut !== undefined) return `  ${name}: left out, since ${rest.leftOut}`;
    return `  ${name}: ${applicable ? `${run} (${count(paths.length, "path")}${minutes(rest.minutes)})` : "not applicable"}`;
  });
  const source = plan.proposed ? ", proposed from the repository's own scripts" : "";
  return [
    `Plan against ${plan.base.name}${plan.profile === undefined ? "" : ` with the profile ${plan.profile}`}${source}:`,
    ...plan.setup.map(({ name, run }) => `  Setup ${name}: ${run}`),
    ...validations,
    `  ${TEST_INTEGRITY}: built in`,
    ...(plan.unchecked.length > 0 ? [`Unchecked: ${listSome(plan.unchecked, 10)}`] : []),
    ...(plan.minutes > 0 ? [`Estimate: ${count(plan.minutes, "minute")}`] : []),
  ];
}

/** Prints a line when a step starts and when it ends, with the reason for a failure. */
export function progressPrinter(): (run: CheckRun, running: readonly string[]) => void {
  let started = new Set<string>();
  return ({ rows }, running) => {
    const ended = rows.filter(({ name }) => started.has(name) && !running.includes(name));
    const starting = running.filter((name) => !started.has(name)).map((name) => `${name}: running`);
    [...ended.flatMap(rowLines), ...starting].forEach(printProgress);
    started = new Set(running);
  };
}

function rowLines(row: Row): string[] {
  const { name, seconds, log, findings = [], commit, patch } = row;
  return [
    `${name}: ${resultText(row)}${seconds === undefined ? "" : ` in ${seconds} s`}`,
    ...(log && (log.lines.length > 0 || row.result === "FAIL") ? logLines(log) : []),
    ...findings.map(({ path, line, message }) => `  ${path}:${line} ${message}`),
    ...(commit === undefined ? [] : [`  Committed what it rewrote as ${shortSha(commit)}.`]),
    ...(patch === undefined ? [] : [`  Undid the changes made while it ran. To have them: git apply ${patch}`]),
  ];
}
