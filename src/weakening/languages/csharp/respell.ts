const TEXT_OR_COMMENT =
  /\/\/.*|\/\*[^]*?\*\/|("""+)[^]*?\1|@\$?"(?:[^"]|"")*"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)+'/g;
const DIRECTIVE = /^[ \t]*#[ \t]*(\w+).*/gm;
const TEST_ATTRIBUTE = /\[\w*(?:Fact|Theory|Test|TestMethod)\b/;

/** The text to put at an offset. */
type Patch = [offset: number, text: string];

const blank = (text: string) => text.replace(/[^\r\n]/g, " ");

/** Says in a way that the grammar knows what it does not: collections, `async` as a name, `#if` in a statement. */
export function respell(text: string): string {
  const code = text.replace(TEXT_OR_COMMENT, (found) =>
    found.startsWith("/") ? blank(found) : "0".repeat(found.length),
  );
  const patches = directives(code);
  const quotes = text.replace(TEXT_OR_COMMENT, withoutDoubledQuotes);
  return patched(patched(quotes, patches), [...collections(patched(code, patches)), ...words(code)]);
}

const withoutDoubledQuotes = (found: string) =>
  found.startsWith("@") ? found.replace(/(?<!^@\$?)"(?!$)/g, "_") : found;

function patched(text: string, patches: Patch[]): string {
  let [result, position] = ["", 0];
  for (const [offset, replacement] of patches.toSorted((a, b) => a[0] - b[0])) {
    if (offset < position) continue;
    result += text.slice(position, offset) + replacement;
    position = offset + replacement.length;
  }
  return result + text.slice(position);
}

const KEYWORD_AS_NAME = /\b(?:async|partial|scoped|required)(?=\s*[:,;)?=.&|])/g;
/** `params`, the `ref` of `(ref a) => …`, and the `<T>` of `a is List<T> b`. */
const DISPENSABLE =
  /\bparams(?= )|\b(?:ref|out|in)(?= \w+(?:, [\w ,]{1,80})?\)\s*=>)|(?<=\bis [\w.]{1,80})<[\w<>,.? ]{1,200}>(?= \w)/g;

const words = (code: string): Patch[] => [
  ...Array.from(code.matchAll(KEYWORD_AS_NAME), ({ index }): Patch => [index, "_"]),
  ...Array.from(code.matchAll(DISPENSABLE), ({ 0: found, index }): Patch => [index, blank(found)]),
];

const NEARBY = 400;
const codeBefore = (code: string, offset: number) =>
  code
    .slice(Math.max(0, offset - NEARBY), offset)
    .replace(DIRECTIVE, "")
    .trimEnd();
const codeAfter = (code: string, offset: number) => code.slice(offset, offset + NEARBY).trimStart();

// `[a, b]` becomes `(a, b)`, and `[]` a name.
function collections(code: string): Patch[] {
  const open: number[] = [];
  return Array.from(code.matchAll(/[[\]]/g)).flatMap(({ 0: bracket, index: end }): Patch[] => {
    const start = bracket === "]" ? open.pop() : undefined;
    if (bracket === "[") open.push(end);
    if (start === undefined || !/^(?:[,;)\]}:]|$)/.test(codeAfter(code, end + 1))) return [];
    const before = codeBefore(code, start).slice(-8);
    if (!/(?:[=(,:[{]|=>|\s\?\??|\breturn|\bin)$/.test(before)) return [];
    const inner = code.slice(start + 1, end).trimEnd();
    if (inner === "") return [[start, "_".repeat(end + 1 - start)]];
    const comma: Patch[] = inner.endsWith(",") ? [[start + inner.length, " "]] : [];
    return [[start, "("], [end, ")"], ...comma];
  });
}

// Of an `#if` that cuts through a statement, only one branch is left: the first, unless only the second declares a test.
function directives(code: string): Patch[] {
  const groups: RegExpExecArray[][] = [];
  return Array.from(code.matchAll(DIRECTIVE)).flatMap((line): Patch[] => {
    const [, word = ""] = line;
    if (word === "if") groups.push([]);
    if (!/^(?:if|elif|else|endif)$/.test(word)) return [[line.index, blank(line[0])]];
    groups.at(-1)?.push(line);
    const group = word === "endif" ? (groups.pop() ?? []) : [];
    const [first, second] = group;
    if (!first || !second) return [];
    if (group.every((each) => isBetweenStatements(code, each, each === first))) return joinedAttributes(code, group);
    const declaresTest = (start: number, end: number) => TEST_ATTRIBUTE.test(code.slice(start, end));
    if (group.length === 3 && !declaresTest(first.index, second.index) && declaresTest(second.index, line.index)) {
      return [
        [first.index, blank(code.slice(first.index, second.index + second[0].length))],
        [line.index, blank(line[0])],
      ];
    }
    return [
      [first.index, blank(first[0])],
      [second.index, blank(code.slice(second.index, line.index + line[0].length))],
    ];
  });
}

// The grammar takes one list of attributes in each branch.
function joinedAttributes(code: string, group: RegExpExecArray[]): Patch[] {
  return group.slice(1).flatMap(({ index: end }, position) => {
    const start = group[position]?.index ?? end;
    const branch = codeBefore(code, end).endsWith("]") ? code.slice(start, end) : "";
    return Array.from(branch.matchAll(/\](\s*)\[/g), ({ 1: space = "", index }): Patch => [
      start + index,
      `,${space} `,
    ]);
  });
}

function isBetweenStatements(code: string, { 0: line, index }: RegExpExecArray, opens: boolean): boolean {
  const last = codeBefore(code, index).at(-1) ?? ";";
  const continues = /^(?:else|catch|finally|case|default:)\b/.test(codeAfter(code, index + line.length));
  return !continues && (opens ? ";{}]" : ";}]").includes(last);
}
