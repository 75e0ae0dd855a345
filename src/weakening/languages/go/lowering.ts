import { argumentsOf, lastName } from "../../code/chain";
import * as lower from "../../code/lower";
import { lazy, type Lower, type Lowering, type Syntax } from "../../code/lower";
import { print } from "../../code/print";
import { at, type Code, type Of, type Shape } from "../../code/tree";
import { spanOf } from "../../source";
import {
  binary,
  callAt,
  choice,
  discarded,
  field,
  isPlainCall,
  isAmong,
  joined,
  lastChild,
  nameAt,
  textAt,
} from "../common/statements";
import { fails } from "./assertions";

// The comments that constrain a build become calls of `go:build`.
const file: Lower = (node) => {
  const start = node.child("package_clause")?.start ?? 0;
  const header = [...node.text.slice(0, start - node.start).matchAll(/^\/\/(go:build| ?\+build) +(.*\S)/gm)];
  const modern = header.filter(([, style]) => style === "go:build");
  const constraints = (modern.length > 0 ? modern : header).map(({ 0: line, 2: text = "", index }) => {
    const span = { start: node.start + index, end: node.start + index + line.length };
    const terms = /\|\||\w !?\w/.test(text) && !/\) &&|&& !?\(/.test(text) ? [text] : text.split(/ *(?:&&|,) */);
    const conditions = terms.map((term): Code => {
      if (/^(?:ignored?|never|none|false|skip|disabled?)$/.test(term))
        return at(span, { kind: "literal", type: "boolean", value: "false" });
      if (term.includes(" ")) return nameAt(span, `(${term})`);
      return term.startsWith("!")
        ? at(span, { kind: "not", operand: nameAt(span, term.slice(1)) })
        : nameAt(span, term);
    });
    return callAt(span, "go:build", [joined(span, "&&", conditions) ?? nameAt(span, text)]);
  });
  return { kind: "block", statements: [...constraints, ...node.codes()] };
};

const callable: Lower = (node) => {
  const name = node.name();
  if (name && node.field("parameters")?.text.match(/\*testing\.B\b/)) return lower.nothing(node);
  const parameters = (node.field("parameters")?.children ?? []).flatMap((each) => each.fields("name"));
  return {
    kind: "function",
    name,
    parameters: parameters.map(({ text }) => text),
    markers: [],
    body: lazy(() => [...node.body("body"), ...(name?.name.startsWith("Example") ? expectedOutput(node) : [])]),
  };
};

// An example's closing comment is its assertion.
function expectedOutput(node: Syntax): Code[] {
  const found = /\/\/ *(unordered )?output:(?:.*\n\s*\/\/)*.*/i.exec(node.text);
  if (!found) return [];
  const span = { start: node.start + found.index, end: node.start + found.index + found[0].trimEnd().length };
  const output = textAt(span, found[0].replace(/^[^:]*:|\s*\/\/ ?/g, " ").trim());
  return [callAt(span, found[1] ? "go:unordered" : "go:output", [nameAt(span, "output"), output])];
}

const call: Lower = (node) => {
  const [callee, args] = [node.get("function"), node.body("arguments")];
  const [first, second] = args;
  const path = callee.kind === "function" ? "" : print(callee);
  if (path === "panic") return { kind: "exit", how: "throw", value: first };
  if (first && second && /^errors\.(?:Is|As)$/.test(path))
    return lower.operation(path.endsWith("Is") ? "==" : "instanceof", first, second);
  // A conversion, or an error's text, is the same subject.
  if (first && /^(?:string|u?int\d*|float\d+)$/.test(path)) return { ...first, ...spanOf(node) };
  if (callee.kind === "member" && !first && /[eE]rr\w*\.Error$/.test(path)) return callee.object;
  return { kind: "call", callee, args };
};

const assignment =
  (left: string, right: string): Lower =>
  (node) => {
    const targets = node.fields(left).flatMap((each) => (each.type === "," ? [] : each.statements()));
    const values = node.body(right);
    const operator = node.field("operator")?.text.slice(0, -1);
    const statements = targets.flatMap((target, position): Code[] => {
      const given = values[position] ?? (values[0] && nameAt(values[0], `${print(values[0])}[${position}]`));
      if (!given || (given.kind === "name" && given.name === print(target))) return [];
      if (print(target) === "_" && target === targets.at(-1) && isPlainCall(values.at(-1)))
        return [discarded(node, given)];
      const value = operator ? at(node, lower.operation(operator, target, given)) : given;
      return [at(node, { kind: "assign", target, value })];
    });
    return { kind: "block", statements };
  };

const initialized = (node: Syntax, rest: Shape): Shape => ({
  kind: "block",
  statements: [...node.body("initializer"), ...(rest.kind === "block" ? rest.statements : [at(node, rest)])],
});

