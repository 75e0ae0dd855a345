import { locationLabel, stateLabel } from "../../review/wording";
import type { Evidence, Signal } from "../../signals/model";
import { listSome } from "../../text/format";
import { distinctOf } from "../differences";
import { GATES } from "../gates/list";
import { type Candidate, competes, holds } from "../model";
import { stepsOf } from "../ranking";
import { GATE_WORDS, NOT_COMPETING } from "../wording";

const MOST_LISTED = 10;

export interface Note {
  label: string;
  text: string;
}

/** What a printed comparison says under a candidate's name, in place of the evidence behind the cells. */
export function notesOn(candidate: Candidate, all: readonly Candidate[]): Note[] {
  const { origin, gates, details } = candidate;
  const { files = [], tests = [] } = distinctOf(candidate, all) ?? {};
  const notes = [
    { label: "Why here", text: competes(candidate) ? origin.text : `${origin.text}; ${NOT_COMPETING}` },
    ...GATES.filter(({ key }) => !holds(gates[key])).map(({ key, title }) => ({
      label: `${title} (${GATE_WORDS[gates[key].state].toLowerCase()})`,
      text: gates[key].reason,
    })),
    ...(details?.signals ?? []).filter(({ state, off }) => state !== "clear" && !off).flatMap(signalNotes),
    { label: "Files only here", text: listSome(files, MOST_LISTED) },
    {
      label: "Tests only here",
      text: listSome(
        tests.map(({ name }) => name),
        MOST_LISTED,
      ),
    },
    ...stepsOf(candidate).map((text) => ({ label: "Must do", text })),
  ];
  return notes.filter(({ text }) => text !== "");
}

function signalNotes(signal: Signal): Note[] {
  const findings = signal.id === "test-weakening" ? signal.evidence.slice(0, MOST_LISTED) : [];
  return [
    { label: `${signal.title} (${stateLabel(signal).toLowerCase()})`, text: signal.reason },
    ...findings.map(findingNote),
  ];
}

function findingNote(row: Evidence): Note {
  return { label: row.rule ?? row.tag ?? "finding", text: [locationLabel(row), row.text, row.note].join(" ").trim() };
}
