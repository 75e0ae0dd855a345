import {
  constantsIn,
  endOfExpression,
  endOfStatement,
  literalsIn,
  oneLine,
  withoutComments,
  withoutLiterals,
} from "../code";
import { createLineIndex } from "../lines";
import type { Dependency, Manifest } from "../model";
import { STATEMENT_READERS } from "./gradle-statements";

const BLOCK = /\b(dependencies|plugins|repositories)\s*\{/g;
const REFERENCE = /\$\{?(?:\w+\.)*(\w+)\}?|\b(?<=\bversion[:=( ]{1,9})(\w+)/g;
const OWN_VERSION = /^(?:api|app|java|jvm|language|project|release)_?version$/i;

/** A Groovy or Kotlin build script. */
export function readGradle(text: string): Manifest {
  const code = withoutComments(text, "slash");
  const lineOf = createLineIndex(code);
  const constants = constantsIn(code);
  const used = new Set<string>();
  const resolve = (whole: string, inString?: string, bare?: string) => {
    const name = inString ?? bare ?? "";
    const value = constants.get(name);
    if (value === undefined) return whole;
    used.add(name);
    return inString === undefined ? `"${value}"` : value;
  };
  const declared: Dependency[] = [];
  const computed: string[] = [];
  for (const { 0: opener, 1: block = "", index } of withoutLiterals(code).matchAll(BLOCK)) {
    for (const { start, statement } of statementsIn(code, index + opener.length)) {
      const entries = STATEMENT_READERS[block]?.(statement.replace(REFERENCE, resolve));
      if (entries) declared.push(...entries.map((entry) => ({ ...entry, line: lineOf(start) })));
      else computed.push(statement);
    }
  }
  const taken = new Set(declared.map(({ line }) => line));
  const loose = looseEntries(code, lineOf).filter(({ name, line }) => !used.has(name) && !taken.has(line));
  return { dependencies: [...declared, ...loose], computed };
}

/** The statements of a block, including those inside its conditions and nested blocks. */
function statementsIn(code: string, from: number): { start: number; statement: string }[] {
  const end = endOfExpression(code, from);
  const statements = [];
  const next = /[^\s;]/g;
  for (next.lastIndex = from; next.test(code) && next.lastIndex <= end;) {
    const start = next.lastIndex - 1;
    const stop = Math.max(endOfStatement(code, start), start + 1);
    const statement = code.slice(start, stop);
    const nested = /^(?:(?:if|else)\b[^{]*|constraints\s*)\{/.exec(statement)?.[0];
    if (nested) statements.push(...statementsIn(code, start + nested.length));
    else statements.push({ start, statement: oneLine(statement) });
    next.lastIndex = nested ? endOfExpression(code, start + nested.length) + 1 : stop;
  }
  return statements;
}

/** Coordinates and version constants wherever they stand: in maps for other scripts, `force` and the like. */
function looseEntries(code: string, lineOf: (offset: number) => number): Dependency[] {
  const versionMaps = [...code.matchAll(/versions\s*=\s*\[/gi)].map(({ 0: opener, index }) => ({
    from: index,
    to: endOfExpression(code, index + opener.length),
  }));
  return literalsIn(code).flatMap(({ value, start }): Dependency[] => {
    const line = lineOf(start);
    const [, name, version = ""] = /^([a-z][\w.-]*:[\w.-]+):([\d$][^\s:]*)$/.exec(value) ?? [];
    if (name !== undefined) return [{ name, version, section: "", line }];
    if (!/^\d+\.\d/.test(value)) return [];
    const key =
      /(?<![\w.])([\w.]+)["']?\]?\s*[:=]\s*$/
        .exec(code.slice(Math.max(0, start - 80), start))?.[1]
        ?.replace(/^ext\./, "") ?? "";
    const inMap = key.startsWith("versions.") || versionMaps.some(({ from, to }) => from < start && start < to);
    const isVersion = inMap || (/\wversion$/i.test(key) && !OWN_VERSION.test(key));
    return isVersion ? [{ name: key, version: value, section: "version property", line, role: "indirect" }] : [];
  });
}
