import type { Node } from "@vscode/tree-sitter-wasm";
import type { Span } from "../source";
import { print } from "./print";
import { at, type Code, type Name, type Shape } from "./tree";

/** How a grammar's node types become the neutral tree. A type that is not listed keeps its children, uninterpreted. */
export type Lowering = Record<string, Lower | undefined>;
export type Lower = (node: Syntax) => Shape | Code;

interface ParsedFile {
  text: string;
  lowering: Lowering;
  parseFragment?: (text: string) => Node | undefined;
  /** Where in the file a fragment's tree begins. */
  offset?: number;
}

/** A parser's node, with the few ways of reading it that a lowering needs. */
export class Syntax implements Span {
  declare readonly type: string;
  declare readonly start: number;
  declare readonly end: number;

  constructor(
    private readonly node: Node,
    private readonly file: ParsedFile,
  ) {
    this.type = node.type;
    this.start = node.startIndex + (file.offset ?? 0);
    this.end = node.endIndex + (file.offset ?? 0);
  }

  get text(): string {
    return this.file.text.slice(this.start, this.end);
  }

  get fileText(): string {
    return this.file.text;
  }

  /** Named children, without comments. */
  get children(): Syntax[] {
    return this.wrap(this.node.namedChildren).filter(isCode);
  }

  get firstChild(): Syntax | undefined {
    const node = this.node.firstNamedChild;
    const first = node ? new Syntax(node, this.file) : undefined;
    return first && !isCode(first) ? this.children[0] : first;
  }

  /** All children: punctuation, keywords and comments too. */
  get tokens(): Syntax[] {
    return this.wrap(this.node.children);
  }

  field(name: string): Syntax | undefined {
    const child = this.node.childForFieldName(name);
    return child ? new Syntax(child, this.file) : undefined;
  }

  fields(name: string): Syntax[] {
    return this.wrap(this.node.childrenForFieldName(name));
  }

  child(...types: string[]): Syntax | undefined {
    return this.children.find(({ type }) => types.includes(type));
  }

  /** This node, lowered. */
  code(): Code {
    const shape = (this.file.lowering[this.type] ?? uninterpreted)(this);
    return "start" in shape ? shape : Object.assign(shape, { start: this.start, end: this.end });
  }

  /** A field, lowered; an empty block if half-typed code lacks it. */
  get(field: string): Code {
    return this.field(field)?.code() ?? { kind: "block", statements: [], start: this.end, end: this.end };
  }

  /** The children, lowered, with blocks opened. */
  codes(): Code[] {
    const codes: Code[] = [];
    for (const child of this.children) {
      const code = child.code();
      if (code.kind !== "block") codes.push(code);
      else for (const statement of code.statements) codes.push(statement);
    }
    return codes;
  }

  /** This node as a body: the statements of a block, or else the node alone. */
  statements(): Code[] {
    const code = this.code();
    return code.kind === "block" ? code.statements : [code];
  }

  /** A field as a body. */
  body(field: string): Code[] {
    return this.field(field)?.statements() ?? [];
  }

  name(field = "name"): Name | undefined {
    const node = this.field(field);
    return node && { name: node.text, start: node.start, end: node.end };
  }

  /** Parses a stretch that the grammar left as tokens, as if it stood between two texts. Undefined if it is no code. */
  reparse({ start, end }: Span, opening: string, closing: string): Syntax | undefined {
    const root = this.file.parseFragment?.(opening + this.file.text.slice(start, end) + closing);
    return root && !root.hasError ? new Syntax(root, { ...this.file, offset: start - opening.length }) : undefined;
  }

  /** This node in another spelling of its file, of the same length, from which to `reparse` code that stands in comments. */
  respelled(respell: (text: string) => string): Syntax {
    return new Syntax(this.node, { ...this.file, text: respell(this.file.text) });
  }

  private wrap(nodes: (Node | null)[]): Syntax[] {
    return nodes.filter((node) => node !== null).map((node) => new Syntax(node, this.file));
  }
}

const isCode = ({ type }: Syntax) => !type.endsWith("comment") && type !== "line_continuation";

export function lazy<T>(compute: (() => T) | undefined): () => T {
  let value: T;
  return () => {
    if (compute) value = compute();
    // It holds on to the parser's nodes.
    compute = undefined;
    return value;
  };
}

