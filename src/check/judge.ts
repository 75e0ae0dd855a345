import type { ShellResult } from "../process/shell";
import { plainLine } from "../text/escape";
import { truncate } from "../text/format";
import { type Result, RESULTS } from "./model";

export interface Judgement {
  result: Result;
  qualifier?: string;
  note?: string;
  /** The name of the validation that should run in its place. */
  handOver?: string;
  /** It was stopped halfway, so what it wrote cannot be trusted. */
  interrupted?: boolean;
}

const DECLARABLE: readonly Result[] = RESULTS.filter((result) => result !== "NOT RUN");
const KEYS = ["result", "qualifier", "note", "handOver"];

const DEFAULT_NOTES: Partial<Record<Result, string>> = {
  FAIL: "It reported a failure.",
  "NOT VERIFIED": "It reported that it could not verify this change.",
  "NO COVERAGE": "It reported that nothing can check this change.",
};

/** The result of one command, from how it ended and from what it wrote to `$PREMERGE_RESULT`. `obstacle` explains a failure. */
export function judge(
  shell: ShellResult,
  declaredText: string | undefined,
  validations: readonly string[],
  obstacle?: Judgement,
): Judgement {
  if (shell.ended === "cancelled") return { result: "NOT RUN", interrupted: true };
  if (shell.ended === "timeout")
    return {
      result: "FAIL",
      note: "It timed out. If it needs longer, give it a timeout in .premerge.yml.",
      interrupted: true,
    };
  const declared = declaredText?.trim() ? parseDeclaration(declaredText, validations) : {};
  if (typeof declared === "string") return { result: "FAIL", note: `Its PREMERGE_RESULT file ${declared}.` };

  const { result, note, handOver } = declared;
  if (handOver !== undefined && result !== "FAIL") {
    return { ...declared, result: "NOT VERIFIED", note: `It handed over to ${handOver}. ${note ?? ""}`.trim() };
  }
  // A command cannot declare its way out of a failing exit code.
  const credible = shell.exitCode === 0 || result === "FAIL" || result === "NOT VERIFIED";
  if (result !== undefined && credible) return { ...declared, result, note: note ?? DEFAULT_NOTES[result] };
  if (shell.exitCode === 0) return { ...declared, result: "PASS" };
  if (obstacle) return obstacle;
  const failure = { result: "FAIL", note: `It exited with code ${shell.exitCode}.` } as const;
  return result === undefined ? { ...failure, ...declared } : failure;
}

/** Of the batches of one command. */
export function worstOf(judgements: readonly Judgement[]): Judgement {
  const [worst] = judgements.toSorted((a, b) => RESULTS.indexOf(a.result) - RESULTS.indexOf(b.result));
  return {
    ...(worst ?? { result: "NOT APPLICABLE" }),
    handOver: judgements.find(({ handOver }) => handOver !== undefined)?.handOver,
    interrupted: judgements.some(({ interrupted }) => interrupted),
  };
}

/** The declaration, or what is wrong with it. */
function parseDeclaration(text: string, validations: readonly string[]): Partial<Judgement> | string {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    return "is not JSON";
  }
  if (typeof data !== "object" || data === null || Array.isArray(data)) return "is not a JSON object";
  const fields = new Map<string, string>();
  for (const [key, value] of Object.entries(data)) {
    if (!KEYS.includes(key)) return `has the key "${truncate(key, 40)}"; use ${KEYS.join(", ")}`;
    if (value === null || value === "") continue;
    if (typeof value !== "string") return `needs text as its ${key}`;
    fields.set(key, truncate(plainLine(value).trim(), key === "qualifier" ? 60 : 300));
  }
  const [spelt, qualifier, note, handOver] = KEYS.map((key) => fields.get(key));
  const result = DECLARABLE.find((it) => it === spelt?.toUpperCase().replace(/[_-]/g, " "));
  if (spelt !== undefined && !result) return `has the result "${spelt}"; use ${DECLARABLE.join(", ")}`;
  if (handOver !== undefined && !validations.includes(handOver)) {
    return `hands over to "${handOver}", which is not another validation`;
  }
  return { ...(result && { result }), qualifier, ...(note && { note }), handOver };
}
