import { argumentsOf, lastName, receiverOf } from "../../code/chain";
import * as lower from "../../code/lower";
import { lazy, type Lower, type Syntax } from "../../code/lower";
import { print } from "../../code/print";
import { at, blockFunction, type Code, listOf, negation } from "../../code/tree";
import { type Span, spanOf } from "../../source";
import {
  type Arm,
  branch,
  byType,
  callAt,
  choice,
  classOf,
  discarded,
  field,
  isPlainCall,
  lastChild,
  loop,
  nameAt,
  SUCCEEDS,
} from "../common/statements";
import { configurationOf } from "./configuration";
import { docTests } from "./doc-tests";
import { argumentsIn, macroDefinition, macroInvocation } from "./macros";
import { bindings, fits, patternAt } from "./patterns";

// The grammar puts attributes beside the item or statement to which they belong.
function statementsOf(node: Syntax): Code[] {
  let markers: Code[] = [];
  return node.children.flatMap((child) => {
    if (child.type === "attribute_item") {
      markers.push(child.code());
      return [];
    }
    const own = markers;
    markers = [];
    return own.length > 0 ? child.statements().map((code) => marked(code, own)) : child.statements();
  });
}

const items: Lower = (node) => ({ kind: "block", statements: statementsOf(node) });

const file: Lower = (node) => ({
  kind: "block",
  statements: [...statementsOf(node), ...docTests(node)].sort((a, b) => a.start - b.start),
});

function marked(code: Code, markers: Code[]): Code {
  const span = { start: markers[0]?.start ?? code.start, end: code.end };
  if (code.kind === "function" || code.kind === "class")
    return { ...code, ...span, markers: [...markers, ...code.markers] };
  return markers.reduceRight((inner, marker) => {
    const [setting] = lastName(marker) === "cfg" ? argumentsOf(marker) : [];
    const condition = setting && { ...configurationOf(setting), ...spanOf(marker) };
    return condition ? at(span, { kind: "if", condition, consequence: [inner], alternative: [] }) : inner;
  }, code);
}

const attribute: Lower = (node) => {
  const inner = node.child("attribute");
  const name = inner?.children[0]?.text.replace(/\s/g, "") ?? "";
  const value = inner?.field("value")?.code();
  const args = /^(?:derive|allow|doc|serde)$/.test(name) ? [] : argumentsIn(inner?.field("arguments"));
  const named = args.map((arg) => (arg.kind === "assign" ? at(arg, lower.pair(arg.target, arg.value)) : arg));
  return callAt(node, name.startsWith("case::") ? "case" : name.replace(/.*::/, ""), value ? [value] : named);
};

const callable: Lower = (node) => {
  const parameters = node.field("parameters")?.children ?? [];
  const isAttribute = ({ type }: Syntax) => type === "attribute_item";
  return {
    kind: "function",
    name: node.name(),
    parameters: parameters
      .filter((each) => !isAttribute(each))
      .map(({ text }) => /(?!mut\b)\b\w+/.exec(text)?.[0] ?? ""),
    markers: parameters
      .filter(isAttribute)
      .map((each) => each.code())
      .filter((marker) => lastName(marker) === "values"),
    body: lazy(() => node.body("body")),
  };
};

/** The marker of a module whose body is a file of its own. */
export const IN_A_FILE = "in a file";

const container =
  (name: string): Lower =>
  (node) =>
    classOf(node, node.field("body") ? [] : [nameAt(node, IN_A_FILE)], name);

/** The name of the call that stands for the check that `.unwrap_err()` makes. */
export const FAILS = "expectErr?";

const UNWRAPS = /^(?:unwrap|expect)(_err)?$/;
const SHOWN_UNWRAPPED = /^dbg!\([^]*\.(?:unwrap|expect)(_err)?\([^()]*\)\s*\)$/;
const SAME_VALUE = /^(?:to_string|to_owned|into|clone|as_ref|as_str|as_slice|as_deref|to_vec)$/;

