import { thresholdsOf } from "../config/review-policy";
import type { Config } from "../config/schema";
import { dependencySurface } from "./dependency-surface";
import { listGaps } from "./files";
import type { ReadChange, Signal, SignalInput } from "./model";
import { scopeSpread } from "./scope-spread";
import { taskContext } from "./task-context";
import { testCoverageBalance } from "./test-coverage-balance";
import { testWeakening } from "./test-weakening";
import { validationEvidence } from "./validation-evidence";
import { unavailable, type Verdict } from "./verdict";
import { findWorkspaces } from "./workspaces";

type Rule = (read: ReadChange) => Verdict | Promise<Verdict>;

/** All six signals: attention by priority, then inconclusive, then clear. */
export async function evaluateSignals(input: SignalInput, config: Config): Promise<Signal[]> {
  const thresholds = thresholdsOf(config);
  const onFiles = await withFiles(input);
  const signals: Signal[] = [
    { id: "task-context", title: "Task context", ...taskContext(input, thresholds) },
    { id: "scope-spread", title: "Scope spread", ...(await onFiles((read) => scopeSpread(read, thresholds))) },
    {
      id: "test-coverage-balance",
      title: "Test coverage balance",
      ...(await onFiles((read) => testCoverageBalance(read, thresholds))),
    },
    { id: "test-weakening", title: "Test weakening", ...(await onFiles(testWeakening)) },
    {
      id: "dependency-surface",
      title: "Dependency surface",
      ...(await onFiles((read) => dependencySurface(read, input.metadata))),
    },
    { id: "validation-evidence", title: "Validation evidence", ...validationEvidence(input) },
  ];
  return signals.sort(byUrgency);
}

/** Gives the way to run a rule that needs the changed files. */
async function withFiles({ files, metadata }: SignalInput): Promise<(rule: Rule) => ReturnType<Rule>> {
  if (files.state === "unavailable") return () => unavailable("The changed files could not be read.", files.reason);
  const { change } = files.value;
  const read = { ...files.value, missing: listGaps(change, metadata), workspaces: await findWorkspaces(change) };
  return (rule) => rule(read);
}

const ORDER = ["high", "medium", "low", "inconclusive", "clear"];
const rankOf = (signal: Signal) => ORDER.indexOf(signal.priority ?? signal.state);

export function byUrgency(a: Signal, b: Signal): number {
  return rankOf(a) - rankOf(b);
}
