import type { Quantity } from "../code/quantity";
import type { Code } from "../code/tree";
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
  /** It tells the runner that a test passed, wherever it stands. */
  rewrites?: true;
  /** Its condition is something that is not known. */
  isGuess?: true;
  /** The condition under which it applies; absent if it always does. */
  when?: Code;
  /** That condition, with names replaced by their values. */
  meaning?: Code;
  /** For a retry, the number of further attempts. */
  times?: number;
  /** What to write in its place to take it back; empty to delete it. If absent, the edit that made it is reverted. */
  undo?: string;
  /** The whole statement, if the span is only its condition. */
  statement?: Span;
  /** The table row to which it applies. */
  row?: string;
  /** The call of the helper in which it stands. The span is then that of the call. */
  via?: Call;
  /** Says what happened, where the marked text would not. */
  reason?: string;
}

/** A condition that can keep a check from running. The span is the condition, or the statement that leaves early. */
export interface Guard extends Span {
  /** Absent if the check can never run. */
  when?: Code;
  /** That condition, with names replaced by their values. */
  meaning?: Code;
  /** It asks about a table's row or a helper's argument, so it may only tell old cases from new ones. */
  picksCase?: boolean;
  /** The whole statement. */
  statement: Span;
}

/** What stands at one path of an expected structure. In a `partial` one, fields that are not listed go unchecked. */
export interface Field {
  kind: "value" | "empty" | "wildcard" | "partial";
  code: Code;
}

/** One fact that a test asserts. An assertion may state several, which then share its span. */
export interface Check extends Span {
  subject: Code;
  /** The subject, with names replaced by their values. */
  origin: Code;
  /** The assertion as it is written, wherever that is. */
  text: string;
  /** The names that the assertion is spelled with, such as `expect.not.toBe`. */
  form: string;
  /** The arguments of the assertion that no claim reads, apart from its message. */
  options: Code[];
  aspect?: Aspect;
  /** Absent for a form that is not known. */
  strength?: Strength;
  negated?: boolean;
  expected?: Code;
  /** The expected value, with names replaced by their values. */
  value?: Code;
  /** The paths of an expected structure, and what stands at each. */
  fields?: ReadonlyMap<string, Field>;
  /** How many different outcomes are accepted. */
  alternatives?: number;
  /** It is asked of all the items of a list, or of some. */
  quantifier?: "all" | "some";
  /** The subject and expected value of each, where it is a choice among claims. */
  choices?: { origin: Code; value?: Code }[];
  /** `isDefault` if the framework chose it; `units` tells one kind of approximate assertion from another. */
  tolerance?: Quantity & { guessed?: boolean; isDefault?: boolean; units?: string; center?: Quantity };
  bound?: Quantity & { side: "upper" | "lower"; inclusive: boolean };
  /** The subject is asserted as a bare condition, which in many languages is the same as equality with true. */
  asCondition?: boolean;
  /** It guards the test's own set-up, so that losing it is no news. */
  incidental?: boolean;
  /** It is a condition and a plain `throw`. */
  thrown?: boolean;
  /** The name of the function that makes it, where only that name says that it asserts. */
  custom?: string;
  /** The call of the helper in which it stands. The span is then that of the call. */
  via?: Call;
  guards: Guard[];
  /** The calls, loops and functions around it that may not run it. */
  wrappers?: string[];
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
  rows?: Code[];
}

export interface Call extends Span {
  name: string;
  /** The name by which its definition would be found. */
  reference?: string;
  /** The last name of what it is called on. */
  receiver?: string;
  args: Code[];
  /** The whole call, in one spelling. */
  text: string;
  /** Its result is not used. */
  isStatement: boolean;
  swallowed?: Check["swallowed"];
  /** The checks, marks and steps of its helper stand among those of the caller. */
  isInlined?: boolean;
  /** The body of what it calls, in one spelling, if that is test code which was found. */
  helper?: string;
}

/** A statement or marker that is no check: it prepares, feeds or runs what is checked. */
export interface Step extends Span {
  /** Without the bodies of its functions and branches, whose statements are steps of their own. */
  code: Code;
  /** The same with names replaced by their values; of an assignment to a variable, the value alone. */
  origin: Code;
  /** It is a decorator, attribute, option or base class of the declaration. */
  isMarker?: boolean;
  /** It is what a loop runs over. */
  isLoop?: boolean;
  /** A condition or a loop around it decides how often it is taken. */
  isConditional?: boolean;
  /** The call of the helper in which it stands. The span is then that of the call. */
  via?: Call;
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
   * suite that only names the file which holds it. A `plugin` is a hook into the runner itself.
   */
  form?: "example" | "override" | "reference" | "plugin";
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
  /** Its own, and those of the helpers that it calls. So are its steps. */
  checks: Check[];
  steps: Step[];
  calls: Call[];
  /** The names that the helpers of its own file call, and that were not found. */
  innerNames: string[];
}

export const emptyBody = () => ({ marks: [], tables: [], checks: [], steps: [], calls: [], innerNames: [] });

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

/** 0 is the strongest. An unknown form counts as strong, so that nothing is guessed against it. */
export const rankOf = ({ strength }: Check) => (strength ? STRENGTHS.indexOf(strength) : 0);

export const isType = ({ strength, bound, aspect }: Check) => strength === "bound" && !bound && !aspect;

export const isAboutError = ({ aspect }: Check) => aspect === "error" || aspect === "message";
