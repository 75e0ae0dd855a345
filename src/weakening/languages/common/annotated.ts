import { argumentsOf, lastName } from "../../code/chain";
import { type Code, listOf, positional } from "../../code/tree";
import type { Declaration } from "../../model/language";
import type { Mark } from "../../model/model";

/** How a framework reads the annotations or attributes of a method or class. */
export interface Annotations {
  test: RegExp;
  hook: RegExp;
  marks: (marker: Code) => Mark[];
}

/** The table that markers such as `[InlineData(1, 2)]` make together, if there are any. */
export function rowsOf(markers: Code[], name: RegExp): Code[] {
  const rows = markers
    .filter((marker) => name.test(lastName(marker)))
    .map((row) => listOf(row, positional(argumentsOf(row))));
  const [first, last] = [rows[0], rows.at(-1)];
  return first && last ? [listOf({ start: first.start, end: last.end }, rows)] : [];
}

/** The suite, test or hook that a class or an annotated method is. */
export function annotated(code: Code, { test, hook, marks }: Annotations): Declaration | undefined {
  if ((code.kind !== "function" && code.kind !== "class") || !code.name) return undefined;
  const has = (pattern: RegExp) => code.markers.some((marker) => pattern.test(lastName(marker)));
  const common = { name: code.name.name, title: code.name, body: code.body };
  if (code.kind === "class") return { ...common, kind: "suite", marks: code.markers.flatMap(marks) };
  const { parameters } = code;
  if (has(hook)) return { ...common, kind: "hook", parameters };
  return has(test) ? { ...common, kind: "test", parameters, marks: code.markers.flatMap(marks) } : undefined;
}
