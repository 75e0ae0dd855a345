import * as lower from "../../code/lower";
import { lazy, type Lower, type Syntax } from "../../code/lower";
import { at, blockFunction, type Code } from "../../code/tree";
import { type Span, spanOf } from "../../source";
import { callAt, nameAt } from "../common/statements";
import { fits, fitsGuarded, patternAt } from "./patterns";

const inside = ({ start, end }: Span): Span => ({ start: start + 1, end: Math.max(start + 1, end - 1) });

function asArguments(tree: Syntax, span: Span): Code[] | undefined {
  const [call, other] = tree.reparse(span, "f(", "\n);")?.children ?? [];
  return other ? undefined : call?.children[0]?.field("arguments")?.codes();
}

export function asStatements(tree: Syntax, span: Span): Code[] | undefined {
  return tree.reparse(span, "fn f(){", "\n}")?.children[0]?.body("body");
}

/** The tokens of a tree, cut at its commas and semicolons. */
function piecesOf(tree: Syntax): Syntax[][] {
  const pieces: Syntax[][] = [[]];
  for (const token of tree.tokens.slice(1, -1)) {
    if (token.type === "," || token.type === ";") pieces.push([]);
    else if (!token.type.endsWith("comment")) pieces.at(-1)?.push(token);
  }
  return pieces;
}

const spanOfAll = (tokens: Syntax[]): Span => ({ start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 });

/** The grammar leaves a macro's arguments as tokens. They are read as code as far as they are code. */
export function argumentsIn(tree: Syntax | undefined): Code[] {
  if (!tree) return [];
  const isBlock = tree.text.startsWith("{");
  return (
    (isBlock ? asStatements(tree, inside(tree)) : asArguments(tree, inside(tree))) ??
    piecesOf(tree).flatMap((tokens) => (tokens.length > 0 ? piece(tree, tokens) : []))
  );
}

function piece(tree: Syntax, tokens: Syntax[]): Code[] {
  const [key, colon, ...value] = tokens;
  const span = spanOfAll(tokens);
  if (key && colon?.type === ":" && value.length > 0) {
    const [code] = piece(tree, value);
    return code ? [at(span, { kind: "pair", key: key.text.replaceAll('"', ""), value: code })] : [];
  }
  const isData = tokens.length === 1 && key?.type === "token_tree";
  const parsed = isData ? undefined : asArguments(tree, span);
  if (parsed) return parsed;
  const parts = loose(tokens);
  return parts.length === 1 ? parts : [at(span, { kind: "other", type: "tokens", parts })];
}

