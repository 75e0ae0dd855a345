import type { Gate, Gates } from "../model";
import { advisor } from "./advisor";
import { checks } from "./checks";
import { compliance } from "./compliance";
import type { GateInput } from "./gate";
import { protection } from "./protection";
import { mergeable, stateOpen } from "./state";
import { threads } from "./threads";

/** The one list that drives collection, the validation of a file of gates, and the scorecard. */
export const GATES = [
  { key: "state_open", title: "Open", judge: stateOpen },
  { key: "ci_green_latest_sha", title: "Checks", judge: checks },
  { key: "mergeable", title: "Mergeable", judge: mergeable },
  { key: "contributor_compliance", title: "Compliance", judge: compliance },
  { key: "branch_protection", title: "Branch protection", judge: protection },
  { key: "automated_threads_resolved", title: "Automated threads", judge: threads },
  { key: "advisor_merge_as_is", title: "Advisor", judge: advisor },
] as const;

type Definition = (typeof GATES)[number];
export type GateKey = Definition["key"];

export function mapGates<T>(valueOf: (gate: Definition) => T): Record<GateKey, T> {
  return Object.fromEntries(GATES.map((gate) => [gate.key, valueOf(gate)])) as Record<GateKey, T>;
}

export function judgeGates(input: GateInput): Gates {
  return mapGates<Gate>(({ judge }) => judge(input));
}
