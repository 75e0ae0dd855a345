import type { Span } from "../source";

/**
 * The one small tree into which every language is lowered. Bodies and list items are functions, lowered on first
 * call, because visiting a parser's nodes is slow and most of a changed file is never looked at.
 */
export type Code = Span & Shape & Printed;

/** Where `print` keeps its result, since a WeakMap of all nodes slows the garbage collector. */
interface Printed {
  printed?: { of: Code; text: string };
}

export type Shape =
  /**
   * `standsFor` is code that is read elsewhere. In expanded code, `isVariable` marks a parameter or loop variable, and
   * `label` is how the source calls a helper whose `name` is its identity.
   */
  | { kind: "name"; name: string; standsFor?: Code; isVariable?: boolean; label?: string }
  | { kind: "literal"; type: "number" | "string" | "regex" | "boolean" | "null"; value: string }
  /** Also an index: `a[0]` is the member `[0]`. */
  | { kind: "member"; object: Code; name: string }
  /** A trailing block is a last argument; a named argument is a pair. */
  | { kind: "call"; callee: Code; args: Code[] }
  | { kind: "pair"; key: string; value: Code }
  /** An array, tuple, map, object or struct literal. */
  | { kind: "list"; items: () => Code[] }
  /** Comparisons and logic are spelled `== != < <= > >= && || in instanceof =~`. */
  | { kind: "binary"; operator: string; left: Code; right: Code }
  | { kind: "not"; operand: Code }
  /** Markers are decorators, annotations and attributes, each as a name, member or call. */
  | { kind: "function"; name?: Name; parameters: string[]; markers: Code[]; body: () => Code[] }
  | { kind: "class"; name: Name; bases: Code[]; markers: Code[]; body: () => Code[] }
  | { kind: "assign"; target: Code; value: Code }
  /** Also a conditional expression. */
  | { kind: "if"; condition: Code; consequence: Code[]; alternative: Code[] }
  /** `counting` is the start and the step of a loop with a counter. */
  | { kind: "loop"; variables?: Code; over?: Code; counting?: Code[]; body: Code[] }
  | { kind: "try"; body: Code[]; handlers: Handler[]; cleanup: Code[] }
  | { kind: "exit"; how: "return" | "throw" | "continue" | "break" | "yield"; value?: Code }
  /** Statements that take the place of this one in the body around it. */
  | { kind: "block"; statements: Code[] }
  | { kind: "other"; type: string; parts: Code[] };

export type Of<Kind extends Shape["kind"]> = Span & Extract<Shape, { kind: Kind }>;
export type Name = Span & { name: string };

export interface Handler extends Span {
  /** None if it catches everything. */
  types: Code[];
  variable?: string;
  body: Code[];
}

/** A node that stands for something the source says in another way. */
export function at<S extends Shape>({ start, end }: Span, shape: S): Span & S {
  return { ...shape, start, end };
}

export const listOf = (span: Span, items: Code[]): Code => at(span, { kind: "list", items: () => items });

export const negation = (code: Code): Code =>
  code.kind === "not" ? code.operand : at(code, { kind: "not", operand: code });

export function blockFunction(span: Span, body: Code[]): Code {
  return at(span, { kind: "function", parameters: [], markers: [], body: () => body });
}

export function partsOf(code: Code): Code[] {
  switch (code.kind) {
    case "name":
    case "literal":
      return [];
    case "member":
      return [code.object];
    case "call":
      return [code.callee, ...code.args];
    case "pair":
      return [code.value];
    case "list":
      return code.items();
    case "binary":
      return [code.left, code.right];
    case "not":
      return [code.operand];
    case "function":
    case "class":
      return code.body();
    case "assign":
      return [code.target, code.value];
    case "if":
      return [code.condition, ...code.consequence, ...code.alternative];
    case "loop":
      return code.over ? [code.over, ...code.body] : code.body;
    case "try":
      return [...code.body, ...code.handlers.flatMap(({ body }) => body), ...code.cleanup];
    case "exit":
      return code.value ? [code.value] : [];
    case "block":
      return code.statements;
    case "other":
      return code.parts;
  }
}

/** An expression with each of its parts replaced. Statements and functions stay as they are. */
export function mapParts(code: Code, map: (part: Code) => Code): Code {
  const each = (parts: Code[]) => parts.map((part) => map(part));
  switch (code.kind) {
    case "member":
      return { ...code, object: map(code.object) };
    case "call":
      return { ...code, callee: map(code.callee), args: each(code.args) };
    case "pair":
    case "assign":
      return { ...code, value: map(code.value) };
    case "list":
      return listOf(code, each(code.items()));
    case "binary":
      return { ...code, left: map(code.left), right: map(code.right) };
    case "not":
      return { ...code, operand: map(code.operand) };
    case "if":
      return {
        ...code,
        condition: map(code.condition),
        consequence: each(code.consequence),
        alternative: each(code.alternative),
      };
    case "exit":
      return { ...code, value: code.value && map(code.value) };
    case "other":
      return { ...code, parts: each(code.parts) };
    default:
      return code;
  }
}

/** Whether a node, or any node below it, passes a test. */
export function contains(code: Code, test: (code: Code) => boolean): boolean {
  return test(code) || partsOf(code).some((part) => contains(part, test));
}

export function stringOf(code: Code | undefined): string | undefined {
  return code?.kind === "literal" && code.type === "string" ? code.value : undefined;
}

export function booleanOf(code: Code | undefined): boolean | undefined {
  return code?.kind === "literal" && code.type === "boolean" ? code.value === "true" : undefined;
}

export const isNil = (code: Code | undefined) =>
  code?.kind === "literal" ? code.type === "null" : code?.kind === "name" && code.name === "undefined";

export const positional = (args: Code[]) => args.filter(({ kind }) => kind !== "pair");

/** The first named argument, or key of an options object, that has one of these names. */
export function option(args: Code[], ...names: string[]): Of<"pair"> | undefined {
  return args
    .flatMap((arg) => (arg.kind === "list" ? arg.items() : [arg]))
    .find((arg): arg is Of<"pair"> => arg.kind === "pair" && names.includes(arg.key));
}
