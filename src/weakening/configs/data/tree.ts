import type { Place } from "../place";

/** A parsed configuration of any format, in which every value knows where it was written. */
export interface Data {
  /** `unknown` is an expression that was not evaluated; its `text` is its source. */
  kind: "map" | "list" | "scalar" | "unknown";
  /** Empty for the root and for the items of a list. A map may repeat a key. */
  key: string;
  text: string;
  children: Data[];
  place: Place;
  /** The place of the value together with its key. */
  entry: Place;
}

/** The key under which the first document of a YAML file holds each later one. */
export const NEXT_DOCUMENT = "---";

/** The text is not valid in its format. */
export class Malformed extends Error {}

/** The parser read on past its errors. `flaws` holds the lines that they stand on. */
export class Flawed extends Malformed {
  constructor(
    message: string,
    readonly recovered: Data,
    readonly flaws: string,
  ) {
    super(message);
  }
}

export function leaf(kind: "scalar" | "unknown", text: string, place: Place): Data {
  return { kind, key: "", text, children: [], place, entry: place };
}

export function branch(kind: "map" | "list", children: Data[], place: Place): Data {
  return { kind, key: "", text: "", children, place, entry: place };
}

export function keyed(key: string, value: Data, entry: Place): Data {
  return { ...value, key, entry };
}

/** The value under some keys; the last one wins where a key repeats. */
export function get(data: Data | undefined, ...keys: string[]): Data | undefined {
  return keys.reduce((parent, key) => parent?.children.findLast((child) => child.key === key), data);
}

/** The items of a list, or a lone value as the only item. */
export function itemsOf(data: Data | undefined): Data[] {
  if (!data) return [];
  return data.kind === "list" ? data.children.flatMap(itemsOf) : [data];
}

export interface Match {
  data: Data;
  /** The keys that lead to it. */
  keys: string[];
}

/** Values by a path such as `a/*` or `a/b|c`; a `**` part stands for any depth. Lists on the way are entered. */
export function select(root: Data, path: string): Match[] {
  const children = ({ data, keys }: Match) =>
    itemsOf(data).flatMap((item) => item.children.map((child) => ({ data: child, keys: [...keys, child.key] })));
  const descendants = (match: Match): Match[] => [match, ...children(match).flatMap(descendants)];
  let matches: Match[] = [{ data: root, keys: [] }];
  for (const part of path.split("/").filter(Boolean)) {
    const names = part.split("|");
    if (part === "**") matches = matches.flatMap(descendants);
    else matches = matches.flatMap(children).filter(({ data }) => names.some((name) => fits(data.key, name)));
  }
  return matches;
}

/** A name may start or end with `*`. */
function fits(key: string, name: string): boolean {
  if (name.startsWith("*")) return key.endsWith(name.slice(1));
  return name.endsWith("*") ? key.startsWith(name.slice(0, -1)) : key === name;
}

export function leavesOf(data: Data, keys: string[] = []): Match[] {
  if (data.kind === "scalar" || data.kind === "unknown") return [{ data, keys }];
  return data.children.flatMap((child) => leavesOf(child, child.key === "" ? keys : [...keys, child.key]));
}

export function isTrue(data: Data | undefined): boolean {
  return /^(?:true|yes|on|1)$/i.test(data?.text ?? "");
}

export function isFalse(data: Data | undefined): boolean {
  return /^(?:false|no|off|0)$/i.test(data?.text ?? "");
}
