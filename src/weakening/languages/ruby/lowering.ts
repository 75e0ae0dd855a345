import { lastName } from "../../code/chain";
import * as lower from "../../code/lower";
import { lazy, type Lower, type Lowering, type Syntax } from "../../code/lower";
import { at, type Code, negation, type Shape, stringOf } from "../../code/tree";
import { spanOf } from "../../source";

const parametersOf = (node: Syntax) =>
  (node.field("parameters")?.children ?? []).flatMap(({ text }) => /\w+/.exec(text)?.[0] ?? []);

const callable: Lower = (node) => ({
  kind: "function",
  name: node.name(),
  parameters: parametersOf(node),
  markers: [],
  body: lazy(() => node.body("body")),
});

const classDefinition: Lower = (node) => ({
  kind: "class",
  name: node.name() ?? { ...spanOf(node), name: "" },
  bases: node.field("superclass")?.codes() ?? [],
  markers: [],
  body: lazy(() => node.body("body")),
});

// Ruby does not tell a call without arguments from an attribute, so both are members.
const call: Lower = (node) => {
  const [receiver, method] = [node.field("receiver")?.code(), node.name("method")];
  const name = method?.name ?? "call";
  const span = { start: node.start, end: method?.end ?? node.end };
  const callee = at(span, receiver ? { kind: "member", object: receiver, name } : { kind: "name", name });
  const args = [...node.body("arguments"), ...node.body("block")];
  if (!receiver && name === "raise") return { kind: "exit", how: "throw", value: args[0] };
  return args.length === 0 ? callee : (memoizedValue(name, args) ?? { kind: "call", callee, args });
};

// `let(:delta) { 0.1 }` names a value.
function memoizedValue(method: string, [name, block]: Code[]): Shape | undefined {
  const key = stringOf(name);
  if (!/^let!?$/.test(method) || !name || key === undefined || block?.kind !== "function") return undefined;
  const [value, other] = block.body();
  return { kind: "assign", target: at(name, { kind: "name", name: key }), value: value && !other ? value : block };
}

// `total.should == 3` passes the comparison to `should`.
const binary: Lower = (node) => {
  const [left, operator, right] = [node.get("left"), node.field("operator")?.text ?? "", node.get("right")];
  if (left.kind === "call" || !/^should(?:_not)?$/.test(lastName(left))) return lower.operation(operator, left, right);
  return {
    kind: "call",
    callee: left,
    args: [at(node, lower.operation(operator, at(left, { kind: "name", name: "be" }), right))],
  };
};

const branch =
  (body: string, isInverted: boolean): Lower =>
  (node) => ({
    kind: "if",
    condition: isInverted ? negation(node.get("condition")) : node.get("condition"),
    consequence: node.body(body),
    alternative: node.body("alternative"),
  });

const loop: Lower = (node) => ({
  kind: "loop",
  variables: node.field("pattern")?.code(),
  over: (node.field("value") ?? node.field("condition"))?.code(),
  body: node.body("body"),
});

// Any body may end in `rescue` and `ensure` clauses.
const body: Lower = (node) => {
  const { children } = node;
  const ofType = (wanted: (type: string) => boolean) => children.filter(({ type }) => wanted(type));
  const statements = ofType((type) => type !== "rescue" && type !== "ensure").flatMap((each) => each.statements());
  const cleanup = ofType((type) => type === "ensure").flatMap((each) => each.codes());
  const handlers = ofType((type) => type === "rescue").map((handler) => ({
    ...spanOf(handler),
    types: handler.field("exceptions")?.codes() ?? [],
    variable: handler.field("variable")?.children[0]?.text,
    body: handler.body("body"),
  }));
  return handlers.length + cleanup.length > 0
    ? { kind: "try", body: statements, handlers, cleanup }
    : { kind: "block", statements };
};

const symbol: Lower = (node) => ({ kind: "literal", type: "string", value: node.text.replace(/^:/, "") });

export const lowering: Lowering = {
  program: lower.block,
  block_body: lower.block,
  then: lower.block,
  else: lower.block,
  do: lower.block,
  argument_list: lower.block,
  body_statement: body,
  begin: body,
  parenthesized_statements: lower.firstChild,
  in: lower.firstChild,

  identifier: (node) => (node.text === "raise" ? { kind: "exit", how: "throw" } : lower.name(node)),
  integer: lower.number,
  float: lower.number,
  string: lower.string,
  bare_string: lower.string,
  bare_symbol: symbol,
  simple_symbol: symbol,
  delimited_symbol: (node) => ({ kind: "literal", type: "string", value: node.text.slice(2, -1) }),
  hash_key_symbol: symbol,
  heredoc_body: (node) => ({ kind: "literal", type: "string", value: node.text.replace(/\s+/g, " ") }),
  regex: lower.regex,
  true: lower.boolean,
  false: lower.boolean,
  nil: lower.nil,
  array: lower.list,
  hash: lower.list,
  string_array: lower.list,
  symbol_array: lower.list,
  pair: (node) => lower.pair(node.get("key"), node.get("value")),

  call,
  scope_resolution: lower.member("scope", "name"),
  element_reference: (node) =>
    lower.index(node.get("object"), node.children[1]?.code() ?? at(node, lower.nothing(node))),
  binary,
  unary: (node) =>
    node.text.startsWith("defined?")
      ? { kind: "call", callee: at(node, { kind: "name", name: "defined?" }), args: node.codes() }
      : lower.unary(node),
  assignment: lower.assign("left", "right"),

  block: callable,
  do_block: callable,
  lambda: (node) => node.get("body"),
  method: callable,
  singleton_method: callable,
  class: classDefinition,
  module: classDefinition,

  if: branch("consequence", false),
  elsif: branch("consequence", false),
  conditional: branch("consequence", false),
  unless: branch("consequence", true),
  if_modifier: branch("body", false),
  unless_modifier: branch("body", true),
  for: loop,
  while: loop,
  until: loop,
  rescue_modifier: (node) => ({
    kind: "try",
    body: node.body("body"),
    handlers: [{ ...spanOf(node), types: [], body: node.body("handler") }],
    cleanup: [],
  }),
  return: lower.exit("return"),
  // Examples are blocks, which `next` leaves as `return` leaves a method.
  next: lower.exit("return"),
  break: lower.exit("break"),
};