const endsOf = (code: Code) => (code.kind === "other" && code.type === "range_expression" ? code.parts : []);

// A value that is unwrapped, copied or converted is the same subject.
const call: Lower = (node) => {
  const [callee, args] = [node.get("function"), node.body("arguments")];
  if (node.text === "Vec::new()") return listOf(node, []);
  const [first] = args;
  if (callee.kind === "member" && callee.name === "abs_diff" && first)
    return callAt(node, "abs", [at(node, lower.operation("-", callee.object, first))]);
  const [from, to] = callee.kind === "member" && callee.name === "contains" ? endsOf(callee.object) : [];
  if (first && from && to) {
    const upper = node.field("function")?.text.includes("..=") ? "<=" : "<";
    return lower.operation(
      "&&",
      at(node, lower.operation(">=", first, from)),
      at(node, lower.operation(upper, first, to)),
    );
  }
  const isSame =
    callee.kind === "member" &&
    node.field("function")?.type === "field_expression" &&
    (UNWRAPS.test(callee.name) || SAME_VALUE.test(callee.name));
  if (!isSame) return { kind: "call", callee, args };
  return callee.name.endsWith("_err") ? { ...callee, name: "unwrap_err", ...spanOf(node) } : callee.object;
};

/** The assertion that an expression makes by ending in `?` or `.unwrap()`. */
function unwrapping(node: Syntax | undefined): string | undefined {
  if (node?.type === "try_expression") return SUCCEEDS;
  const method =
    node?.type === "call_expression"
      ? UNWRAPS.exec(node.field("function")?.field("field")?.text ?? "")
      : SHOWN_UNWRAPPED.exec(node?.text ?? "");
  return method ? (method[1] ? FAILS : SUCCEEDS) : undefined;
}

const statement: Lower = (node) => {
  const [child] = node.children;
  const check = unwrapping(child);
  if (!child) return lower.nothing(node);
  if (check) return callAt(child, check, [child.code()]);
  if (/\)\s*\.ok\(\)$/.test(child.text)) return discarded(node, receiverOf(child.code()) ?? child.code());
  // In `open().unwrap().close();` the first link must succeed too.
  const link = child.type === "call_expression" ? child.field("function")?.field("value") : undefined;
  if (!link || unwrapping(link) !== SUCCEEDS) return child.code();
  return { kind: "block", statements: [callAt(link, SUCCEEDS, [nameAt(link, print(link.code()))]), child.code()] };
};

const failsUnless = (span: Span, condition: Code, alternative: Code[]): Code =>
  at(span, { kind: "if", condition: negation(condition), consequence: alternative, alternative: [] });

const binding: Lower = (node) => {
  const [pattern, given] = [node.field("pattern"), node.field("value")];
  if (!pattern || !given) return lower.nothing(node);
  const [target, value, check] = [patternAt(pattern, pattern.text), given.code(), unwrapping(given)];
  if (node.field("alternative")) return failsUnless(node, fits(node, value, target), node.body("alternative"));
  if (pattern.text === "_")
    return check ? callAt(node, check, [value]) : isPlainCall(value) ? discarded(node, value) : value;
  // The arm that returns, as in `Err(_) => return`, leaves the test and not only the `match`.
  if (given.type === "match_expression" && value.kind === "block" && /\breturn\s*[;,}]/.test(given.text)) {
    const matched = nameAt(given, print(given.get("value")));
    return { kind: "block", statements: [...value.statements, at(node, { kind: "assign", target, value: matched })] };
  }
  const assignment = at(node, { kind: "assign", target, value });
  return {
    kind: "block",
    statements: check ? [assignment, callAt(node, check, [check === FAILS ? value : target])] : [assignment],
  };
};

const letCondition: Lower = (node) => {
  const pattern = node.field("pattern");
  return pattern ? fits(node, node.get("value"), patternAt(pattern, pattern.text)) : lower.nothing(node);
};

