import { thresholdsOf } from "../config/review-policy";
import type { Config } from "../config/schema";
import { dependencySurface } from "./dependency-surface";
import { listGaps } from "./files";
import type { ReadChange, Signal, SignalId, SignalInput } from "./model";
import { scopeSpread } from "./scope-spread";
import { taskContext } from "./task-context";
import { testCoverageBalance } from "./test-coverage-balance";
import { testWeakening } from "./test-weakening";
import { validationEvidence } from "./validation-evidence";
import { turnedOff, unavailable, type Verdict } from "./verdict";
import { findWorkspaces } from "./workspaces";

type Rule = (read: ReadChange) => Verdict | Promise<Verdict>;

/** All six signals: attention by priority, then inconclusive, then clear, then those that are off. */
export async function evaluateSignals(input: SignalInput, config: Config): Promise<Signal[]> {
  const thresholds = thresholdsOf(config);
  const onFiles = await withFiles(input);
  const rules: [SignalId, string, () => ReturnType<Rule>][] = [
    ["task-context", "Task context", () => taskContext(input, thresholds)],
    ["scope-spread", "Scope spread", () => onFiles((read) => scopeSpread(read, thresholds))],
    ["test-coverage-balance", "Test coverage balance", () => onFiles((read) => testCoverageBalance(read, thresholds))],
    ["test-weakening", "Test weakening", () => onFiles(testWeakening)],
    ["dependency-surface", "Dependency surface", () => onFiles((read) => dependencySurface(read, input.metadata))],
    ["validation-evidence", "Validation evidence", () => validationEvidence(input)],
  ];
  const disabled = new Set<SignalId>(config.review?.disabledSignals);
  const signals: Signal[] = [];
  for (const [id, title, judge] of rules)
    signals.push({ id, title, ...(disabled.has(id) ? turnedOff() : await judge()) });
  return signals.sort(byUrgency);
}

/** Gives the way to run a rule that needs the changed files. */
async function withFiles({ files, metadata }: SignalInput): Promise<(rule: Rule) => ReturnType<Rule>> {
  if (files.state === "unavailable") return () => unavailable("The changed files could not be read.", files.reason);
  const { change } = files.value;
  const read = { ...files.value, missing: listGaps(change, metadata), workspaces: await findWorkspaces(change) };
  return (rule) => rule(read);
}

const ORDER = ["high", "medium", "low", "inconclusive", "clear", "off"];
const rankOf = (signal: Signal) => ORDER.indexOf(signal.off ? "off" : (signal.priority ?? signal.state));

export function byUrgency(a: Signal, b: Signal): number {
  return rankOf(a) - rankOf(b);
}
