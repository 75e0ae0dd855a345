import type { Change } from "../../change/model";
import type { Comparison } from "../align/compare";
import type { Outcome, RuleId, TextEdit } from "../finding";
import { languageOf } from "../languages/registry";
import type { Step, Unit } from "../model/model";
import { type Span, spanOf } from "../source";
import type { Verdict } from "../verdict";
import type { Additions } from "./additions";
import type { Production } from "./production";
import { type Reason, REASONS } from "./wording";

/** All that the judging of tests sees. */
export interface Evidence extends Comparison {
  change: Change;
  production: Production;
  additions: Additions;
  /** Whether a step only gives a table or a limit, which is judged where it is used. */
  isReadByChecks: (step: Step, unit: Unit) => boolean;
  /** Whether a step gives the result of a helper that a check reads, or that sets a limit or decides on a skip. */
  decides: (step: Step, unit: Unit) => boolean;
  /** Whether the base has tests in or below the folder of a file. */
  hadTestsIn: (path: string) => boolean;
}

interface Judgement {
  /** Weakened, unless it says otherwise or has a `doubt`. */
  outcome?: Outcome;
  /** Why it is not judged. */
  doubt?: Reason;
  rule?: RuleId;
  priority?: Verdict["priority"];
  message: string;
  /** The unit concerned, on the head side if it has one there. */
  unit: Unit;
  /** On the head side, or on the base side of a deleted file. */
  at: Span;
  base?: [Unit, Span];
  restore?: TextEdit[];
  removal?: boolean;
  cause?: string;
}

export function verdict({
  outcome = "weakened",
  doubt,
  message,
  unit,
  at,
  base,
  restore,
  ...rest
}: Judgement): Verdict {
  const reason =
    doubt ?? (outcome === "weakened" && mayNotHaveRun(base?.[0] ?? unit, unit) ? "mayNotHaveRun" : undefined);
  const { before, after, deleted, editable } = unit.sides;
  const [old, span] = deleted ? [unit, at] : (base ?? []);
  const isRenamed = unit.kind === "test" && old?.kind === "test" && old.names.join("\n") !== unit.names.join("\n");
  return {
    ...rest,
    outcome: reason ? "not-judged" : outcome,
    message: reason ? `${message}, but ${REASONS[reason]}` : message,
    ...(old && span && { before: { ...spanOf(span), source: deleted ? before : old.source } }),
    ...(!deleted && { after: { ...spanOf(at), source: after } }),
    ...(unit.kind !== "helper" && unit.names.length > 0 && { test: unit.names }),
    ...(isRenamed && { oldTest: old.names }),
    ...(restore && editable && { restore }),
  };
}

const SET_ASIDE = /(?:^|\/)(?:tests?[_-])?(?:failing|broken|quarantined?|disabled|known[_-]?(?:failures|issues))\//i;
const FIXTURES = /(?:^|\/)(?:_*fixtures?_*|testdata)\/|\.fixture\.\w+$/;
const FOREIGN =
  /(?:^|\/)(?:vendor(?:ed)?|third[_-]?party)\/|(?:^|\/)(?:lib|src)\/(?:[^/]+\/){0,3}templates\/(?:[^/]+\/){1,3}tests?\//;

/** Whether a file stood where runners do not look: among fixtures, in others' code, or in a folder of disabled tests. */
function mayNotHaveRun(before: Unit, after: Unit): boolean {
  const [old, current] = [before.source.path, after.sides.after.path];
  const isFixture = FIXTURES.test(old) && languageOf(old)?.collects(old) !== "by-name";
  return isFixture || FOREIGN.test(old) || (SET_ASIDE.test(old) && !SET_ASIDE.test(current));
}
