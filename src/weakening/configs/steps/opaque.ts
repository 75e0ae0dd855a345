import type { ChangedFile } from "../../../change/model";
import { addsNothing } from "../edits";
import type { Purpose, Run, StepComparison } from "./model";

/** Their plugins may lint or measure coverage, with no sign of it in the command. */
const BUILD_FILES = new Map([
  ["mvn", /(?:^|\/)pom\.xml$/],
  ["gradle", /\.gradle(?:\.kts)?$/],
]);

export const isBuildTool = ({ tool }: Run) => BUILD_FILES.has(tool);

/** The runs that may have taken on new work unseen: they cannot be read, and they are new or their file was edited. */
export function opaqueRuns(
  after: readonly Run[],
  { added, pairs }: Pick<StepComparison, "added" | "pairs">,
  files: readonly ChangedFile[],
): Run[] {
  const edited = files.filter(({ status }) => status !== "deleted");
  const candidates = after.filter((run) => run.nature === "unread" || isBuildTool(run));
  const rewritten = pairs.filter(({ before }) => !hidesArguments(before)).map((pair) => pair.after);
  return [
    ...candidates.filter(
      (run) => added.includes(run) || edited.some((file) => defines(file.path, run) && !addsNothing(file)),
    ),
    ...[...added, ...rewritten].filter(hidesArguments),
  ];
}

/** A variable may hold any of a test runner's flags. */
export function hidesArguments({ purposes, arguments: given }: Run): boolean {
  return (
    purposes.includes("test") &&
    given.some(({ text }, index) => /^\$[\w({]/.test(text) && !/^-[^=]*$/.test(given[index - 1]?.text ?? ""))
  );
}

/** It is the script that runs, or its runner's own file, such as `gulpfile.js`. */
function defines(path: string, { tool }: Run): boolean {
  const [program = ""] = tool.replace(/^\.\//, "").split(" ");
  const isOwn = `/${path}`.endsWith(`/${program}`) || `/${path.toLowerCase()}`.includes(`/${program}file`);
  return BUILD_FILES.get(tool)?.test(path) ?? isOwn;
}

/** Whether an opaque run could do work of a kind. A build tool's tests are not hidden. */
export function mayServe(run: Run, purpose: Purpose): boolean {
  if (run.nature === "unread") return run.tool.includes("$") || mayServeByName(run, purpose);
  return isBuildTool(run) ? purpose !== "test" : purpose === "coverage";
}

/** Any script may lint on the side, but one that is named for other work is not taken to test or measure. */
export function mayServeByName({ purposes }: Run, purpose: Purpose): boolean {
  return purpose === "lint" || purpose === "types" || purposes.length === 0 || purposes.includes(purpose);
}
