import type { Code } from "./tree";

/** One step of `a.b(c).d`. */
export interface Link {
  /** Empty for a root that is no name, and for a call of a call's result. */
  name: string;
  /** Only if it is called. */
  args?: Code[];
  /** The chain up to and including this step. */
  code: Code;
}

export function chainOf(code: Code): Link[] {
  if (code.kind === "member") return append(chainOf(code.object), { name: code.name, code });
  if (code.kind !== "call") return [{ name: code.kind === "name" ? code.name : "", code }];
  const links = chainOf(code.callee);
  const called = code.callee.kind === "name" || code.callee.kind === "member" ? links.pop() : undefined;
  return append(links, { name: called?.name ?? "", args: code.args, code });
}

function append(links: Link[], link: Link): Link[] {
  links.push(link);
  return links;
}

/** The last name in `a.b` or `a.b(c)`. */
export function lastName(code: Code): string {
  if (code.kind === "call") return lastName(code.callee);
  return code.kind === "name" || code.kind === "member" ? code.name : "";
}

/** The `a` of `a.b(c)`. */
export function receiverOf(code: Code): Code | undefined {
  return code.kind === "call" && code.callee.kind === "member" ? code.callee.object : undefined;
}

/** `price(cart)` for `price(cart).total`. */
export const resultIn = (code: Code): Code => (code.kind === "member" ? resultIn(code.object) : code);

export const argumentsOf = (code: Code): Code[] => (code.kind === "call" ? code.args : []);

/** A look-up table whose keys are names with spaces between them. */
export function vocabulary<T>(entries: Record<string, T>): ReadonlyMap<string, T> {
  const table = new Map<string, T>();
  for (const [names, value] of Object.entries(entries)) for (const name of names.split(" ")) table.set(name, value);
  return table;
}

export const nameSet = (names: string): ReadonlySet<string> => new Set(names.split(" "));
