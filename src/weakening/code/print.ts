import type { Code } from "./tree";

/** One spelling for a piece of code, whatever its layout, quotes and comments. For comparing, not for reading. */
export function print(code: Code): string {
  if (code.kind === "name") return code.name;
  if (code.kind === "literal") return spell(code);
  // A copy of a node inherits its note, which is then not about the copy.
  if (code.printed?.of !== code) code.printed = { of: code, text: spell(code) };
  return code.printed.text;
}

export const printAll = (codes: Code[], separator = ";") => codes.map(print).join(separator);

function spell(code: Exclude<Code, { kind: "name" }>): string {
  switch (code.kind) {
    case "literal":
      return code.type === "string" ? `"${code.value.replaceAll("\n", "\\n")}"` : code.value;
    case "member":
      return `${print(code.object)}${code.name.startsWith("[") ? "" : "."}${code.name}`;
    case "call":
      return `${print(code.callee)}(${printAll(code.args, ",")})`;
    case "pair":
      return `${code.key}:${print(code.value)}`;
    case "list":
      return `[${printAll(code.items(), ",")}]`;
    case "binary":
      return `(${print(code.left)} ${code.operator} ${print(code.right)})`;
    case "not":
      return `!${print(code.operand)}`;
    case "function":
    case "class":
      return `{${printAll(code.body())}}`;
    case "assign":
      return `${print(code.target)}=${print(code.value)}`;
    case "if":
      return `${print(code.condition)}?{${printAll(code.consequence)}}:{${printAll(code.alternative)}}`;
    case "loop":
      return `*${printAll(code.counting ?? [])}${code.over ? print(code.over) : ""}{${printAll(code.body)}}`;
    case "try": {
      const handlers = code.handlers.map(({ types, body }) => `^${printAll(types)}{${printAll(body)}}`);
      return `{${printAll(code.body)}}${handlers.join("")}{${printAll(code.cleanup)}}`;
    }
    case "exit":
      return `${code.how} ${code.value ? print(code.value) : ""}`;
    case "block":
      return printAll(code.statements);
    case "other":
      return `<${printAll(code.parts, ",")}>`;
  }
}
