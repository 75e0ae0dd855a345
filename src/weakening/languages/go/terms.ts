import { argumentsOf, lastName } from "../../code/chain";
import * as lower from "../../code/lower";
import { print } from "../../code/print";
import { at, type Code, negation, type Of } from "../../code/tree";
import { callAt } from "../common/statements";
import { fails } from "./assertions";

const NAMED_ERROR = /\b(?:Err[A-Z]\w*|EOF|Canceled|DeadlineExceeded|syscall\.E[A-Z]+)\b|\berr\b.*"\w/;
const PLATFORM = /\bruntime\.GO(?:OS|ARCH)\b/;

const isNilTest = (code: Code) => code.kind === "binary" && code.operator === "!=" && print(code.right) === "null";

/** Whether two terms accept either no error or one named error, as `err != nil && err != io.EOF` does. */
const tolerates = (first: Code, second: Code) => isNilTest(first) && NAMED_ERROR.test(print(second));

/** Tells the terms of a failing condition that are checked from those that only say when, however they are nested. */
export const regrouped = (code: Of<"if">): Of<"if"> =>
  code.alternative.length > 0 ? code : withGuardOutside(withToleratedError(code));

// In `if err != nil && !errors.Is(err, want) { fail }` the first term only says when the second is checked.
function withGuardOutside(code: Of<"if">): Of<"if"> {
  const { condition, consequence } = code;
  if (condition.kind !== "binary" || condition.operator !== "&&" || !consequence.some(fails)) return code;
  const { left, right } = condition;
  if (tolerates(right, left)) return { ...code, condition: { ...condition, left: right, right: left } };
  const [outer, inner] = PLATFORM.test(print(right)) ? [right, left] : [left, right];
  const isGuard = PLATFORM.test(print(outer)) || (isNilTest(outer) && !tolerates(outer, inner));
  return isGuard ? { ...code, condition: outer, consequence: [{ ...code, condition: inner }] } : code;
}

// A tolerated error is one check, also where it is spelled as one inside a condition.
function withToleratedError(code: Of<"if">): Of<"if"> {
  const [only, other] = code.consequence;
  const inner = only && !other ? failingCondition(only) : undefined;
  if (!only || !inner) return code;
  const [first, second] = isNilTest(inner) ? [inner, code.condition] : [code.condition, inner];
  const isExcuse = second.kind === "not" || (second.kind === "binary" && second.operator === "!=");
  if (!isExcuse || !tolerates(first, second)) return code;
  const condition = at(code.condition, lower.operation("&&", first, second));
  return { ...code, condition, consequence: [callAt(only, "Fatal", [])] };
}

function failingCondition(code: Code): Code | undefined {
  if (code.kind === "if")
    return code.alternative.length === 0 && code.consequence.some(fails) ? code.condition : undefined;
  const [, error, expected] = argumentsOf(code);
  if (!error) return undefined;
  if (lastName(code) === "NoError")
    return at(code, lower.operation("!=", error, at(error, { kind: "literal", type: "null", value: "null" })));
  if (!expected) return undefined;
  if (/^(?:ErrorIs|EqualError)$/.test(lastName(code)))
    return negation(at(code, lower.operation("==", error, expected)));
  // `Equal` takes the error's text second.
  const isText = lastName(code) === "Equal" && print(expected) === "err";
  return isText ? negation(at(code, lower.operation("==", expected, error))) : undefined;
}
