import type { HandoffResult } from "./model";

export const OUTCOME_NAMES: Record<HandoffResult["outcome"], string> = {
  drafted: "Drafted",
  "handed-off": "Handed off",
  "already-handed-off": "Already handed off",
  halted: "Halted",
  stopped: "Stopped",
};
