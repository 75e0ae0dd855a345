import { print } from "./print";
import type { Code } from "./tree";

const all = (codes: Code[]) => codes.map(display).join(", ");

/** A piece of code for reading. Where the source's own text is at hand, that reads better still. */
export function display(code: Code): string {
  switch (code.kind) {
    case "name":
      return code.label ?? code.name;
    case "member":
      return `${display(code.object)}${code.name.startsWith("[") ? "" : "."}${code.name}`;
    case "call":
      return `${display(code.callee)}(${all(code.args)})`;
    case "pair":
      return `${code.key}: ${display(code.value)}`;
    case "list":
      return code.items().some(({ kind }) => kind === "pair") ? `{ ${all(code.items())} }` : `[${all(code.items())}]`;
    case "binary":
      return [code.left, code.right].map(operand).join(` ${code.operator} `);
    case "not":
      return `!${operand(code.operand)}`;
    case "assign":
      return `${display(code.target)} = ${display(code.value)}`;
    case "if":
      return `${display(code.condition)} ? ${all(code.consequence)} : ${all(code.alternative)}`;
    case "other":
      return all(code.parts);
    default:
      return print(code);
  }
}

const operand = (code: Code) => (code.kind === "binary" ? `(${display(code)})` : display(code));
