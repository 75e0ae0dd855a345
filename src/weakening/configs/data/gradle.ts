import { type Place, type Source, textAt, wholeOf } from "../place";
import { branch, type Data, keyed, leaf, Malformed } from "./tree";

const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|("""|''')[^]*?(?:\1|$)|(?<!\\)(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\d[\d.]*\w*|[\w$]+|\n|\S/g;
const SETTERS = /^(?:set|add|addAll)$/;
const FILLER = /^(?:listOf|setOf|mutableListOf|arrayOf|toBigDecimal|BigDecimal|new|as|[^\w"']+)$/;

interface Token {
  text: string;
  place: Place;
}

/**
 * A Groovy or Kotlin build script as nested blocks. No grammar is at hand for either, but settings have a plain shape:
 * `a.b(x) { c = 1 }` becomes the value 1 under `a`, `b`, `x`, `c`.
 */
export function parseGradle(source: Source): Data {
  const root = branch("map", [], wholeOf(source));
  const blocks = [{ data: root, depth: 0 }];
  let statement: Token[] = [];
  let depth = 0;
  for (const token of tokensOf(source)) {
    const block = blocks.at(-1);
    if (!block) break;
    const continued = depth > block.depth || /^[,=+]$/.test(statement.at(-1)?.text ?? "");
    if (token.text === "{") {
      const data = branch("map", [], token.place);
      block.data.children.push(nest(statement.filter(isNameOrString), data, statement[0]?.place ?? token.place));
      blocks.push({ data, depth });
      statement = [];
    } else if (token.text === "}" || token.text === ";" || (token.text === "\n" && !continued)) {
      block.data.children.push(...settingOf(statement));
      statement = [];
      if (token.text === "}") blocks.pop();
    } else if (token.text !== "\n") {
      depth += Number("([".includes(token.text)) - Number(")]".includes(token.text));
      statement.push(token);
    }
  }
  if (blocks.length !== 1) throw new Malformed("its braces do not match");
  return root;
}

function tokensOf(source: Source): Token[] {
  return [...`${source.text}\n`.matchAll(TOKEN)]
    .map(({ 0: text, index: start }) => ({ text, place: { source, start, end: start + text.length } }))
    .filter(({ text }) => !/^\/[/*]/.test(text));
}

const isNameOrString = ({ text }: Token) => /^[\w"']/.test(text);
const unquoted = ({ text }: Token) => text.replace(/^["']{1,3}|["']{1,3}$/g, "");

function nest(names: Token[], value: Data, entry: Place): Data {
  const [name, ...rest] = names;
  const inner = rest.length > 0 ? branch("map", [nest(rest, value, entry)], entry) : value;
  return keyed(name ? unquoted(name) : "", inner, entry);
}

function settingOf(statement: Token[]): Data[] {
  const tokens = /^(?:def|val|var)$/.test(statement[0]?.text ?? "") ? statement.slice(1) : statement;
  const [first, last] = [tokens[0], tokens.at(-1)];
  const nameEnd = tokens.findIndex(({ text }, index) => index % 2 === 1 && text !== ".");
  if (!first || !last || nameEnd < 0) return [];
  const entry = { ...first.place, end: last.place.end };
  const names = tokens.slice(0, nameEnd).filter((token) => isNameOrString(token) && !SETTERS.test(token.text));
  const values = tokens.slice(nameEnd).filter(({ text }) => !FILLER.test(text));
  const literal = values.every(({ text }) => /^(?:["'\d]|true$|false$)/.test(text));
  const place = { ...entry, start: values[0]?.place.start ?? entry.start };
  const scalars = values.map((token) => leaf("scalar", unquoted(token), token.place));
  const value = literal ? branch("list", scalars, place) : leaf("unknown", textAt(place).replace(/\s+/g, ""), place);
  return [nest(names, value, entry)];
}
