import { lastName } from "../../code/chain";
import * as lower from "../../code/lower";
import { lazy, type Lower, type Lowering, type Syntax } from "../../code/lower";
import { at, blockFunction, type Code, negation, type Shape } from "../../code/tree";
import { spanOf } from "../../source";

const callable: Lower = (node) => ({
  kind: "function",
  name: node.name(),
  parameters: (node.field("parameters")?.children ?? []).flatMap(({ text }) => /\w+/.exec(text)?.[0] ?? []),
  markers: [],
  body: lazy(() => withoutDocstring(node.body("body"))),
});

const withoutDocstring = (body: Code[]) => body.filter(({ kind }) => kind !== "literal" || body.length === 1);

const classDefinition: Lower = (node) => ({
  kind: "class",
  name: node.name() ?? { ...spanOf(node), name: "" },
  bases: node.field("superclasses")?.codes() ?? [],
  markers: [],
  body: lazy(() => node.body("body")),
});

// A marker's span includes its `@`, so that deleting the span deletes the decorator.
const decorated: Lower = (node) => {
  const definition = node.get("definition");
  if (definition.kind !== "function" && definition.kind !== "class") return definition;
  const decorators = node.children.filter(({ type }) => type === "decorator");
  const markers = decorators.flatMap((each) => each.codes().map((code) => ({ ...code, start: each.start })));
  return { ...definition, markers, ...spanOf(node) };
};

const comparison: Lower = (node) => {
  const operands = node.codes();
  const operators = node.fields("operators").map(({ text }) => text.replace(/\s+/, " "));
  const links = operators.flatMap((operator, position): Code[] => {
    const [left, right] = [operands[position], operands[position + 1]];
    if (!left || !right) return [];
    const plain = { is: "==", "is not": "!=", "not in": "in" }[operator] ?? operator;
    const code = at(node, lower.operation(plain, left, right));
    return [operator === "not in" ? negation(code) : code];
  });
  return links.length > 0
    ? links.reduce((left, right) => at(node, lower.operation("&&", left, right)))
    : lower.nothing(node);
};

function branch(node: Syntax, [next, ...others]: Syntax[]): Shape {
  const alternative = next?.type === "elif_clause" ? [at(next, branch(next, others))] : (next?.body("body") ?? []);
  return { kind: "if", condition: node.get("condition"), consequence: node.body("consequence"), alternative };
}

const conditional: Lower = (node) => {
  const [value, condition, other] = node.codes();
  return value && condition && other
    ? { kind: "if", condition, consequence: [value], alternative: [other] }
    : lower.nothing(node);
};

const loop: Lower = (node) => ({
  kind: "loop",
  variables: node.field("left")?.code(),
  over: (node.field("right") ?? node.field("condition"))?.code(),
  body: [...node.body("body"), ...(node.field("alternative")?.body("body") ?? [])],
});

const attempt: Lower = (node) => {
  const handlers = node.children.filter(({ type }) => type.startsWith("except"));
  const clause = (type: string) => node.child(type)?.child("block")?.statements() ?? [];
  return {
    kind: "try",
    body: [...node.body("body"), ...clause("else_clause")],
    handlers: handlers.map((handler) => ({
      ...spanOf(handler),
      types: handler.body("value"),
      variable: handler.field("value")?.field("alias")?.text,
      body: handler.child("block")?.statements() ?? [],
    })),
    cleanup: clause("finally_clause"),
  };
};

// A context that expects an error takes the body as a last argument; any other is just run before it.
const withStatement: Lower = (node) => {
  const contexts = (node.child("with_clause")?.children ?? []).map((item) => item.get("value"));
  const statements = contexts.reduceRight((body, context): Code[] => {
    const name = context.kind === "call" ? lastName(context) : "";
    // `with fails:`, where the name may stand for `pytest.raises(…)`.
    if (context.kind === "name" && /raise|warn|fail|exit|error|expect/i.test(context.name))
      return [at(context, { kind: "call", callee: context, args: [blockFunction(node, body)] })];
    if (context.kind !== "call") return [context, ...body];
    if (name === "suppress")
      return [
        at(node, { kind: "try", body, handlers: [{ ...spanOf(context), types: context.args, body: [] }], cleanup: [] }),
      ];
    if (!/^(?:raises|warns|deprecated_call|assert_?(?:[Rr]aises|[Ww]arns)\w*)$/.test(name)) return [context, ...body];
    return [{ ...context, args: [...context.args, blockFunction(node, body)] }];
  }, node.body("body"));
  return { kind: "block", statements };
};

