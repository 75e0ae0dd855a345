import * as lower from "../../code/lower";
import { lazy, type Lower, type Lowering, type Syntax } from "../../code/lower";
import { at, type Code, type Shape } from "../../code/tree";
import { spanOf } from "../../source";
import { loop as loopOf } from "../common/statements";

// `$` and namespaces are dropped, so that `\A\B` and `B` are one name.
const plainName: Lower = (node) => ({ kind: "name", name: node.text.replace(/^\$|^.*\\/, "") });

// A project's own `Shop\Exception` is not the root of all exceptions.
const qualifiedName: Lower = (node) =>
  /\w\\(?:Exception|Error)$/.test(node.text) ? { kind: "name", name: node.text.replaceAll("\\", "") } : plainName(node);

const attributesOf = (node: Syntax): Code[] =>
  (node.field("attributes")?.children ?? []).flatMap((group) => {
    const attributes = group.codes();
    return attributes.length === 1 ? attributes.map((each) => ({ ...each, ...spanOf(group) })) : attributes;
  });

// It is a marker too, since it decides whether a test is found.
function visibilityOf(node: Syntax): Code[] {
  const modifier = node.child("visibility_modifier");
  return modifier ? [at(modifier, lower.name(modifier))] : [];
}

const callable: Lower = (node) => ({
  kind: "function",
  name: node.name(),
  parameters: (node.field("parameters")?.children ?? []).flatMap(({ text }) => /\$(\w+)/.exec(text)?.[1] ?? []),
  markers: [...attributesOf(node), ...visibilityOf(node)],
  body: lazy(() => node.body("body")),
});

const classDeclaration: Lower = (node) => ({
  kind: "class",
  name: node.name() ?? { ...spanOf(node), name: "" },
  bases: node.child("base_clause")?.codes() ?? [],
  markers: attributesOf(node),
  body: lazy(() => node.body("body")),
});

/** A body of declarations, each of which takes the annotations in the docblock above it as markers. */
const documented: Lower = (node) => {
  const { tokens } = node;
  const statements = tokens.flatMap((token, position) => {
    if (!/^\w/.test(token.type) || /^(?:comment|php_tag|text)/.test(token.type)) return [];
    const [code, ...others] = token.statements();
    const docblock = tokens[position - 1];
    if (code?.kind !== "function" && code?.kind !== "class") return code ? [code, ...others] : [];
    if (!docblock?.text.startsWith("/**")) return [code];
    return [{ ...code, start: docblock.start, markers: [...annotationsIn(docblock), ...code.markers] }];
  });
  return { kind: "block", statements };
};

// `@dataProvider sums` becomes the call `dataProvider("sums")`.
function annotationsIn(docblock: Syntax): Code[] {
  return Array.from(
    docblock.text.matchAll(/@(\w+)[ \t]*((?:(?!\*\/)\S(?:[ \t]+(?!\*\/)(?=\S))?)*)/gm),
    ({ 0: whole, 1: name = "", 2: value = "", index }) => {
      const span = { start: docblock.start + index, end: docblock.start + index + whole.length };
      return at(span, {
        kind: "call",
        callee: at(span, { kind: "name", name }),
        args: [at(span, { kind: "literal", type: "string", value })],
      });
    },
  );
}

const access =
  (object: string): Lower =>
  (node) => ({ kind: "member", object: node.get(object), name: node.field("name")?.text.replace(/^\$/, "") ?? "" });

const methodCall =
  (object: string): Lower =>
  (node) => ({
    kind: "call",
    callee: at({ start: node.start, end: node.field("name")?.end ?? node.end }, access(object)(node)),
    args: node.body("arguments"),
  });

// `new A(…)` and `#[A(…)]` both begin with the name.
const construction: Lower = (node) => {
  const [callee, ...args] = node.codes();
  return callee ? { kind: "call", callee, args } : lower.nothing(node);
};

