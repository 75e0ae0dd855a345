/** Helpers for manifests that are programs. They read what is written out, and run nothing. */

const STRING = String.raw`"""[^]*?"""|'''[^]*?'''|(?<!\\)(?:"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*')`;
const END = "(?![^])";
const COMMENTS = { hash: `#.*|^=begin[^]*?(?:^=end|${END})`, slash: String.raw`//.*|/\*[^]*?(?:\*/|${END})` };

const blank = (text: string) => text.replace(/[^\n]/g, " ");

/** Comments become spaces, so that offsets stay. Throws on a merge conflict. */
export function withoutComments(text: string, style: keyof typeof COMMENTS): string {
  if (/^(?:<{7}|>{7}) /m.test(text)) throw new Error("A merge conflict");
  const pattern = new RegExp(`${STRING}|(${COMMENTS[style]})`, "gm");
  return text.replace(pattern, (whole, comment?: string) => (comment === undefined ? whole : blank(whole)));
}

/** Where the expression that starts at an offset ends: at a `stop` outside brackets, or at its enclosing bracket. */
export function endOfExpression(code: string, start: number, stop = ""): number {
  const tokens = new RegExp(`${STRING}|[()[\\]{},;\\n]`, "g");
  tokens.lastIndex = start;
  let depth = 0;
  for (const { 0: token, index } of code.matchAll(tokens)) {
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token) && depth-- === 0) return index;
    else if (depth === 0 && stop.includes(token)) return index;
  }
  if (depth > 0 || stop === "") throw new Error("An unclosed bracket");
  return code.length;
}

/** Where a statement ends. One whose line ends in a comma goes on. */
export function endOfStatement(code: string, start: number): number {
  for (let from = start; ;) {
    const end = endOfExpression(code, from, "\n;");
    const last = code.slice(from, end).trimEnd().at(-1) ?? (from > start ? "," : "");
    if (code[end] !== "\n" || (last !== "," && last !== "\\")) return end;
    from = end + 1;
  }
}

export interface Literal {
  value: string;
  start: number;
  end: number;
}

export function literalsIn(code: string): Literal[] {
  return [...code.matchAll(new RegExp(STRING, "g"))].map(({ 0: quoted, index }) => {
    const quotes = /^(?:"""|''')/.test(quoted) ? 3 : 1;
    return { value: quoted.slice(quotes, -quotes), start: index, end: index + quoted.length };
  });
}

export function withoutLiterals(code: string): string {
  return code.replace(new RegExp(STRING, "g"), blank);
}

/** Names that are assigned a plain string, such as `kotlinVersion = "2.0.0"`. */
export function constantsIn(code: string): Map<string, string> {
  const assignments = code.matchAll(/\b(\w+)(?:["']\])?(?:: String)?[ \t]*(?:=[ \t]*|by extra\()["']([^"'\n]*)["']/g);
  return new Map([...assignments].map(([, name = "", value = ""]) => [name, value]));
}

export const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();
