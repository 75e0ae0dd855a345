import type { Evidence } from "../signals/model";
import { capitalized } from "../text/format";
import type { Outcome } from "../weakening/finding";

/** What became of the edit that a row of the test-weakening card shows. Undefined for a row that is no finding. */
export function outcomeOf({ rule, priority, unconfirmed }: Evidence): Outcome | undefined {
  if (rule === undefined) return undefined;
  return unconfirmed ? "not-judged" : priority === "low" ? "changed" : "weakened";
}

/** What happened, in two or three words, such as "Test skipped". */
export function happeningOf({ rule, unconfirmed }: Evidence): string | undefined {
  if (unconfirmed) return "Not judged";
  return rule && capitalized(rule.replace(/^ci-/, "CI-").replaceAll("-", " "));
}
