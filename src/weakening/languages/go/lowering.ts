import { lastName } from "../../code/chain";
import * as lower from "../../code/lower";
import { lazy, type Lower, type Syntax } from "../../code/lower";
import { print } from "../../code/print";
import { at, type Code, negation } from "../../code/tree";
import { type Span, spanOf } from "../../source";
import {
  binary,
  booleanAt,
  byType,
  callAt,
  discarded,
  field,
  isPlainCall,
  joined,
  lastChild,
  nameAt,
  textAt,
  countingIn,
} from "../common/statements";
import { branch, listIn, select, statements, switchStatement } from "./branches";
import { isTester } from "./declarations";

// The comments that constrain a build become calls of `go:build`.
const file: Lower = (node) => {
  const start = node.child("package_clause")?.start ?? 0;
  const header = [...node.text.slice(0, start - node.start).matchAll(/^\/\/(go:build| ?\+build) +(.*\S)/gm)];
  const modern = header.filter(([, style]) => style === "go:build");
  const constraints = (modern.length > 0 ? modern : header).map(({ 0: line, 2: text = "", index }) => {
    const span = { start: node.start + index, end: node.start + index + line.length };
    const terms = /\|\||\w !?\w/.test(text) && !/\) &&|&& !?\(/.test(text) ? [text] : text.split(/ *(?:&&|,) */);
    const conditions = terms.map((term) => conditionOf(span, term));
    return callAt(span, "go:build", [joined(span, "&&", conditions) ?? nameAt(span, text)]);
  });
  return { kind: "block", statements: [...constraints, ...node.codes()] };
};

function conditionOf(span: Span, term: string): Code {
  if (/^(?:ignored?|never|none|false|skip|disabled?)$/.test(term)) return booleanAt(span, false);
  // No toolchain that is still in use is this old.
  if (/^go1\.(?:\d|1[0-6])$/.test(term)) return booleanAt(span, true);
  if (term.includes(" ")) {
    const options = /[(&,]/.test(term) ? [] : term.split(/ (?:\|\| )?/).map((each) => conditionOf(span, each));
    return joined(span, "||", options) ?? nameAt(span, `(${term})`);
  }
  return term.startsWith("!") ? negation(nameAt(span, term.slice(1))) : nameAt(span, term);
}

const callable: Lower = (node) => {
  const name = node.name();
  // Benchmarks and their helpers are not compared.
  if (name && node.field("parameters")?.text.match(/\*testing\.B\b/)) return lower.nothing(node);
  const parameters = (node.field("parameters")?.children ?? []).flatMap((each) => each.fields("name"));
  return {
    kind: "function",
    name,
    parameters: parameters.map(({ text }) => text),
    markers: [],
    body: lazy(() =>
      name?.name.startsWith("Example")
        ? [...node.body("body").map(failingOnReturn), ...expectedOutput(node)]
        : node.body("body"),
    ),
  };
};

// An example that gives up leaves its output unprinted, and so fails.
function failingOnReturn(code: Code): Code {
  const within = (body: Code[]) =>
    body.map((each) =>
      each.kind === "exit" && each.how === "return" ? callAt(each, "Fatal", []) : failingOnReturn(each),
    );
  if (code.kind === "loop") return { ...code, body: code.body.map(failingOnReturn) };
  return code.kind === "if"
    ? { ...code, consequence: within(code.consequence), alternative: within(code.alternative) }
    : code;
}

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
  // A panic in a stub is its behaviour, but one with an error at hand stands for `t.Fatal`.
  if (path === "panic")
    return first && print(first) === "err" ? callAt(node, "Fatal", args) : { kind: "exit", how: "throw", value: first };
  if (first && second && /^errors\.(?:Is|As)$/.test(path))
    return lower.operation(path.endsWith("Is") ? "==" : "instanceof", first, second);
  if (first && /^os\.Is(?:NotExist|Exist|Permission)$/.test(path))
    return lower.operation("==", first, nameAt(callee, path.replace("Is", "Err")));
  // The wording of a failure is no part of what a test does, and would only blur its likeness to its next version.
  if (callee.kind === "member" && isTester(callee.object) && /^(?:Error|Fatal)f?$/.test(callee.name))
    return { kind: "call", callee: { ...callee, name: "Fail" }, args: [] };
  // A conversion, or an error's text, is the same subject.
  if (first && /^(?:string|u?int\d*|float\d+|time\.Duration)$/.test(path)) return { ...first, ...spanOf(node) };
  if (callee.kind === "member" && !first && /[eE]rr\w*\.Error$/.test(path)) return callee.object;
  return { kind: "call", callee, args };
};

