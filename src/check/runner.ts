import { codeOf } from "../errors";
import { changedPaths } from "../git/changed-paths";
import { requireWorkTree } from "../git/repository";
import type { CommandFiles, RunFolder } from "../store/run-files";
import { listSome } from "../text/format";
import type { CheckContext } from "./context";
import { type Execution, explainedLog, runJob, runSetup } from "./execute";
import { INTEGRITY_NOT_RUN, testIntegrity } from "./integrity";
import type { Judgement } from "./judge";
import { type Autocommit, type Entry, Ledger } from "./ledger";
import type { CheckRun, Problem, Row } from "./model";
import { hasWork, type Job, type Plan, setupKey, setupsFor } from "./plan";
import { saveRun } from "./record";
import { skipped, skipReasonOf } from "./skips";
import type { Toolchain } from "./toolchain";
import { TreeGuard } from "./tree-guard";

export interface RunInput {
  /** Of all validations, fired or not. */
  names: readonly string[];
  /** Its rows are those that come before the validations. */
  run: CheckRun;
  plan: Plan;
  /** Plans again for the run's `head`. */
  replan: (handedOver: ReadonlyMap<string, ReadonlySet<string>>) => Promise<Plan>;
  kept: readonly Row[];
  /** For git, whose hooks may be the branch's. */
  env: NodeJS.ProcessEnv;
  toolchain: Toolchain;
  folder: RunFolder;
}

const MOST_AT_ONCE = 4;

/** Runs a plan, filling in the run and storing it after every step. */
export class Runner {
  private readonly ledger: Ledger;
  private readonly guard: TreeGuard;
  private readonly leadingRows: Row[];
  private integrityRow = INTEGRITY_NOT_RUN;
  private readonly finishedSetups = new Set<string>();
  private readonly handedOver = new Map<string, Set<string>>();
  private readonly running = new Set<string>();
  private saving = Promise.resolve();

  constructor(
    private readonly context: CheckContext,
    private readonly input: RunInput,
  ) {
    this.ledger = new Ledger(input.kept);
    this.guard = new TreeGuard(
      context.repository.git.with({ env: input.env }),
      input.run,
      context.savedPaths,
      context.warn,
    );
    this.leadingRows = input.run.rows;
  }

  /** Returns a problem only if a setup failed. After a cancel, what never ran stays `NOT RUN`. */
  async runAll(): Promise<Problem | undefined> {
    this.adopt(this.input.plan);
    await this.guard.observe();
    await this.publish();
    try {
      while (this.ledger.pending.length > 0 && !this.isCancelled()) {
        const problem = await this.runSetups();
        if (problem) return problem;
        await this.runGroup(this.ledger.nextGroup());
      }
      this.input.run.unvalidated = this.ledger.unvalidated(this.input.plan.sources);
      await this.step(INTEGRITY_NOT_RUN.name, () => this.runIntegrity());
    } catch (error) {
      if (codeOf(error) !== "cancelled") throw error;
    } finally {
      await this.guard.observe();
      await this.publish();
    }
    return undefined;
  }

  private async runSetups(): Promise<Problem | undefined> {
    const jobs = this.ledger.pending.filter((entry) => this.skipReasonOf(entry) === undefined).map(({ job }) => job);
    for (const setup of setupsFor(this.input.plan.setups, jobs).filter(
      (it) => !this.finishedSetups.has(setupKey(it)),
    )) {
      const name = `Setup: ${setup.name}`;
      const files = this.input.folder.filesFor(name);
      const { ended, exitCode } = await this.step(name, () => runSetup(setup, this.execution(name, files)));
      if (ended === "cancelled") return undefined;
      if (ended === "timeout" || exitCode !== 0) {
        const waiting = jobs.filter((job) => hasWork(job) && job.setups.some(({ name }) => name === setup.name));
        const names = listSome([...new Set(waiting.map(({ validation }) => validation.name))], 10);
        const cause = ended === "timeout" ? "timed out" : `exited with code ${exitCode}`;
        const message = `The setup "${setup.name}" ${cause}, so ${names} could not run.`;
        const remedy = "Fix it and run the check again.";
        return { code: "setup-failed", message, remedy, files: [], log: await explainedLog(files.log) };
      }
      this.finishedSetups.add(setupKey(setup));
      await this.guard.observe();
    }
    return undefined;
  }

