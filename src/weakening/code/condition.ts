import type { Span } from "../source";
import { lastName, receiverOf, vocabulary } from "./chain";
import { print } from "./print";
import { at, booleanOf, type Code, negation } from "./tree";

/** A condition that something out of sight decides, in words. */
export const phrase = (span: Span, name: string): Code => at(span, { kind: "name", name });

function joinedBy(operator: "&&" | "||", conditions: (Code | undefined)[]): Code | undefined {
  const [first, ...others] = conditions.filter((condition) => condition !== undefined);
  return first && others.reduce((left, right) => at(right, { kind: "binary", operator, left, right }), first);
}

/** Undefined, which always holds, if there is none. */
export const allOf = (...conditions: (Code | undefined)[]) => joinedBy("&&", conditions);

/** The value of a condition that does not depend on anything. */
export function truthOf(code: Code): boolean | undefined {
  if (code.kind === "literal") return booleanOf(code) ?? (code.type !== "null" && !["", "0"].includes(code.value));
  if (code.kind === "name") return code.name === "undefined" ? false : undefined;
  if (code.kind === "list" && code.items().length > 0) return true;
  if (code.kind === "not") {
    const operand = truthOf(code.operand);
    return operand === undefined ? undefined : !operand;
  }
  if (code.kind !== "binary" || !["&&", "||"].includes(code.operator)) return undefined;
  const [left, right] = [truthOf(code.left), truthOf(code.right)];
  const deciding = code.operator === "||";
  if (left === deciding || right === deciding) return deciding;
  return left === right ? left : undefined;
}

/** `truthOf`, for a condition whose names were replaced by their values. */
export function valueOf(code: Code): boolean | undefined {
  if (code.kind === "not") return valueOf(code.operand) === undefined ? undefined : !valueOf(code.operand);
  if (code.kind !== "binary" || !/^[=!]=$/.test(code.operator)) return truthOf(code);
  const [left, right] = [code.left, code.right].map((side) =>
    print(side) === "undefined" ? "null" : side.kind === "literal" || side.kind === "list" ? print(side) : undefined,
  );
  return left === undefined || right === undefined ? undefined : (left === right) === (code.operator === "==");
}

/** A question that a condition asks: a name or call, or a comparison with a constant. */
interface Question {
  subject: string;
  operator?: string;
  limit?: Code;
}

type Formula = (answers: number) => boolean;

const OPPOSITES = vocabulary({ "!=": "==", ">=": "<", ">": "<=" });
const MOST_QUESTIONS = 12;

/**
 * Whether one of `conclusions` holds wherever `premise` does. An absent condition always holds. It tries every
 * consistent set of answers to the questions that they ask, and says no if those are too many.
 */
export function implies(premise: Code | undefined, conclusions: (Code | undefined)[]): boolean {
  if (conclusions.some((each) => !each || (premise && print(each) === print(premise)))) return true;
  const questions = new Map<string, Question>();
  const ask = (question: Question): Formula => {
    const key = [question.subject, question.operator, question.limit && print(question.limit)].join(" ");
    questions.set(key, question);
    const bit = 1 << [...questions.keys()].indexOf(key);
    return (answers) => (answers & bit) !== 0;
  };
  const formulaOf = (code: Code | undefined): Formula => {
    const constant = code ? truthOf(code) : true;
    if (!code || constant !== undefined) return () => constant === true;
    const plain = withChoicesOpened(code);
    if (plain.kind === "not") return opposite(formulaOf(plain.operand));
    if (plain.kind !== "binary") return ask({ subject: print(plain) });
    const { operator, left, right } = plain;
    if (operator === "&&" || operator === "||") {
      const [first, second] = [formulaOf(left), formulaOf(right)];
      return operator === "&&" ? (it) => first(it) && second(it) : (it) => first(it) || second(it);
    }
    if (operator === "==" && booleanOf(right) !== undefined) return formulaOf(booleanOf(right) ? left : negation(left));
    const asked = ask({ subject: print(left), operator: OPPOSITES.get(operator) ?? operator, limit: right });
    return OPPOSITES.has(operator) ? opposite(asked) : asked;
  };
  const [given, wanted] = [formulaOf(premise), conclusions.map(formulaOf)];
  if (questions.size > MOST_QUESTIONS) return false;
  const isPossible = consistencyOf([...questions.values()]);
  for (let answers = 0; answers < 2 ** questions.size; answers++) {
    if (given(answers) && !wanted.some((holds) => holds(answers)) && isPossible(answers)) return false;
  }
  return true;
}

const opposite =
  (formula: Formula): Formula =>
  (answers) =>
    !formula(answers);

// `system in ["a", "b"]` is `system == "a" || system == "b"`.
function withChoicesOpened(code: Code): Code {
  const isCall = code.kind === "call" && /^(?:includes?\??|[cC]ontains)$/.test(lastName(code));
  const [left, list] = isCall
    ? [code.args[0], receiverOf(code)]
    : code.kind === "binary" && code.operator === "in"
      ? [code.left, code.right]
      : [];
  if (!left || list?.kind !== "list") return code;
  const tests = list.items().map((right) => at(code, { kind: "binary", operator: "==", left, right }));
  return joinedBy("||", tests) ?? code;
}

function consistencyOf(questions: Question[]): Formula {
  const rules = questions.flatMap((first, a) =>
    questions.flatMap((second, b) => {
      const answer = a === b ? undefined : follows(first, second);
      return answer === undefined ? [] : [{ from: 1 << a, to: 1 << b, answer }];
    }),
  );
  return (answers) => rules.every(({ from, to, answer }) => !(answers & from) || !!(answers & to) === answer);
}

/** What a yes to one question says of another about the same value. */
function follows(first: Question, second: Question): boolean | undefined {
  if (first.subject !== second.subject || !first.limit || !second.limit) return undefined;
  if (first.operator === "==" && second.operator === "==")
    return first.limit.kind === "literal" && second.limit.kind === "literal" ? false : undefined;
  const [a, b] = [print(first.limit), print(second.limit)];
  if (!second.operator?.startsWith("<") || a.replace(/[\d.,]+/g, "") !== b.replace(/[\d.,]+/g, "")) return undefined;
  // This orders versions as well as whole numbers.
  const order = a.localeCompare(b, "en", { numeric: true });
  const isBelow = order < 0 || (order === 0 && second.operator === "<=");
  return first.operator === "==" ? isBelow : isBelow && first.operator?.startsWith("<") ? true : undefined;
}
