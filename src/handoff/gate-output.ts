import { posix, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { messageOf } from "../errors";
import { normalizeText } from "../text/decode";
import type { OutsideFinding } from "./findings";

/** Null means the same as a missing key. */
const maybe = <T extends z.ZodType>(schema: T) => schema.nullish().transform((value) => value ?? undefined);

const text = maybe(z.string());
const line = maybe(z.int().min(0));
const verdict = { fixFiles: maybe(z.array(z.string())), breaksAcceptance: maybe(z.boolean()) };

const findingsSchema = z.array(
  z.object({
    title: z.string().regex(/\S/, "Give the finding a title"),
    ...{ file: text, line, endLine: line, rule: text, body: text, level: text },
    ...verdict,
  }),
);

const artifactLocation = maybe(z.object({ uri: text }));
const physicalLocation = maybe(
  z.object({ artifactLocation, region: maybe(z.object({ startLine: line, endLine: line })) }),
);
const sarifRule = z.object({ id: z.string(), defaultConfiguration: maybe(z.object({ level: text })) });
const sarifResult = z.object({
  ...{ ruleId: text, ruleIndex: maybe(z.int()), level: text, kind: text },
  message: z.object({ text, markdown: text }),
  locations: maybe(z.array(z.object({ physicalLocation }))),
  fixes: maybe(z.array(z.object({ artifactChanges: z.array(z.object({ artifactLocation })) }))),
  suppressions: maybe(z.array(z.object({ status: text }))),
  properties: maybe(z.object(verdict)),
});
const sarifSchema = z.object({
  runs: z
    .array(
      z.object({
        tool: maybe(z.object({ driver: z.object({ rules: maybe(z.array(sarifRule)) }) })),
        invocations: maybe(z.array(z.object({ executionSuccessful: z.literal(true, "The tool says that it failed") }))),
        results: z.array(sarifResult),
      }),
    )
    .min(1),
});

/** The findings in a gate command's SARIF or JSON, with paths from `root`; or else what is wrong with the output. */
export function parseGateOutput(output: string, root: string): { findings: OutsideFinding[] } | { mistake: string } {
  if (output.trim() === "") return { mistake: "it printed nothing" };
  let data: unknown;
  try {
    data = JSON.parse(normalizeText(output));
  } catch (error) {
    return { mistake: messageOf(error) };
  }
  const { success, data: findings, error } = schemaFor(data).safeParse(data);
  if (!success) {
    const { path = [], message = "" } = error.issues[0] ?? {};
    return { mistake: path.length > 0 ? `${toDotPath(path)}: ${message}` : message };
  }
  const inRepository = (path: string) => repositoryPath(path, root);
  return {
    findings: findings.map(({ file, fixFiles, ...rest }) => ({
      ...rest,
      file: file === undefined ? undefined : inRepository(file),
      fixFiles: fixFiles?.map(inRepository),
    })),
  };
}

function schemaFor(data: unknown): z.ZodType<OutsideFinding[]> {
  if (Array.isArray(data)) return findingsSchema;
  if (typeof data === "object" && data !== null && "runs" in data) return sarifSchema.transform(fromSarif);
  return z.object({ findings: findingsSchema }).transform(({ findings }) => findings);
}

function fromSarif({ runs }: z.output<typeof sarifSchema>): OutsideFinding[] {
  return runs.flatMap(({ tool, results }) => {
    const rules = tool?.driver.rules ?? [];
    return results
      .filter(({ kind }) => kind !== "pass" && kind !== "notApplicable")
      .map((result) =>
        fromResult(result, rules.find(({ id }) => id === result.ruleId) ?? rules[result.ruleIndex ?? -1]),
      );
  });
}

function fromResult(result: z.output<typeof sarifResult>, rule?: z.output<typeof sarifRule>): OutsideFinding {
  const { message, locations, fixes, suppressions, properties } = result;
  const { artifactLocation, region } = locations?.[0]?.physicalLocation ?? {};
  const [title = "", ...body] = (message.text ?? message.markdown ?? "").trim().split("\n");
  const isSuppressed = suppressions?.some(({ status = "accepted" }) => status === "accepted");
  // Several fixes are alternatives, and the first is the tool's choice.
  const fixed = fixes?.[0]?.artifactChanges.map((change) => pathOfUri(change.artifactLocation?.uri ?? ""));
  const ruleId = result.ruleId ?? rule?.id;
  return {
    file: artifactLocation?.uri === undefined ? undefined : pathOfUri(artifactLocation.uri),
    line: region?.startLine,
    endLine: region?.endLine,
    rule: ruleId,
    title: title.trim() || (ruleId ?? "Finding with no message"),
    body: body.join("\n"),
    level: isSuppressed ? "note" : (result.level ?? rule?.defaultConfiguration?.level),
    fixFiles: properties?.fixFiles ?? fixed,
    breaksAcceptance: properties?.breaksAcceptance,
  };
}

function pathOfUri(uri: string): string {
  try {
    return uri.startsWith("file:") ? fileURLToPath(uri) : decodeURIComponent(uri);
  } catch {
    // Some tools write a plain path, percent signs and all.
    return uri;
  }
}

/** As git names it, so that a finding has one key in every clone. */
function repositoryPath(path: string, root: string): string {
  const isAbsolute = /^(\/|[a-z]:[\\/])/i.test(path);
  return posix.normalize((isAbsolute ? relative(root, path) : path).replaceAll(sep, "/"));
}
