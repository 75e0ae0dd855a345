import * as z from "zod";
import { messageOf } from "../errors";
import { CHECKOUT, durationMs, parseMatch, TEST_INTEGRITY, UP_TO_DATE } from "./check-rules";

const text = z.string().trim().min(1);
const list = (description: string) => z.array(text).default([]).describe(description);
const flag = (description: string) => z.boolean().default(false).describe(description);
const scope = z.enum(["branch", "root", "workspace"]);

const pattern = (parse: (source: string) => unknown) =>
  text.superRefine((source, context) => {
    try {
      parse(source);
    } catch (error) {
      const reason = messageOf(error).replace(/^Invalid regular expression: /, "");
      context.addIssue(`Correct the regular expression (${reason}). Globs belong under paths.`);
    }
  });

const selection = {
  match: pattern(parseMatch).optional().describe("A regular expression of paths, and after &! one of exceptions."),
  paths: z.array(text).min(1).optional().describe("Globs of paths; one that starts with ! is an exception."),
};

// Inside quotes, a path's own quoting would not hold, and a file name could run as a command.
const QUOTED = /\\.|(?:^|\s)#.*|('[^']*'|"(?:\\.|[^"\\])*")/g;
const quotesPlaceholder = (run: string) =>
  [...run.matchAll(QUOTED)].some(([, quoted]) => /\{(files|modules)\}/.test(quoted ?? ""));

const DURATION_FIX = "Write a duration such as 90s, 10m or 1h.";
const command = {
  run: text
    .refine((run) => !quotesPlaceholder(run), "Take {files} and {modules} out of the quotes; each path is quoted.")
    .describe("The shell command. In a validation, {files} and {modules} become the selected paths."),
  minutes: z.number().min(0).default(0).describe("How long it usually takes."),
  timeout: z
    .union([z.string(), z.number()], DURATION_FIX)
    .refine((value) => durationMs(value) !== undefined, DURATION_FIX)
    .optional()
    .describe("When it is stopped and fails: 90s, 10m, 1h, or a number of minutes. By default 30 minutes."),
};

const setupSchema = z.strictObject({ name: text.describe("What validations call it under needs."), ...command });

const validationSchema = z.strictObject({
  name: text.describe("Its name in the summary."),
  ...command,
  ...selection,
  scope: scope
    .default("branch")
    .describe("branch: every path. root: paths in no workspace. workspace: once in each changed workspace."),
  directory: text
    .refine((path) => !/^[/\\]|^\w:|(?:^|[/\\])\.\.(?:[/\\]|$)/.test(path), "Name a folder inside the repository.")
    .optional()
    .describe("The folder to run it in. Its patterns stay relative to the root."),
  needs: list("Names of the setups that must run first."),
  readOnly: flag("It changes no file, so it may run beside other read-only validations."),
  autocommit: text.optional().describe("Commit what it rewrites, with this message. {ticket} comes from the branch."),
  writes: list("Globs of the paths that it may rewrite. They are restored after it, or go into its autocommit."),
  includeGenerated: flag("It also sees a workspace's generated paths."),
  handOverOnly: flag("It runs only when another validation hands over to it."),
});

const profileSchema = z.strictObject({
  name: text.describe("Its name in the summary."),
  remote: pattern((source) => new RegExp(source)).describe("A regular expression for the URL of the base's remote."),
  base: text.optional().describe("The base branch for this remote. Read from the default branch."),
  scopes: z.array(scope).optional().describe("The enabled scopes; by default all."),
  skip: list("Names of validations that do not apply to this remote."),
});

