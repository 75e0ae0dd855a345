import { basename, join } from "node:path";
import { cancelled } from "../errors";
import { ScratchTree } from "../git/scratch-tree";
import { decisiveLines, whyCouldNotRun } from "../process/diagnose";
import { runShell, type ShellOptions, type ShellResult } from "../process/shell";
import { appendToLog } from "../store/files";
import { copyFiles, type FileStates, readFiles, removeAll, strayEntries, withFiles } from "../store/folders";
import { copyPackages } from "../store/packages";
import { type RecordFormat, RecordStore } from "../store/records";
import type { ProofGap } from "./model";
import type { Setup, SetupStep } from "./setup";
import type { Side, Tree } from "./tree";
import type { Workshop } from "./workshop";

/** What an earlier run left in the tree. It is removed before a setup starts, so a broken one is never trusted. */
interface Stamp extends Partial<Pick<Setup, "installKey" | "buildKey">> {
  /** The untracked files and folders that the setup made. */
  made: string[];
}

const STAMP: RecordFormat<Stamp> = {
  version: 1,
  parse(data) {
    if (!Array.isArray((data as Stamp).made)) throw new Error("No stamp");
    return data as Stamp;
  },
};

const isPackages = (path: string) => basename(path) === "node_modules";

/** One side's code in a kept scratch tree, in which either side's tests can run. */
export class Worktree {
  readonly directory: string;

  private constructor(
    readonly workshop: Workshop,
    readonly side: Side,
    readonly tree: Tree,
  ) {
    this.directory = join(workshop.folder.path, side);
  }

  /** Call `setUp` next: until then, it also holds whatever the last run left. */
  static async checkOut(workshop: Workshop, side: Side, tree: Tree): Promise<Worktree> {
    const { repository } = workshop;
    const worktree = new Worktree(workshop, side, tree);
    await new ScratchTree(repository, worktree.directory).checkOut(tree.sha);
    await copyFiles(repository.git.directory, worktree.directory, tree.uncommitted);
    return worktree;
  }

  /** Removes all that is untracked, except an install and a build that still hold. Gives why it failed, if it did. */
  async setUp(setup: Setup): Promise<ProofGap | undefined> {
    const gap = await this.installAndBuild(setup);
    await copyFiles(this.workshop.repository.git.directory, this.directory, setup.ignored);
    return gap;
  }

  private async installAndBuild({ installs, installKey, builds, buildKey }: Setup): Promise<ProofGap | undefined> {
    const stamps = new RecordStore(this.workshop.folder.path, () => undefined);
    const stamp = await stamps.read([this.side], STAMP);
    const strays = await this.untracked();
    const left = (paths: string[]) => paths.every((path) => strays.includes(path));
    const installed = stamp?.installKey === installKey && left(stamp.made.filter(isPackages));
    const built = installed && stamp.buildKey === buildKey && left(stamp.made);
    if (!built) await stamps.remove([this.side]);
    await this.remove(strays.filter((path) => !(isPackages(path) ? installed : built && stamp.made.includes(path))));
    if (built) return undefined;

    await this.workshop.folder.grew();
    if (!installed) {
      const gap = await this.runSteps(installs);
      if (gap) return gap;
      // What an install builds would outlive the code that it was built from.
      await this.remove((await this.untracked()).filter((path) => !isPackages(path)));
    }
    const gap = await this.runSteps(builds);
    await stamps.write([this.side], STAMP, { installKey, ...(!gap && { buildKey }), made: await this.untracked() });
    return gap;
  }

  /** The same tree, with another limit on each command. */
  within(timeoutMs: number): Worktree {
    return new Worktree({ ...this.workshop, timeoutMs }, this.side, this.tree);
  }

  read(paths: readonly string[]) {
    return readFiles(this.directory, paths);
  }

  /** Replaces or deletes some files for as long as an action runs. */
  withFiles<T>(files: FileStates, action: () => Promise<T>): Promise<T> {
    return withFiles(this.directory, files, action);
  }

  /** Runs a command in a folder of the tree, and logs it. */
  async shell(command: string, folder: string, options: Partial<ShellOptions> = {}): Promise<ShellResult> {
    const { repository, env, timeoutMs, log } = this.workshop;
    const { signal } = repository.git.options;
    await appendToLog(log, `\n${this.side}/${folder}$ ${command}\n`);
    const directory = this.pathOf(folder);
    const result = await runShell(command, { directory, env, signal, timeoutMs, logFile: log, ...options });
    if (result.ended === "cancelled") throw cancelled();
    return result;
  }

  pathOf(path: string): string {
    return join(this.directory, path);
  }

  private untracked(): Promise<string[]> {
    return strayEntries(this.directory, this.tree.paths, this.tree.folders);
  }

  private async remove(paths: readonly string[]): Promise<void> {
    for (const path of paths) await removeAll(this.pathOf(path));
  }

  private async runSteps(steps: readonly SetupStep[]): Promise<ProofGap | undefined> {
    const { repository, log, onProgress } = this.workshop;
    for (const { folder, command } of steps) {
      onProgress(`Setting up the ${this.side}: ${command ?? `copying ${folder}node_modules`}`);
      if (command === undefined) {
        const { directory: from, options } = repository.git;
        await appendToLog(log, `\n${this.side}: copying ${join(from, folder, "node_modules")}\n`);
        await copyPackages(folder, { from, to: this.directory, signal: options.signal });
        continue;
      }
      const result = await this.shell(command, folder);
      if (result.ended === "exited" && result.exitCode === 0) continue;
      const why = result.ended === "timeout" ? "it passed prove.timeout" : whyCouldNotRun(result);
      return {
        reason: `The setup "${command}" failed on the ${this.side} (${why ?? `exit ${result.exitCode}`}). Mend it, or set prove.setup.`,
        output: decisiveLines(result.tail).lines.join("\n"),
      };
    }
    return undefined;
  }
}
