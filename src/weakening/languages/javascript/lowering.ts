import { lastName, receiverOf } from "../../code/chain";
import * as lower from "../../code/lower";
import { lazy, type Lower, type Lowering, type Syntax } from "../../code/lower";
import { print } from "../../code/print";
import type { Scope } from "../../code/scope";
import { at, stringOf, type Code, type Shape } from "../../code/tree";
import { spanOf } from "../../source";
import { booleanAt, callAt, countingIn, nameAt } from "../common/statements";
import { LOADS } from "./loaded";
import { statementsOf, typeAlias, typeArgumentsOf } from "./type-tests";

/** The name that a file's scope holds if it imports tap, which shares its spelling with AVA and node:test. */
const TAP = "#tap";

export const usesTap = (scope: Scope) => scope.lookUp(TAP) !== undefined;

const program: Lower = (node) => {
  const statements = statementsOf(node);
  if (!/(?:\bfrom |\brequire\()["']tap["']/.test(node.text)) return { kind: "block", statements };
  const start = { start: node.start, end: node.start };
  const note = at(start, { kind: "assign", target: nameAt(start, TAP), value: booleanAt(start, true) });
  return { kind: "block", statements: [note, ...statements] };
};

const parametersOf = (node: Syntax) => {
  if (/^(?:async )?\(\)/.test(node.text)) return [];
  const all = node.field("parameters")?.children ?? [node.field("parameter")].filter((each) => each !== undefined);
  return all.flatMap(
    ({ text }) =>
      (text.startsWith("{") || text.startsWith("[") ? text : text.replace(/[:=][^]*/, "")).match(/[\w$]+/g) ?? [],
  );
};

const callable =
  (isNamed: boolean): Lower =>
  (node) => ({
    kind: "function",
    name: isNamed ? node.name() : undefined,
    parameters: parametersOf(node),
    markers: [],
    body: lazy(() => node.body("body")),
  });

const call =
  (field: string): Lower =>
  (node) => {
    const given = node.field("arguments");
    const args = given?.type === "template_string" ? [taggedTable(given)] : (given?.codes() ?? []);
    const callee = node.get(field);
    args.push(...typeArgumentsOf(node, callee));
    const code = { kind: "call" as const, callee, args, start: node.start, end: node.end };
    return caught(code) ?? code;
  };

// `promise.catch(handler)` is a `try` in another spelling.
function caught(code: Code & { kind: "call" }): Shape | undefined {
  const [promise, handler] = [receiverOf(code), code.args.at(-1)];
  if (lastName(code) !== "catch" || promise?.kind !== "call" || handler?.kind !== "function") return undefined;
  // After a plain call, a handler with a body is how a test gets hold of an expected error.
  if (lastName(promise) !== "then" && handler.body().length > 0) return undefined;
  const handlers = [
    { start: promise.end, end: code.end, types: [], variable: handler.parameters[0], body: handler.body() },
  ];
  return { kind: "try", body: [promise], handlers, cleanup: [] };
}

const ASYNC_ASSERTION =
  /^(?:expectAsync\(|assert\.rejects\(|t\.throwsAsync\(|expect\([^]*\)\s*\.(?:rejects|resolves|toHave(?:Text|URL|Title|Count)|toContainText)\b)/;

const PROMISED = /\.(?:eventually\b|rejectedWith\(|(?:rejected|fulfilled);?$)/;
const OF_LOCATOR = /\)\s*(?:\.not\s*)?\.toBe(?:Visible|Hidden|Enabled|Disabled|Checked|Attached)\(/;

function isUnawaited({ text, fileText }: Syntax): boolean {
  if (ASYNC_ASSERTION.test(text)) return true;
  if (!text.startsWith("expect(") || /\.(?:notify|then)\(|\bawait\b/.test(text)) return false;
  return PROMISED.test(text) || (OF_LOCATOR.test(text) && fileText.includes("@playwright/test"));
}

/** A query of Testing Library that throws if it finds nothing. */
const QUERY = /^(?:screen\.)?(?:find|get)(?:All)?By(?:\w*Text|Role|Title|DisplayValue|TestId)$/;

const statement: Lower = (node) => {
  if (isUnawaited(node)) return { kind: "other", type: "unawaited", parts: node.codes() };
  const code = lower.firstChild(node);
  if (code.kind === "call" && lastName(code.callee) === "require" && stringOf(code.args[0])?.startsWith("."))
    return callAt(node, LOADS, code.args);
  if (code.kind !== "call" || !lastName(code.callee).includes("By") || !QUERY.test(print(code.callee))) return code;
  const object = callAt(node, "expect", [at(node, code)]);
  return { kind: "call", callee: at(node, { kind: "member", object, name: "toBeInTheDocument" }), args: [] };
};

// Each line of test.each`…` after its heading is a row.
function taggedTable(node: Syntax): Code {
  const rows = Array.from(node.text.slice(1, -1).matchAll(/\S.*\S|\S/g), ({ 0: line, index }) => {
    const start = node.start + 1 + index;
    return at(
      { start, end: start + line.length },
      { kind: "literal", type: "string", value: line.replace(/\s+/g, " ") },
    );
  });
  return at(node, { kind: "list", items: () => rows.slice(1) });
}

const branch: Lower = (node) => ({
  kind: "if",
  condition: node.get("condition"),
  consequence: node.body("consequence"),
  alternative: node.body("alternative"),
});

const loop: Lower = (node) => ({
  kind: "loop",
  variables: node.field("left")?.code(),
  over: (node.field("right") ?? node.field("condition"))?.code(),
  counting: countingIn(node),
  body: node.body("body"),
});

const attempt: Lower = (node) => {
  const handler = node.field("handler");
  return {
    kind: "try",
    body: node.body("body"),
    handlers: handler
      ? [{ ...spanOf(handler), types: [], variable: handler.field("parameter")?.text, body: handler.body("body") }]
      : [],
    cleanup: node.field("finalizer")?.body("body") ?? [],
  };
};

const classDeclaration: Lower = (node) => ({
  kind: "class",
  name: node.name() ?? { ...spanOf(node), name: "" },
  bases: [],
  markers: decoratorsOf(node).flatMap(markerOf),
  body: lazy(() => membersOf(node.field("body"))),
});

const decoratorsOf = (node: Syntax) =>
  node.text.startsWith("@") ? node.children.filter(({ type }) => type === "decorator") : [];
const markerOf = (decorator: Syntax) => decorator.codes().map((code) => ({ ...code, start: decorator.start }));

// TypeScript's grammar has a method's decorators beside it, and JavaScript's within it.
function membersOf(body: Syntax | undefined): Code[] {
  const waiting: Syntax[] = [];
  return (body?.children ?? []).flatMap((member) => {
    if (member.type === "decorator") {
      waiting.push(member);
      return [];
    }
    const markers = [...waiting.splice(0), ...decoratorsOf(member)].flatMap(markerOf);
    return member
      .statements()
      .map((code) => (code.kind === "function" && markers[0] ? { ...code, markers, start: markers[0].start } : code));
  });
}

// `import { test as check }` makes an alias like any other.
const renamedImports: Lower = (node) => {
  if (/^import ["']\./.test(node.text)) return callAt(node, LOADS, node.codes());
  const specifiers = / as /.test(node.text)
    ? (node.child("import_clause")?.child("named_imports")?.children ?? [])
    : [];
  return {
    kind: "block",
    statements: specifiers.filter((each) => each.field("alias")).flatMap((each) => each.statements()),
  };
};

export const lowering: Lowering = {
  program,
  statement_block: (node) => ({ kind: "block", statements: statementsOf(node) }),
  else_clause: lower.block,
  lexical_declaration: lower.block,
  variable_declaration: lower.block,
  export_statement: lower.block,
  expression_statement: statement,
  parenthesized_expression: lower.firstChild,
  await_expression: lower.firstChild,
  as_expression: lower.firstChild,
  satisfies_expression: lower.firstChild,
  non_null_expression: lower.firstChild,
  empty_statement: lower.nothing,
  type_alias_declaration: typeAlias,
  interface_declaration: lower.nothing,
  import_statement: renamedImports,
  import_specifier: lower.assign("alias", "name"),

  identifier: lower.name,
  property_identifier: lower.name,
  this: lower.name,
  undefined: lower.name,
  number: lower.number,
  string: lower.string,
  template_string: lower.string,
  regex: lower.regex,
  true: lower.boolean,
  false: lower.boolean,
  null: lower.nil,
  array: lower.list,
  object: lower.list,
  pair: (node) => lower.pair(node.get("key"), node.get("value")),
  shorthand_property_identifier: (node) => ({ kind: "pair", key: node.text, value: at(node, lower.name(node)) }),
  jsx_text: (node) => ({ kind: "name", name: node.text.replace(/\s+/g, " ").trim() }),

  member_expression: lower.member("object", "property"),
  subscript_expression: (node) => lower.index(node.get("object"), node.get("index")),
  call_expression: call("function"),
  new_expression: call("constructor"),
  binary_expression: lower.binary,
  unary_expression: lower.unary,
  variable_declarator: lower.assign("name", "value"),
  assignment_expression: lower.assign("left", "right"),

  arrow_function: callable(false),
  function_expression: callable(false),
  generator_function: callable(false),
  function_declaration: callable(true),
  generator_function_declaration: callable(true),
  method_definition: callable(true),
  class_declaration: classDeclaration,

  if_statement: branch,
  ternary_expression: branch,
  for_statement: loop,
  for_in_statement: loop,
  while_statement: loop,
  do_statement: loop,
  try_statement: attempt,
  return_statement: lower.exit("return"),
  throw_statement: lower.exit("throw"),
  continue_statement: lower.exit("continue"),
  break_statement: lower.exit("break"),
};
