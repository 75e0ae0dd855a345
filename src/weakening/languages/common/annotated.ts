import { lastName } from "../../code/chain";
import type { Code } from "../../code/tree";
import type { Declaration } from "../../model/language";
import type { Mark } from "../../model/model";

/** How a framework reads the annotations or attributes of a method or class. */
export interface Annotations {
  test: RegExp;
  hook: RegExp;
  marks: (marker: Code) => Mark[];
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
