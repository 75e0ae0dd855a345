import * as z from "zod";

const login = z.string().regex(/^[\w-]+(\[bot\])?$/, "Write a GitHub login, without the @.");

export const compareSchema = z.strictObject({
  requireSignOff: z.boolean().optional().describe("The description must have a Signed-off-by line."),
  requireVerifiedCommits: z.boolean().optional().describe("GitHub must have verified the signature of every commit."),
  automatedReviewers: z
    .array(login)
    .optional()
    .describe("Accounts whose review threads must be resolved, beyond those that GitHub marks as bots."),
  advisorCheck: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe("The name of a check that must pass on the head, in place of Premerge's test-weakening signal."),
});

export type CompareConfig = z.output<typeof compareSchema>;
