import { sep } from "node:path";
import { pathToFileURL } from "node:url";
import { globTest } from "../config/globs";
import { quoteArguments } from "../process/quote";
import { readTextIfAny } from "../store/files";
import { takeMatching } from "../store/folders";
import { languageOfRunner, type Version } from "./detect";
import { escapingGoModule, escapingModule, escapingPackage } from "./escapes";
import { keptProgram } from "./go-programs";
import { launch, newReportPath, testFileOf } from "./launch";
import type { FileRun } from "./runners/model";
import { readRun, RUNNERS } from "./runners/read";
import type { Side } from "./tree";
import type { Worktree } from "./worktree";

const FILES_A_PROCESS = 40;

type Batch = [Version, ...Version[]];

/** Runs one side's test files on a scratch tree as it stands, in as few processes as their runners allow. */
export async function runTests(
  worktree: Worktree,
  versions: readonly Version[],
  side: Side = worktree.side,
  onStart: (first: Version) => void = () => undefined,
): Promise<Map<Version, FileRun>> {
  const runs = new Map<Version, FileRun>();
  for (const batch of batchesOf(worktree, versions)) {
    const [first] = batch;
    onStart(first);
    // A configured command may name several packages, which have no one program.
    const more = first.command === "go test" ? (await keptProgram(worktree, first, side)).options : [];
    for (const [version, run] of await runBatch(worktree, batch, more)) runs.set(version, run);
  }
  return runs;
}

function batchesOf(worktree: Worktree, versions: readonly Version[]): Batch[] {
  const batches: Batch[] = [];
  const open = new Map<string, Batch>();
  for (const version of versions) {
    const { runner, command, folder } = version;
    const key = JSON.stringify([runner, command, folder, RUNNERS[runner].groupOf(testFileOf(worktree, version))]);
    const batch = open.get(key);
    if (batch && batch.length < FILES_A_PROCESS) batch.push(version);
    else {
      const fresh: Batch = [version];
      batches.push(fresh);
      open.set(key, fresh);
    }
  }
  return batches;
}

/** `more` are further options for the runner. */
export async function runBatch(worktree: Worktree, batch: Batch, more: string[] = []): Promise<[Version, FileRun][]> {
  const [first] = batch;
  const runner = RUNNERS[first.runner];
  const report = newReportPath(worktree);
  const files = batch.map((version) => testFileOf(worktree, version));
  const filled = first.command.replace(/\{files\}|\{report\}/g, (placeholder) =>
    quoteArguments(placeholder === "{report}" ? [report] : files.map(({ relative }) => relative)),
  );
  // A report that an earlier run wrote is taken away first.
  await takeReports(worktree, first);
  const start = (options: string[]) => launch(worktree, first, `${filled} ${quoteArguments(options)}`, report);
  let { shell, output } = await start([...runner.arguments(files, report), ...more]);
  if (runner.oldArguments && output.report === undefined && /^ *error: unknown option/m.test(shell.tail)) {
    ({ shell, output } = await start(runner.oldArguments(files)));
  }
  output.report ??= await takeReports(worktree, first);
  const why = await escapeOf(worktree, first, report);
  return batch.map((version) => {
    if (why !== undefined) return [version, { tests: [], failure: { kind: "other", why, output: "" } }];
    return [version, withoutLocation(worktree, readRun(first.runner, shell, output, testFileOf(worktree, version)))];
  });
}

async function takeReports(worktree: Worktree, { report, folder }: Version): Promise<string | undefined> {
  if (report === undefined) return undefined;
  const texts = await takeMatching(worktree.pathOf(folder), globTest([report.replace(/^\.\//, "")]));
  return texts.length > 0 ? texts.join("\n") : undefined;
}

async function escapeOf({ tree, directory, workshop }: Worktree, { runner, path }: Version, report: string) {
  switch (languageOfRunner(runner)) {
    case "go":
      return escapingGoModule(tree);
    case "python":
      return escapingModule(tree, directory, (await readTextIfAny(`${report}.modules`)) ?? "");
    case "rust":
      return undefined;
    default:
      return escapingPackage(tree, directory, path, workshop.env);
  }
}

/** The tree's place would make the same test, or the same failure, read differently on the two sides. */
export function withoutLocation({ directory }: Worktree, { tests, failure }: FileRun): FileRun {
  const strip = (text: string) =>
    text.replaceAll(`${pathToFileURL(directory).href}/`, "").replaceAll(directory + sep, "");
  return {
    tests: tests.map((test) => ({
      ...test,
      names: test.names.map(strip),
      failure: test.failure && { ...test.failure, output: strip(test.failure.output) },
    })),
    failure: failure && { ...failure, output: strip(failure.output) },
  };
}
