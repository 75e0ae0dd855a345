import { stateMark } from "../review/marks";
import { stateLabel } from "../review/wording";
import type { Evidence, Signal, SignalId } from "../signals/model";
import { count } from "../text/format";
import { type Distinct, distinctOf } from "./differences";
import { GATES } from "./gates/list";
import type { Candidate, Gate } from "./model";
import { GATE_WORDS } from "./wording";

export interface Cell {
  candidate: Candidate;
  /** The state in a word, where the label does not say it. */
  word?: string;
  label: string;
  mark?: { icon: string; tone: string };
  reason: string;
  evidence: Evidence[];
  todo?: string;
  signal?: Signal;
}

type Content = Omit<Cell, "candidate">;

export interface ScoreRow {
  id: string;
  title: string;
  /** One for each candidate, in their order. */
  cells: Cell[];
}

interface Section {
  title: string;
  rows: ScoreRow[];
}

const GATE_MARKS: Record<Gate["state"], Cell["mark"]> = {
  passed: { icon: "pass", tone: "clear" },
  "not-required": { icon: "dash", tone: "inconclusive" },
  failed: { icon: "error", tone: "high" },
  unknown: { icon: "question", tone: "medium" },
};

const SIGNAL_ORDER: SignalId[] = [
  ...(["test-weakening", "test-coverage-balance", "validation-evidence"] as const),
  ...(["dependency-surface", "scope-spread", "task-context"] as const),
];

const NOT_READ: Content = { label: "Not read", reason: "Not every changed file could be listed.", evidence: [] };

/** The table that every front draws. */
export function scorecardOf(candidates: readonly Candidate[]): Section[] {
  const row = (id: string, title: string, cellOf: (it: Candidate) => Content) => ({
    id,
    title,
    cells: candidates.map((candidate) => ({ candidate, ...cellOf(candidate) })),
  });
  const gates = GATES.map(({ key, title }) => row(key, title, (it) => gateCell(it.gates[key])));
  if (!candidates.some(({ details }) => details)) return [{ title: "Gates", rows: gates }];

  const signals = SIGNAL_ORDER.map((id) => {
    const signalOf = ({ details }: Candidate) => details?.signals.find((signal) => signal.id === id);
    return row(id, candidates.map(signalOf).find(Boolean)?.title ?? id, (it) => signalCell(signalOf(it)));
  });
  const change = [row("diff", "Diff", diffCell), row("tests", "Tests added", testsCell)];
  if (candidates.length > 1) {
    change.push(row("distinct", "Only here", (it) => distinctCell(distinctOf(it, candidates))));
  }
  return [
    { title: "Gates", rows: gates },
    { title: "Signals", rows: signals },
    { title: "Change", rows: change },
  ];
}

function gateCell({ state, label, reason, evidence, todo }: Gate): Content {
  const word = GATE_WORDS[state] === label ? undefined : GATE_WORDS[state];
  return { word, label, mark: GATE_MARKS[state], reason, evidence, todo: todo?.text };
}

function signalCell(signal: Signal | undefined): Content {
  if (!signal) return NOT_READ;
  return { label: stateLabel(signal), mark: stateMark(signal), reason: signal.reason, evidence: [], signal };
}

const fileRow = (path: string): Evidence => ({ text: path, path });
const testRow = ({ name, path }: Distinct["tests"][number]): Evidence => ({ text: name, path, tag: "test" });

function diffCell({ details }: Candidate): Content {
  if (!details) return NOT_READ;
  const label = `+${details.additions} −${details.deletions}`;
  const files = details.contents?.files;
  if (!files) return { ...NOT_READ, label };
  return { label, reason: `It changes ${count(files.length, "file")}.`, evidence: files.map(fileRow) };
}

function testsCell({ details }: Candidate): Content {
  const tests = details?.contents?.tests;
  if (!tests) return NOT_READ;
  const reason = `It adds ${count(tests.length, "running test")} that Premerge recognises.`;
  return { label: String(tests.length), reason, evidence: tests.map(testRow) };
}

function distinctCell(distinct: Distinct | undefined): Content {
  if (!distinct) return NOT_READ;
  const { files, tests } = distinct;
  const parts = [files.length > 0 && count(files.length, "file"), tests.length > 0 && count(tests.length, "test")];
  const label = parts.filter(Boolean).join(", ");
  if (label === "") return { label: "Nothing", reason: "Each of its files and tests is in another too.", evidence: [] };
  const evidence = [...files.map(fileRow), ...tests.map(testRow)];
  return { label, reason: "No other candidate changes these files or adds these tests.", evidence };
}