const exhaustive = (span: Span, arms: Arm[]) =>
  choice(
    span,
    arms.map((arm) => (arm === arms.at(-1) ? { ...arm, condition: undefined } : arm)),
  );

// A `match` with an arm that panics asserts that one of the others fits.
const match: Lower = (node) => {
  const value = node.get("value");
  const arms = (node.field("body")?.children ?? []).map((arm) => {
    const pattern = arm.field("pattern");
    const [shape, body] = [patternAt(pattern ?? arm, pattern?.text ?? ""), arm.body("value")];
    const asserts = arm.field("value")?.text.includes("assert");
    return {
      ...spanOf(arm),
      condition: fits(arm, value, shape),
      body: asserts ? [...bindings(value, shape), ...body] : body,
    };
  });
  const passing = arms.filter(({ body }) => !body.some((code) => lastName(code) === "panic!"));
  const [first] = passing;
  const failing = arms.find((arm) => !passing.includes(arm));
  if (!first || !failing) return exhaustive(node, arms);
  // One that panics only on an error is `.unwrap()` written out.
  if (arms.length === passing.length + 1 && lastName(failing.condition) === "is_err") {
    return { kind: "block", statements: [callAt(node, SUCCEEDS, [value]), ...exhaustive(node, passing).statements] };
  }
  const accepted = passing
    .map(({ condition }) => condition)
    .reduce((left, right) => at(node, lower.operation("||", left, right)));
  return {
    kind: "if",
    condition: accepted,
    consequence: passing.flatMap(({ body }) => body),
    alternative: failing.body,
  };
};

// The attribute of an item is no item.
const list: Lower = (node) => ({
  kind: "list",
  items: lazy(() => node.children.flatMap((child) => (child.type === "attribute_item" ? [] : child.statements()))),
});

const struct: Lower = (node) => ({
  kind: "list",
  items: lazy(() => [
    nameAt(node, node.field("name")?.text.replace(/.*::/, "") ?? ""),
    ...(node.field("body")?.codes() ?? []),
  ]),
});

export const lowering = byType({
  source_file: file,
  "declaration_list block": items,
  "arguments else_clause unsafe_block": lower.block,
  async_block: (node) => blockFunction(node, node.codes()),
  expression_statement: statement,
  "parenthesized_expression await_expression try_expression": lower.firstChild,
  reference_expression: lastChild,
  type_cast_expression: field("value"),
  generic_function: field("function"),
  "empty_statement use_declaration extern_crate_declaration struct_item enum_item trait_item": lower.nothing,
  type_item: lower.nothing,

  identifier: (node) => (node.text === "None" ? lower.nil(node) : lower.name(node)),
  "integer_literal float_literal": lower.number,
  "string_literal raw_string_literal char_literal": lower.string,
  boolean_literal: lower.boolean,
  "array_expression tuple_expression": list,
  struct_expression: struct,
  field_initializer: (node) => lower.pair(node.get("field"), node.get("value")),

  field_expression: lower.member("value", "field"),
  scoped_identifier: lower.member("path", "name"),
  index_expression: (node) => lower.index(at(node, lower.firstChild(node)), at(node, lastChild(node))),
  call_expression: call,
  macro_invocation: macroInvocation,
  binary_expression: lower.binary,
  unary_expression: lower.unary,
  let_declaration: binding,
  let_condition: letCondition,
  "const_item static_item": lower.assign("name", "value"),
  assignment_expression: lower.assign("left", "right"),

  "attribute_item inner_attribute_item": attribute,
  "closure_expression function_item": callable,
  macro_definition: macroDefinition,
  mod_item: container("name"),
  impl_item: container("type"),

  if_expression: branch,
  match_expression: match,
  for_expression: loop("pattern", "value"),
  "while_expression loop_expression": loop("pattern", "condition"),
  return_expression: lower.exit("return"),
  continue_expression: lower.exit("continue"),
  break_expression: lower.exit("break"),
});