// The `ok` beside a value that is used only guards that use. Beside `_` it is the answer itself.
function resultOf(call: Code, position: number, [first]: Code[]): Code {
  const isAnswer = first && print(first) === "_" && position === 1;
  const standsFor = isAnswer ? call : at(call, { kind: "member", object: call, name: `[${position}]` });
  return at(call, { kind: "name", name: print(standsFor), standsFor });
}

// `errors.AsType[T](err)` gives the error, and whether it has that type.
function typedError(node: Syntax | undefined): Code[] | undefined {
  const [, type, name] = /^errors\.AsType\[\*?([\w.]+)\]\(([\w.]+)\)$/.exec(node?.text ?? "") ?? [];
  if (!node || !type || !name) return undefined;
  return [nameAt(node, name), at(node, lower.operation("instanceof", nameAt(node, name), nameAt(node, type)))];
}

const assignment =
  (left: string, right: string): Lower =>
  (node) => {
    const targets = listIn(node, left);
    const values = typedError(node.field(right)) ?? node.body(right);
    const operator = node.field("operator")?.text.slice(0, -1);
    const assignments = targets.flatMap((target, position): Code[] => {
      const given = values[position] ?? (values[0] && resultOf(values[0], position, targets));
      if (!given || (given.kind === "name" && given.name === print(target))) return [];
      if (print(target) === "_" && target === targets.at(-1) && isPlainCall(values.at(-1)))
        return [discarded(node, given)];
      const value = operator ? at(node, lower.operation(operator, target, given)) : given;
      return [at(node, { kind: "assign", target, value })];
    });
    return { kind: "block", statements: assignments };
  };

const loop: Lower = (node) => {
  const clause = node.children.find(({ type }) => type !== "block");
  const body = node.body("body");
  if (clause?.type === "range_clause")
    return { kind: "loop", variables: clause.field("left")?.code(), over: clause.get("right"), body };
  const over = clause?.type === "for_clause" ? clause.field("condition") : clause;
  const variables = clause?.field("initializer")?.field("left")?.code();
  return { kind: "loop", variables, over: over?.code(), counting: countingIn(clause), body };
};

const renamedImports: Lower = (node) => ({
  kind: "block",
  statements: Array.from(node.text.matchAll(/(\w+) +"[^"]*\/(assert|require)"/g), ([, alias = "", name = ""]) =>
    at(node, { kind: "assign", target: nameAt(node, alias), value: nameAt(node, name) }),
  ).filter(({ target }) => lastName(target) !== "import"),
});

export const lowering = byType({
  source_file: file,
  block: lower.block,
  statement_list: statements,
  "expression_list argument_list const_declaration var_declaration var_spec_list": lower.block,
  "expression_statement parenthesized_expression go_statement defer_statement literal_element": lower.firstChild,
  labeled_statement: lastChild,
  type_assertion_expression: field("operand"),
  // The grammar cannot tell `load[T](path)` from a conversion.
  type_conversion_expression: (node) => {
    const generic = /^([\w.]+)\[/.exec(node.text)?.[1];
    return generic && generic !== "map" ? callAt(node, generic, node.body("operand")) : field("operand")(node);
  },
  "package_clause type_declaration": lower.nothing,
  import_declaration: renamedImports,

  identifier: lower.name,
  "int_literal float_literal": lower.number,
  "interpreted_string_literal raw_string_literal rune_literal": lower.string,
  "true false": lower.boolean,
  nil: lower.nil,
  composite_literal: (node) => ({ kind: "list", items: lazy(() => node.field("body")?.codes() ?? []) }),
  literal_value: lower.list,
  keyed_element: (node) => lower.pair(node.get("key"), node.get("value")),

  selector_expression: lower.member("operand", "field"),
  index_expression: (node) => lower.index(node.get("operand"), node.get("index")),
  call_expression: call,
  binary_expression: binary,
  unary_expression: lower.unary,
  "short_var_declaration assignment_statement": assignment("left", "right"),
  "var_spec const_spec": assignment("name", "value"),

  "func_literal function_declaration method_declaration": callable,

  if_statement: branch,
  for_statement: loop,
  expression_switch_statement: switchStatement("value", "=="),
  type_switch_statement: switchStatement("type", "instanceof"),
  select_statement: select,
  return_statement: lower.exit("return"),
  continue_statement: lower.exit("continue"),
  break_statement: lower.exit("break"),
});
