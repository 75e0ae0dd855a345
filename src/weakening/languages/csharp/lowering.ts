import { lastName } from "../../code/chain";
import * as lower from "../../code/lower";
import { lazy, type Lower, type Syntax } from "../../code/lower";
import { at, type Code, listOf, negation, type Shape } from "../../code/tree";
import { spanOf } from "../../source";
import * as common from "../common/statements";
import { callAt, nameAt } from "../common/statements";

/** The name of the argument that stands for a call's type argument, as in `Throws<T>()`. */
export const TYPE = "<>";

/** The marker of a method that returns a value. */
export const RETURNS = "returns";

// Modifiers are markers too, since they decide whether a test is found.
const isMarker = ({ type }: Syntax) => /^(?:attribute_list|preproc_if_in_attribute_list|modifier)$/.test(type);
const markersOf = (node: Syntax) => node.children.filter(isMarker).flatMap((each) => each.statements());

// An attribute that has its brackets to itself takes them into its span.
const attributes: Lower = (node) => {
  const all = node.children.filter(({ type }) => type === "attribute");
  const statements = all.map((each) => {
    const name =
      each
        .field("name")
        ?.text.replace(/<[^]*|^[^<]*\./g, "")
        .replace(/Attribute$/, "") ?? "";
    return callAt(all.length === 1 ? node : each, name, each.child("attribute_argument_list")?.codes() ?? []);
  });
  return { kind: "block", statements };
};

const setting = (code: Code): Code => (code.kind === "assign" ? at(code, lower.pair(code.target, code.value)) : code);

const argument: Lower = (node) => {
  const parts = node.children;
  const [key, value] = [parts.length > 1 ? parts[0] : undefined, parts.at(-1)?.code()];
  if (!value) return lower.nothing(node);
  return key ? lower.pair(key.code(), value) : node.type === "attribute_argument" ? setting(value) : value;
};

// Local functions are often written after the `return`, where they are still in reach.
function hoisted(body: Code[]): Code[] {
  const isLocalFunction = (code: Code) => code.kind === "function" && code.name !== undefined;
  return [...body.filter(isLocalFunction), ...body.filter((code) => !isLocalFunction(code))];
}

const LONGEST_HEADING = 400;