function uninterpreted(node: Syntax): Shape {
  const parts = node.codes();
  return parts.length > 0 ? { kind: "other", type: node.type, parts } : { kind: "name", name: node.text };
}

export const name: Lower = (node) => ({ kind: "name", name: node.text });
export const block: Lower = (node) => ({ kind: "block", statements: node.codes() });
export const nothing: Lower = () => ({ kind: "block", statements: [] });
export const list: Lower = (node) => ({ kind: "list", items: lazy(() => node.codes()) });
export const nil: Lower = () => ({ kind: "literal", type: "null", value: "null" });
export const boolean: Lower = (node) => ({ kind: "literal", type: "boolean", value: node.text.toLowerCase() });
export const regex: Lower = (node) => ({ kind: "literal", type: "regex", value: node.text });

/** For parentheses, casts, `await` and the like, which mean what their first child means. */
export const firstChild: Lower = (node) => node.firstChild?.code() ?? nothing(node);

export const number: Lower = (node) => {
  const digits = node.text.replaceAll("_", "");
  const value = /^0[xob]/i.test(digits) ? Number(digits) : parseFloat(digits);
  return { kind: "literal", type: "number", value: Number.isNaN(value) ? digits : String(value) };
};

/** Drops the prefix, the quotes and their escapes, which formatters change. */
export const string: Lower = (node) => {
  const { text } = node;
  const inner = /^[a-zA-Z@$]{0,3}#*("""|'''|["'`])([^]*)\1#*$/.exec(text)?.[2] ?? text;
  const value = inner.includes("\\") ? inner.replace(/\\(?=["'`])/g, "") : inner;
  return { kind: "literal", type: "string", value };
};

export const exit =
  (how: Extract<Shape, { kind: "exit" }>["how"]): Lower =>
  (node) => ({ kind: "exit", how, value: node.codes()[0] });

export const member =
  (object: string, property: string): Lower =>
  (node) => ({ kind: "member", object: node.get(object), name: node.field(property)?.text ?? "" });

export const assign =
  (target: string, value: string): Lower =>
  (node) =>
    node.field(value) ? { kind: "assign", target: node.get(target), value: node.get(value) } : nothing(node);

export function index(object: Code, key: Code): Shape {
  return { kind: "member", object, name: keyOf(key) ?? `[${print(key)}]` };
}

export function pair(key: Code, value: Code): Shape {
  return { kind: "pair", key: keyOf(key) ?? print(key), value };
}

const keyOf = (key: Code) => (key.kind === "literal" && key.type === "string" ? key.value : undefined);

const OPERATORS = new Map(Object.entries({ "===": "==", "!==": "!=", "<>": "!=", and: "&&", or: "||" }));

export function operation(operator: string, left: Code, right: Code): Shape {
  return { kind: "binary", operator: OPERATORS.get(operator) ?? operator, left, right };
}

/** For a node with the fields `left`, `operator` and `right`. */
export const binary: Lower = (node) =>
  operation(node.field("operator")?.text ?? "", node.get("left"), node.get("right"));

/** For a node of a prefix operator and one operand. References, dereferences and the like are dropped. */
export const unary: Lower = (node) => {
  const operand = node.children.at(-1)?.code();
  const operator = /^(?:[!~-]|not\b|typeof\b|delete\b)/.exec(node.text)?.[0];
  if (!operand || !operator) return operand ?? nothing(node);
  if (operator === "typeof") return { kind: "member", object: operand, name: "typeof" };
  if (operator === "delete" || operator === "~")
    return { kind: "call", callee: at(node, { kind: "name", name: operator }), args: [operand] };
  if (operator !== "-") return { kind: "not", operand };
  if (operand.kind === "literal") return { kind: "literal", type: "number", value: `-${operand.value}` };
  return operation("-", { kind: "literal", type: "number", value: "0", start: node.start, end: node.start }, operand);
};

/** `yield from rows` yields each of them. */
export const yielding: Lower = (node) => {
  const parts = node.codes();
  const value = /^yield\s+from\b/.test(node.text) ? at(node, { kind: "other", type: "spread", parts }) : parts[0];
  return { kind: "exit", how: "yield", value };
};
