import { lastName } from "../code/chain";
import { type Code, contains, type Of } from "../code/tree";
import type { Source } from "../source";
import type { Context } from "./context";
import type { Table, Unit } from "./model";
import { allWords } from "./words";

/** Calls that run their block once, at once, and let its failure through. */
const RUNS_ITS_BLOCK =
  /^(?:assert(?:All|Softly|Multiple)|Multiple|aggregate_failures|act|step|Run|map|times|tap|transaction|open|chdir|mktmpdir|freeze|travel\w*|stub|block_on|scope|Promise|(?:[wW]ith|[uU]sing|in)(?:in$|[A-Z_]\w*))$/;
const TRIES_AGAIN = /wait|retry|poll|eventually|until|toPass/i;

export const LOOP = "a loop";

const within = (context: Context, wrapper: string): Context => ({
  ...context,
  wrappers: [...(context.wrappers ?? []), wrapper],
});

/** The context of a function that is given to a call, which may run it late, again or never. */
export function inArgumentOf(call: Of<"call">, helper: Code | undefined, context: Context, source: Source): Context {
  const [name, opening] = [lastName(call), source.text.slice(source.lineAt(call.start).start, call.start)];
  if (call.callee.kind === "function") return /\bgo $/.test(opening) ? within(context, "a goroutine") : context;
  const isWaitedFor = /\b(?:await|return) $/.test(opening) && !TRIES_AGAIN.test(name);
  const letsFailuresThrough = helper
    ? !contains(helper, ({ kind }) => kind === "try")
    : RUNS_ITS_BLOCK.test(name) || isWaitedFor;
  return letsFailuresThrough ? context : within(context, `${name}(…)`);
}

/** The context of a local function, which checks nothing unless it is called. */
export function inFunction({ name }: Of<"function">, unit: Unit, context: Context): Context {
  const isUnused = name && unit.kind !== "suite" && !isMentionedTwice(name.name, unit.source.slice(unit));
  return isUnused ? within(context, `${name.name}, which nothing calls`) : context;
}

export const isMentionedTwice = (name: string, text: string) =>
  allWords(text).filter((word) => word === name).length > 1;

/** The context of a loop's body. A list that is worked out may be empty. */
export function inLoop({ variables, over }: Of<"loop">, table: Table | undefined, context: Context): Context {
  return variables && over && !table?.rows && !/^x?range$/.test(lastName(over)) ? within(context, LOOP) : context;
}
