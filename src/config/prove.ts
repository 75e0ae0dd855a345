import * as z from "zod";
import { durationMs } from "./check-rules";

const text = z.string().trim().min(1);
const DURATION_FIX = "Write a duration such as 90s, 10m or 1h.";
const leavesRepository = (folder: string) => /^([/\\]|[a-z]:)/i.test(folder) || folder.split(/[/\\]/).includes("..");

const testsSchema = z.strictObject({
  runner: z
    .enum(["jest", "vitest", "mocha", "node", "pytest", "go"])
    .describe("The test runner, whose own report gives the results. node is node:test."),
  command: text
    .refine((command) => !command.includes("{files}"), "Remove {files}; the files are added at the end.")
    .optional()
    .describe("The shell command that starts the runner. Reporter options and the test files are added at its end."),
  paths: z.array(text).min(1).optional().describe("Globs of the test files that it runs; by default all that it can."),
  directory: text
    .refine((folder) => !leavesRepository(folder), "Give a folder inside the repository, relative to its root.")
    .optional()
    .describe("The folder to run it in; by default that of the test file's project."),
});

export const proveSchema = z.strictObject({
  setup: text
    .optional()
    .describe("A shell command that runs once at the root of each worktree, in place of the default installation."),
  timeout: z
    .union([z.string(), z.number()], DURATION_FIX)
    .refine((value) => durationMs(value) !== undefined, DURATION_FIX)
    .optional()
    .describe("When one command is stopped: 90s, 10m, 1h, or a number of minutes. By default 10m."),
  tests: z.array(testsSchema).optional().describe("How to run test files. The first entry that fits a file applies."),
});

export type ProveConfig = z.output<typeof proveSchema>;
export type TestsConfig = z.output<typeof testsSchema>;
