import * as z from "zod";
import { durationMs } from "./check-rules";

const text = z.string().trim().min(1);
const DURATION_FIX = "Write a duration such as 90s, 10m or 1h.";
const leavesRepository = (folder: string) => /^([/\\]|[a-z]:)/i.test(folder) || folder.split(/[/\\]/).includes("..");

const testsSchema = z
  .strictObject({
    runner: z
      .enum(["jest", "vitest", "mocha", "node", "pytest", "unittest", "go", "cargo", "junit"])
      .describe("The test runner. node is node:test; junit is any command that writes JUnit XML."),
    command: text
      .optional()
      .describe(
        "The shell command that starts the runner. Reporter options and the test files are added at its end. For junit nothing is added: use {files} and {report}.",
      ),
    report: text
      .refine((glob) => !leavesRepository(glob), "Give a glob relative to the folder in which the command runs.")
      .optional()
      .describe("For junit: a glob of the XML files that the command writes, unless it writes to {report}."),
    paths: z
      .array(text)
      .min(1)
      .optional()
      .describe("Globs of the test files that it runs; by default all that it can."),
    directory: text
      .refine((folder) => !leavesRepository(folder), "Give a folder inside the repository, relative to its root.")
      .optional()
      .describe("The folder to run it in; by default that of the test file's project."),
  })
  .superRefine(({ runner, command = "", report }, context) => {
    const refuse = (key: string, message: string) => context.addIssue({ code: "custom", path: [key], message });
    const placeholder = /\{(?:files|report)\}/.exec(command)?.[0];
    if (runner !== "junit") {
      if (placeholder)
        refuse("command", `Remove ${placeholder}; the report's options and the files are added at the end.`);
      if (report !== undefined) refuse("report", "Remove it, or set runner to junit.");
    } else if (command === "") refuse("runner", "Add the command that runs the tests.");
    else if (report === undefined && !command.includes("{report}")) {
      refuse("command", "Have it write its XML to {report}, or add a report key with a glob of the files it writes.");
    }
  });

export const proveSchema = z.strictObject({
  setup: text
    .optional()
    .describe(
      "A shell command that runs at the root of each scratch tree when its files change, in place of the default install and build.",
    ),
  timeout: z
    .union([z.string(), z.number()], DURATION_FIX)
    .refine((value) => durationMs(value) !== undefined, DURATION_FIX)
    .optional()
    .describe("When one command is stopped: 90s, 10m, 1h, or a number of minutes. By default 10m."),
  tests: z.array(testsSchema).optional().describe("How to run test files. The first entry that fits a file applies."),
});

export type ProveConfig = z.output<typeof proveSchema>;
export type TestsConfig = z.output<typeof testsSchema>;
