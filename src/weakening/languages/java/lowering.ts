import { argumentsOf, lastName } from "../../code/chain";
import * as lower from "../../code/lower";
import { lazy, type Lower, type Syntax } from "../../code/lower";
import { at, blockFunction, type Code, listOf, option, stringOf } from "../../code/tree";
import { spanOf } from "../../source";
import * as common from "../common/statements";
import { callAt, nameAt } from "../common/statements";
import { isMatcherName } from "./hamcrest";

/** The name under which a scope holds the library whose assertions the file imports. They differ in their order. */
export const LIBRARY = "#library";

const LATER_FRAMEWORK = /@Test\b|\borg\.(?:testng|junit\.(?:jupiter|Test\b|\*))/;

const imported: Lower = (node) => {
  const [, owner = "", name = ""] = /^import static ([\w.]+)\.(\w+);/.exec(node.text) ?? [];
  if (isMatcherName(name) && !/hamcrest|mockito|assertj/.test(owner))
    return { kind: "assign", target: nameAt(node, name), value: nameAt(node, `${owner}.${name}`) };
  const library = /\b(testng|jupiter|junit)\.(?:api\.|framework\.)?(?:Assert(?:ions)?|TestCase)\b/.exec(node.text)?.[1];
  return library
    ? { kind: "assign", target: nameAt(node, LIBRARY), value: nameAt(node, library) }
    : lower.nothing(node);
};

// Modifiers are markers too, since they decide whether a test is found.
const markersOf = (node: Syntax) =>
  (node.child("modifiers")?.tokens ?? []).filter(({ type }) => !type.endsWith("comment")).map((each) => each.code());

const annotation: Lower = (node) => {
  const name = node.field("name")?.text.replace(/.*\./, "") ?? "";
  return callAt(node, name, node.body("arguments"));
};

const callable: Lower = (node) => {
  const parameters = node.field("parameters");
  return {
    kind: "function",
    name: node.name(),
    parameters: parameters?.type === "identifier" ? [parameters.text] : common.parameterNames(parameters),
    markers: node.type === "lambda_expression" ? [] : markersOf(node),
    body: lazy(() => node.body("body")),
  };
};

const classDeclaration: Lower = (node) => {
  const [markers, bases] = [markersOf(node), node.field("superclass")?.codes() ?? []];
  const members = () => {
    const findsByName = isJUnit3(node, bases);
    return node
      .body("body")
      .flatMap((member) => [withImpliedTest(member, markers, findsByName), ...providerAlias(member)]);
  };
  return { ...common.classOf(node, markers), bases, body: lazy(members) };
};

// A project's own base class may stand between a class and `TestCase`, unless the file uses a later framework.
function isJUnit3(node: Syntax, bases: Code[]): boolean {
  const base = bases.map(lastName).join();
  return base.endsWith("TestCase") || (base.includes("Test") && !LATER_FRAMEWORK.test(node.fileText));
}

// JUnit 3 finds tests by their names, and TestNG takes every public method of a class that has `@Test`.
function withImpliedTest(member: Code, markers: Code[], findsByName: boolean): Code {
  if (member.kind !== "function" || !member.name) return member;
  const isPlain =
    member.markers
      .map(lastName)
      .filter((name) => !/^(?:final|SuppressWarnings|Override)$/.test(name))
      .join() === "public";
  // An override runs in the place of the test that it inherits, with or without `@Test`.
  const isOverride = member.markers.some((marker) => lastName(marker) === "Override");
  const isNamed =
    (isOverride ? /^test[A-Z_]/.test(member.name.name) : findsByName && member.name.name.startsWith("test")) &&
    member.parameters.length === 0;
  if (!isPlain || (!isNamed && (isOverride || !markers.some((marker) => lastName(marker) === "Test")))) return member;
  return { ...member, markers: [...member.markers, callAt(member.name, "Test", [])] };
}

function providerAlias(member: Code): Code[] {
  const provider =
    member.kind === "function" ? member.markers.find((marker) => lastName(marker) === "DataProvider") : undefined;
  const alias = provider && stringOf(option(argumentsOf(provider), "name")?.value);
  const name = member.kind === "function" ? member.name?.name : undefined;
  if (!alias || !name || alias === name) return [];
  return [at(member, { kind: "assign", target: nameAt(member, alias), value: nameAt(member, name) })];
}

