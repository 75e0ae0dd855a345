import { randomUUID } from "node:crypto";
import { delimiter, join, posix, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { cancelled } from "../errors";
import type { Repository } from "../git/repository";
import { ScratchTree } from "../git/scratch-tree";
import { decisiveLines, whyCouldNotRun } from "../process/diagnose";
import { lendPackages, pythonFor } from "../process/installed";
import { quoteArgument } from "../process/quote";
import { runShell, type ShellResult } from "../process/shell";
import { appendToLog, readTextIfAny } from "../store/files";
import { escapingGoModule, escapingModule, escapingPackage } from "./escapes";
import type { ProofGap } from "./model";
import type { Side, Version } from "./plan";
import type { FileRun, TestFile } from "./runners/model";
import { PYTEST_PLUGIN } from "./runners/pytest";
import { readRun, RUNNERS } from "./runners/read";
import type { SetupStep } from "./setup";
import { foldersAround, type Tree } from "./tree";

/** What both worktrees of a proof share. */
export interface Workshop {
  repository: Repository;
  /** A temporary folder for the worktrees and the runners' reports. */
  folder: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  log: string;
}

const FILES_A_PROCESS = 40;
const MOST_PRINTED = 64_000_000;

/** One side's code in a temporary folder, in which either side's tests can run. */
export class Worktree {
  private constructor(
    private readonly workshop: Workshop,
    private readonly side: Side,
    private readonly tree: Tree,
    private readonly files: ScratchTree,
  ) {}

  static async create(workshop: Workshop, side: Side, tree: Tree): Promise<Worktree> {
    const files = await ScratchTree.create(workshop.repository, tree.sha, join(workshop.folder, side));
    return new Worktree(workshop, side, tree, files);
  }

  /** Gives why the setup failed, if it did. */
  async setUp(steps: readonly SetupStep[]): Promise<ProofGap | undefined> {
    for (const step of steps) {
      if ("borrowFrom" in step) {
        await appendToLog(this.workshop.log, `\n${this.side}: using the packages installed in ${step.borrowFrom}\n`);
        await lendPackages(step.borrowFrom, this.pathOf(step.folder));
        continue;
      }
      const result = await this.shell(step.command, step.folder, this.workshop.env);
      if (result.ended === "exited" && result.exitCode === 0) continue;
      const why = result.ended === "timeout" ? "it passed prove.timeout" : whyCouldNotRun(result);
      return {
        reason: `The setup "${step.command}" failed on the ${this.side} (${why ?? `exit ${result.exitCode}`}). Mend it, or set prove.setup.`,
        output: decisiveLines(result.tail).lines.join("\n"),
      };
    }
    return undefined;
  }

  /** Replaces some paths with a commit's. */
  take(sha: string, paths: readonly string[]): Promise<void> {
    return this.files.take(sha, paths);
  }

  async run(versions: readonly Version[], onStart: (first: Version) => void): Promise<Map<Version, FileRun>> {
    const runs = new Map<Version, FileRun>();
    for (const batch of batchesOf(versions)) {
      onStart(batch[0]);
      for (const [version, run] of await this.runBatch(batch)) runs.set(version, run);
    }
    return runs;
  }

  private async runBatch(batch: Batch): Promise<[Version, FileRun][]> {
    const [first] = batch;
    const runner = RUNNERS[first.runner];
    const reportFile = join(this.workshop.folder, `report-${randomUUID()}`);
    const moduleList = `${reportFile}.modules`;
    const options = runner.arguments(
      batch.map((version) => this.fileOf(version)),
      reportFile,
    );
    const command = [first.command ?? this.pytestFor(first), ...options.map((it) => quoteArgument(it))].join(" ");
    const printed = { stdout: "", stderr: "" };
    const result = await this.shell(command, first.folder, this.environmentFor(first, moduleList), (text, stream) => {
      if (printed[stream].length < MOST_PRINTED) printed[stream] += text;
    });
    const report = await readTextIfAny(reportFile);
    const output = { report, printed: `${printed.stdout}\n${printed.stderr}`, exitCode: result.exitCode };
    const modules = await readTextIfAny(moduleList);
    return batch.map((version) => {
      const why = this.escapeOf(version, modules ?? "");
      if (why !== undefined) return [version, { tests: [], failure: { kind: "other", why, output: "" } }];
      return [version, this.withoutLocation(readRun(runner, result, output, this.fileOf(version)))];
    });
  }

  private escapeOf({ runner, path }: Version, modules: string): string | undefined {
    if (runner === "go") return escapingGoModule(this.tree);
    if (runner === "pytest") return escapingModule(this.tree, this.files.directory, modules);
    return escapingPackage(this.tree, this.files.directory, path, this.workshop.env);
  }

  /** An environment that the setup made goes before the user's. */
  private pytestFor({ path }: Version): string {
    const roots = [this.files.directory, this.workshop.repository.workTree ?? []].flat();
    const python = pythonFor(roots.flatMap((root) => foldersAround(path).map((folder) => join(root, folder))));
    return `${quoteArgument(python)} -m pytest`;
  }

  private environmentFor({ runner, path, folder }: Version, moduleList: string): NodeJS.ProcessEnv {
    const { env } = this.workshop;
    const prepended = (wanted: string, entries: string[]) => {
      const name = Object.keys(env).find((it) => it.toUpperCase() === wanted) ?? wanted;
      return { [name]: [...entries, env[name]].filter(Boolean).join(delimiter) };
    };
    if (runner !== "pytest") {
      const programs = foldersAround(path).map((it) => this.pathOf(`${it}node_modules/.bin`));
      return { ...env, ...prepended("PATH", programs) };
    }
    // The worktree's code goes before an editable install of the user's checkout.
    const sources = this.tree.paths.has(`${folder}src/__init__.py`) ? [folder] : [`${folder}src`, folder];
    const imports = [...sources.map((it) => this.pathOf(it)), join(this.workshop.folder, "plugin")];
    return { ...env, ...prepended("PYTHONPATH", imports), [PYTEST_PLUGIN.listVariable]: moduleList };
  }

  private async shell(
    command: string,
    folder: string,
    env: NodeJS.ProcessEnv,
    onOutput?: (text: string, stream: "stdout" | "stderr") => void,
  ): Promise<ShellResult> {
    const { repository, timeoutMs, log } = this.workshop;
    const { signal } = repository.git.options;
    await appendToLog(log, `\n${this.side}/${folder}$ ${command}\n`);
    const result = await runShell(command, {
      directory: this.pathOf(folder),
      env,
      signal,
      timeoutMs,
      logFile: log,
      onOutput,
    });
    if (result.ended === "cancelled") throw cancelled();
    return result;
  }

  private fileOf({ path, folder, text }: Version): TestFile {
    return { relative: `./${posix.relative(`/${folder}`, `/${path}`)}`, absolute: this.pathOf(path), text };
  }

  /** The worktree's place would make the same test, or the same failure, read differently on the two sides. */
  private withoutLocation({ tests, failure }: FileRun): FileRun {
    const { directory } = this.files;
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

  private pathOf(path: string): string {
    return join(this.files.directory, path);
  }
}

type Batch = [Version, ...Version[]];

function batchesOf(versions: readonly Version[]): Batch[] {
  const batches: Batch[] = [];
  for (const version of versions) {
    const fits = ([first, ...others]: Batch) =>
      others.length < FILES_A_PROCESS - 1 &&
      (["runner", "command", "folder"] as const).every((key) => first[key] === version[key]);
    const batch = RUNNERS[version.runner].takesManyFiles ? batches.find(fits) : undefined;
    if (batch) batch.push(version);
    else batches.push([version]);
  }
  return batches;
}
