import { linesOf, type Source, textAt, wholeOf } from "../place";
import { branch, type Data, keyed, leaf, Malformed } from "./tree";

/** INI as Python's configparser reads it: an indented line continues the value above. Also reads flat files. */
export function parseIni(source: Source): Data {
  const root = branch("map", [], wholeOf(source));
  const lenient = /\.(?:properties|\w+config)$/.test(source.path);
  let section = root;
  let current: { data: Data; indent: number } | undefined;
  for (const [index, line] of linesOf(source).entries()) {
    const text = textAt(line).trimEnd();
    const indent = text.search(/\S/);
    if (indent < 0 || /^\s*[#;]/.test(text)) continue;
    const end = line.start + text.length;
    const header = /^\s*\[([^\]]+)\]/.exec(text)?.[1];
    const [assignment, key] = /^([^=:]+)[=:]\s*/.exec(text) ?? [];
    if (current && indent > current.indent && !lenient) {
      current.data.text += `\n${withoutComment(text.trim())}`;
      current.data.place.end = current.data.entry.end = end;
    } else if (header !== undefined) {
      section = keyed(header, branch("map", [], line), line);
      root.children.push(section);
      current = undefined;
    } else if (assignment !== undefined && key !== undefined) {
      const value = withoutComment(text.slice(assignment.length));
      const start = line.start + assignment.length;
      const data = leaf("scalar", value, { source, start, end: start + value.length });
      current = { data: keyed(key.trim(), data, { source, start: line.start + indent, end }), indent };
      section.children.push(current.data);
    } else if (!lenient) throw new Malformed(`it is not valid INI at line ${index + 1}`);
  }
  return root;
}

function withoutComment(value: string): string {
  return value.replace(/\s#.*/, "").trimEnd();
}
