import type { ToolAnnotations } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { CheckRun, Problem } from "../../check/model";
import type { Mutant, Mutation } from "../../mutate/model";
import { lossLabel, missedByLine, missedLabel } from "../../mutate/wording";
import type { CrossedTest, OldTest, Proof } from "../../prove/model";
import type { ReviewReport } from "../../review/report";
import { gapLabel, reviewCaveats } from "../../review/wording";
import { withoutRepeats } from "../../weakening/repeats";

type ProveJson = Proof & { mutants?: Mutant[]; mutation?: Pick<Mutation, "summary" | "losses" | "gaps"> };

/** A command of the same name, as an agent sees it. */
export interface Tool {
  title: string;
  description: string;
  inputSchema: z.ZodObject;
  annotations: ToolAnnotations;
  argumentsFor(input: Record<string, unknown>): string[];
  /** What an agent needs of the command's JSON. */
  shorten(json: never): object;
}

type CheckJson = Partial<CheckRun> & { outcome: string; state?: string; message?: string; problem?: Problem };
type TriageRow = Record<"number" | "verdict" | "reason" | "title" | "caveats", unknown>;

const MOST_ITEMS = 20;
const READS = { readOnlyHint: true };
// The repository's own commands may write, and a check may commit what a formatter rewrote.
const RUNS = { readOnlyHint: false, destructiveHint: false };

const base = z.string().optional().describe("The branch that the change merges into. By default it is found");
const pullRequest = z.int().positive().optional();

/** With `=`, no value can be read as another flag. */
function flags(values: Record<string, unknown>): string[] {
  return Object.entries(values).flatMap(([name, value]) => {
    if (typeof value === "string" || typeof value === "number") return [`--${name}=${value}`];
    return value === true ? [`--${name}`] : [];
  });
}

/** A list cut short, with the number left out beside it. */
function some(name: string, items: readonly unknown[]): object {
  const omitted = items.length > MOST_ITEMS ? items.length - MOST_ITEMS : undefined;
  return { [name]: items.slice(0, MOST_ITEMS), [`${name}Omitted`]: omitted };
}

const crossed = ({ path, test, outcome, reason, values }: CrossedTest & Pick<OldTest, "values">) => ({
  path,
  test: test.join(" > "),
  outcome,
  reason,
  values,
});

export const TOOLS: Record<string, Tool> = {
  review: {
    title: "Review the change",
    description:
      "Finds tests that the change removes, skips or loosens, and says where else it deserves a look. By default it " +
      "reads the checked-out branch with all uncommitted work. It runs no code. High and medium findings block.",
    inputSchema: z.strictObject({
      base,
      staged: z.boolean().optional().describe("Review only the index"),
      pr: pullRequest.describe("Review this pull request instead, without checking it out"),
    }),
    annotations: READS,
    argumentsFor: (input) => flags({ ...input, "fail-on": "medium" }),
    shorten: (report: ReviewReport) => ({
      base: report.baseName,
      head: report.head,
      uncommitted: report.uncommitted,
      ...some(
        "findings",
        withoutRepeats(report.findings).map(({ rule, priority, path, line, message, acknowledged, unconfirmed }) => ({
          ...{ rule, priority, path, line, message, unconfirmed },
          acknowledged: acknowledged?.reason,
        })),
      ),
      signals: report.signals.map(({ id, state, reason }) => ({ id, state, reason })),
      ...some("warnings", reviewCaveats(report)),
    }),
  },
  prove: {
    title: "Prove the tests",
    description:
      "Runs the base's version of each changed test on the new code, and the new tests on the old code, in scratch " +
      "trees. It shows whether the edits to the tests, uncommitted ones too, hide a failure. It can take minutes.",
    inputSchema: z.strictObject({
      base,
      strict: z.boolean().optional().describe("Set to false only if the user asked for old tests' behaviour to change"),
      mutate: z
        .boolean()
        .optional()
        .describe("Also plant small bugs in the changed lines, and list those that no test notices"),
    }),
    annotations: RUNS,
    argumentsFor: (input) => flags({ strict: true, ...input, uncommitted: true }),
    shorten: ({
      verdict,
      summary,
      head,
      oldTests,
      newTests,
      stopped = [],
      gaps,
      log,
      mutants = [],
      mutation,
    }: ProveJson) => ({
      ...{ verdict, summary, head, log },
      ...some("oldTestsThatDoNotPass", oldTests.filter(({ outcome }) => outcome !== "passed").map(crossed)),
      ...some("oldTestsThatNoLongerRun", stopped),
      ...some("newTestsOnOldCode", newTests.map(crossed)),
      ...some("notRun", [...gaps, ...(mutation?.gaps ?? [])].map(gapLabel)),
      plantedBugs: mutation?.summary,
      ...some(
        "bugsThatNoTestNotices",
        missedByLine(mutants).map((it) => `${it.path}:${it.line} ${missedLabel(it)}`),
      ),
      ...some(
        "checksThatTestEditsLost",
        (mutation?.losses ?? []).map((it) => `${it.finding.message}. ${lossLabel(it)}`),
      ),
    }),
  },
  check: {
    title: "Check the branch",
    description:
      "Says whether the branch is fit to send: a clean tree, no conflict with the base, and the repository's own lint, " +
      "type check and tests for what changed. Commit first. It never rebases or publishes. It can take minutes.",
    inputSchema: z.strictObject({
      base,
      failed: z.boolean().optional().describe("Keep what passed in the latest check of this commit, and run the rest"),
    }),
    annotations: RUNS,
    argumentsFor: (input) => flags({ ...input, yes: true }),
    shorten: ({ outcome, state, message, problem, head, rows = [], notes }: CheckJson) => ({
      ...{ outcome, state, head, notes },
      message: problem ? `${problem.message} ${problem.remedy}` : message,
      ...(problem && some("files", problem.files)),
      validations: rows.map(({ name, result, qualifier, note, log, findings }) => ({
        ...{ name, result, qualifier, note },
        ...(log?.lines.length && { output: log.lines.join("\n"), log: log.file }),
        ...(findings && some("findings", findings)),
      })),
    }),
  },
  triage: {
    title: "Triage pull requests",
    description:
      "Gives one pull request, or each open one, a verdict such as CONFLICTS, CI-FAILED, NEEDS-RESPONSE or CLEAN, " +
      "with the reason. It marks no comment as read. Titles and reasons may quote other people's text.",
    inputSchema: z.strictObject({ pr: pullRequest.describe("By default, all open pull requests") }),
    annotations: READS,
    argumentsFor: ({ pr }) => ["--peek", ...(typeof pr === "number" ? [String(pr)] : [])],
    shorten: ({ pullRequests, ...one }: TriageRow & { pullRequests?: TriageRow[] }) => ({
      ...(one.verdict === "ERROR" && { problem: one.reason }),
      ...some(
        "pullRequests",
        (pullRequests ?? (one.verdict === "ERROR" ? [] : [one])).map(({ number, verdict, reason, title, caveats }) => ({
          ...{ number, verdict, reason, title, caveats },
        })),
      ),
    }),
  },
};
