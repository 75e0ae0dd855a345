import { count } from "../../text/format";
import type { Difference } from "../code/compare";
import type { TextEdit } from "../finding";
import type { Unit } from "../model/model";
import type { Span } from "../source";
import type { Verdict } from "../verdict";
import { type Evidence, verdict } from "./verdicts";
import { describe, type Reason, showDifference } from "./wording";

/** An edit after which a test is as strict as before, but expects or is fed something else. */
export interface Alteration {
  before: Span;
  after: Span;
  differences: Difference[];
  /** Stands in for the differences, where they do not tell what changed. */
  summary?: string;
  restore?: TextEdit[];
}

export const isAlteration = (item: Verdict | Alteration): item is Alteration => "differences" in item;

const MOST_SHOWN = 3;

/** One line for all that a test now says otherwise of the behaviour. Only a change to that behaviour explains it. */
export function altered(
  alterations: Alteration[],
  before: Unit,
  after: Unit,
  { production }: Evidence,
  doubt?: Reason,
): Verdict[] {
  const [first] = alterations;
  if (!first) return [];
  const all = [
    ...new Set(alterations.flatMap(({ summary, differences }) => summary ?? differences.map(showDifference))),
  ];
  const more = all.length > MOST_SHOWN ? `; and ${count(all.length - MOST_SHOWN, "more change")}` : "";
  const list = all.slice(0, MOST_SHOWN).join("; ") + more;
  return [
    verdict({
      outcome: "changed",
      doubt: production.changed() ? doubt : "unexplained",
      rule: "expectation-changed",
      message: `${describe(after)}: ${list}`,
      unit: after,
      at: first.after,
      base: [before, first.before],
      restore: alterations.length === 1 ? first.restore : undefined,
      cause: list,
    }),
  ];
}
