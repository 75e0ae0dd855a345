import { argumentsOf, lastName, receiverOf, vocabulary } from "../../code/chain";
import { print, printAll } from "../../code/print";
import type { Scope } from "../../code/scope";
import { at, booleanOf, type Code, negation, type Of, stringOf } from "../../code/tree";
import type { Declaration } from "../../model/language";
import { mark, markIf, retries } from "../../model/marks";
import type { Mark, Unit } from "../../model/model";
import { limitMarks } from "../common/limits";
import { skipByName, tagMarks } from "../common/marks";
import { textAt } from "../common/statements";

const KINDS = vocabulary<Declaration["kind"]>({
  "it specify example scenario its test should": "test",
  "describe context feature example_group shared_examples shared_examples_for share_examples_for shared_context include_context":
    "suite",
  "before after around setup teardown background": "hook",
});
/** Each of these declares a test in the place of `it`, and is also a metadata key. */
const STATES = vocabulary<Mark["kind"]>({ skip: "skip", pending: "expect-failure", focus: "focus" });
const SHARED = /^(?:it_behaves_like|it_should_behave_like|include_examples)$/;

export function declaration(
  code: Of<"call" | "function" | "class">,
  scope: Scope,
  within: Unit,
): Declaration | undefined {
  if (code.kind === "call") return ofCall(code, scope);
  if (code.kind === "class" || !code.name) return undefined;
  const { name } = code.name;
  // To RSpec, `def test_file` is a helper like any other.
  const isTest =
    name.startsWith("test_") &&
    (!within.source.path.endsWith("_spec.rb") || /\bassert|\brefute|must_/.test(within.source.slice(code)));
  const kind = isTest ? "test" : /^(?:setup|teardown)$/.test(name) ? "hook" : undefined;
  return kind && { kind, name, title: code.name, body: code.body, replaceable: true };
}

function ofCall(code: Of<"call">, scope: Scope): Declaration | undefined {
  const receiver = receiverOf(code);
  const method = lastName(code);
  if (receiver && !(/^(?:before|after|around)$/.test(method) ? /^c(?:onfig)?$/ : /^RSpec$/).test(print(receiver)))
    return undefined;
  const block = code.args.find((arg) => arg.kind === "function");
  const [title, ...metadata] = code.args.filter((arg) => arg !== block);
  if (title && SHARED.test(method)) {
    return { kind: "test", name: `behaves like ${titleOf(title)}`, title, body: () => code.args };
  }
  if (title && block && method === "define_method" && titleOf(title).startsWith("test_"))
    return { kind: "test", name: titleOf(title), title, body: block.body };
  const head = headOf(method, code.callee);
  if (!head || (!block && !/^(?:x?it|specify|example|scenario)$/.test(method))) return undefined;
  const bodiless = block ? [] : [{ ...mark("skip", code), reason: "it has no body" }];
  const body = block?.body ?? (() => []);
  return {
    kind: head.kind,
    name: head.kind === "hook" ? method : title && title.kind !== "pair" ? titleOf(title) : printAll(body()),
    title: title ?? code.callee,
    body,
    marks: [
      ...head.marks,
      ...(title?.kind === "pair" ? [title, ...metadata] : metadata).flatMap((each) => metadataMarks(each, scope)),
      ...bodiless,
    ],
  };
}

const titleOf = (title: Code) => stringOf(title) ?? print(title);

function headOf(method: string, callee: Code): { kind: Declaration["kind"]; marks: Mark[] } | undefined {
  const kind = KINDS.get(method);
  if (kind) return { kind, marks: [] };
  const span = { start: callee.end - method.length, end: callee.end };
  const state = STATES.get(method);
  if (state) return { kind: "test", marks: [mark(state, span, "it")] };
  const prefixed = /^[xf]/.test(method) ? KINDS.get(method.slice(1)) : undefined;
  return (
    prefixed && { kind: prefixed, marks: [mark(method.startsWith("x") ? "skip" : "focus", span, method.slice(1))] }
  );
}

// `:skip`, `skip: "reason"`, `if: condition`, `retry: 3`
function metadataMarks(code: Code, scope: Scope): Mark[] {
  if (code.kind === "list") return code.items().flatMap((item) => metadataMarks(item, scope));
  const [key, value] = code.kind === "pair" ? [code.key, code.value] : [stringOf(code) ?? "", undefined];
  if (key === "retry") return retries(code, value, scope, 1);
  if (value && (key === "if" || key === "unless")) return markIf("skip", code, key === "if" ? negation(value) : value);
  const state = STATES.get(key);
  if (state) return markIf(state, code, value, state === "focus" ? "focus: false" : undefined);
  // `:slow` is short for `slow: true`.
  const isTag = /^\w+$/.test(key) && (!value || booleanOf(value) === true);
  const tags = isTag ? tagMarks(code, [textAt(code, key)]) : [];
  if (tags.length > 0 || !/^\w+$/.test(key) || booleanOf(value) === false) return tags;
  return limitMarks(code, key, value ? [value] : []);
}

/** `skip`, `pending` and test-unit's `omit` in a body, and minitest-focus's `focus`. */
export function marks(code: Code, scope: Scope): Mark[] {
  const callee = code.kind === "call" ? code.callee : code;
  if (callee.kind !== "name" || scope.lookUp(callee.name)) return [];
  const [condition] = argumentsOf(code);
  if (callee.name === "omit_if") return markIf("skip", code, condition, "");
  if (callee.name === "omit_unless") return markIf("skip", code, condition && negation(condition), "");
  const kind = /^(?:omit|pend)$/.test(callee.name) ? "skip" : STATES.get(callee.name);
  if (kind) return [mark(kind, code, "")];
  const call = at(code, { kind: "call", callee, args: argumentsOf(code) });
  return /^m(?:in|ax)\w*_version$/.test(callee.name) && condition
    ? limitMarks(code, callee.name, [condition], "")
    : skipByName(
        call,
        scope,
        /^(?:skip|omit)_(?:(?:if|unless|on|when)_|(?:windows|jruby|truffleruby)$)|^(?:windows|jruby|rubinius)_skip$/,
      );
}
