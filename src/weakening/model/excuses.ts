import { print } from "../code/print";
import { type Code, contains, type Of } from "../code/tree";
import type { Departure } from "./flow";
import { mark } from "./marks";
import { type Mark, nameOf, type Unit } from "./model";
import { joined, type Place } from "./place";
import { mentions } from "./words";

/** `if (error.code === "EBUSY") error = undefined`, in a callback that was handed the error, lets that error pass. */
export function clearedError(code: Of<"assign">, { inCallback, conditions, scope }: Place): Mark[] {
  const [name, when] = [print(code.target), joined(conditions)];
  const isCleared = /^(?:e|err|error)$/.test(name) && /^(?:null|undefined)$/.test(print(code.value));
  if (!isCleared || !inCallback || !scope.isVariable(name) || when === undefined || !mentions(when, name)) return [];
  return [{ ...mark("swallow", code), when }];
}

/** A data provider that goes on to its next case before it yields this one skips that case. */
export function passedOverCase(
  { exit, conditions }: Departure,
  statement: Code,
  rest: Code[],
  unit: Unit,
  { scope }: Place,
): Mark[] {
  const isProvider = unit.kind === "helper" && /provide|data|cases|examples/i.test(nameOf(unit));
  const yields = rest.some((code) => code.kind === "exit" && code.how === "yield");
  // Loops that combine values leave out the pairs that make no case, as in `if (from == to) continue`.
  const relatesVariables = (code: Code) =>
    code.kind === "binary" && [code.left, code.right].every((side) => scope.isVariable(print(side)));
  if (!isProvider || !yields || conditions.some(relatesVariables) || exit.how !== "continue") return [];
  return [{ ...mark("skip", statement, ""), when: joined(conditions.map(print)) }];
}

/** A callback that leaves before `done()` only waits for a later call: the test cannot end without what follows. */
export function waitsForDone(statement: Code, rest: Code[], { parameters }: Unit): boolean {
  const endsTest = (code: Code) => contains(code, (part) => part.kind === "name" && part.name === "done");
  return parameters.includes("done") && !endsTest(statement) && rest.some(endsTest);
}
