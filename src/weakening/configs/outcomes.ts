import { quote, type Verdict } from "../verdict";
import type { Place } from "./place";

/** A verdict that is not yet tied to the changed lines. */
export interface Draft extends Verdict {
  /** Where on the base side the edit lies, should the lines of both places be unchanged. */
  region?: Place;
}

export type Places = Pick<Draft, "before" | "after" | "region">;

/** Why an edit is not judged. */
export const REASONS = {
  replaced: (name: string) => `${quote(name)} may make up for it`,
  madeUpFor: "the rest of the change may make up for it",
  unguarded: "it may not have guarded a merge",
  otherEvents: "the check may now be left out where it was needed",
  unknownCommand: "what it checks is not known",
  unknownSetting: "its effect is not known",
  runTime: "its effect is known only when it runs",
};

export const kept = (what: string, places: Places): Draft => ({ outcome: "kept", message: `${what}.`, ...places });

/** Something checks less. With a doubt about that, the edit is not judged. */
export function loss(what: string, details: Omit<Draft, "outcome" | "message">, doubt?: string): Draft {
  if (doubt === undefined) return { ...details, outcome: "weakened", message: `${what}.` };
  return { ...details, outcome: "not-judged", message: `${what}; ${doubt}.` };
}