/** For nodes whose one or two children have no field names. */
const ofChildren =
  (build: (first: Code, second: Code) => Shape | Code): Lower =>
  (node) => {
    const [first, second] = node.codes();
    return first && second ? build(first, second) : (first ?? lower.nothing(node));
  };

function branch(node: Syntax, [next, ...others]: Syntax[]): Shape {
  const alternative = next?.type === "else_if_clause" ? [at(next, branch(next, others))] : (next?.body("body") ?? []);
  return { kind: "if", condition: node.get("condition"), consequence: node.body("body"), alternative };
}

const foreach: Lower = (node) => {
  const [over, variables] = node.children;
  return { kind: "loop", over: over?.code(), variables: variables?.code(), body: node.body("body") };
};

const loop = loopOf("variables", "condition");

const attempt: Lower = (node) => ({
  kind: "try",
  body: node.body("body"),
  handlers: node.children
    .filter(({ type }) => type === "catch_clause")
    .map((handler) => ({
      ...spanOf(handler),
      types: handler.field("type")?.codes() ?? [],
      variable: handler.field("name")?.text.slice(1),
      body: handler.body("body"),
    })),
  cleanup: node.child("finally_clause")?.body("body") ?? [],
});

export const lowering: Lowering = {
  program: documented,
  declaration_list: documented,
  compound_statement: lower.block,
  arguments: lower.block,
  const_declaration: lower.block,
  property_declaration: lower.block,
  namespace_definition: (node) => {
    const body = node.field("body");
    return body ? documented(body) : lower.nothing(node);
  },
  namespace_use_declaration: lower.nothing,
  visibility_modifier: lower.nothing,
  expression_statement: lower.firstChild,
  parenthesized_expression: lower.firstChild,
  named_type: lower.firstChild,
  cast_expression: (node) => node.get("value"),

  name: plainName,
  qualified_name: qualifiedName,
  variable_name: plainName,
  integer: lower.number,
  float: lower.number,
  string: lower.string,
  encapsed_string: lower.string,
  boolean: lower.boolean,
  null: lower.nil,
  array_creation_expression: lower.list,
  array_element_initializer: ofChildren(lower.pair),
  argument: ofChildren(lower.pair),

  member_access_expression: access("object"),
  nullsafe_member_access_expression: access("object"),
  scoped_property_access_expression: access("scope"),
  class_constant_access_expression: ofChildren((object, constant) => {
    const name = constant.kind === "name" ? constant.name : "";
    return name === "class" ? { ...object, end: constant.end } : { kind: "member", object, name };
  }),
  subscript_expression: ofChildren(lower.index),
  function_call_expression: (node) => ({ kind: "call", callee: node.get("function"), args: node.body("arguments") }),
  member_call_expression: methodCall("object"),
  nullsafe_member_call_expression: methodCall("object"),
  scoped_call_expression: methodCall("scope"),
  object_creation_expression: construction,
  attribute: construction,
  binary_expression: lower.binary,
  unary_op_expression: lower.unary,
  assignment_expression: lower.assign("left", "right"),
  property_element: lower.assign("name", "default_value"),
  const_element: ofChildren((target, value) => ({ kind: "assign", target, value })),

  function_definition: callable,
  method_declaration: callable,
  anonymous_function: callable,
  arrow_function: callable,
  class_declaration: classDeclaration,
  trait_declaration: classDeclaration,

  if_statement: (node) => branch(node, node.fields("alternative")),
  conditional_expression: (node) => ({
    kind: "if",
    condition: node.get("condition"),
    consequence: node.body("body"),
    alternative: node.body("alternative"),
  }),
  foreach_statement: foreach,
  for_statement: loop,
  while_statement: loop,
  do_statement: loop,
  try_statement: attempt,
  return_statement: lower.exit("return"),
  throw_expression: lower.exit("throw"),
  yield_expression: lower.yielding,
  continue_statement: lower.exit("continue"),
  break_statement: lower.exit("break"),
};
