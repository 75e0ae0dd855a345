import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { pause } from "../process/pause";
import { quoteArguments } from "../process/quote";
import type { Version } from "../prove/detect";
import { environmentFor, testFileOf } from "../prove/launch";
import type { RunnerId } from "../prove/runners/model";
import type { Worktree } from "../prove/worktree";
import { readTextIfAny, writeWhole } from "../store/files";
import { resetFolder } from "../store/folders";
import { JEST_RUNNER, MOCHA_SERVER, PYTEST_SERVER, VITEST_REPORTER } from "./scripts";

export interface Job {
  test: Version;
  /** The site whose bug is on, or 0 for a control. */
  active: number;
  timeoutMs: number;
  /** For a kept process: the numbers of the tests to run, if not all. */
  only?: readonly number[];
  /** Use a new process, as the project's own test command does. */
  fresh?: boolean;
}

export interface Reply {
  failure?: { test: string[]; output: string };
  /** `left-out`: the runner's settings do not select the file. `here`: another process may run it. */
  refused?: "left-out" | "here";
  /** The sites that were passed before the job began, so that only a new process can switch them. */
  loaded?: number[];
}

const OPTIONS: Partial<Record<RunnerId, (scripts: string) => string[]>> = {
  vitest: (scripts) => [
    ...["--run", "--allowOnly", "--coverage.enabled=false", "--bail=0", "--no-file-parallelism", "--silent=true"],
    `--reporter=${join(scripts, VITEST_REPORTER)}`,
  ],
  jest: (scripts) => [
    ...["--ci", "--coverage=false", "--runInBand", "--silent", `--runner=${join(scripts, JEST_RUNNER)}`],
    "--runTestsByPath",
  ],
  mocha: (scripts) => ["--no-parallel", "--require", join(scripts, MOCHA_SERVER)],
  ...(process.platform !== "win32" && {
    pytest: () => ["-p", PYTEST_SERVER, "--maxfail=0", "--continue-on-collection-errors"],
  }),
};

export const canServe = ({ runner }: Version) => runner in OPTIONS;

/** Whether one job can spoil the next. */
export const sharesGlobals = ({ runner }: Version) => runner === "vitest" || runner === "mocha";

const POLL_MS = 2;

/** A runner's process that stays, and runs one of its test files whenever it is asked. */
export class Server {
  private process?: { folder: string; jobs: number; ended: boolean; stop: () => Promise<unknown> };
  hasReplied = false;

  /** The tests share a runner, a command and a folder. */
  constructor(
    private readonly worktree: Worktree,
    readonly tests: readonly [Version, ...Version[]],
  ) {}

  get isRunning(): boolean {
    return this.process !== undefined;
  }

  /** The process is stopped unless it replies. The next job starts another. */
  async run({ test, active, only, timeoutMs }: Job): Promise<Reply | "timeout" | "crashed"> {
    const deadline = performance.now() + timeoutMs;
    const process = (this.process ??= await this.start());
    const number = process.jobs++;
    const job = { file: this.worktree.pathOf(test.path), bail: active !== 0, only };
    await writeWhole(join(process.folder, `job-${number}`), JSON.stringify(job));
    while (!process.ended && performance.now() < deadline) {
      await pause(POLL_MS, this.worktree.workshop.repository.git.options.signal);
      const reply = await readTextIfAny(join(process.folder, `reply-${number}`));
      if (reply === undefined) continue;
      this.hasReplied = true;
      return JSON.parse(reply) as Reply;
    }
    const { ended } = process;
    await this.stop();
    return ended ? "crashed" : "timeout";
  }

  async stop(): Promise<void> {
    await this.process?.stop();
    this.process = undefined;
  }

  private async start() {
    const { worktree, tests } = this;
    const [first] = tests;
    const { temporary } = worktree.workshop;
    const folder = join(temporary, `jobs-${randomUUID()}`);
    await resetFolder(folder, {});
    const words = [
      ...(OPTIONS[first.runner]?.(temporary) ?? []),
      ...tests.map((it) => testFileOf(worktree, it).relative),
    ];
    const abort = new AbortController();
    const env = { ...(await environmentFor(worktree, first)), PREMERGE_JOBS: folder };
    const command = `${first.command} ${quoteArguments(words)}`;
    const ending = worktree
      .shell(command, first.folder, { env, signal: abort.signal, timeoutMs: undefined })
      // Whatever ended it, the job is run again in a process of its own, which reports the cause.
      .catch(() => undefined)
      .then(() => (process.ended = true));
    const stop = (): Promise<unknown> => {
      abort.abort();
      return ending;
    };
    const process = { folder, jobs: 0, ended: false, stop };
    return process;
  }
}
