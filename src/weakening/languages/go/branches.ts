import { argumentsOf, lastName, receiverOf } from "../../code/chain";
import * as lower from "../../code/lower";
import type { Lower, Syntax } from "../../code/lower";
import { at, type Code, type Shape } from "../../code/tree";
import { spanOf } from "../../source";
import { choice, isAmong, nameAt } from "../common/statements";
import { fails, isAsserter } from "./assertions";
import { regrouped } from "./terms";

/** The items of a field that may be repeated or a list, without the commas between them. */
export const listIn = (node: Syntax, field: string): Code[] =>
  node.fields(field).flatMap((each) => (each.type === "," ? [] : each.statements()));

const initialized = (node: Syntax, statements: Code[]): Shape => ({
  kind: "block",
  statements: [...node.body("initializer"), ...statements],
});

export const branch: Lower = (node) => {
  const condition = difference(node) ?? withComparisons(node.get("condition"));
  const [consequence, alternative] = [node.body("consequence"), node.body("alternative")];
  if (!/^!?assert\.\w+\(/.test(node.field("condition")?.text ?? "") || condition.kind === "binary") {
    const statement = regrouped(at(node, { kind: "if", condition, consequence, alternative }));
    return initialized(node, [...unwrappedErrors(node.field("condition")), statement]);
  }
  // In `if assert.NoError(…) { … }` the test has failed already where the body is passed over.
  return initialized(
    node,
    condition.kind === "not" ? [condition.operand, ...alternative] : [condition, ...consequence],
  );
};

// `if diff := cmp.Diff(want, got); diff != ""` compares the two.
function difference(node: Syntax): Code | undefined {
  const [setting] = /Diff\(|deep\.Equal\(/.test(node.field("initializer")?.text ?? "") ? node.body("initializer") : [];
  const [expected, actual] = setting?.kind === "assign" ? argumentsOf(setting.value) : [];
  const condition = node.field("condition");
  if (!expected || !actual || !condition || !/!= (?:""|nil|0)$|> 0$/.test(condition.text)) return undefined;
  return at(condition, lower.operation("!=", actual, expected));
}

// Packages and projects bring their own comparisons, such as `proto.Equal(a, b)` and `errorContains(err, text)`.
function withComparisons(code: Code): Code {
  if (code.kind === "not") return { ...code, operand: withComparisons(code.operand) };
  if (code.kind === "binary") return { ...code, left: withComparisons(code.left), right: withComparisons(code.right) };
  const verb = /^(?:equal|contains)|(?:Equal|Contains)(?=s?$)/.exec(lastName(code))?.[0];
  if (code.kind !== "call" || code.args.length !== 2 || !verb || isAsserter(receiverOf(code))) return code;
  return { ...code, callee: nameAt(code.callee, verb) };
}

// After `errors.As(err, &target)`, a check on `target` is one on `err`.
function unwrappedErrors(condition: Syntax | undefined): Code[] {
  const [, error, target] = /errors\.As\((\w+), &(\w+)\)/.exec(condition?.text ?? "") ?? [];
  if (!condition || !error || !target) return [];
  return [at(condition, { kind: "assign", target: nameAt(condition, target), value: nameAt(condition, error) })];
}

/** Where a body ends in a failure, the condition under which it returns before that is what it asserts. */
export const statements: Lower = (node) => {
  const all = node.codes();
  const failure = all.at(-1);
  if (!failure || !fails(failure)) return { kind: "block", statements: all };
  const asserted = (code: Code): Code => {
    if (code.kind === "loop") return { ...code, body: code.body.map(asserted) };
    const [only] = code.kind === "if" && code.alternative.length === 0 ? code.consequence : [];
    const returns = only?.kind === "exit" && only.how === "return" && !only.value;
    return code.kind === "if" && returns ? { ...code, alternative: [failure] } : code;
  };
  return { kind: "block", statements: all.map(asserted) };
};

const bodyOf = (arm: Syntax) => arm.child("statement_list")?.statements() ?? [];

export const switchStatement =
  (labels: string, operator: string): Lower =>
  (node) => {
    const value = node.field("value")?.code();
    const arms = node.children
      .filter(({ type }) => type.endsWith("_case"))
      .map((arm) => ({
        ...spanOf(arm),
        condition: isAmong(arm, value, listIn(arm, labels), operator),
        body: bodyOf(arm),
      }));
    return initialized(node, choice(node, arms).statements);
  };

// The arm that waits for a timer is what happens if nothing arrives.
export const select: Lower = (node) => {
  const arms = node.children.map((arm) => {
    const event = arm.field("communication");
    const isTimer = !event || /After\(|[tT]ime(?:out|r)|[dD]eadline/.test(event.text);
    const condition = isTimer ? undefined : (event.field("right") ?? event).code();
    return { ...spanOf(arm), condition, body: bodyOf(arm) };
  });
  return choice(node, arms);
};
