import { posix } from "node:path";
import { missingCommand, missingImport, whyCouldNotRun } from "../process/diagnose";
import type { ShellResult } from "../process/shell";
import { packageOf } from "../project/graph";
import { installAdvice, lacksNodePackages } from "../project/installation";
import type { Package, Project } from "../project/model";
import {
  activated,
  findPythonEnvironment,
  type PythonEnvironment,
  withOwnSources,
} from "../project/python-environment";
import type { Judgement } from "./judge";

/** What this machine has installed for a project's commands, and what to say when that is not enough. */
export class Toolchain {
  private readonly pythons = new Map<Package, Promise<PythonEnvironment | undefined>>();

  constructor(
    private readonly workTree: string,
    private readonly project: Project,
    private readonly env: NodeJS.ProcessEnv,
    /** The paths that the branch deleted. */
    private readonly deleted: readonly string[],
  ) {}

  /** For a command that runs in a folder. */
  async environmentIn(folder: string): Promise<NodeJS.ProcessEnv> {
    const owner = packageOf(this.project, folder, "python");
    if (!owner) return this.env;
    const python = await this.pythonOf(owner);
    return withOwnSources(python ? activated(this.env, python) : this.env, this.workTree, this.project, owner);
  }

  /** The result of a command that failed for want of something, if it did. */
  async obstacle(shell: ShellResult, folder: string, run: string): Promise<Judgement | undefined> {
    const reason = whyCouldNotRun(shell);
    const command = reason === undefined ? undefined : missingCommand(shell);
    const removed =
      command && this.deleted.find((path) => [posix.basename(command), `${command}.py`].includes(posix.basename(path)));
    if (removed) return { result: "FAIL", note: `It needs ${removed}, which this branch removed.` };
    const couldNotRun = (why: string, advice = ""): Judgement => {
      return { result: "NOT VERIFIED", note: `It could not run: ${why}. ${advice}`.trim() };
    };
    const uninstalled = await this.uninstalledPackage(folder, run);
    const imported = uninstalled && missingImport(shell);
    if (command) return couldNotRun(`${command} was not found`, this.adviceOn(command, run, uninstalled));
    if (imported && !this.wasDeleted(imported))
      return couldNotRun(`${imported} is not installed`, installAdvice(uninstalled));
    return reason === undefined ? undefined : couldNotRun(reason);
  }

  private adviceOn(command: string, run: string, uninstalled: Package | undefined): string {
    const isManager =
      command === uninstalled?.manager || (uninstalled?.ecosystem !== "python" && run.startsWith(`${command} `));
    return uninstalled && !isManager ? installAdvice(uninstalled) : `Install ${command}.`;
  }

  /** The package that a command belongs to, if nothing is installed for it. */
  private async uninstalledPackage(folder: string, run: string): Promise<Package | undefined> {
    const [node, python] = [packageOf(this.project, folder, "node"), packageOf(this.project, folder, "python")];
    if (node && (!python || /\b(?:np[mx]|pnpm|yarn|bun|node)\b/.test(run))) {
      return lacksNodePackages(this.workTree, this.project, node) ? node : undefined;
    }
    return python && !(await this.pythonOf(python)) ? python : undefined;
  }

  private wasDeleted(name: string): boolean {
    const isNamed = (path: string) => `/${path}`.includes(`/${name}/__init__.py`) || `/${path}`.endsWith(`/${name}.py`);
    return this.deleted.some(isNamed);
  }

  private pythonOf(owner: Package): Promise<PythonEnvironment | undefined> {
    const found = this.pythons.get(owner) ?? findPythonEnvironment(this.workTree, owner, this.env);
    this.pythons.set(owner, found);
    return found;
  }
}