const call: Lower = (node) => {
  const [callee, args] = [node.get("function"), node.body("arguments")];
  return { kind: "call", callee, args: (/^(?:any|all)$/.test(lastName(callee)) && asListAndTest(args[0])) || args };
};

// `any(test for item in items)` is `any(items, lambda item: test)`.
function asListAndTest(code: Code | undefined): Code[] | undefined {
  const isComprehension = code?.kind === "other" && /^(?:generator_expression|list_comprehension)$/.test(code.type);
  const [test, clause, filter] = isComprehension ? code.parts : [];
  const [item, items] = clause?.kind === "other" && !filter ? clause.parts : [];
  if (!test || item?.kind !== "name" || !items) return undefined;
  return [items, at(test, { kind: "function", parameters: [item.name], markers: [], body: () => [test] })];
}

// `rows += [row]` is `rows.extend([row])`.
const augmented: Lower = (node) => {
  const [object, value] = [node.get("left"), node.get("right")];
  if (node.field("operator")?.text !== "+=" || value.kind !== "list")
    return { kind: "other", type: node.type, parts: [object, value] };
  return { kind: "call", callee: at(object, { kind: "member", object, name: "extend" }), args: [value] };
};

const renamedImports: Lower = (node) => ({
  kind: "block",
  statements: / as /.test(node.text)
    ? node.children.filter(({ type }) => type === "aliased_import").map((each) => each.code())
    : [],
});

const dottedName: Lower = (node) =>
  node.codes().reduce((object, part) => at(node, { kind: "member", object, name: lastName(part) }));

export const lowering: Lowering = {
  module: lower.block,
  block: lower.block,
  expression_statement: lower.firstChild,
  parenthesized_expression: lower.firstChild,
  await: lower.firstChild,
  as_pattern: lower.firstChild,
  pass_statement: lower.nothing,
  import_statement: renamedImports,
  import_from_statement: renamedImports,
  aliased_import: lower.assign("alias", "name"),
  dotted_name: dottedName,

  identifier: lower.name,
  integer: lower.number,
  float: lower.number,
  string: lower.string,
  concatenated_string: (node) => ({
    kind: "literal",
    type: "string",
    value: node
      .codes()
      .map((part) => (part.kind === "literal" ? part.value : ""))
      .join(""),
  }),
  true: lower.boolean,
  false: lower.boolean,
  none: lower.nil,
  list: lower.list,
  tuple: lower.list,
  set: lower.list,
  dictionary: lower.list,
  expression_list: lower.list,
  pair: (node) => lower.pair(node.get("key"), node.get("value")),
  keyword_argument: (node) => lower.pair(node.get("name"), node.get("value")),

  attribute: lower.member("object", "attribute"),
  subscript: (node) => lower.index(node.get("value"), node.get("subscript")),
  call,
  argument_list: lower.block,
  assert_statement: (node) => ({
    kind: "call",
    callee: at(node, { kind: "name", name: "assert" }),
    args: node.codes().slice(0, 1),
  }),
  comparison_operator: comparison,
  boolean_operator: lower.binary,
  binary_operator: lower.binary,
  not_operator: lower.unary,
  unary_operator: lower.unary,
  assignment: lower.assign("left", "right"),
  augmented_assignment: augmented,

  lambda: callable,
  function_definition: callable,
  class_definition: classDefinition,
  decorated_definition: decorated,

  if_statement: (node) => branch(node, node.fields("alternative")),
  conditional_expression: conditional,
  for_statement: loop,
  while_statement: loop,
  try_statement: attempt,
  with_statement: withStatement,
  return_statement: lower.exit("return"),
  raise_statement: lower.exit("throw"),
  continue_statement: lower.exit("continue"),
  break_statement: lower.exit("break"),
  yield: lower.yielding,
};
