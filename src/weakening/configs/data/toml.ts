import { parse, TomlError } from "smol-toml";
import { linesOf, narrow, type Place, type Source, textAt, wholeOf } from "../place";
import { branch, type Data, keyed, leaf, Malformed } from "./tree";

const KEY = String.raw`(?:[\w-]+|"[^"]*"|'[^']*')`;
const DOTTED = String.raw`${KEY}(?:\s*\.\s*${KEY})*`;
const HEADER = new RegExp(String.raw`^\s*\[\[?\s*(${DOTTED})\s*\]\]?\s*(?:#.*)?$`);
const ASSIGNMENT = new RegExp(String.raw`^\s*(${DOTTED})\s*=`);

export function parseToml(source: Source): Data {
  try {
    return convert(parse(source.text, { integersAsBigInt: "asNeeded" }), [], wholeOf(source), locateKeys(source));
  } catch (error) {
    if (error instanceof TomlError) throw new Malformed(`it is not valid TOML at line ${error.line}`);
    throw error;
  }
}

function convert(value: unknown, keys: string[], within: Place, entries: Map<string, Place>): Data {
  if (Array.isArray(value)) {
    const items = value.map((item) => convert(item, keys, within, entries));
    return branch("list", items, within);
  }
  if (typeof value === "object" && value !== null && !(value instanceof Date)) {
    const children = Object.entries(value).map(([key, child]) => {
      const entry = entries.get([...keys, key].join("\0")) ?? { ...within, start: narrow(within, key).start };
      return keyed(key, convert(child, [...keys, key], entry, entries), entry);
    });
    return branch("map", children, within);
  }
  const text = String(value);
  const afterKey = textAt(within).indexOf("=") + 1;
  const written = typeof value === "number" ? /[-+]?[\d_.]+/.exec(textAt(within).slice(afterKey))?.[0] : text;
  return leaf("scalar", text, narrow(within, written ?? text, afterKey));
}

/** The parser gives no positions, so each table and key is found again by its line. */
function locateKeys(source: Source): Map<string, Place> {
  const entries = new Map<string, Place>();
  const keysOf = (dotted: string) => (dotted.match(new RegExp(KEY, "g")) ?? []).map((key) => key.replace(/["']/g, ""));
  let table: string[] = [];
  let current: Place | undefined;
  let inString = false;
  for (const line of linesOf(source)) {
    const text = textAt(line);
    const header = inString ? undefined : HEADER.exec(text)?.[1];
    const key = inString ? undefined : ASSIGNMENT.exec(text)?.[1];
    if (header !== undefined) table = keysOf(header);
    if (header !== undefined || key !== undefined) {
      current = narrow(line, text.trim());
      entries.set([...table, ...keysOf(key ?? "")].join("\0"), current);
    } else if (current && /^\s*[^\s#]/.test(text)) current.end = line.end;
    if (text.split(/"""|'''/).length % 2 === 0) inString = !inString;
  }
  return entries;
}
