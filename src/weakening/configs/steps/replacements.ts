import { quote } from "../../verdict";
import { type Draft, kept, loss, type Places, REASONS } from "../outcomes";
import { isWithin } from "../place";
import type { Surroundings } from "../settings/surroundings";
import type { Purpose, Run, RunPair } from "./model";
import { covers, isReworded, matters, repeatsOf, standIns } from "./runs";
import { startsAsOften } from "./triggers";

const HOOKS = ".pre-commit-config.yaml";

const isStatic = (purpose: Purpose | undefined) => purpose === "lint" || purpose === "types";
const programOf = (tool: string) => tool.split(" ", 1)[0];
const filesOf = ({ trail }: Run) => trail.map(({ job }) => job.place.source.path);

const argumentsOf = (run: Run) => [...run.arguments, ...run.handed].map(({ text }) => text).join(" ");

/** The outcome of a lost run whose work others do, if any. It is kept only by one that starts whenever it did. */
export function repeatedBy(others: Run[], run: Run, what: string, places: Places): Draft | undefined {
  const other = others.find((each) => startsAsOften(each, run));
  if (other) return kept(`${what}, but ${quote(other.job.name)} does the same`, places);
  return (
    others[0] &&
    loss(`${what}, and another step does the same`, { rule: "ci-weakened", ...places }, REASONS.otherEvents)
  );
}

/** Names what may do the work of a lost check, in a way that cannot be confirmed. It never clears the loss. */
export function replacementOf(run: Run, purpose: Purpose | undefined, around: Surroundings): string | undefined {
  const { steps, files } = around;
  const isOfKind = ({ purposes, nature, tool }: Run) =>
    nature !== "incidental" &&
    purposes.some(
      (each) =>
        each === purpose ||
        (isStatic(each) && isStatic(purpose)) ||
        // Another test runner may measure by default.
        (purpose === "coverage" &&
          each === "test" &&
          !steps.before.some((old) => programOf(old.tool) === programOf(tool))),
    );
  const isUnknownNearby = (other: Run) =>
    other.nature === "unread" &&
    (other.purposes.length === 0 || other.tool.includes("$")) &&
    filesOf(other).some((path) => filesOf(run).includes(path) || filesOf(run).some((own) => files.removes(own)));
  const takesMore = ({ before, after }: RunPair) =>
    purpose !== "test" || !covers(before, after) || after.arguments.length < before.arguments.length;
  // The same runner, started in a folder above, may find the same tests.
  const isAbove = (other: Run) =>
    other.tool === run.tool &&
    other.nature === "known" &&
    other.folder !== run.folder &&
    isWithin(run.folder, other.folder) &&
    !run.folder.startsWith("..") &&
    // A variable names another folder in each script.
    (!other.folder.includes("$") || filesOf(other).at(-1) === filesOf(run).at(-1));
  // What CI ran before takes on no tests, unless they were edited for it.
  const isOld = (other: Run) =>
    purpose === "test" &&
    run.nature === "known" &&
    other.tool !== run.tool &&
    !files.editsTests &&
    repeatsOf(other, steps.before).some((old) => other.nature === "known" || argumentsOf(old) === argumentsOf(other));

  // A tool that is uninstalled is being retired, for one that was there already.
  const isRetired =
    files.changesDependency(run.tool) &&
    (purpose !== "test" || files.editsTests || !steps.survives(run.trail.at(-1)?.job ?? run.job));
  // A shared workflow may do anything, and a build's plugins may measure with no sign of it in the command.
  const mayHideIt = ({ tool }: Run) =>
    tool.startsWith("uses ") || (purpose === "coverage" && /^(?:mvn|gradle)$/.test(tool));
  const mayHaveDoneIt = (other: Run) =>
    isAbove(other) || (isRetired && matters(other)) || (mayHideIt(other) && matters(other) && !steps.survives(run.job));

  const edited = steps.pairs.filter((pair) => isReworded(pair) && takesMore(pair)).map(({ after }) => after);
  const [command] = standIns(run, [
    ...[...steps.added.filter((other) => !isOld(other)), ...edited].filter(
      (other) => isOfKind(other) || isUnknownNearby(other),
    ),
    ...steps.after.filter(mayHaveDoneIt),
  ]);
  const known = [run, ...steps.after.filter(({ tool }) => tool === run.tool)].flatMap(filesOf);
  const names = [run.tool, ...run.trail.slice(1).map(({ job }) => job.name)].filter(
    (name) => !/^(?:tests?|ci)$/.test(name),
  );
  const isHook = isStatic(purpose) && files.text(HOOKS).includes(run.tool === "pre-commit" ? "repos" : run.tool);
  const name =
    command?.tool ??
    (isHook ? HOOKS : files.otherSettings(filesOf(run), purpose === "test")) ??
    names.map((each) => files.newlyNaming(each, known)).find(Boolean);
  return name && REASONS.replaced(name);
}
