import { TimeLimitError, timeToRead, withinTime } from "../text/time-limit";

/** Parsed manifests have any shape; these read the expected one and give an empty value for the rest. */
export type Table = Record<string, unknown>;

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => (isTable(inner) ? inner[key] : undefined), value);
}

export function entriesAt(value: unknown, ...keys: string[]): [string, unknown][] {
  const table = at(value, ...keys);
  return isTable(table) ? Object.entries(table) : [];
}

/** A lone value counts as a list of one. */
export function listAt(value: unknown, ...keys: string[]): unknown[] {
  const list = at(value, ...keys);
  return Array.isArray(list) ? list : list === undefined || list === null ? [] : [list];
}

export function stringsAt(value: unknown, ...keys: string[]): string[] {
  return listAt(value, ...keys).filter((item) => typeof item === "string");
}

export function stringAt(value: unknown, ...keys: string[]): string | undefined {
  const found = at(value, ...keys);
  return typeof found === "string" || typeof found === "number" ? String(found) : undefined;
}

export type Problem = "does not parse" | "takes too long to read";

export const problemOf = (error: unknown): Problem =>
  error instanceof TimeLimitError ? "takes too long to read" : "does not parse";

/** Each parser loads on first use and throws on text that is not in its format. */
export async function parseToml(text: string): Promise<unknown> {
  const { parse } = await import("smol-toml");
  return withinTime(timeToRead(text.length), () => parse(text, { integersAsBigInt: "asNeeded" }));
}

/** All scalars stay strings, so that version `1.10` is not the number 1.1. */
export async function parseYaml(text: string): Promise<unknown> {
  const { parse } = await import("./yaml");
  return withinTime(timeToRead(text.length), (): unknown => parse(text, { schema: "failsafe", logLevel: "error" }));
}

export async function parseJson(text: string): Promise<unknown> {
  try {
    return JSON.parse(text);
  } catch (strictError) {
    // Bun allows comments and trailing commas.
    const { parse } = await import("jsonc-parser");
    const errors: NonNullable<Parameters<typeof parse>[1]> = [];
    const value: unknown = parse(text, errors, { allowTrailingComma: true });
    if (errors.length > 0) throw strictError;
    return value;
  }
}
