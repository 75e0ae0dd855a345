import type { Quantity } from "../code/quantity";
import type { Source, Span } from "../source";

/** Strongest first. */
export const STRENGTHS = ["exact", "subset", "pattern", "bound", "presence", "vacuous"] as const;

/**
 * `subset` includes approximate and order-blind equality, `pattern` containment and a choice of values, `bound` types,
 * and `presence` truthiness and "anything but". A `vacuous` check cannot fail.
 */
export type Strength = (typeof STRENGTHS)[number];

/** What a check is about, where that is not the subject's value. */
export type Aspect = "length" | "error" | "message" | "calls";

/** Something that changes whether a test runs, or whether its failure counts. */
export interface Mark extends Span {
  kind: "skip" | "focus" | "expect-failure" | "retry" | "swallow";
  /** The condition under which it applies; absent if it always does. */
  when?: string;
  /** For a retry, the number of further attempts. */
  times?: number;
  /** What to write in its place to take it back; empty to delete it. If absent, the edit that made it is reverted. */
  undo?: string;
  /** The whole statement, if the span is only its condition. */
  statement?: Span;
  /** The table row to which it applies. */
  row?: string;
  /** The helper in which it stands. The span is then that of the call. */
  via?: string;
  /** Says what happened, where the marked text would not. */
  reason?: string;
}

/** A condition that can keep a check from running. The span is the condition, or the statement that leaves early. */
export interface Guard extends Span {
  /** Absent if the check can never run. */
  when?: string;
  /** The whole statement. */
  statement: Span;
}

export type Field = "value" | "empty" | "wildcard";

/** One fact that a test asserts. An assertion may state several, which then share its span. */
export interface Check extends Span {
  subject: string;
  /** The subject with its variable replaced by that variable's value. */
  origin: string;
  aspect?: Aspect;
  /** Absent for a form that is not known. */
  strength?: Strength;
  negated?: boolean;
  expected?: string;
  /** The expected value, with a variable replaced by its value. */
  value?: string;
  /** The paths of an expected structure, and what stands at each. */
  fields?: ReadonlyMap<string, Field>;
  /** How many different outcomes are accepted. */
  alternatives?: number;
  /** `isDefault` if the framework chose it; `units` tells one kind of approximate assertion from another. */
  tolerance?: Quantity & { guessed?: boolean; isDefault?: boolean; units?: string };
  bound?: Quantity & { side: "upper" | "lower"; inclusive: boolean };
  /** The subject is asserted as a bare condition, which in many languages is the same as equality with true. */
  asCondition?: boolean;
  /** It guards the test's own set-up, so that losing it is no news. */
  incidental?: boolean;
  /** It is a condition and a plain `throw`. */
  thrown?: boolean;
  /** The name of the project's own assertion function that makes it. */
  custom?: string;
  /** The helper in which it stands. The span is then that of the call. */
  via?: string;
  guards: Guard[];
  /** It stands in a loop, or in a local function that is used more than once. */
  repeated?: boolean;
  /** The condition around it, if both of its branches check something. */
  branch?: Span;
  /** What keeps its failure from failing the test. */
  swallowed?: Span & { how: "caught" | "logged" | "expected" | "unawaited"; statement: Span };
}

export interface Table extends Span {
  /** Its rows are the arguments of a parameterised test, not the items of a loop. */
  feedsParameters?: boolean;
  /** Absent if they are computed, or defined elsewhere. */
  rows?: (Span & { text: string })[];
}

export interface Call extends Span {
  name: string;
  /** The last name of what it is called on. */
  receiver?: string;
  args: string[];
  /** Its result is not used. */
  isStatement: boolean;
  swallowed?: Check["swallowed"];
  /** The condition under which it is made. */
  when?: string;
  /** Its definition, if that is in the same file. */
  helper?: Unit;
}

/** A changed file. A side that does not exist, or is no text, is empty. */
export interface Sides {
  before: Source;
  after: Source;
  deleted: boolean;
  /** The head side is text, which an edit can be applied to. */
  editable: boolean;
  /** False for a source file that also holds tests. */
  isTestFile: boolean;
}

/** A test, or something that holds or serves tests. A file is a suite with no names. */
export interface Unit extends Span {
  kind: "suite" | "test" | "helper";
  /** A helper that the framework runs around each test. */
  isHook: boolean;
  /**
   * An `example` is a test in documentation, and an `override` takes the place of an inherited test. A `reference` is a
   * suite that only names the file which holds it.
   */
  form?: "example" | "override" | "reference";
  /** A test that only passes or only fails, whatever the code does. */
  isPlaceholder?: boolean;
  /** The names of its suites, then its own. */
  names: string[];
  title: Span;
  source: Source;
  sides: Sides;
  parent?: Unit;
  /** How many tests and suites it holds directly. */
  size: number;
  parameters: string[];
  /** The names of the classes that it extends. */
  bases: string[];
  /** Its code in one spelling, without its name and markers. Empty for a suite. */
  body: string;
  /** Its own and those that it inherits. */
  marks: Mark[];
  tables: Table[];
  checks: Check[];
  calls: Call[];
}

export const nameOf = (unit: Unit) => unit.names.at(-1) ?? unit.source.path;

/** Whether a unit's file has this text before the change and after it. */
export const isOnBothSides = ({ sides }: Unit, text: string) =>
  sides.before.text.includes(text) && sides.after.text.includes(text);

export const rowsOf = (unit: Unit) => unit.tables.flatMap(({ rows }) => rows ?? []);

export const isAlways = (unit: Unit, kind: Mark["kind"]) =>
  unit.marks.some((mark) => mark.kind === kind && mark.when === undefined);

/** Whether a failure in it could fail the run. */
export const isEnforced = (unit: Unit) => !isAlways(unit, "skip") && !isAlways(unit, "expect-failure");

const isReachable = (check: Check) => check.guards.every(({ when }) => when !== undefined);

export const canFail = (check: Check) => check.strength !== "vacuous" && !check.swallowed && isReachable(check);

/** The checks that a test is there for. */
export const tellingChecks = ({ checks }: Unit) => checks.filter((check) => canFail(check) && !check.incidental);

// A test that only holds other tests goes or stays with them, and one that neither calls nor checks did nothing.
export function isRunningTest(unit: Unit): boolean {
  if (unit.kind !== "test" || !isEnforced(unit) || unit.isPlaceholder) return false;
  if (tellingChecks(unit).length > 0) return true;
  return unit.size === 0 && unit.form !== "example" && unit.body !== "" && !/^(?:return|yield) \[/.test(unit.body);
}
