import { at, entriesAt, isTable, stringAt } from "../../data";
import type { Locate } from "../lines";
import type { Dependency } from "../model";

/** A constraint with its options on one line, the same however the table was laid out. */
export function describeSpec(spec: unknown): string {
  if (Array.isArray(spec)) return `[${spec.map(describeSpec).sort().join(", ")}]`;
  if (!isTable(spec)) return String(spec);
  const options = Object.entries(spec).filter(([key]) => key !== "version");
  const version = "version" in spec ? [describeSpec(spec.version)] : [];
  return [...version, ...options.map(([key, value]) => `${key}=${describeSpec(value)}`).sort()].join(" ");
}

/** The entries of a table of `name = "constraint"` or `name = { options }`. */
export function entriesOf(data: unknown, keys: string[], locate: Locate, role?: Dependency["role"]): Dependency[] {
  return entriesAt(data, ...keys).map(([name, spec]) => ({
    name,
    version: describeSpec(spec),
    section: keys.join("."),
    line: locate(...keys, name),
    role: stringAt(spec, "path") !== undefined || at(spec, "workspace") === true ? "local" : role,
  }));
}

export function keysAt(data: unknown, ...keys: string[]): string[][] {
  return entriesAt(data, ...keys).map(([key]) => [...keys, key]);
}
