import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import * as z from "zod";
import { PremergeError } from "../errors";
import { truncate } from "../text/format";
import { failed, failedTrivially, passed } from "./gates/gate";
import { GATES, mapGates } from "./gates/list";
import { type Candidate, type Comparison, MOST_CANDIDATES } from "./model";
import { decide, isEligible, mayBeClosest } from "./verdict";
import { defuse } from "./wording";

const LARGEST_FILE = 5_000_000;
const NUMBER_FIX = "Make it a positive whole number, without quotes.";
const number = z.int(NUMBER_FIX).positive(NUMBER_FIX);

const gatesSchema = z.strictObject(
  mapGates(() => z.boolean("Give this gate as true or false, without quotes.")),
  `Give exactly these gates: ${GATES.map(({ key }) => key).join(", ")}.`,
);

// Other keys are let through, for the collector's own notes. None of them can change the verdict.
const entrySchema = z.object(
  {
    number,
    title: z.string("Make it text.").nullish(),
    draft: z.boolean("Make it true or false.").nullish(),
    tier_0: gatesSchema,
  },
  "Make it an object with number and tier_0.",
);

const specSchema = z.object(
  {
    version: z.literal(1, "This Premerge reads only version 1.").optional(),
    issue: number.nullish(),
    prs: z
      .array(entrySchema, "Make it a list of pull requests.")
      .min(1, "List at least one pull request.")
      .max(MOST_CANDIDATES, `List at most ${MOST_CANDIDATES} pull requests.`),
    winner: number.nullish(),
    closest_to_ready: number.nullish(),
    mode: z.enum(["happy", "degraded"], "Use happy or degraded, or leave it out.").nullish(),
  },
  "Make it an object with a list named prs.",
);

type Spec = z.output<typeof specSchema>;
type Path = (string | number)[];
type Refuse = (path: Path, problem: string, remedy: string) => never;

/** The verdict for gates that were collected elsewhere. The file is untrusted: what it asserts is checked. */
export function compareSpec(text: string, source: string): Comparison {
  const tree = parseStrictly(text, source);
  const refuse: Refuse = (path, problem, remedy) => {
    throw refusal(source, text, offsetOf(tree, path), `${nameOf(path)} ${problem}.`, remedy);
  };
  const spec = validate(JSON.parse(text), tree, refuse);
  const candidates = spec.prs.map(toCandidate);
  checkEntries(spec, refuse);
  checkAssertions(spec, candidates, refuse);
  return {
    issue: spec.issue ? { number: spec.issue } : undefined,
    ...decide(candidates, spec.winner ?? spec.closest_to_ready ?? undefined),
    warnings: ["The gates are as the file gives them. Premerge did not check them against GitHub."],
  };
}

function refusal(source: string, text: string, offset: number, problem: string, remedy: string): PremergeError {
  const line = text.slice(0, offset).split("\n").length;
  return new PremergeError("bad-spec", defuse(`${source}, line ${line}: ${problem}`), remedy);
}

function parseStrictly(text: string, source: string): Node {
  const refuse = (offset: number, problem: string, remedy: string) => refusal(source, text, offset, problem, remedy);
  if (text.length > LARGEST_FILE) throw refuse(0, "the file is over 5 MB.", "Keep only the gates in it.");
  const errors: ParseError[] = [];
  let tree, repeated;
  try {
    tree = parseTree(text, errors, { disallowComments: true });
    repeated = tree && repeatedKeyIn(tree);
  } catch {
    throw refuse(0, "the JSON is nested too deeply.", "Keep only the gates in it.");
  }
  if (errors[0] || !tree) {
    const cause = errors[0] ? printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&") : "empty";
    throw refuse(errors[0]?.offset ?? 0, `this is not JSON (${cause.toLowerCase()}).`, "Correct the syntax there.");
  }
  if (repeated) throw refuse(repeated.offset, `${nameOf([String(repeated.value)])} is given twice.`, "Keep one.");
  return tree;
}

/** `JSON.parse` would keep the last of two, so that a gate could read false and count as true. */
function repeatedKeyIn({ type, children = [] }: Node): Node | undefined {
  const keys = type === "object" ? children.flatMap((property) => property.children?.[0] ?? []) : [];
  const last = new Map(keys.map((key) => [key.value as unknown, key]));
  return keys.find((key) => last.get(key.value) !== key) ?? children.map(repeatedKeyIn).find(Boolean);
}

function validate(value: unknown, tree: Node, refuse: Refuse): Spec {
  const { data, error } = specSchema.safeParse(value);
  if (data) return data;
  // A misspelt gate also shows as a missing one; the misspelling is the cause.
  const issue = error.issues.find(({ code }) => code === "unrecognized_keys") ?? error.issues[0];
  const path = (issue?.path ?? []) as Path;
  const remedy = issue?.message ?? "Correct it.";
  if (issue?.code === "unrecognized_keys") refuse([...path, ...issue.keys.slice(0, 1)], "is not a gate", remedy);
  return refuse(path, findNodeAtLocation(tree, path) ? "is not valid" : "is missing", remedy);
}

function checkEntries({ prs }: Spec, refuse: Refuse): void {
  prs.forEach(({ number, draft, tier_0 }, index) => {
    if (prs.findIndex((entry) => entry.number === number) < index) {
      refuse(["prs", index, "number"], `repeats #${number}`, "List each pull request once.");
    }
    if (draft && tier_0.state_open) {
      refuse(["prs", index, "draft"], "contradicts state_open", "A draft's state_open is false.");
    }
  });
}

function checkAssertions(spec: Spec, candidates: readonly Candidate[], refuse: Refuse): void {
  const mode = candidates.some(isEligible) ? "happy" : "degraded";
  const derive = "Remove it, and Premerge derives it from the gates.";
  if (spec.mode && spec.mode !== mode) refuse(["mode"], `is ${spec.mode}, but the gates make it ${mode}`, derive);
  if (spec.closest_to_ready && mode === "happy") {
    refuse(["closest_to_ready"], "is given, but a candidate passes all seven gates", "Make it null.");
  }
  const assertions = [
    ["winner", isEligible, "does not pass all seven gates"],
    ["closest_to_ready", mayBeClosest, "is closed or not compliant"],
  ] as const;
  for (const [key, qualifies, otherwise] of assertions) {
    const asserted = spec[key];
    if (!asserted) continue;
    const candidate = candidates.find(({ number }) => number === asserted);
    if (!candidate) refuse([key], `is #${asserted}, which is not in prs`, derive);
    if (!qualifies(candidate)) refuse([key], `is #${asserted}, which ${otherwise}`, derive);
  }
}

function toCandidate({ number, title, draft, tier_0 }: Spec["prs"][number]): Candidate {
  const gates = mapGates(({ key }) => {
    const fail = key === "state_open" && draft ? failedTrivially : failed;
    return tier_0[key] ? passed("True", `${key} is true.`) : fail("False", `${key} is false.`, `Make ${key} true.`);
  });
  const origin = { kind: "picked", text: "Listed in the file" } as const;
  return { number, title: title ?? "", open: tier_0.state_open || draft === true, origin, gates };
}

function nameOf(path: Path): string {
  const name = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${truncate(key, 60)}`)).join("");
  return name.slice(1) || "the file";
}

/** Where the deepest existing part of a path starts. */
function offsetOf(tree: Node, path: Path): number {
  return findNodeAtLocation(tree, path)?.offset ?? offsetOf(tree, path.slice(0, -1));
}