  private async runGroup(group: readonly Entry[]): Promise<void> {
    const queue = [...group];
    const handOvers = new Map<Entry, string>();
    const headBefore = this.input.run.head;
    const work = async () => {
      for (let entry = queue.shift(); entry && !this.isCancelled(); entry = queue.shift()) {
        const handOver = await this.runEntry(entry);
        if (handOver !== undefined) handOvers.set(entry, handOver);
      }
    };
    // One worker's error must not end the run while the others' commands still go on.
    const workers = await Promise.allSettled(Array.from({ length: MOST_AT_ONCE }, work));
    for (const worker of workers) if (worker.status === "rejected") throw worker.reason;
    if (group.some(({ job }) => job.validation.readOnly)) await this.guard.observe();

    for (const [{ job }, target] of handOvers) {
      this.handedOver.set(target, new Set([...(this.handedOver.get(target) ?? []), ...job.paths]));
    }
    const commit = await this.autocommitOf(group, headBefore);
    if (!commit && handOvers.size === 0) return;
    this.adopt(await this.input.replan(this.handedOver), commit);
    for (const [{ row }, target] of handOvers) {
      const fired = this.ledger.entries.some(({ job }) => job.validation.name === target);
      if (fired) continue;
      row.note = `${row.note ?? ""} ${target} does not apply here, so it did not run.`.trim();
      row.couldNotRun = true;
    }
  }

  private async autocommitOf([by]: readonly Entry[], headBefore: string): Promise<Autocommit | undefined> {
    const { head } = this.input.run;
    if (!by || head === headBefore) return undefined;
    const changed = await changedPaths(this.context.repository.git, headBefore, head);
    return { by, paths: new Set(changed.map(({ path }) => path)) };
  }

  /** Returns the name of the validation that it handed over to, if any. */
  private async runEntry(entry: Entry): Promise<string | undefined> {
    const { job } = entry;
    const reason = this.skipReasonOf(entry);
    entry.pending = false;
    if (!hasWork(job) || reason !== undefined) {
      entry.row = { ...entry.row, ...withoutRunning(job, reason) };
      await this.publish();
      return undefined;
    }
    const files = this.input.folder.filesFor(job.name);
    const others = this.input.names.filter((name) => name !== job.validation.name);
    entry.runs++;
    entry.row = { ...entry.row, log: { file: files.log, line: 1, lines: [] } };
    return this.step(job.name, async () => {
      const started = performance.now();
      const judgement = await runJob(job, others, this.execution(job.name, files));
      const seconds = Math.round((performance.now() - started) / 100) / 10;
      const written = job.validation.readOnly ? {} : await this.guard.settle(job, judgement, files.patch);
      entry.row = { ...entry.row, ...(await rowOf(judgement, files)), ...written, seconds };
      return judgement.handOver;
    });
  }

  private async runIntegrity(): Promise<void> {
    const { run, kept } = this.input;
    const { row, policy } = await testIntegrity(this.context, run);
    this.integrityRow = kept.find((it) => it.name === row.name && it.skipped) ?? row;
    run.policyEdits = [...new Set([...run.policyEdits, ...policy])];
  }

  private async step<T>(name: string, action: () => Promise<T>): Promise<T> {
    this.running.add(name);
    this.report();
    try {
      return await action();
    } finally {
      this.running.delete(name);
      await this.publish();
    }
  }

  private adopt(plan: Plan, commit?: Autocommit): void {
    this.input.plan = plan;
    this.ledger.update(plan.jobs, commit);
    Object.assign(this.input.run, { unchecked: plan.unchecked, hints: plan.hints });
  }

  private report(): CheckRun {
    const { run } = this.input;
    run.rows = [...this.leadingRows, ...this.ledger.entries.map(({ row }) => row), this.integrityRow];
    const snapshot = structuredClone(run);
    this.context.onUpdate(snapshot, [...this.running]);
    return snapshot;
  }

  /** Writes are queued, so that an older state never lands after a newer one. */
  private publish(): Promise<void> {
    const snapshot = this.report();
    this.saving = this.saving.then(() => saveRun(this.context.repository, snapshot));
    return this.saving;
  }

  private execution(name: string, files: CommandFiles): Execution {
    const { repository, onOutput } = this.context;
    return {
      root: requireWorkTree(repository),
      toolchain: this.input.toolchain,
      files,
      signal: repository.git.options.signal,
      onOutput: (text) => onOutput(name, text),
    };
  }

  private skipReasonOf({ job }: Entry): string | undefined {
    return skipReasonOf(this.context.skips, job);
  }

  private isCancelled(): boolean {
    return this.context.repository.git.options.signal?.aborted ?? false;
  }
}

function withoutRunning({ empty, withdrawn, validation: { leftOut } }: Job, reason?: string): Partial<Row> {
  if (empty) return { result: "NOT APPLICABLE" };
  if (reason !== undefined) return skipped(reason);
  if (withdrawn) return { result: "FAIL", note: `This branch changed it so that ${leftOut ?? ""}.` };
  return { result: "NOT VERIFIED", qualifier: "left out", note: `It was left out, since ${leftOut ?? ""}.` };
}

async function rowOf({ result, qualifier, note, handOver }: Judgement, files: CommandFiles): Promise<Partial<Row>> {
  const couldNotRun = result === "NOT VERIFIED" && handOver === undefined;
  const log = result === "FAIL" || couldNotRun ? await explainedLog(files.log) : undefined;
  return { result, qualifier, note, ...(log && { log }), ...(couldNotRun && { couldNotRun }) };
}