const call: Lower = (node) => {
  const [object, name] = [node.field("object"), node.get("name")];
  const callee = object
    ? at({ ...name, start: node.start }, { kind: "member", object: object.code(), name: lastName(name) })
    : name;
  const args = node.body("arguments");
  const [only, other] = args;
  if (!only && /^(?:of|empty(?:List|Set|Map))$/.test(lastName(name))) return listOf(node, []);
  return only?.kind === "list" && !other && lastName(name) === "asList" ? only : { kind: "call", callee, args };
};

// `cart::pay` is `() -> cart.pay()`.
const methodReference: Lower = (node) => {
  const [owner, name] = node.codes();
  if (!owner || !name) return lower.name(node);
  const callee = at(node, { kind: "member", object: owner, name: lastName(name) });
  return blockFunction(node, [at(node, { kind: "call", callee, args: [] })]);
};

// The methods of an anonymous class are callbacks.
const creation: Lower = (node) => {
  const methods = (node.child("class_body")?.codes() ?? []).map((member) =>
    member.kind === "function" ? { ...member, name: undefined } : member,
  );
  return { kind: "call", callee: node.get("type"), args: [...node.body("arguments"), ...methods] };
};

const attempt: Lower = (node) => {
  const handlers = node.children
    .filter(({ type }) => type === "catch_clause")
    .map((clause) => {
      const parameter = clause.child("catch_formal_parameter");
      const types = parameter?.child("catch_type")?.codes() ?? [];
      return { ...spanOf(clause), types, variable: parameter?.field("name")?.text, body: clause.body("body") };
    });
  const body = [...node.body("resources"), ...node.body("body")];
  const cleanup = node.child("finally_clause")?.codes() ?? [];
  return handlers.length + cleanup.length > 0
    ? { kind: "try", body, handlers, cleanup }
    : { kind: "block", statements: body };
};

const switchExpression: Lower = (node) => {
  const value = node.get("condition");
  const arms = (node.field("body")?.children ?? []).map((arm) => {
    const parts = arm.children;
    const labels = parts.filter(({ type }) => type === "switch_label").flatMap((label) => label.codes());
    const body = parts.filter(({ type }) => type !== "switch_label").flatMap((each) => each.statements());
    return { ...spanOf(arm), condition: common.isAmong(arm, value, labels), body };
  });
  return common.choice(node, arms);
};

const variables: Lower = (node) => ({
  kind: "block",
  statements: node.fields("declarator").flatMap((each) => each.statements()),
});

export const lowering = common.byType({
  "program block class_body interface_body constructor_body argument_list annotation_argument_list": lower.block,
  resource_specification: lower.block,
  synchronized_statement: common.field("body"),
  labeled_statement: common.lastChild,
  "expression_statement parenthesized_expression class_literal": lower.firstChild,
  cast_expression: common.field("value"),
  package_declaration: lower.nothing,
  import_declaration: imported,

  identifier: lower.name,
  "generic_type scoped_type_identifier": common.typeName,
  "decimal_integer_literal decimal_floating_point_literal hex_integer_literal": lower.number,
  "string_literal character_literal": lower.string,
  "true false": lower.boolean,
  null_literal: lower.nil,
  "array_initializer element_value_array_initializer": lower.list,
  array_creation_expression: common.lastChild,
  element_value_pair: (node) => lower.pair(node.get("key"), node.get("value")),

  field_access: lower.member("object", "field"),
  array_access: (node) => lower.index(node.get("array"), node.get("index")),
  method_invocation: call,
  method_reference: methodReference,
  object_creation_expression: creation,
  assert_statement: (node) => callAt(node, "assert", node.codes().slice(0, 1)),
  binary_expression: common.binary,
  instanceof_expression: (node) => lower.operation("instanceof", node.get("left"), node.get("right")),
  unary_expression: lower.unary,
  "local_variable_declaration field_declaration constant_declaration": variables,
  "variable_declarator resource": lower.assign("name", "value"),
  assignment_expression: lower.assign("left", "right"),

  marker_annotation: annotation,
  annotation,
  "lambda_expression method_declaration constructor_declaration": callable,
  "class_declaration interface_declaration record_declaration annotation_type_declaration": classDeclaration,

  "if_statement ternary_expression": common.branch,
  switch_expression: switchExpression,
  enhanced_for_statement: common.loop("name", "value"),
  "for_statement while_statement do_statement": common.loop("init", "condition"),
  "try_statement try_with_resources_statement": attempt,
  return_statement: lower.exit("return"),
  throw_statement: lower.exit("throw"),
  continue_statement: lower.exit("continue"),
  break_statement: lower.exit("break"),
});
