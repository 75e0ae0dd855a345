import { identify, isUnknownPipeline } from "../files";
import type { OtherFiles } from "../other-files";
import { REASONS } from "../outcomes";
import { isWithin } from "../place";
import type { Purpose, Run, RunPair, StepComparison } from "./model";
import { covers, isCheck, isReworded, pathOf, standIns, startsFile } from "./runs";

const HOOKS = ".pre-commit-config.yaml";
/** Settings of hosted services, and of linters that take over the work of others. */
const LINT_SETTINGS =
  /(?:^|\/)(?:\.(?:qlty|trunk)\/|\.?(?:codeclimate|codacy|deepsource|hound|styleci|scrutinizer|sonarcloud|golangci|ruff|biome|oxlintrc|rubocop|standard|pre-commit-config)\.\w+$|sonar-project\.|eslint\.config\.|\.eslintrc)/;
/** Their plugins may lint or measure coverage, with no sign of it in the command. */
const BUILD_TOOL = /^(?:mvn|gradle)$/;
const BUILD_FILE = /(?:^|\/)pom\.xml$|\.gradle(?:\.kts)?$/;

const isStatic = (purpose: Purpose | undefined) => purpose === "lint" || purpose === "types";
const filesOf = ({ trail }: Run) => trail.map(({ job }) => job.place.source.path);

/** Names what may do the work of a lost check, in a way that cannot be confirmed. It never clears the loss. */
export function replacementOf(
  run: Run,
  purpose: Purpose | undefined,
  steps: StepComparison,
  files: OtherFiles,
): string | undefined {
  const isOfKind = ({ purposes }: Run) =>
    purposes.some((each) => each === purpose || (isStatic(each) && isStatic(purpose)));
  const isNewTool = ({ tool }: Run) => !steps.before.some((old) => old.tool === tool);
  const mayDoIt = (other: Run) => {
    if (other.nature === "incidental") return false;
    if (isOfKind(other) || (other.nature === "unread" && other.purposes.length === 0)) return true;
    // A test runner may measure by default, or be asked to by a variable. Plain tests of the same runner do not.
    const isAnother = isNewTool(other) && other.tool.split(" ", 1)[0] !== run.tool.split(" ", 1)[0];
    return (
      purpose === "coverage" &&
      other.purposes[0] === "test" &&
      (isAnother || other.arguments.some(({ text }) => text.startsWith("$")))
    );
  };
  const isNear = (other: Run) =>
    isOfKind(other) || files.removes(pathOf(run)) || filesOf(other).some((path) => filesOf(run).includes(path));
  const takesMore = ({ before, after }: RunPair) =>
    purpose === "test"
      ? !covers(before, after) || after.arguments.length < before.arguments.length
      : after.arguments.some(({ text }) => !before.arguments.some((old) => old.text === text));
  const isUninstalled =
    files.dependency(run.tool) === "dropped" &&
    (purpose !== "test" || files.edits((file) => file.class === "test") !== undefined);
  const mayHaveDoneItAlready = (other: Run) =>
    files.edits(
      ({ path }) =>
        (startsFile(other, path) && !identify(path)) ||
        (purpose !== "test" && BUILD_TOOL.test(other.tool) && BUILD_FILE.test(path)),
    ) !== undefined ||
    (isUninstalled && (isOfKind(other) || other.tool === "tap")) ||
    (purpose === "coverage" && BUILD_TOOL.test(other.tool) && !steps.survives(run.job)) ||
    // The same runner, started in a folder above, may find the same tests.
    (other.tool === run.tool &&
      other.nature === "known" &&
      other.folder !== run.folder &&
      isWithin(run.folder, other.folder) &&
      !run.folder.startsWith("..")) ||
    (other.job.isShared === true &&
      !steps.survives(run.job) &&
      (isOfKind(other) || /\b(?:ci|main)\b/.test(other.tool))) ||
    (isStatic(purpose) && isCheck(other) && /^(?:pre-commit|golangci-lint)$/.test(other.tool));

  const [command] = standIns(run, [
    ...steps.added.filter((other) => mayDoIt(other) && isNear(other)),
    ...steps.pairs
      .filter((pair) => isReworded(pair) && mayDoIt(pair.after) && takesMore(pair))
      .map(({ after }) => after),
    ...steps.after.filter(mayHaveDoneItAlready),
  ]);
  const name =
    command?.tool ?? (isStatic(purpose) ? linterElsewhere(run, files) : undefined) ?? fileNaming(run, steps, files);
  return name && REASONS.replaced(name);
}

/** A file that may have a linter's work done by a hook, a hosted service or another linter. */
function linterElsewhere({ tool }: Run, files: OtherFiles): string | undefined {
  const hooks = files.text(HOOKS);
  if (hooks !== "" && (tool === "pre-commit" || hooks.includes(tool))) return HOOKS;
  return files.edits(({ path }) => LINT_SETTINGS.test(path) && !path.includes(tool));
}

/** Another file newly names the tool, or a script that led to it, and was not seen to run it. */
function fileNaming(run: Run, { after }: StepComparison, files: OtherFiles): string | undefined {
  const names = [run.tool, ...run.trail.slice(1).map(({ job }) => job.name)].filter(
    (name) => !/^(?:tests?|ci)$/.test(name),
  );
  const known = [run, ...after.filter(({ tool }) => tool === run.tool)].flatMap(filesOf);
  return (
    names.map((name) => files.newlyNaming(name, known)).find(Boolean) ??
    files.edits(({ path }) => isUnknownPipeline(path))
  );
}
