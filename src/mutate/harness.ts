import { posix } from "node:path";
import { quoteArguments } from "../process/quote";
import type { Version } from "../prove/detect";
import { keptProgram } from "../prove/go-programs";
import { testFileOf } from "../prove/launch";
import type { ProofGap } from "../prove/model";
import { runBatch } from "../prove/run";
import { TIMED_OUT } from "../prove/runners/failure";
import { goTestNames } from "../prove/runners/go";
import { folderOf, type Side } from "../prove/tree";
import type { Worktree } from "../prove/worktree";
import { readTextIfAny, writeWhole } from "../store/files";
import { switchFilesOf } from "./plant";
import { canServe, type Job, type Reply, Server } from "./server";

/** What one run of one test file showed. */
export interface Run {
  /** `left-out`: the runner's settings do not select the file. */
  ended: "passed" | "failed" | "timed-out" | "left-out";
  failure?: Reply["failure"];
  /** By site: the numbers of the tests that reached it. 0 stands for no known test. */
  reached: ReadonlyMap<number, readonly number[]>;
  /** Those of them that only a new process can switch. */
  loaded: readonly number[];
  milliseconds: number;
}

type Result = Reply | "timeout" | "crashed";

const FILES_A_SERVER = 100;
const RUNNER_TIMEOUT = /Exceeded timeout of|timed out in \d|Failed: Timeout\b|Timeout of \d+ms exceeded/;

/** Runs test files on planted code, one at a time, in the quickest way that their runner allows. */
export class Harness {
  /** Each file's first run with no bug on, which also says what its tests reach. */
  readonly controls = new Map<Version, Run>();
  /** The files that fail with no bug on, or are flaky. */
  readonly unsound = new Map<Version, ProofGap>();
  private readonly servers = new Map<Version, Server>();
  private readonly started: Server[] = [];
  private readonly programs = new Set<string>();

  constructor(
    readonly worktree: Worktree,
    /** Whose versions the tests are. */
    private readonly side: Side,
    tests: readonly Version[],
  ) {
    const groups = new Map<string, Version[]>();
    for (const test of tests.filter(canServe)) {
      const key = JSON.stringify([test.runner, test.command, test.folder]);
      groups.set(key, [...(groups.get(key) ?? []), test]);
    }
    for (const group of groups.values()) {
      while (group.length > 0) this.serve(group.splice(0, FILES_A_SERVER));
    }
  }

  /** Whether a job for this file finds a process waiting. */
  isWarm(test: Version): boolean {
    return this.servers.get(test)?.isRunning ?? false;
  }

  isServed(test: Version): boolean {
    return this.servers.has(test);
  }

  /** From now on, the file gets a new process for each job. */
  async distrust(test: Version): Promise<void> {
    await this.servers.get(test)?.stop();
    this.servers.delete(test);
  }

  async run(job: Job): Promise<Run> {
    const { test, active, fresh } = job;
    const files = switchFilesOf(this.worktree.workshop);
    await Promise.all([writeWhole(files.active, String(active)), writeWhole(files.reached, "")]);
    const server = fresh ? undefined : this.servers.get(test);
    const start = performance.now();
    const result = await (server ? server.run(job) : this.runAlone(job));
    const milliseconds = performance.now() - start;
    if (server && (result === "crashed" || (result !== "timeout" && result.refused === "here"))) {
      if (active !== 0) return this.run({ ...job, fresh: true });
      // It may need another environment or project than the server's other files.
      if (result !== "crashed" && server.tests.length > 1) this.serve([test]);
      else for (const it of server.hasReplied ? [test] : server.tests) await this.distrust(it);
      return this.run(job);
    }
    const { failure, refused, loaded = [] } = typeof result === "string" ? ({} as Reply) : result;
    const reached = new Map(loaded.map((id) => [id, [0]]));
    for (const note of ((await readTextIfAny(files.reached)) ?? "").split("\n").filter(Boolean)) {
      const [id = 0, number = 0] = note.split(" ").map(Number);
      if (!reached.get(id)?.push(number)) reached.set(id, [number]);
    }
    const isLate = result === "timeout" || RUNNER_TIMEOUT.test(failure?.output.slice(0, 300) ?? "");
    const ended = isLate ? "timed-out" : refused ? "left-out" : failure ? "failed" : "passed";
    return { ended, failure, reached, loaded, milliseconds };
  }

  /** Does some work, and then stops every process that it kept. */
  use<T>(work: (harness: Harness) => Promise<T>): Promise<T> {
    return work(this).finally(() => Promise.all(this.started.map((server) => server.stop())));
  }

  private serve([first, ...others]: readonly Version[]): void {
    if (!first) return;
    const server = new Server(this.worktree, [first, ...others]);
    this.started.push(server);
    for (const test of server.tests) this.servers.set(test, server);
  }

  /** With no `--test`, Node runs the file itself, and starts no second process for it. */
  private async runInNode(job: Job): Promise<Result> {
    const command = job.test.command.replace(/ --test(?= |$)/, "");
    const result = await this.runPlainly({ ...job, test: { ...job.test, command } });
    // Only `--test` reports a failure outside any test.
    return typeof result !== "string" && result.failure?.test.length === 0 ? this.runPlainly(job) : result;
  }

  private runAlone(job: Job): Promise<Result> {
    if (!job.fresh && job.test.runner === "go") return this.runProgram(job);
    return !job.fresh && job.test.runner === "node" ? this.runInNode(job) : this.runPlainly(job);
  }

  private async runPlainly({ test, active, timeoutMs }: Job): Promise<Result> {
    const start = performance.now();
    const bail = active !== 0 && test.runner === "pytest" ? ["--maxfail=1"] : [];
    const run = (await runBatch(this.worktree.within(timeoutMs), [test], bail))[0]?.[1];
    const failed = run?.tests.find(({ status }) => status === "failed");
    const failure = failed?.failure ?? run?.failure;
    if (!failure) return {};
    if (failure.why === TIMED_OUT || performance.now() - start >= timeoutMs) return "timeout";
    if (failure.why?.includes("leaves the file out")) return { refused: "left-out" };
    return { failure: { test: failed?.names ?? [], output: failure.output || (failure.why ?? "") } };
  }

  /** A Go package's tests are compiled once. */
  private async runProgram({ test, active, timeoutMs }: Job): Promise<Result> {
    const { worktree, programs } = this;
    const folder = folderOf(test.path);
    const { path: program, options } = await keptProgram(worktree, test, `${this.side}-planted`);
    if (!programs.has(folder)) {
      const target = posix.dirname(testFileOf(worktree, test).relative);
      const command = `${test.command} ${quoteArguments(["-c", "-vet=off", ...options, target])}`;
      const { ended, exitCode, tail } = await worktree.shell(command, test.folder, { timeoutMs });
      if (ended === "timeout") return "timeout";
      if (/no test files|build constraints exclude all/.test(tail)) return { refused: "left-out" };
      if (exitCode !== 0) return { failure: { test: [], output: tail } };
      programs.add(folder);
    }
    const names = `-test.run=^(${goTestNames(test.text).join("|")})$`;
    const words = [program, names, "-test.paniconexit0", ...(active === 0 ? [] : ["-test.failfast"])];
    const { ended, exitCode, tail } = await worktree.shell(quoteArguments(words), folder, { timeoutMs });
    if (ended === "timeout") return "timeout";
    const failed = [...tail.matchAll(/^\s*--- FAIL: (\S+)/gm)].at(-1)?.[1];
    return exitCode === 0 ? {} : { failure: { test: failed?.split("/") ?? [], output: tail } };
  }
}
