import { isCode, isGenerated } from "../change/path-patterns";
import { messageOf } from "../errors";
import { declaredWrites } from "../git/declared-writes";
import type { Git } from "../git/git";
import { currentBranch, resolveCommit } from "../git/repository";
import { type DirtyPath, readStatus } from "../git/status";
import { commitPaths, restorePaths } from "../git/work-tree";
import type { Judgement } from "./judge";
import type { CheckRun, Row } from "./model";
import type { Job } from "./plan";

/** Commits or undoes what a validation wrote, and touches nothing that might be the user's own work. */
export class TreeGuard {
  private readonly git: Git;
  private headMoved = false;

  constructor(
    git: Git,
    private readonly run: CheckRun,
    /** Grows as the user saves files in the editor. */
    private readonly savedPaths: ReadonlySet<string>,
    private readonly warn: (line: string) => void,
  ) {
    // Tidying up must finish even after a cancel.
    this.git = git.with({ signal: undefined });
  }

  /** Records every change that is there now as one to leave alone. */
  async observe(): Promise<void> {
    this.leave(await this.readChanges());
  }

  /** Deals with the changes that appeared while a job ran alone. */
  async settle(job: Job, judgement: Judgement, patchFile: string): Promise<Pick<Row, "commit" | "patch">> {
    const changes = await this.readChanges();
    const written = this.headMoved ? [] : this.writtenBy(job, changes);
    const { autocommit } = job.validation;
    const commits = autocommit !== undefined && ["PASS", "FAIL"].includes(judgement.result) && !judgement.interrupted;
    const paths = written.filter(({ state }) => commits || state !== "untracked").map(({ path }) => path);
    if (paths.length === 0) {
      this.leave(changes);
      return {};
    }
    try {
      if (commits) return { commit: await this.commit(paths, autocommit) };
      await restorePaths(this.git, paths, patchFile);
      return { patch: patchFile };
    } catch (error) {
      this.warn(`What ${job.name} wrote was left in the work tree: ${messageOf(error)}`);
      return {};
    } finally {
      await this.observe();
    }
  }

  /** An autocommit declares that the validation rewrites what it selected. */
  private writtenBy({ paths, folder, validation }: Job, changes: readonly DirtyPath[]): DirtyPath[] {
    return declaredWrites(changes, {
      writes: validation.writes,
      folder: validation.scope === "workspace" ? folder : "",
      paths: validation.autocommit === undefined ? [] : paths,
      usersOwn: new Set([...this.run.leftChanged, ...this.savedPaths]),
    });
  }

  private async commit(paths: string[], title: string): Promise<string> {
    const ticket = /(?<![A-Za-z\d])[A-Z][A-Z\d]+-\d+/.exec(this.run.branch)?.[0];
    const message = ticket ? title.replaceAll("{ticket}", ticket) : withoutTicket(title);
    this.run.head = await commitPaths(this.git, paths, message);
    this.run.tree = (await this.git.text(["rev-parse", `${this.run.head}^{tree}`])).trim();
    return this.run.head;
  }

  private async readChanges(): Promise<DirtyPath[]> {
    const { git, run } = this;
    const [status, head, branch] = await Promise.all([readStatus(git), resolveCommit(git, "HEAD"), currentBranch(git)]);
    if (!this.headMoved && (head !== run.head || branch !== run.branch)) {
      this.headMoved = run.disturbed = true;
      run.notes.push("HEAD moved during the run.");
    }
    return status.dirty;
  }

  private leave(changes: readonly DirtyPath[]): void {
    this.run.leftChanged = [...new Set(changes.map(({ path }) => path))];
    // A stray report cannot change a result; an edit or a new source file can.
    const matters = ({ path, state }: DirtyPath) => state !== "untracked" || (isCode(path) && !isGenerated(path));
    this.run.disturbed ||= changes.some(matters);
  }
}

function withoutTicket(title: string): string {
  return title.replace(/[[(]?\{ticket\}[\])]?:? ?/g, "").trim() || "Apply automatic changes";
}
