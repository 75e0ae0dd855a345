import type { Lower, Syntax } from "../../code/lower";
import { print } from "../../code/print";
import { at, type Code } from "../../code/tree";
import type { Span } from "../../source";
import { callAt, nameAt } from "../common/statements";

const TESTS_TYPES = /\bfrom ["'](?:tsd|tstyche|expect-type)["']|\b(?:expectTypeOf|assertType|Expect<)/;
const OPENS_TEST = /\b(?:it|test)\(.*$/;
const DIRECTIVE = "@ts-expect-error";

/**
 * A block's statements, with `// @ts-expect-error` as tsd's `expectError`. Among tests of types it always asserts.
 * Elsewhere it does so in a test that asserts nothing else; beside assertions it only lets a test feed bad input.
 */
export function statementsOf(node: Syntax): Code[] {
  const codes = node.codes();
  if (!node.text.includes(DIRECTIVE)) return codes;
  const testsTypes = TESTS_TYPES.test(node.fileText);
  const standsAlone =
    !/\b(?:expect|assert)\b(?!-error)|\bt\.\w+\(/.test(node.text) &&
    OPENS_TEST.test(node.fileText.slice(Math.max(0, node.start - 300), node.start));
  if (!testsTypes && !standsAlone) return codes;
  const directives = node.tokens.filter(({ type, text }) => type === "comment" && /^\W*@ts-expect-error/.test(text));
  return codes.flatMap((code) => {
    const own = directives.splice(0, directives.findLastIndex(({ end }) => end <= code.start) + 1);
    const text = node.fileText.slice(code.start, code.end);
    const holdsOne =
      (code.kind === "call" || code.kind === "member") &&
      text.includes(DIRECTIVE) &&
      !/^(?:describe|it|test)\b/.test(text);
    const places = holdsOne ? [...own, code] : own;
    return [...places.map((place) => callAt(place, "expectError", [nameAt(code, print(code))])), code];
  });
}

const ASSERTS = /^(?:Expect|Assert)(?:True|False|Type)?$/;
const EQUALS = /^(?:Is)?(?:Equals?|Exact|Same)$/;

/** `type _ = Expect<Equal<A, B>>` fails the compiler as an assertion fails a test. Any other alias does nothing. */
export const typeAlias: Lower = (node) => ({
  kind: "block",
  statements: /\b(?:Expect|Assert)\w*</.test(node.text) ? assertionsIn(node, node) : [],
});

function assertionsIn(node: Syntax, alias: Syntax): Code[] {
  const [name, [claim]] = instanceOf(node);
  if (!claim || !ASSERTS.test(name)) return node.children.flatMap((child) => assertionsIn(child, alias));
  const place: Span = alias.field("value")?.start === node.start ? alias : node;
  const [relation, [subject, expected]] = instanceOf(claim);
  if (!subject || !expected) return [callAt(place, `assert${name}`, [spelled(claim)])];
  const matcher = EQUALS.test(relation) && name !== "ExpectFalse" ? "toEqualTypeOf" : `to${name}${relation}`;
  const callee = at(place, {
    kind: "member",
    object: callAt(place, "expectTypeOf", [spelled(subject)]),
    name: matcher,
  });
  return [at(place, { kind: "call", callee, args: [spelled(expected)] })];
}

const instanceOf = (node: Syntax): [name: string, args: Syntax[]] =>
  node.type === "generic_type"
    ? [node.field("name")?.text ?? "", node.field("type_arguments")?.children ?? []]
    : ["", []];

const spelled = (type: Syntax) =>
  nameAt(
    type,
    type.text
      .replace(/[\s;,]+/g, " ")
      .replace(/ ?([^\w ]) ?/g, "$1")
      .replaceAll("'", '"'),
  );

/** The type arguments of `expectTypeOf<A>()`, `toEqualTypeOf<B>()` and `expectType<C>(…)` are what they check. */
export function typeArgumentsOf(call: Syntax, callee: Code): Code[] {
  const name = callee.kind === "name" || callee.kind === "member" ? callee.name : "";
  const isCheck =
    /^(?:(?:expect|assert)(?:Not)?(?:Type(?:Of)?|Assignable)|to(?:(?:Equal|Match)(?:Object)?Type(?:Of)?|Extend))$/.test(
      name,
    );
  return isCheck ? (call.field("type_arguments")?.children ?? []).map(spelled) : [];
}
