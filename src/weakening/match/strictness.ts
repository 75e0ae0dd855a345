import { languageOf } from "../languages/registry";
import type { Check } from "../model/model";
import type { UnitPair } from "./compare";

/** Whether the same values are now compared by an assertion that lets more pass as equal. */
export function comparesLoosely(before: Check, after: Check, pair: UnitPair): boolean {
  if (before.subject !== after.subject || before.expected !== after.expected || after.negated || after.aspect)
    return false;
  if (before.via !== undefined || after.via !== undefined) return false;
  const [old, { source }] = [pair.before.source.slice(before), pair.after];
  const current = source.slice(after);
  const isLooser = languageOf(source.path)?.comparesLoosely?.(old, current, source.text);
  // The project's own assertion says so in its name, and the new one is the same but for that word.
  const plainName = before.custom?.replace(/_strict(?:ly)?|Strict(?:ly)?/, "");
  return (
    isLooser === true || (plainName !== undefined && plainName !== before.custom && current.includes(`${plainName}(`))
  );
}