// Among tokens that are no code, the macros that assert still count.
function loose(tokens: Syntax[]): Code[] {
  return tokens.flatMap((token, position): Code[] => {
    const [name, bang] = [tokens[position - 2], tokens[position - 1]];
    if (!/^token_(?:tree|repetition)$/.test(token.type))
      return tokens[position + 1]?.type === "!" || token.type === "!" ? [] : [token.code()];
    if (name && bang?.type === "!") return [invocation({ start: name.start, end: token.end }, name, token)];
    const items = token.type === "token_tree" ? argumentsIn(token) : loose(token.tokens);
    // A block's statements must be visited, which the items of a list need not be.
    return [
      /!\s*[([{]/.test(token.text)
        ? at(token, { kind: "other", type: "tokens", parts: items })
        : at(token, { kind: "list", items: () => items }),
    ];
  });
}

function matches(span: Span, tree: Syntax): Code | undefined {
  const [subject = [], pattern = []] = piecesOf(tree);
  const [value] = subject.length > 0 ? piece(tree, subject) : [];
  if (!value) return undefined;
  const shapeOf = (tokens: Syntax[]) => patternAt(spanOfAll(tokens), tokens.map(({ text }) => text).join(" "));
  const position = pattern.findIndex(({ text }) => text === "if");
  const [guard] = position > 0 ? (asArguments(tree, spanOfAll(pattern.slice(position + 1))) ?? []) : [];
  const guarded = guard && fitsGuarded(span, value, shapeOf(pattern.slice(0, position)), guard);
  return guarded ?? fits(span, value, shapeOf(pattern));
}

function invocation(span: Span, macro: Syntax, tree: Syntax): Code {
  const name = macro.text.replace(/.*::/, "");
  if (name === "vec") return { ...spanOf(span), kind: "list", items: lazy(() => argumentsIn(tree)) };
  if (/^(?:panic|unreachable|bail)$/.test(name)) return callAt(span, "panic!", []);
  const condition = /^(?:(?:debug_)?assert_)?matches$/.test(name) ? matches(span, tree) : undefined;
  if (condition) return name === "matches" ? condition : callAt(span, "assert!", [condition]);
  const [shown, other] = name === "dbg" ? argumentsIn(tree) : [];
  if (shown && !other) return shown;
  if (name === "json") return { ...spanOf(span), kind: "list", items: lazy(() => jsonItems(tree)) };
  const properties = name === "quickcheck" ? asStatements(tree, inside(tree)) : undefined;
  if (properties) return at(span, { kind: "block", statements: properties.map(asProperty) });
  const callee = nameAt(macro, `${name}!`);
  if (!holdsTests(tree)) return at(span, { kind: "call", callee, args: argumentsIn(tree) });
  return at(span, { kind: "block", statements: testsIn(tree) });
}

function testsIn(tree: Syntax): Code[] {
  const module = tree.children.find(holdsTests) ?? tree;
  return asStatements(tree, inside(tree)) ?? asStatements(tree, inside(module)) ?? looseTests(module);
}

const asProperty = (code: Code): Code =>
  code.kind === "function" ? { ...code, markers: [...code.markers, nameAt(code, "quickcheck")] } : code;

function jsonItems(tree: Syntax): Code[] {
  const items = piecesOf(tree).flatMap((tokens) => (tokens.length > 0 ? piece(tree, tokens) : []));
  return items.length === 1 && items[0]?.kind === "list" ? items[0].items() : items;
}

const holdsTests = (tree: Syntax) => /#\[[\w:]*test\b[^]*\bfn\b/.test(tree.text);

// The parameters of `proptest! { #[test] fn name(a in 0..9) { … } }` are no Rust.
function looseTests(tree: Syntax): Code[] {
  const tokens = tree.tokens.filter(({ type }) => !type.endsWith("comment"));
  let markers: Code[] = [];
  return tokens.flatMap((token, position): Code[] => {
    const [next, name] = [tokens[position + 1], tokens[position + 1]?.text ?? ""];
    if (token.type === "#" && next?.type === "token_tree")
      markers.push(
        ...(asArguments(next, inside(next)) ?? []).map((code) => ({ ...code, start: token.start, end: next.end })),
      );
    const body =
      token.text === "fn" ? tokens.slice(position, position + 20).find(({ text }) => text.startsWith("{")) : undefined;
    if (!next || !body) return [];
    const span = { start: markers[0]?.start ?? token.start, end: body.end };
    const code = at(span, {
      kind: "function",
      name: { start: next.start, end: next.end, name },
      parameters: [],
      markers,
      body: lazy(() => argumentsIn(body)),
    });
    markers = [];
    return [code];
  });
}

export const macroInvocation: Lower = (node) => {
  const [macro, tree] = [node.field("macro"), node.child("token_tree")];
  return macro && tree ? invocation(node, macro, tree) : lower.nothing(node);
};

/** A macro is a helper. Its markers are `defines` or `defines-many` if it expands to tests, and the attributes of those. */
export const macroDefinition: Lower = (node) => {
  const name = node.name();
  const rules = lazy(() => node.children.flatMap((rule) => rule.field("right") ?? []));
  const test = /#\[[\w:]*test\b/.exec(node.text);
  const isRepeated = test && /\$\((?:\s|#\[[^\]]*\]|\$\([^)]*\)[^)]*\)\*)*$/.test(node.text.slice(0, test.index));
  const opened = (code: Code): Code[] =>
    code.kind === "function" ? [...code.markers, blockFunction(code, code.body())] : [code];
  const helper = at(node, {
    kind: "function",
    name: name && { ...name, name: `${name.name}!` },
    parameters: [...new Set(node.text.match(/\$\w+(?=:\w)/g))],
    markers: test ? [nameAt(node, isRepeated ? "defines-many" : "defines")] : [],
    body: lazy(() => rules().flatMap((rule) => argumentsIn(rule).flatMap(opened))),
  });
  if (!name || !test || /\bfn\s+(?:\$|\[<)/.test(node.text)) return helper;
  // A macro that spells out the names of its tests is a suite of them, wherever it is expanded.
  const suite = at(node, { kind: "class", name, bases: [], markers: [], body: lazy(() => rules().flatMap(testsIn)) });
  return { kind: "block", statements: [{ ...helper, body: () => [] }, suite] };
};
