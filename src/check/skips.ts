import { PremergeError } from "../errors";
import type { Row } from "./model";
import type { Job } from "./plan";

const sameName = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

/** The user's reason for skipping something that goes by these names. */
export function skipReason(skips: ReadonlyMap<string, string>, ...names: string[]): string | undefined {
  return [...skips].find(([skipped]) => names.some((name) => sameName(name, skipped)))?.[1];
}

export function skipReasonOf(skips: ReadonlyMap<string, string>, { name, validation }: Job): string | undefined {
  return skipReason(skips, name, validation.name, validation.family ?? name);
}

export function skipped(reason: string): Pick<Row, "result" | "skipped" | "note"> {
  return { result: "NOT VERIFIED", skipped: true, note: `Skipped by the user: ${reason.replace(/([^.!?])$/, "$1.")}` };
}

/** A misspelt name must not let the validation run, or look skipped, by surprise. */
export function requireKnownSkips(skips: ReadonlyMap<string, string>, names: readonly string[]): void {
  const unknown = [...skips.keys()].find((skip) => !names.some((name) => sameName(name, skip)));
  if (unknown === undefined) return;
  const remedy = `Skip one of: ${[...new Set(names)].join(", ")}.`;
  throw new PremergeError("bad-argument", `No validation is named "${unknown}".`, remedy);
}
