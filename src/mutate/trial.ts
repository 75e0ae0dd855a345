// Decides what becomes of each bug. A kill is a failure that repeats, in tests that pass before and after it.
import type { Version } from "../prove/detect";
import { truncate } from "../text/format";
import type { Harness, Run } from "./harness";
import { bugAt, type Mutant, type Site, type Status } from "./model";
import { type Job, sharesGlobals } from "./server";

export interface TrialRequest {
  sites: readonly Site[];
  /** The test files that could reach a source file, the likeliest first. */
  testsOf: (path: string) => readonly Version[];
  /** A time of `performance.now()`. */
  deadline: number;
  /** Told of each bug as its status becomes known. Only the trial's result is final. */
  onMutant?: (mutant: Mutant) => void;
}

class OutOfTime extends Error {}

// A bug has this long, and some times what its control took, before it counts as an endless loop.
const GRACE_MS = 2_000;
const SLOWDOWN = 4;
const START_MS = 10_000;

/** Trials that share a harness share its controls. */
export const runTrial = (harness: Harness, request: TrialRequest) => new Trial(harness, request).run();

/** The first of each list, then the second of each, and so on. */
function inTurns<T>(lists: readonly (readonly T[])[]): T[] {
  const ranked = lists.flatMap((list) => list.map((item, turn) => ({ item, turn })));
  return ranked.sort((a, b) => a.turn - b.turn).map(({ item }) => item);
}

function groupedBy<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}

class Trial {
  private readonly controls: Harness["controls"];
  private readonly unsound: Harness["unsound"];
  /** The files that have failed since their last control. */
  private readonly unchecked = new Set<Version>();
  private readonly verdicts = new Map<Site, { status: Status; by?: Version; test?: string[] }>();
  private readonly passed = new Map<Site, Set<Version>>();
  private readonly sites: Site[];

  constructor(
    private readonly harness: Harness,
    private readonly request: TrialRequest,
  ) {
    ({ controls: this.controls, unsound: this.unsound } = harness);
    // Every file and line gets its first bug before any gets a second.
    const files = groupedBy(request.sites, ({ path }) => path);
    this.sites = inTurns(files.map((sites) => inTurns(groupedBy(sites, ({ line }) => line))));
  }

  async run(): Promise<Map<Site, Mutant>> {
    try {
      // The likeliest files come first: if they kill every bug, the others need not run.
      for (let wanted = 1; wanted === 1 || this.waiting().length > 0; wanted = Infinity) {
        await this.runControls(wanted);
        const isSlow = ({ id }: Site) => Number([...this.controls.values()].some(({ loaded }) => loaded.includes(id)));
        for (const site of this.sites) await this.attemptNarrowly(site);
        for (const site of this.sites.toSorted((a, b) => isSlow(a) - isSlow(b))) await this.attempt(site);
      }
      await this.explainSilence();
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
    }
    for (const test of this.unchecked) await this.recheck(test, true);
    return new Map(this.request.sites.map((site) => [site, this.mutantOf(site)]));
  }

  /** The files that have not run, and could reach a bug that is still alive. */
  private waiting(): Version[] {
    const paths = new Set(this.sites.flatMap((site) => (this.verdicts.has(site) ? [] : site.path)));
    return [...new Set(inTurns([...paths].map(this.request.testsOf)))].filter((test) => !this.controls.has(test));
  }

  /** Leaves most of the time for the bugs. */
  private async runControls(most: number): Promise<void> {
    const until = performance.now() + (this.request.deadline - performance.now()) / 3;
    for (const test of this.waiting().slice(0, most)) {
      let run = await this.start({ test, active: 0, timeoutMs: Infinity });
      if (run.ended !== "passed" && run.ended !== "left-out" && this.harness.isServed(test)) {
        await this.harness.distrust(test);
        run = await this.start({ test, active: 0, timeoutMs: Infinity });
      }
      this.controls.set(test, run);
      if (run.ended === "failed" || run.ended === "timed-out") this.reject(test, "fails with no bug planted", run);
      if (performance.now() > until) return;
    }
  }

  /** Where nothing reached a file, a plain run says whether the tests load another copy of it. */
  private async explainSilence(): Promise<void> {
    for (const sites of groupedBy(this.sites, ({ path }) => path)) {
      const [test] = this.request.testsOf(sites[0]?.path ?? "");
      if (!test || this.unsound.has(test) || sites.some((site) => this.reaching(site).length > 0)) continue;
      const run = await this.start({ test, active: 0, timeoutMs: Infinity, fresh: true });
      if (run.ended === "failed") this.reject(test, "gives no result", run);
    }
  }

  private reaching({ id, path }: Site): Version[] {
    return this.request.testsOf(path).filter((test) => this.controls.get(test)?.reached.has(id));
  }

