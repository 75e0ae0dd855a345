import { argumentsOf, lastName, receiverOf, vocabulary } from "../../code/chain";
import * as lower from "../../code/lower";
import type { Lower, Lowering, Syntax } from "../../code/lower";
import { print } from "../../code/print";
import { at, type Code, type Of, type Shape } from "../../code/tree";
import { type Span, spanOf } from "../../source";

/** A lowering whose keys are node types with spaces between them. */
export const byType = (entries: Record<string, Lower>): Lowering => Object.fromEntries(vocabulary(entries));

export const nameAt = (span: Span, name: string): Code => at(span, { kind: "name", name });

export const textAt = (span: Span, value: string): Code => at(span, { kind: "literal", type: "string", value });

export const booleanAt = (span: Span, value: boolean): Code =>
  at(span, { kind: "literal", type: "boolean", value: String(value) });

export const callAt = (span: Span, name: string, args: Code[]): Of<"call"> =>
  at(span, { kind: "call", callee: nameAt(span, name), args });

export const field =
  (name: string): Lower =>
  (node) =>
    node.get(name);

export const lastChild: Lower = (node) => node.children.at(-1)?.code() ?? lower.nothing(node);

export const branch: Lower = (node) => ({
  kind: "if",
  condition: node.get("condition"),
  consequence: node.body("consequence"),
  alternative: node.body("alternative"),
});

export const countingIn = (loop: Syntax | undefined): Code[] =>
  ["initializer", "initialize", "init", "update", "increment"].flatMap((field) => loop?.body(field) ?? []);

export const loop =
  (variables: string, over: string): Lower =>
  (node) => ({
    kind: "loop",
    variables: node.field(variables)?.code(),
    over: node.field(over)?.code(),
    counting: countingIn(node),
    body: node.body("body"),
  });

export function classOf(node: Syntax, markers: Code[], nameField = "name"): Extract<Shape, { kind: "class" }> {
  const name = node.name(nameField) ?? { ...spanOf(node), name: "" };
  return { kind: "class", name, bases: [], markers, body: lower.lazy(() => node.body("body")) };
}

/** A type by its last name, without its package and its arguments. */
export const typeName: Lower = (node) => ({ kind: "name", name: /(\w+)\s*(?:<|$)/.exec(node.text)?.[1] ?? node.text });

export const parameterNames = (list: Syntax | undefined): string[] =>
  (list?.children ?? []).map((each) => each.field("name")?.text ?? /\w*$/.exec(each.text)?.[0] ?? "");

export function joined(span: Span, operator: "&&" | "||", [first, ...others]: Code[]): Code | undefined {
  return first && others.reduce((left, right) => at(span, lower.operation(operator, left, right)), first);
}

const MARGIN = /^\(?\d|margin|slack|tolerance|epsilon|delta/i;

export const binary: Lower = (node) => {
  const code = lower.binary(node);
  if (code.kind !== "binary") return code;
  const { operator, left, right } = code;
  // Formatters cut long strings into sums, and join them again.
  if (operator === "+" && left.kind === "literal" && right.kind === "literal" && left.type === "string")
    return { kind: "literal", type: "string", value: left.value + right.value };
  // `elapsed + 10 >= limit` lowers the limit, and is about `elapsed`.
  if (/^[<>]=?$/.test(operator) && left.kind === "binary" && left.operator === "+" && MARGIN.test(print(left.right)))
    return lower.operation(operator, left.left, at(right, lower.operation("-", right, left.right)));
  const [owner, [other]] = [receiverOf(left), argumentsOf(left)];
  const isOrdering = /^[cC]ompareTo$/.test(lastName(left)) && /^[<>]=?$/.test(operator) && print(right) === "0";
  return isOrdering && owner && other ? lower.operation(operator, owner, other) : code;
};

/** The name of the call that stands for a check that its argument gave no error, which the source makes by syntax. */
export const SUCCEEDS = "expect?";

/** An error that is assigned to `_` is one whose check is swallowed. */
export function discarded(span: Span, result: Code): Code {
  const handlers = [{ ...spanOf(span), types: [], body: [] }];
  return at(span, { kind: "try", body: [callAt(span, SUCCEEDS, [result])], handlers, cleanup: [] });
}

/** Whether code is a call that is given no function, whose checks would not be swallowed with its error. */
export const isPlainCall = (code: Code | undefined) =>
  code?.kind === "call" && [code.callee, ...code.args].every(({ kind }) => kind !== "function");

/** One case of a `switch`, `select` or `match`. */
export interface Arm extends Span {
  /** Absent for the default. */
  condition?: Code;
  body: Code[];
}

// A default that throws is there for the compiler.
const isUnreachable = (code: Code) => code.kind === "exit" && code.how === "throw" && !/Assert/.test(print(code));

/** Says a choice among arms as `if … else if …`. */
export function choice(whole: Span, arms: Arm[]): Extract<Shape, { kind: "block" }> {
  const bodyOf = (arm?: Arm) => (arm?.body ?? []).filter((code) => code.kind !== "exit" || code.how !== "break");
  const statements = arms.reduceRight(
    (alternative, arm): Code[] =>
      arm.condition
        ? [
            at(arm === arms[0] ? whole : arm, {
              kind: "if",
              condition: arm.condition,
              consequence: bodyOf(arm),
              alternative,
            }),
          ]
        : alternative,
    bodyOf(arms.find(({ condition }) => !condition)).filter((code) => !isUnreachable(code)),
  );
  return { kind: "block", statements };
}

/** That a value equals one of a case's labels. With no value, the labels are conditions themselves. */
export function isAmong(span: Span, value: Code | undefined, labels: Code[], operator = "=="): Code | undefined {
  const tests = labels.map((label) => (value ? at(label, lower.operation(operator, value, label)) : label));
  return joined(span, "||", tests);
}
