import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import type * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { messageOf } from "../errors";
import { normalizeText } from "../text/decode";
import { TimeLimitError, timeToRead, withinTime } from "../text/time-limit";
import { ConfigError } from "./error";
import { type Config, configSchema } from "./schema";

const MAX_CHARACTERS = 500_000;

/** Throws a `ConfigError` that gives the line, the key and the fix of the first mistake. */
export function parseConfig(text: string, source: string): Config {
  if (text.length > MAX_CHARACTERS) {
    throw new ConfigError(source, 1, "the file is over 500 KB.", "Replace long lists of paths with globs.");
  }
  try {
    return withinTime(timeToRead(text.length), () => readConfig(text, source));
  } catch (error) {
    if (!(error instanceof TimeLimitError || error instanceof RangeError)) throw error;
    throw new ConfigError(source, 1, "the file is too intricate to read.", "Use fewer keys, levels and aliases.");
  }
}

function readConfig(text: string, source: string): Config {
  const lineCounter = new LineCounter();
  const document = parseDocument(normalizeText(text), {
    lineCounter,
    prettyErrors: false,
    merge: true,
    logLevel: "error",
  });
  const lineAt = (offset: number) => lineCounter.linePos(offset).line;
  const [syntaxError] = document.errors;
  if (syntaxError) {
    throw new ConfigError(source, lineAt(syntaxError.pos[0]), `${syntaxError.message}.`, "Correct the YAML there.");
  }

  visit(document, {
    Alias(_key, alias) {
      if (alias.resolve(document)) return;
      const problem = `YAML reads *${alias.source} as an alias, and there is no such anchor.`;
      throw new ConfigError(source, lineAt(alias.range?.[0] ?? 0), problem, "Put a glob in quotes.");
    },
  });

  const value = valueOf(document, source);
  const result = configSchema.safeParse(value, { error: describeIssue });
  if (result.success) return result.data;
  // A misspelt key also shows as a missing one; the misspelling is the cause.
  const issues = result.error.issues;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const path = issue?.code === "unrecognized_keys" ? [...issue.path, ...issue.keys.slice(0, 1)] : (issue?.path ?? []);
  const problem = `${path.length > 0 ? toDotPath(path) : "the file"} is not valid.`;
  const line = lineAt(offsetOf(document, path));
  throw new ConfigError(source, line, problem, issue?.message ?? "Correct it.", soundSections(value));
}

function soundSections(value: unknown): Config {
  const sections = Object.entries(value ?? {}).map(([key, section]) =>
    configSchema.safeParse({ [key]: section as unknown }),
  );
  return sections.reduce<Config>((config, { data }) => ({ ...config, ...data }), {});
}

function valueOf(document: Document, source: string): unknown {
  try {
    // A key whose children are all commented out reads as null, and means the same as no key.
    return document.toJS({ reviver: (_key, value) => value ?? undefined }) ?? {};
  } catch (error) {
    throw new ConfigError(source, 1, `${messageOf(error)}.`, "Correct the YAML aliases.");
  }
}

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a mapping of keys to values",
  record: "a mapping of keys to values",
};

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "unrecognized_keys": {
      const known = Object.keys((issue.inst as z.ZodObject).shape);
      return `Remove this unknown key, or use one of: ${known.join(", ")}.`;
    }
    case "invalid_type":
      return `${issue.input === undefined ? "Add it, as" : "Make it"} ${TYPE_NAMES[issue.expected] ?? issue.expected}.`;
    case "invalid_value":
      return `Use one of: ${issue.values.map(String).join(", ")}.`;
    case "too_small":
      return issue.origin === "number" ? `Make it at least ${String(issue.minimum)}.` : "Do not leave it empty.";
    default:
      return undefined;
  }
}

/** Where the deepest existing part of a key path starts. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const anchor = pair?.key ?? node;
    if (!isNode(anchor) || !anchor.range) break;
    offset = anchor.range[0];
  }
  return offset;
}
