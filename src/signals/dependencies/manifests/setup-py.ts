import { endOfExpression, literalsIn, withoutComments, withoutLiterals } from "../code";
import { createLineIndex } from "../lines";
import type { Dependency, Manifest } from "../model";
import { parseRequirement } from "./requirements";

export const LISTS = ["install_requires", "setup_requires", "tests_require", "dependency_links"];
const ARGUMENT = new RegExp(String.raw`\b(${LISTS.join("|")}|extras_require)(?:["']\]?\s*[:=]|\s*\+?=)(?!=)\s*`, "g");

interface Span {
  start: number;
  end: number;
}

/** Reads lists of strings, also through variables. Whatever else feeds a list is returned as computed. */
export function readSetupPy(text: string): Manifest {
  const code = withoutComments(text, "hash");
  const lineOf = createLineIndex(code);
  const found = new Map<number, Dependency>();
  const computed = new Set<string>();
  for (const { 0: whole, 1: section = "", index } of code.matchAll(ARGUMENT)) {
    for (const { start, end } of spansFeeding(code, expressionAt(code, index + whole.length))) {
      const expression = code.slice(start, end);
      if (!isPlainData(expression)) computed.add(expression);
      else
        for (const [offset, entry] of requirementsIn(expression)) {
          found.set(start + offset, { ...entry, section, line: lineOf(start + offset) });
        }
    }
  }
  const name = /\bname\s*=\s*["']([\w.-]+)["']/.exec(code)?.[1];
  return { name, dependencies: [...found.values()], computed: [...computed] };
}

function expressionAt(code: string, start: number): Span {
  return { start, end: endOfExpression(code, start, ",\n") };
}

/** The expression, and all that is assigned to, added to or defined as the names in it. */
function spansFeeding(code: string, first: Span): Span[] {
  const spans = [first];
  const seen = new Set<string>();
  for (const { start, end } of spans) {
    for (const name of withoutLiterals(code.slice(start, end)).match(/(?<![\w.])[A-Za-z_]\w*(?!\w|\s*=)/g) ?? []) {
      if (seen.has(name)) continue;
      seen.add(name);
      const write = String.raw`^[ \t]*${name}(?:(?:\[[^\]\n]*\])?[ \t]*\+?=[ \t]*|(?:\[[^\]\n]*\])?\.(?:append|extend|update)(?=\())`;
      // A keyword argument such as `version=version` assigns nothing.
      const writes = [...code.matchAll(new RegExp(write, "gm"))].map((match) =>
        expressionAt(code, match.index + match[0].length),
      );
      spans.push(...writes.filter((span) => code[span.end] !== ","));
      const blocks = code.matchAll(
        new RegExp(String.raw`^(?:def ${name}\b.*(?:\n(?:[ \t].*)?)*|[ \t]*with .* as ${name}:)`, "gm"),
      );
      spans.push(...[...blocks].map((match) => ({ start: match.index, end: match.index + match[0].length })));
    }
  }
  return spans;
}

// Strings and names in lists, dictionaries and sums; no call, comprehension or formatting.
function isPlainData(expression: string): boolean {
  const skeleton = withoutLiterals(expression).replace(/\bdict\(/g, "(");
  const isFormatted = /\bf["']|["']\s*\+|\+\s*["']/.test(expression);
  return !isFormatted && /^[\w\s,:=+*()[\]{}]*$/.test(skeleton) && !/\w\s*\(|\b(?:for|if|def|with)\b/.test(skeleton);
}

function requirementsIn(expression: string) {
  const isKey = ({ start, end }: Span) =>
    /^\s*:/.test(expression.slice(end)) || /\w\[$/.test(expression.slice(0, start));
  return literalsIn(expression)
    .filter((literal) => !isKey(literal))
    .flatMap(({ value, start }) =>
      [...value.matchAll(/[^\s#].*/g)].map(
        ({ 0: line, index }) => [start + index + 1, parseRequirement(line.replaceAll("\\", ""))] as const,
      ),
    );
}