const branch: Lower = (node) => {
  const condition = difference(node) ?? node.get("condition");
  const [consequence, alternative] = [node.body("consequence"), node.body("alternative")];
  if (!/^!?assert\.\w+\(/.test(node.field("condition")?.text ?? "") || condition.kind === "binary") {
    return initialized(node, nested(at(node, { kind: "if", condition, consequence, alternative })));
  }
  // In `if assert.NoError(…) { … }` the test has failed already where the body is passed over.
  const statements = condition.kind === "not" ? [condition.operand, ...alternative] : [condition, ...consequence];
  return initialized(node, { kind: "block", statements });
};

// In `if err != nil && !errors.Is(err, want) { fail }` the first term only says when the second is checked.
function nested(code: Of<"if">): Of<"if"> {
  const { condition, consequence, alternative } = code;
  if (condition.kind !== "binary" || condition.operator !== "&&" || alternative.length > 0) return code;
  const isNilTest = condition.left.kind === "binary" && print(condition.left).endsWith(" != null)");
  if (!isNilTest || !consequence.some(fails)) return code;
  return { ...code, condition: condition.left, consequence: [{ ...code, condition: condition.right }] };
}

// `if diff := cmp.Diff(want, got); diff != ""` compares the two.
function difference(node: Syntax): Code | undefined {
  const [setting] = /Diff\(|deep\.Equal\(/.test(node.field("initializer")?.text ?? "") ? node.body("initializer") : [];
  const [expected, actual] = setting?.kind === "assign" ? argumentsOf(setting.value) : [];
  const condition = node.field("condition");
  if (!expected || !actual || !condition || !/!= (?:""|nil|0)$|> 0$/.test(condition.text)) return undefined;
  return at(condition, lower.operation("!=", actual, expected));
}

const loop: Lower = (node) => {
  const clause = node.children.find(({ type }) => type !== "block");
  const body = node.body("body");
  if (clause?.type === "range_clause")
    return { kind: "loop", variables: clause.field("left")?.code(), over: clause.get("right"), body };
  const over = clause?.type === "for_clause" ? clause.field("condition") : clause;
  return { kind: "loop", variables: clause?.field("initializer")?.field("left")?.code(), over: over?.code(), body };
};

const bodyOf = (arm: Syntax) => arm.child("statement_list")?.statements() ?? [];

const switchStatement =
  (labels: string, operator: string): Lower =>
  (node) => {
    const value = node.field("value")?.code();
    const arms = node.children
      .filter(({ type }) => type.endsWith("_case"))
      .map((arm) => {
        const given = arm.fields(labels).flatMap((each) => (each.type === "," ? [] : each.statements()));
        return { ...spanOf(arm), condition: isAmong(arm, value, given, operator), body: bodyOf(arm) };
      });
    return initialized(node, choice(node, arms));
  };

// The arm that waits for a timer is what happens if nothing arrives.
const select: Lower = (node) => {
  const arms = node.children.map((arm) => {
    const event = arm.field("communication");
    const isTimer = !event || /After\(|[tT]ime(?:out|r)|[dD]eadline/.test(event.text);
    const condition = isTimer ? undefined : (event.field("right") ?? event).code();
    return { ...spanOf(arm), condition, body: bodyOf(arm) };
  });
  return choice(node, arms);
};

const renamedImports: Lower = (node) => ({
  kind: "block",
  statements: Array.from(node.text.matchAll(/(\w+) +"[^"]*\/(assert|require)"/g), ([, alias = "", name = ""]) =>
    at(node, { kind: "assign", target: nameAt(node, alias), value: nameAt(node, name) }),
  ).filter(({ target }) => lastName(target) !== "import"),
});

export const lowering: Lowering = {
  source_file: file,
  block: lower.block,
  statement_list: lower.block,
  expression_list: lower.block,
  argument_list: lower.block,
  const_declaration: lower.block,
  var_declaration: lower.block,
  var_spec_list: lower.block,
  expression_statement: lower.firstChild,
  parenthesized_expression: lower.firstChild,
  go_statement: lower.firstChild,
  defer_statement: lower.firstChild,
  literal_element: lower.firstChild,
  labeled_statement: lastChild,
  type_assertion_expression: field("operand"),
  type_conversion_expression: field("operand"),
  package_clause: lower.nothing,
  type_declaration: lower.nothing,
  import_declaration: renamedImports,

  identifier: lower.name,
  int_literal: lower.number,
  float_literal: lower.number,
  interpreted_string_literal: lower.string,
  raw_string_literal: lower.string,
  rune_literal: lower.string,
  true: lower.boolean,
  false: lower.boolean,
  nil: lower.nil,
  composite_literal: (node) => ({ kind: "list", items: lazy(() => node.field("body")?.codes() ?? []) }),
  literal_value: lower.list,
  keyed_element: (node) => lower.pair(node.get("key"), node.get("value")),

  selector_expression: lower.member("operand", "field"),
  index_expression: (node) => lower.index(node.get("operand"), node.get("index")),
  call_expression: call,
  binary_expression: binary,
  unary_expression: lower.unary,
  short_var_declaration: assignment("left", "right"),
  assignment_statement: assignment("left", "right"),
  var_spec: assignment("name", "value"),
  const_spec: assignment("name", "value"),

  func_literal: callable,
  function_declaration: callable,
  method_declaration: callable,

  if_statement: branch,
  for_statement: loop,
  expression_switch_statement: switchStatement("value", "=="),
  type_switch_statement: switchStatement("type", "instanceof"),
  select_statement: select,
  return_statement: lower.exit("return"),
  continue_statement: lower.exit("continue"),
  break_statement: lower.exit("break"),
};