// `#if A`, a heading that is no test's, `#else`, and this method's own. `respell` hid the first from the grammar.
function choiceOfHeadings(node: Syntax): Code | undefined {
  const before = node.fileText.slice(Math.max(0, node.start - LONGEST_HEADING), node.start);
  const [heading, name] = (before.includes("#else") && /#if +(.*\S)[^#{};[]*\)\s*#else\s*$/.exec(before)) || [];
  if (!heading || !name) return undefined;
  const span = { start: node.start - heading.length, end: node.field("body")?.start ?? node.end };
  const condition = nameAt({ start: span.start, end: span.start + heading.indexOf(name) + name.length }, name);
  return at(span, { kind: "if", condition, consequence: [], alternative: markersOf(node) });
}

const callable: Lower = (node) => {
  const parameters = node.field("parameters");
  const isVoid = /^(?:void|(?:Value)?Task)$/.test(node.field("returns")?.text ?? "void");
  const ofParameters = () => (parameters?.text.includes("[") ? parameters.children.flatMap(markersOf) : []);
  const choice = node.type === "method_declaration" ? choiceOfHeadings(node) : undefined;
  return {
    start: choice?.start ?? node.start,
    end: node.end,
    kind: "function",
    name: node.name(),
    parameters: parameters?.type === "implicit_parameter" ? [parameters.text] : common.parameterNames(parameters),
    markers: [...(choice ? [choice] : markersOf(node)), ...ofParameters(), ...(isVoid ? [] : [nameAt(node, RETURNS)])],
    body: lazy(() => hoisted((node.field("body") ?? node.child("block"))?.statements() ?? [])),
  };
};

const classDeclaration: Lower = (node) => ({
  ...common.classOf(node, markersOf(node)),
  bases: node.child("base_list")?.codes() ?? [],
});

// A property with a getter is a provider of rows like any method.
const property: Lower = (node) => {
  if (node.field("value")) return lower.assign("name", "value")(node);
  const getter = node.field("accessors")?.children[0];
  if (!getter?.field("body")) return lower.nothing(node);
  return { kind: "function", name: node.name(), parameters: [], markers: [], body: lazy(() => getter.body("body")) };
};

const call: Lower = (node) => {
  const [target, args] = [node.field("function"), node.body("arguments")];
  const callee = node.get("function");
  if (/^(?:Array|Enumerable)\.Empty</.test(target?.text ?? "") && lastName(callee) === "Empty") return listOf(node, []);
  if (lastName(callee) === "nameof" && args[0]) return common.textAt(node, lastName(args[0]));
  const generic = target?.text.endsWith(">")
    ? (target.field("name") ?? target.children.at(-1)?.field("name") ?? target)
    : undefined;
  const type = generic?.child("type_argument_list")?.children[0];
  const typed = type ? [at(type, { kind: "pair", key: TYPE, value: at(type, common.typeName(type)) })] : [];
  return callee.kind === "member" && callee.name === "ConfigureAwait"
    ? callee.object
    : { kind: "call", callee, args: [...args, ...typed] };
};

const memberOf = (object: Code, name: Syntax | undefined): Shape => ({
  kind: "member",
  object,
  name: /^@?\w*/.exec(name?.text ?? "")?.[0] ?? "",
});

const memberAccess: Lower = (node) =>
  /^[sS]tring\.Empty$/.test(node.text)
    ? common.textAt(node, "")
    : memberOf(node.field("expression")?.code() ?? nameAt(node, "this"), node.field("name"));

const conditionalAccess: Lower = (node) => {
  const [object, binding] = [node.get("condition"), node.children.at(-1)];
  return binding?.field("name")
    ? memberOf(object, binding.field("name"))
    : lower.index(object, binding?.codes()[0] ?? object);
};

// An object with an initializer is its fields or items.
const creation: Lower = (node) => {
  const [args, initializer] = [node.child("argument_list")?.codes() ?? [], node.child("initializer_expression")];
  if (initializer) return { kind: "list", items: lazy(() => [...args, ...initializer.codes().map(setting)]) };
  const type = node.field("type");
  return type ? { kind: "call", callee: at(type, common.typeName(type)), args } : listOf(node, args);
};

function pattern(subject: Code, node: Syntax | undefined): Code {
  if (!node) return subject;
  const [first, second] = node.children;
  if (node.type === "negated_pattern") return negation(pattern(subject, first));
  if (node.type === "parenthesized_pattern") return pattern(subject, first);
  if (/^(?:or|and)_pattern$/.test(node.type))
    return at(
      node,
      lower.operation(node.type === "or_pattern" ? "||" : "&&", pattern(subject, first), pattern(subject, second)),
    );
  const value = first?.code() ?? node.code();
  if (node.type === "relational_pattern")
    return at(node, lower.operation(/^[<>]=?/.exec(node.text)?.[0] ?? "", subject, value));
  const isValue = node.type === "constant_pattern" && value.kind !== "name";
  return at(node, lower.operation(isValue ? "==" : "instanceof", subject, value));
}

const declarator: Lower = (node) => {
  const [target, value] = [node.children[0], node.children.slice(1).at(-1)];
  return target && value ? { kind: "assign", target: target.code(), value: value.code() } : lower.nothing(node);
};

const declarations: Lower = (node) => ({
  kind: "block",
  statements: (node.child("variable_declaration") ?? node).children
    .filter(({ type }) => type === "variable_declarator")
    .flatMap((each) => each.statements()),
});

const attempt: Lower = (node) => {
  const handlers = node.children
    .filter(({ type }) => type === "catch_clause")
    .map((clause) => {
      const caught = clause.child("catch_declaration");
      return {
        ...spanOf(clause),
        types: caught?.body("type") ?? [],
        variable: caught?.field("name")?.text,
        body: clause.body("body"),
      };
    });
  return { kind: "try", body: node.body("body"), handlers, cleanup: node.child("finally_clause")?.codes() ?? [] };
};

const switchStatement: Lower = (node) => {
  const value = node.get("value");
  const isLabel = ({ type }: Syntax) => type.endsWith("_pattern");
  const arms = (node.field("body")?.children ?? []).map((arm) => {
    const labels = arm.children.filter(isLabel).map((label) => pattern(value, label));
    const body = arm.children.filter((each) => !isLabel(each)).flatMap((each) => each.statements());
    return { ...spanOf(arm), condition: common.joined(arm, "||", labels), body };
  });
  return common.choice(node, arms);
};

const preprocessed: Lower = (node) => {
  const [condition, alternative] = [node.field("condition"), node.field("alternative")];
  const guarded = node.children.filter(({ start }) => start !== condition?.start && start !== alternative?.start);
  return {
    kind: "if",
    condition: node.get("condition"),
    consequence: guarded.flatMap((each) => each.statements()),
    alternative: alternative?.statements() ?? [],
  };
};

export const lowering = common.byType({
  "compilation_unit declaration_list block argument_list using_statement": lower.block,
  lock_statement: common.lastChild,
  "checked_statement unsafe_statement": lower.block,
  namespace_declaration: common.field("body"),
  expression_statement: lower.firstChild,
  // A collection expression reaches the grammar in round brackets.
  parenthesized_expression: (node) => (node.text.startsWith("[") ? lower.list : lower.firstChild)(node),
  "arrow_expression_clause await_expression postfix_unary_expression": lower.firstChild,
  cast_expression: common.field("value"),
  as_expression: common.field("left"),
  "file_scoped_namespace_declaration using_directive": lower.nothing,

  identifier: (node) => (node.text.startsWith("[") ? lower.list : lower.name)(node),
  "generic_name qualified_name": common.typeName,
  typeof_expression: lower.firstChild,
  "integer_literal real_literal": lower.number,
  "string_literal verbatim_string_literal raw_string_literal interpolated_string_expression": lower.string,
  character_literal: lower.string,
  boolean_literal: lower.boolean,
  null_literal: lower.nil,
  "initializer_expression element_binding_expression tuple_expression": lower.list,
  anonymous_object_creation_expression: lower.list,
  "array_creation_expression implicit_array_creation_expression": common.lastChild,
  range_expression: (node) => ({ kind: "other", type: "spread", parts: node.codes() }),
  argument,
  attribute_argument: argument,

  member_access_expression: memberAccess,
  conditional_access_expression: conditionalAccess,
  element_access_expression: (node) =>
    lower.index(node.get("expression"), node.field("subscript")?.codes()[0] ?? node.get("subscript")),
  invocation_expression: call,
  "object_creation_expression implicit_object_creation_expression": creation,
  binary_expression: common.binary,
  is_pattern_expression: (node) => ({ ...pattern(node.get("expression"), node.field("pattern")), ...spanOf(node) }),
  is_expression: (node) => lower.operation("instanceof", node.get("left"), node.get("right")),
  "prefix_unary_expression unary_expression": lower.unary,
  "local_declaration_statement field_declaration variable_declaration": declarations,
  variable_declarator: declarator,
  assignment_expression: lower.assign("left", "right"),

  attribute_list: attributes,
  "lambda_expression anonymous_method_expression local_function_statement method_declaration": callable,
  constructor_declaration: callable,
  property_declaration: property,
  "class_declaration record_declaration": classDeclaration,

  "if_statement conditional_expression": common.branch,
  "preproc_if preproc_elif preproc_if_in_attribute_list": preprocessed,
  preproc_else: lower.block,
  switch_statement: switchStatement,
  foreach_statement: common.loop("left", "right"),
  "for_statement while_statement do_statement": common.loop("initializer", "condition"),
  try_statement: attempt,
  return_statement: lower.exit("return"),
  "throw_statement throw_expression": lower.exit("throw"),
  yield_statement: lower.exit("yield"),
  continue_statement: lower.exit("continue"),
  break_statement: lower.exit("break"),
});
