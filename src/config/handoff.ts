import * as z from "zod";
import { durationMs } from "./check-rules";
import { DEFAULT_STATES, DESTINATIONS } from "./handoff-defaults";

const text = z.string().trim().min(1);

const DURATION_FIX = "Write a duration such as 90s, 10m or 1h.";
const timeout = z
  .union([z.string(), z.number()], DURATION_FIX)
  .refine((value) => durationMs(value) !== undefined, DURATION_FIX)
  .optional()
  .describe("When it is stopped and fails: 90s, 10m, 1h, or a number of minutes.");

const run = text.describe("The shell command. {base} becomes the SHA at which the branch left its base.");

const writes = z.array(text).optional().describe("Globs of the files that it writes. Nothing else is committed.");

const statesSchema = z
  .strictObject({
    inProgress: text.default(DEFAULT_STATES.inProgress).describe("The state, or GitHub label, of work under way."),
    inReview: text.default(DEFAULT_STATES.inReview).describe("The state, or GitHub label, of work handed off."),
    otherLabels: z
      .array(text)
      .default(DEFAULT_STATES.otherLabels)
      .describe("GitHub labels that stand for any other state. A handoff stops at them and never removes them."),
  })
  .refine(({ inProgress, inReview, otherLabels }) => {
    const names = [inProgress, inReview, ...otherLabels].map((name) => name.toLowerCase());
    return new Set(names).size === names.length;
  }, "Give inProgress, inReview and each of otherLabels a name of its own.");

export const handoffSchema = z.strictObject({
  to: z.enum(DESTINATIONS).optional().describe("Where the comment goes; by default the clipboard."),
  states: statesSchema.optional().describe("What the tracker calls its states."),
  baseFile: text
    .refine((path) => !/^[/\\]|^\w:|(^|[/\\])\.\.([/\\]|$)/.test(path), "Give a path inside the repository.")
    .optional()
    .describe("An untracked file that holds the SHA of the base, if it exists."),
  steps: z
    .array(z.strictObject({ name: text.describe("Its name in messages."), run: run.optional(), writes, timeout }))
    .optional()
    .describe("Commands that run in order before the review gate. What they declare under writes is committed."),
  commitMessage: text.optional().describe("The subject of the commit that holds what the steps changed."),
  gate: z
    .strictObject({ run, timeout })
    .optional()
    .describe("A further reviewer: a command that prints findings as SARIF or JSON."),
});

export type HandoffConfig = z.output<typeof handoffSchema>;
