import { type Code, type Of, stringOf } from "../code/tree";
import type { Declaration } from "./language";
import type { Context } from "./context";

/** A declaration found in a body. Its own body is read later, and only if it changed. */
export interface Nested {
  code: Code;
  declaration: Declaration;
  /** The language knows it for test code; otherwise it is just a function or class. */
  isDeclared: boolean;
  context: Context;
}

/** What something in a suite declares when the language does not know it for test code. */
export function plainDeclaration(code: Of<"call" | "function" | "class">): Declaration | undefined {
  if (code.kind === "call") return titledBlock(code);
  if (!code.name) return undefined;
  const common = { name: code.name.name, title: code.name, body: code.body };
  return code.kind === "class"
    ? { kind: "suite", ...common }
    : { kind: "helper", parameters: code.parameters, ...common };
}

// A sentence and a block, given to a function that no table lists, are the project's own way to declare a test.
function titledBlock({ args }: Of<"call">): Declaration | undefined {
  const [title, block] = [args[0], args.at(-1)];
  const name = stringOf(title);
  // One that begins with a slash is the route of a server.
  if (!title || !name?.includes(" ") || name.startsWith("/") || block?.kind !== "function") return undefined;
  return { kind: "test", name, title, body: block.body, parameters: block.parameters };
}
