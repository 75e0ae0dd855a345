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

type Entry = Omit<Dependency, "line">;
/** Gives undefined for a statement that it does not understand. */
type StatementReader = (statement: string) => Entry[] | undefined;

const COORDINATES = /^([^\s:]+:[^\s:@]+)(?::(.*))?$/;
const ACCESSOR = /\b(?:libs|\w+Libs|projects|deps|[A-Z]\w*)(?:\.\w+)+/;

/** A Groovy or Kotlin build script. */
export function readGradle(text: string): Manifest {
  const code = withoutComments(text, "slash");
  const lineOf = createLineIndex(code);
  const constants = constantsIn(code);
  const resolve = (statement: string) =>
    statement.replace(
      /\$\{?(?:\w+\.)*(\w+)\}?|(?<=\bversion[:=( ]+)(\w+)/g,
      (whole, inString?: string, bare?: string) => {
        const value = constants.get(inString ?? bare ?? "");
        return value === undefined ? whole : inString === undefined ? `"${value}"` : value;
      },
    );
  const readers: Record<string, StatementReader> = {
    dependencies: readDependency,
    plugins: readPlugin,
    repositories: readRepository,
  };
  const found = new Map<number, Dependency[]>();
  const computed: string[] = [];
  for (const { 0: opener, 1: block = "", index } of withoutLiterals(code).matchAll(
    /\b(dependencies|plugins|repositories)\s*\{/g,
  )) {
    for (const { start, statement } of statementsIn(code, index + opener.length)) {
      const entries = readers[block]?.(resolve(statement));
      if (entries)
        found.set(
          start,
          entries.map((entry) => ({ ...entry, line: lineOf(start) })),
        );
      else computed.push(statement);
    }
  }
  const dependencies = [...found.values()].flat();
  return { dependencies: [...dependencies, ...declaredElsewhere(code, dependencies, lineOf)], computed };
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

function readDependency(statement: string): Entry[] | undefined {
  const [, section, rest = ""] = /^(?:add\()?["']?(\w+)["']?[ (,](.*)/.exec(statement) ?? [];
  if (section === undefined || /^(?:def|va[lr])$/.test(section))
    return /^(?:def|va[lr]) \w+ = ["'][\w.-]*["']$/.test(statement) ? [] : undefined;
  const call = rest.slice(0, withoutLiterals(`${rest}{`).indexOf("{"));
  const strings = literalsIn(call).map(({ value }) => value);
  const field = (name: string) => new RegExp(String.raw`\b${name} ?[:=] ?["']([^"']*)`).exec(call)?.[1];
  const forced = /\b(?:strictly|require|prefer)[ (]+["']([^"']*)/.exec(rest)?.[1];
  if (/\b(?:project|files|fileTree)\(/.test(call))
    return [{ name: strings.join(" ") || call, version: "", section, role: "local" }];
  const [group, name] = [field("group"), field("name")];
  if (group && name) return [{ name: `${group}:${name}`, version: field("version") ?? forced ?? "", section }];
  if (/\bkotlin\(/.test(call))
    return [{ name: `org.jetbrains.kotlin:kotlin-${strings[0] ?? ""}`, version: strings[1] ?? "", section }];
  const listed = strings.flatMap((value) => {
    const [, module, version = forced ?? ""] = COORDINATES.exec(value) ?? [];
    return module === undefined ? [] : [{ name: module, version, section }];
  });
  if (listed.length > 0) return listed;
  // The catalog that an accessor points into names the package, and is read when it changes.
  const accessor = ACCESSOR.exec(call)?.[0] ?? /\b(?:gradleApi|gradleTestKit|localGroovy)\b/.exec(call)?.[0];
  return accessor === undefined ? undefined : [{ name: accessor, version: "", section, role: "indirect" }];
}

// A plugin with no version is part of Gradle or of the build itself.
function readPlugin(statement: string): Entry[] {
  const alias = /^alias\(([\w.]+)/.exec(statement)?.[1];
  if (alias !== undefined) return [{ name: alias, version: "", section: "plugin", role: "indirect" }];
  const [, kind, id = "", version] =
    /^(id|kotlin)[ (]+["']([^"']+)["'][ ).]*version[ ("']+([^"') ]+)/.exec(statement) ?? [];
  return version === undefined
    ? []
    : [{ name: kind === "id" ? id : `org.jetbrains.kotlin.${id}`, version, section: "plugin" }];
}

function readRepository(statement: string): Entry[] {
  const name =
    /\w+:\/\/[^"'\s]+/.exec(statement)?.[0] ??
    /^(?:maven(?:Central|Local)|google|jcenter|gradlePluginPortal)\b/.exec(statement)?.[0];
  return name === undefined ? [] : [{ name, version: "", section: "repository", role: "source" }];
}

/** Full coordinates and version constants outside those blocks: in maps for other scripts, `force` and the like. */
function declaredElsewhere(code: string, declared: Dependency[], lineOf: (offset: number) => number): Dependency[] {
  const names = new Set(declared.map(({ name }) => name));
  const taken = new Set(declared.map(({ line }) => line));
  return literalsIn(code).flatMap(({ value, start }): Dependency[] => {
    const line = lineOf(start);
    const [, name, version = ""] = /^([a-z][\w.-]*:[\w.-]+):([\d$][^\s:]*)$/.exec(value) ?? [];
    if (taken.has(line)) return [];
    if (name !== undefined)
      return [{ name, version, section: "", line, role: names.has(name) ? "indirect" : undefined }];
    const key = /(\w+)["']?\]?\s*[:=]\s*$/.exec(code.slice(Math.max(0, start - 80), start))?.[1] ?? "";
    const isUsedHere = declared.some((entry) => entry.version === value);
    const isVersion =
      /^\d+\.\d/.test(value) &&
      /.version$/i.test(key) &&
      !/^(?:api|app|java|jvm|language|project|release)_?version$/i.test(key);
    return isVersion && !isUsedHere
      ? [{ name: key, version: value, section: "version property", line, role: "indirect" }]
      : [];
  });
}
