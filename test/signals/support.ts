import { evaluateSignals } from "../../src/signals/evaluate";
import { changeOf } from "../support/change";

const read = (value) => ({ state: "read", value });
export const DENIED = { state: "unavailable", reason: "Access was denied." };
export const UNREAD = { kind: "unread", reason: "could not be fetched" };

export const linesOf = (amount) => Array.from({ length: amount }, (_, index) => `line ${index}\n`).join("");
export const described = (body, rest = {}) => read({ source: "pull-request", title: "", body, ...rest });
export const checked = (results, rest = {}) => read({ source: "github", results, ...rest });

/** The three stages for a change between two trees. Options that name no stage go to `changeOf`. */
export function inputOf({
  before = {},
  after = { "README.md": "Text\n" },
  weakening = {},
  metadata = described(""),
  checks = checked([]),
  files = undefined,
  ...options
} = {}) {
  const nothingFound = {
    findings: [],
    edits: [],
    unread: [],
    testChanges: [],
    compared: { testFiles: 0, configFiles: 0 },
  };
  const analyzed = { change: changeOf(before, after, options), weakening: { ...nothingFound, ...weakening } };
  return { metadata, checks, files: files ?? read(analyzed) };
}

export async function signalOf(id, scenario) {
  const signals = await evaluateSignals(inputOf(scenario), scenario.config ?? {});
  return signals.find((signal) => signal.id === id);
}

/** The priority at attention, otherwise the state. */
export const outcomeOf = (signal) => signal.priority ?? signal.state;
