import type { Change } from "../../change/model";
import { count, truncate } from "../../text/format";
import type { Finding, Priority, RuleId, TextEdit } from "../finding";
import type { Comparison, UnitPair } from "../match/compare";
import type { Retelling } from "../match/new-tests";
import { type Check, isEnforced, nameOf, type Unit } from "../model/model";
import type { Production } from "../production";
import type { Found } from "../repeats";
import type { Source, Span } from "../source";
import { dormancyDoubt } from "./dormant";

export interface Evidence extends Comparison {
  change: Change;
  production: Production;
  retelling: Retelling;
  /** CI gains a job or an entry of a matrix. */
  addsSetup: boolean;
}

export type Rule = (evidence: Evidence) => Finding[];

interface Report {
  rule: RuleId;
  priority: Priority;
  message: string;
  /** Why the loss may not be real, in words that follow "but". It makes the finding low and unconfirmed. */
  doubt?: string;
  /** The unit concerned, on the head side if it has one there. */
  unit: Unit;
  /** On the head side, or on the base side of a deleted file. */
  at: Span;
  base?: [Unit, Span];
  restore?: TextEdit[];
  removal?: boolean;
  /** What it shares with findings in other files that are the same matter. */
  cause?: string;
}

export function finding(report: Report): Found {
  const { rule, priority, message, unit, at, base, restore, removal, cause } = report;
  const doubt = report.doubt ?? (priority === "low" ? undefined : dormancyDoubt(base?.[0] ?? unit, unit));
  const { before, after, deleted, editable } = unit.sides;
  return {
    rule,
    priority: doubt ? "low" : priority,
    path: after.path,
    ...(before.path !== after.path && { oldPath: before.path }),
    ...(deleted ? before : after).range(at),
    message: doubt ? `${message}, but ${doubt}` : message,
    ...(doubt && { unconfirmed: true }),
    ...(unit.kind !== "helper" && unit.names.length > 0 && { test: unit.names }),
    ...(unit.kind === "test" &&
      base &&
      base[0].names.join("\n") !== unit.names.join("\n") &&
      base[0].kind === "test" && { oldTest: base[0].names }),
    ...(deleted && { fileDeleted: true }),
    ...(removal && { removal }),
    ...(cause && { cause }),
    ...(base && { base: { path: base[0].source.path, ...base[0].source.range(base[1]) } }),
    ...(restore && editable && { restore }),
  };
}

/** Code as one short line. */
export function quote(source: Source, span: Span): string {
  const text = source.text.slice(span.start, Math.min(span.end, span.start + 2000));
  return truncate(text.replace(/\s*\n\s*(\.?)/g, (_, dot: string) => dot || " ").trim(), 90);
}

export function describe(unit: Unit): string {
  if (unit.names.length === 0) return "This file";
  const name = `"${truncate(nameOf(unit).replace(/\s+/g, " "), 80)}"`;
  return unit.kind === "test" ? name : `${unit.kind === "suite" ? "The suite" : "The helper"} ${name}`;
}

/** `"a"`, or `"a" and 2 more tests`. */
export function describeAll(first: Unit, amount: number): string {
  return amount > 1 ? `${describe(first)} and ${count(amount - 1, "more test")}` : describe(first);
}

// Without what formatters change.
const tokensOf = (text: string) => Array.from(text.matchAll(/[\w.]+|[^\s,;"'`]/g));

/** `before → after`, leaving out a long start that both share. */
export function change(pair: UnitPair, before: Span, after: Span): string {
  const [old, current] = [pair.before.source.slice(before), pair.after.source.slice(after)];
  const [a, b] = [tokensOf(old), tokensOf(current)];
  const differing = [...a, undefined].findIndex((token, position) => !token || token[0] !== b[position]?.[0]);
  const isLong = (a[differing - 1]?.index ?? 0) > 60;
  const rest = (source: Source, span: Span, tokens: RegExpExecArray[]) =>
    isLong
      ? `…${quote(source, { ...span, start: span.start + (tokens[Math.max(0, differing - 3)]?.index ?? 0) })}`
      : quote(source, span);
  return `${rest(pair.before.source, before, a)} → ${rest(pair.after.source, after, b)}`;
}

/** The checks that survive in tests that ran and still run, each with its pair. */
export function survivingChecks({ pairs }: Comparison): { pair: UnitPair; before: Check; after: Check }[] {
  return pairs
    .filter(({ before, after }) => isEnforced(before) && isEnforced(after))
    .flatMap((pair) => pair.checks.map(([before, after]) => ({ pair, before, after })));
}
