import { createHash } from "node:crypto";

/** What the gate's command reports. Whatever it leaves out is unknown. */
export interface OutsideFinding {
  title: string;
  file?: string;
  line?: number;
  endLine?: number;
  rule?: string;
  body?: string;
  /** It is a defect unless this is `note`. */
  level?: string;
  /** The files that a fix must edit. */
  fixFiles?: string[];
  breaksAcceptance?: boolean;
}

export type Bucket = "actionable" | "blocking" | "advisory";

/** What is unknown takes the stricter bucket. */
export function bucketOf({ level, fixFiles, breaksAcceptance }: OutsideFinding, touched: ReadonlySet<string>): Bucket {
  if (level?.trim().toLowerCase() === "note") return "advisory";
  if (fixFiles?.length && fixFiles.every((path) => touched.has(path))) return "actionable";
  return breaksAcceptance === false ? "advisory" : "blocking";
}

/** The same for the same finding on every run. Each part carries its length, so no two findings join to one text. */
export function provenanceKey({ file, line, endLine, rule, title, body }: OutsideFinding): string {
  const parts = [file, line, endLine, rule, title, body?.replace(/\s+/g, " ").trim()]
    .map((value) => String(value ?? "") || "_")
    .map((value) => `${value.length}:${value}`);
  return createHash("sha256").update(parts.join("|")).digest("hex").slice(0, 16);
}

/** Such as `src/a.ts:10-12`. */
export function placeOf({ file, line, endLine = line }: OutsideFinding): string | undefined {
  if (file === undefined || line === undefined) return file;
  return `${file}:${line}${endLine === line ? "" : `-${endLine ?? ""}`}`;
}