  /** The few tests that reach a bug can kill it. Only whole files can clear it, since one test may check another's work. */
  private async attemptNarrowly(site: Site): Promise<void> {
    for (const test of this.untried(site)) {
      const control = this.controls.get(test);
      const only = control?.reached.get(site.id) ?? [0];
      if (only.includes(0) || !this.harness.isWarm(test)) continue;
      const job = { test, only, active: site.id, timeoutMs: GRACE_MS + SLOWDOWN * (control?.milliseconds ?? 0) };
      const { ended, failure, reached } = await this.start(job);
      if (ended === "passed" || reached.has(-site.id)) continue;
      if (ended === "failed" && (await this.start(job)).ended !== "failed") continue;
      // Apart from the others, these tests may fail or hang anyway.
      if ((await this.start({ ...job, active: 0, timeoutMs: START_MS + job.timeoutMs })).ended !== "passed") continue;
      this.verdicts.set(site, { status: ended === "failed" ? "killed" : "timed-out", by: test, test: failure?.test });
      this.request.onMutant?.(this.mutantOf(site));
      return;
    }
  }

  private untried(site: Site): Version[] {
    const isOpen = (test: Version) => !this.passed.get(site)?.has(test) && !this.unsound.has(test);
    return this.verdicts.has(site) ? [] : this.reaching(site).filter(isOpen);
  }

  private async attempt(site: Site): Promise<void> {
    const passed = this.passed.get(site) ?? new Set();
    this.passed.set(site, passed);
    for (const test of this.untried(site)) {
      const run = await this.runWith(site, test);
      if (this.unsound.has(test)) continue;
      if (run.ended === "passed") passed.add(test);
      else {
        const status = run.ended === "timed-out" ? "timed-out" : "killed";
        this.verdicts.set(site, { status, by: test, test: run.failure?.test });
        break;
      }
    }
    const mutant = this.mutantOf(site);
    if (mutant.status !== "not-run") this.request.onMutant?.(mutant);
  }

  private async runWith(site: Site, test: Version, anew = false): Promise<Run> {
    const { harness } = this;
    const control = this.controls.get(test);
    const fresh = anew || control?.loaded.includes(site.id);
    const isWarm = !fresh && harness.isServed(test);
    // A server loads the code with no bug on.
    if (isWarm && !harness.isWarm(test)) await this.recheck(test);
    const timeoutMs = (fresh ? START_MS : GRACE_MS) + SLOWDOWN * (control?.milliseconds ?? 0);
    const job = { test, active: site.id, timeoutMs, fresh };
    const run = await this.start(job);
    // A cache or a module that outlives a job holds results from before the bug was on.
    const isSpoiled = run.reached.has(-site.id) || (run.ended === "passed" && !run.reached.has(site.id));
    if (isWarm && isSpoiled) return this.runWith(site, test, true);
    if (run.ended !== "failed") return run;
    this.unchecked.add(test);
    if ((await this.start(job)).ended === "passed") {
      if (isWarm) return this.runWith(site, test, true);
      this.reject(test, "is flaky: it failed and then passed on the same code", run);
    }
    if (isWarm && sharesGlobals(test) && !(await this.recheck(test))) return this.runWith(site, test, true);
    return run;
  }

  /** Runs a control again. Gives whether it passed at once. */
  private async recheck(test: Version, pastDeadline = false): Promise<boolean> {
    const timeoutMs = START_MS + SLOWDOWN * (this.controls.get(test)?.milliseconds ?? 0);
    const control = (fresh: boolean) => {
      const job = { test, active: 0, timeoutMs, fresh };
      return pastDeadline ? this.harness.run(job) : this.start(job);
    };
    const first = await control(false);
    const mayBeSpoiled = first.ended !== "passed" && sharesGlobals(test) && this.harness.isServed(test);
    if (mayBeSpoiled) await this.harness.distrust(test);
    const last = mayBeSpoiled ? await control(true) : first;
    this.unchecked.delete(test);
    if (last.ended !== "passed") this.reject(test, "is flaky: it passed and then failed with no bug planted", last);
    return first.ended === "passed";
  }

  private async start(job: Job): Promise<Run> {
    const left = this.request.deadline - performance.now();
    if (left <= 0) throw new OutOfTime();
    const run = await this.harness.run({ ...job, timeoutMs: Math.min(job.timeoutMs, left) });
    if (run.ended === "timed-out" && !run.failure && left < job.timeoutMs && run.milliseconds >= left)
      throw new OutOfTime();
    return run;
  }

  private reject(test: Version, problem: string, { failure }: Run): void {
    const name = failure?.test.length ? `"${failure.test.join(" › ")}"` : "The file";
    const output = truncate(failure?.output ?? "It timed out.", 2000);
    if (!this.unsound.has(test)) this.unsound.set(test, { path: test.path, reason: `${name} ${problem}.`, output });
  }

  private mutantOf(site: Site): Mutant {
    const { status, by, test = [] } = this.verdicts.get(site) ?? {};
    if (status && by && !this.unsound.has(by)) {
      return { ...bugAt(site), status, ...(status === "killed" && { killedBy: { path: by.path, test } }) };
    }
    const [related, reaching] = [this.request.testsOf(site.path), this.reaching(site)];
    // A file that fails may have stopped short of the bug.
    const isOpen = related.some((it) => !this.controls.has(it) || this.unsound.has(it));
    const hasPassed = reaching.every((it) => this.passed.get(site)?.has(it));
    if (isOpen || !hasPassed) return { ...bugAt(site), status: "not-run" };
    return { ...bugAt(site), status: reaching.length > 0 ? "survived" : "not-covered" };
  }
}