const sectionSchema = z.strictObject({
  rulesFrom: z
    .enum(["head", "base"])
    .optional()
    .describe("Whose copy of this section applies alone. By default the base's does, and a branch may add to it."),
  upToDate: z
    .enum(["warn", "require"])
    .default("warn")
    .describe("Whether being behind the base, or failing to fetch it, stops the check."),
  forwardTarget: z
    .strictObject({
      url: text.regex(/^[^-]/, "Give a repository's URL.").describe("The repository's URL."),
      base: text.optional().describe("Its branch; by default the one named like the base."),
    })
    .optional()
    .describe("A second repository that the change must also merge into."),
  workspaces: list("Globs of the folders that are workspaces."),
  generated: list("Globs of generated paths, relative to each workspace."),
  moduleMarkers: list("Names of the files that mark a folder as a module, for {modules}."),
  profiles: z.array(profileSchema).default([]).describe("Variations by remote. The first that matches applies."),
  setup: z.array(setupSchema).default([]).describe("Commands that run once, in order, if a validation needs them."),
  validations: z.array(validationSchema).default([]).describe("Commands that run, in order, when their paths change."),
  after: z
    .array(z.strictObject({ hint: text.describe("The line to print."), ...selection }))
    .default([])
    .describe("Hints printed below the summary when their paths change."),
});

export type CheckConfig = z.output<typeof sectionSchema>;
export type Validation = z.output<typeof validationSchema>;
export type Setup = z.output<typeof setupSchema>;
export type Profile = z.output<typeof profileSchema>;

export const checkSchema = sectionSchema.superRefine((check, context) => {
  for (const { path, fix } of [...nameMistakes(check), ...validationMistakes(check)]) {
    context.addIssue({ code: "custom", path, message: fix });
  }
});

interface Mistake {
  path: (string | number)[];
  fix: string;
}

function* nameMistakes(check: CheckConfig): Generator<Mistake> {
  for (const key of ["setup", "validations"] as const) {
    const taken = new Set(key === "validations" ? [TEST_INTEGRITY, UP_TO_DATE, CHECKOUT] : []);
    for (const [index, { name }] of check[key].entries()) {
      if (taken.has(name)) yield { path: [key, index, "name"], fix: `Choose another name; "${name}" is taken.` };
      taken.add(name);
    }
  }
  for (const [index, { needs }] of check.validations.entries()) {
    yield* unknownNames(needs, check.setup, "setup", ["validations", index, "needs"]);
  }
  for (const [index, { skip }] of check.profiles.entries()) {
    yield* unknownNames(skip, check.validations, "validation", ["profiles", index, "skip"]);
  }
}

function unknownNames(used: string[], declared: { name: string }[], kind: string, path: Mistake["path"]): Mistake[] {
  const names = declared.map(({ name }) => name);
  const choices = names.length > 0 ? `, or use one of: ${names.join(", ")}` : "";
  return used.flatMap((name, index) =>
    names.includes(name) ? [] : [{ path: [...path, index], fix: `Declare the ${kind} "${name}"${choices}.` }],
  );
}

function* validationMistakes({ validations, workspaces, moduleMarkers }: CheckConfig): Generator<Mistake> {
  for (const [index, validation] of validations.entries()) {
    const mistake = (key: keyof Validation, fix: string) => ({ path: ["validations", index, key], fix });
    if (validation.match && validation.paths) yield mistake("paths", "Keep either match or paths.");
    if (validation.scope === "workspace" && workspaces.length === 0) {
      yield mistake("scope", "List the workspace folders under check.workspaces.");
    }
    if (validation.scope === "workspace" && validation.directory !== undefined) {
      yield mistake("directory", "Remove it; a workspace validation runs in each workspace.");
    }
    if (validation.run.includes("{modules}") && moduleMarkers.length === 0) {
      yield mistake("run", "List the files that mark a module under check.moduleMarkers.");
    }
    if (validation.run.includes("{modules}") && validation.run.includes("{files}")) {
      yield mistake("run", "Use either {files} or {modules}.");
    }
    if (validation.readOnly && (validation.autocommit !== undefined || validation.writes.length > 0)) {
      yield mistake("readOnly", "Remove it, or remove autocommit and writes.");
    }
  }
}
