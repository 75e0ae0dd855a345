import * as z from "zod";
import { checkSchema } from "./check";
import { compareSchema } from "./compare";
import { handoffSchema } from "./handoff";
import { proveSchema } from "./prove";
import { reviewSchema } from "./review";
import { triageSchema } from "./triage";

export const configSchema = z.strictObject({
  base: z.string().min(1).optional().describe("The branch that changes merge into. Read from the default branch."),
  review: reviewSchema.optional().describe("The six signals and weakened tests."),
  triage: triageSchema.optional().describe("Whose comments need a response."),
  check: checkSchema.optional().describe("Validations that Premerge Check runs."),
  handoff: handoffSchema.optional().describe("How a finished branch is handed to its reviewer."),
  compare: compareSchema.optional().describe("What a pull request needs before Compare recommends it."),
  prove: proveSchema.optional().describe("How Prove Tests runs the tests."),
});

/** A repository with no configuration file has the configuration `{}`. */
export type Config = z.output<typeof configSchema>;

export function configJsonSchema(): object {
  return { title: "Premerge configuration", ...z.toJSONSchema(configSchema, { io: "input", target: "draft-7" }) };
}
