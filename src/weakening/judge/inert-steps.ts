import { chainOf, lastName } from "../code/chain";
import { print } from "../code/print";
import { type Code, contains } from "../code/tree";
import { isLog, isTidying } from "../model/flow";
import { nameOf, type Step, type Unit } from "../model/model";

export const isWait = (name: string) =>
  /sleep|delay|timeout|deadline|^wait(?!_?for_?(?:selector|url))|^flush|^tick$|^import:$/i.test(name);

export const actsOnAll = ({ form }: Unit) => form === "plugin";

export const STUBS =
  /^allow|mock|stub|patch|spy|^when$|^andReturn|^will|^then(?:Return|Throw)|^(?:push|append|add|put|insert|set\w*)$/i;

/** What a test tells its runner, other than a result. */
const BOOKKEEPING =
  /^(?:done|(?:t|b|tb|s|suite|this|test|assert)\.(?:Helper|Parallel|Cleanup|Run|slow|plan|end|done|comment))$/;
const INERT_MARKER =
  /^(?:\w*Test(?:Case|Method|Class|Fixture)?|test|Fact|Theory|public|private|protected|internal|static|final|sealed|partial|abstract|virtual|async|void|[oO]verride|Nested|Display\w*|Description|SuppressWarnings|SuppressMessage|Deprecated|Obsolete|allow|expect|doc|cfg|cfg_attr|edition\d+|Repeat\w*|Skippable\w+|Requires\w+Code|derive|inline|Tag|Category|Trait|Order|Collection|Before\w*|After\w*|fixture|(?:static|class)method|property|covers\w*|group|param|return|throws|var|object|patch)$/i;

/** A hook that runs after the tests and checks nothing. */
export const isTearDown = (unit: Unit) =>
  unit.isHook && /^(?:after|tear_?down)/i.test(nameOf(unit)) && unit.checks.length === 0;

const valueIn = (code: Code): Code => (code.kind === "assign" || code.kind === "exit" ? (code.value ?? code) : code);

/** It logs, waits, tidies up or imports, none of which decides what a test accepts. */
export function isInert({ code, isMarker }: Step, unit: Unit): boolean {
  const { kind } = unit;
  if (isTearDown(unit) && code.kind === "call") return true;
  const value = valueIn(code);
  if (isMarker) return value.kind === "literal" || INERT_MARKER.test(lastName(value)) || /timeout/i.test(print(value));
  // An alias is judged where it is used.
  if (
    kind === "suite" &&
    code.kind === "assign" &&
    code.target.kind !== "member" &&
    !contains(value, (part) => part.kind === "call" || (part.kind === "literal" && value.kind !== "if"))
  )
    return true;
  const names = chainOf(value).map(({ name }) => name);
  return (
    isLog(value) ||
    (value.kind === "literal" && code === value) ||
    names[0] === "require" ||
    isTidying(lastName(value)) ||
    (code.kind !== "assign" && (isWait(lastName(value)) || BOOKKEEPING.test(names.join("."))))
  );
}
