import * as z from "zod";
import { DEFAULT_THRESHOLDS, type Thresholds } from "./review-policy";

const threshold = (key: keyof Thresholds, description: string) =>
  z.int().min(1).default(DEFAULT_THRESHOLDS[key]).describe(description);

const globs = (kind: string) => z.array(z.string().min(1)).optional().describe(`Globs of further ${kind}.`);

export const reviewSchema = z.strictObject({
  thresholds: z
    .strictObject({
      thinDescriptionCharacters: threshold("thinDescriptionCharacters", "A shorter description is thin."),
      unexplainedLines: threshold("unexplainedLines", "From this size a change is large, and needs a description."),
      reviewableFiles: threshold("reviewableFiles", "Scope spread: this many reviewable files need attention."),
      topLevelPaths: threshold("topLevelPaths", "Scope spread: this many top-level paths need attention."),
      changedLines: threshold("changedLines", "Scope spread: this many changed lines need attention."),
      testAndDocLines: threshold("testAndDocLines", "Scope spread: this many lines of tests and docs need attention."),
      untestedLines: threshold("untestedLines", "This many production lines with no test change are high priority."),
    })
    .optional()
    .describe("When a signal asks for attention."),
  disabledSignals: z
    .array(
      z.enum(["task-context", "scope-spread", "test-coverage-balance", "dependency-surface", "validation-evidence"]),
    )
    .optional()
    .describe("Signals to turn off. Their cards say so. Test weakening decides gates, and stays on."),
  files: z
    .strictObject({
      lockfile: globs("lockfiles"),
      manifest: globs("dependency manifests"),
      generated: globs("generated or vendored files"),
      "test-config": globs("test or coverage configuration"),
      test: globs("test files"),
      ci: globs("CI configuration"),
      docs: globs("documentation"),
      source: globs("production source"),
      other: globs("files of no other class"),
    })
    .optional()
    .describe("Globs added to each file class."),
  allowAcknowledgements: z
    .boolean()
    .default(false)
    .describe("Whether an acknowledged finding stops blocking. Reviewers see it either way."),
});
