// Small programs that keep a runner warm. Each waits for the numbered job files in the folder PREMERGE_JOBS, runs the
// test file that a job names on freshly loaded code, and writes a `Reply`.

export const VITEST_REPORTER = "premerge-vitest-reporter.mjs";
export const JEST_RUNNER = "premerge-jest-runner.cjs";
export const MOCHA_SERVER = "premerge-mocha.cjs";
export const PYTEST_SERVER = "premerge_jobs";

// Tests may replace the timers, the file system and the environment.
const SERVE = String.raw`const { existsSync, readFileSync, renameSync, writeFileSync } = require("node:fs");
const { setTimeout } = require("node:timers");
const folder = process.env.PREMERGE_JOBS;

module.exports = async function serve(run) {
  for (let number = 0; ; number++) {
    const file = folder + "/job-" + number;
    while (!existsSync(file)) await new Promise((resolve) => setTimeout(resolve, 2));
    globalThis.__premergeJob = number;
    const reply = await run(JSON.parse(readFileSync(file, "utf8")));
    writeFileSync(file + ".part", JSON.stringify(reply));
    renameSync(file + ".part", folder + "/reply-" + number);
  }
};
`;

const REPORTER = String.raw`import { realpathSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export default class {
  onInit(vitest) {
    for (const { config } of vitest.projects) {
      if (config.runner || config.browser?.enabled || /^vm/.test(config.pool)) process.exit(1);
      config.runner = fileURLToPath(new URL("premerge-vitest-runner.mjs", import.meta.url));
      config.fileParallelism = false;
      config.maxWorkers = config.minWorkers = 1;
    }
    this.mixed = vitest.projects.some(({ config }) => config.environmentMatchGlobs?.length || config.poolMatchGlobs?.length);
  }
  onTestRunStart(specs) {
    this.list(specs.map((it) => [it.moduleId, it.project.name]));
  }
  onSpecsCollected(specs) {
    this.list(specs.map(([project, file]) => [file, project.name]));
  }
  list(specs) {
    const facts = { specs, mixed: this.mixed, program: realpathSync(process.argv[1]) };
    writeFileSync(process.env.PREMERGE_JOBS + "/vitest.json", JSON.stringify(facts));
  }
}
`;

// The first worker stays, and does between two jobs what Vitest does between two files.
const VITEST = String.raw`import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";

const folder = process.env.PREMERGE_JOBS;
const { specs, mixed, program } = JSON.parse(readFileSync(folder + "/vitest.json", "utf8"));
const serve = createRequire(program)(resolve(folder, "../premerge-serve.cjs"));
const own = (path) => import(/* @vite-ignore */ path.replaceAll("\\", "/"));
const { vi, TestRunner } = await own(resolve(dirname(program), "dist/index.js"));
const Base = TestRunner ?? (await own(resolve(dirname(program), "dist/runners.js"))).VitestTestRunner;
const { startTests } = await own(createRequire(program).resolve("@vitest/runner"));
const worker = globalThis.__vitest_worker__;

const environmentOf = (file) => readFileSync(file, "utf8").match(/@(?:vitest|jest)-environment.*/g)?.join();

function reset(variables) {
  vi.useRealTimers();
  vi.resetConfig();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
  for (const name of Object.keys(process.env)) if (!(name in variables)) delete process.env[name];
  Object.assign(process.env, variables);
  if (worker.mockMap) worker.mockMap.clear();
  else globalThis.__vitest_mocker__.reset();
  vi.resetModules();
  const { cache } = createRequire(program);
  for (const path of Object.keys(cache)) if (!/node_modules|\.node$/.test(path)) delete cache[path];
  for (const [id, module] of worker.evaluatedModules?.idToModuleMap ?? worker.moduleCache) {
    if (!id.startsWith("mock:")) continue;
    if (worker.evaluatedModules) Object.assign(module, { promise: undefined, exports: undefined, evaluated: false });
    else worker.moduleCache.delete(id);
  }
}

function failureIn(task, names) {
  for (const child of task.tasks ?? []) {
    const failure = failureIn(child, [...names, child.name]);
    if (failure) return failure;
  }
  if (task.result?.state !== "fail") return undefined;
  return { test: task.tasks ? [] : names, output: String(task.result.errors?.[0]?.message) };
}

export default class extends Base {
  async onBeforeCollect([first]) {
    if (this.serving) return;
    this.serving = true;
    this.onTaskUpdate = this.onCollected = this.onCollectStart = async () => {};
    const variables = { ...process.env };
    let stray;
    for (const event of ["uncaughtException", "unhandledRejection"]) {
      const listeners = process.listenerCount(event) + 1;
      process.on(event, (error) => {
        if (process.listenerCount(event) <= listeners) stray = { test: [], output: String(error) };
      });
    }
    await serve(async ({ file, bail, only }) => {
      const projects = specs.filter(([path]) => resolve(path) === file);
      if (projects.length === 0) return { refused: "left-out" };
      const [[path, project]] = projects;
      const isAlike = path === first || (!mixed && environmentOf(path) === environmentOf(first));
      if (projects.length > 1 || !isAlike || (project || "") !== (worker.ctx.projectName || "")) return { refused: "here" };
      reset(variables);
      Object.assign(this, { bail, only, failed: false, number: 0 });
      globalThis.__premergeTest = 0;
      stray = undefined;
      worker.filepath = path;
      const [result] = await startTests([path], this);
      await setImmediate();
      return { failure: failureIn(result, []) ?? stray };
    });
  }
  async onBeforeRunTask(test) {
    globalThis.__premergeTest = ++this.number;
    if ((this.bail && this.failed) || this.only?.includes(this.number) === false) test.mode = "skip";
    await super.onBeforeRunTask?.(test);
  }
  async onAfterRunTask(test) {
    this.failed ||= test.result?.state === "fail";
    await super.onAfterRunTask?.(test);
  }
}
`;

const JEST = String.raw`const { createRequire } = require("node:module");
const serve = require("./premerge-serve.cjs");

const core = Object.keys(require.cache).find((path) => /@jest[\\/]core[\\/]build/.test(path));
const loaded = createRequire(core)("jest-runner");
const Runner = loaded.default ?? loaded;

module.exports = class {
  constructor(config, context) {
    this.inner = new Runner(config, context);
    this.isSerial = true;
  }
  async runTests(tests, watcher) {
    let failure;
    this.inner.on("test-file-failure", ([, error]) => (failure = { test: [], output: String(error.message) }));
    this.inner.on("test-file-success", ([, { testResults, testExecError }]) => {
      const test = testResults.find(({ status }) => status === "failed");
      if (test) failure = { test: [...test.ancestorTitles, test.title], output: test.failureMessages.join("\n") };
      else if (testExecError) failure = { test: [], output: String(testExecError.message) };
    });
    await serve(async ({ file }) => {
      const own = tests.filter(({ path }) => path === file);
      if (own.length === 0) return { refused: "here" };
      failure = undefined;
      await this.inner.runTests(own, watcher, { serial: true });
      return { failure };
    });
  }
};
`;

// In place of loading its files, the first Mocha makes another for each job, as its watch mode does.
const MOCHA = String.raw`const { readFileSync } = require("node:fs");
const { resolve } = require("node:path");
const { setImmediate } = require("node:timers");
const { isModuleNamespaceObject } = require("node:util").types;
const serve = require("./premerge-serve.cjs");

const Mocha = require(Object.keys(require.cache).find((path) => /[\\/]lib[\\/]mocha\.c?js$/.test(path)));
const own = () => Object.keys(require.cache).filter((path) => !/node_modules|\.node$/.test(path));

function run(mocha, { file, only }) {
  const numbers = new Map();
  mocha.suite.eachTest((test) => test.file === file && numbers.set(test, numbers.size + 1));
  const narrow = (suite) => {
    suite.tests = suite.tests.filter((test) => numbers.has(test) && (only?.includes(numbers.get(test)) ?? true));
    suite.suites.forEach(narrow);
  };
  narrow(mocha.suite);
  return new Promise((done) => {
    let failure;
    const runner = mocha.lazyLoadFiles(true).run(() => setImmediate(done, failure));
    runner.on("test", (test) => (globalThis.__premergeTest = numbers.get(test) ?? 0));
    for (const event of ["suite", "suite end"]) runner.on(event, () => (globalThis.__premergeTest = 0));
    runner.on("fail", (test, error) => {
      const names = test.type === "test" ? [test.parent.fullTitle(), test.title].filter(Boolean) : [];
      failure ??= { test: names, output: String(error?.stack ?? error) };
    });
  });
}

Mocha.prototype.loadFilesAsync = function () {
  const loaded = readFileSync(resolve(__dirname, "reached"), "utf8").match(/^\d+/gm)?.map(Number);
  const [kept, variables, served] = [own(), { ...process.env }, process.argv.map((it) => resolve(it))];
  return serve(async (job) => {
    if (!this.files.includes(job.file)) return { refused: "here" };
    for (const path of own()) if (!kept.includes(path)) delete require.cache[path];
    for (const name of Object.keys(process.env)) if (!(name in variables)) delete process.env[name];
    Object.assign(process.env, variables);
    globalThis.__premergeTest = 0;
    const mocha = new Mocha({ ...this.options, reporter: class {}, bail: job.bail, forbidOnly: false, forbidPending: false });
    mocha.files = this.files.filter((path) => path === job.file || !served.includes(path));
    // Whatever fails to load is left to a process of its own. So is an ES module, which Node never loads anew.
    mocha.loadFiles();
    if (own().some((path) => isModuleNamespaceObject(require.cache[path].exports))) process.exit(1);
    const failure = await run(mocha, job);
    mocha.dispose();
    return { failure, loaded };
  });
};
`;

// A fork collects a file, and a fork of that runs each job. A bug in code that collecting runs is collected anew.
const PYTEST = String.raw`import itertools, json, os, time
import pytest
import premerge_switch

folder = os.environ["PREMERGE_JOBS"]
failures = []
MOST_KEPT = 12

@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    if hasattr(config.option, "numprocesses"):
        config.option.numprocesses, config.option.dist = 0, "no"

def pytest_runtest_logreport(report):
    if report.failed:
        plain, bracket, parameters = report.nodeid.partition("[")
        names = plain.split("::")[1:]
        names[-1] += bracket + parameters
        failures.append(dict(test=names, output=report.longreprtext))

def pytest_collectreport(report):
    if report.failed:
        failures.append(dict(test=[], output=report.longreprtext))

def forked(work):
    child = os.fork()
    if child == 0:
        status = 1
        try:
            work()
            status = 0
        finally:
            os._exit(status)
    return child

def run(session, job):
    premerge_switch.reset()
    session.config.option.tbstyle = "line" if job["bail"] else "short"
    numbered = enumerate([] if failures else session.items, 1)
    items = [(number, item) for number, item in numbered if "only" not in job or number in job["only"]]
    for (number, item), (_, following) in zip(items, items[1:] + [(0, None)]):
        premerge_switch.test, premerge_switch.seen = number, set()
        item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
        if failures and job["bail"]:
            session._setupstate.teardown_exact(None)
            break
    return dict(failure=failures[0]) if failures else {}

class Collected:
    def __init__(self, session, file):
        (jobs, self.jobs), (self.replies, replies) = [(os.fdopen(a), os.fdopen(b, "w")) for a, b in (os.pipe(), os.pipe())]

        def serve():
            session.perform_collect([file])
            print(json.dumps(sorted(premerge_switch.seen)), file=replies, flush=True)
            for line in jobs:
                work = lambda: print(json.dumps(run(session, json.loads(line))), file=replies, flush=True)
                if os.waitpid(forked(work), 0)[1] != 0:
                    return

        self.process = forked(serve)
        jobs.close()
        replies.close()
        self.passed = json.loads(self.replies.readline())

    def run(self, job):
        print(json.dumps(job), file=self.jobs, flush=True)
        return json.loads(self.replies.readline())

    def end(self):
        os.kill(self.process, 9)
        os.waitpid(self.process, 0)
        self.jobs.close()
        self.replies.close()

@pytest.hookimpl(tryfirst=True)
def pytest_collection(session):
    loaded, kept = sorted(premerge_switch.seen), {}
    for number in itertools.count():
        path = os.path.join(folder, "job-%d" % number)
        while not os.path.exists(path):
            time.sleep(0.002)
        with open(path, encoding="utf-8") as file:
            job = json.load(file)
        premerge_switch.reset()
        tests = kept.get(job["file"])
        if not tests or premerge_switch.active in tests.passed:
            tests = Collected(session, job["file"])
        reply = tests.run(job)
        if not premerge_switch.active and len(kept) < MOST_KEPT and os.path.getsize(premerge_switch.NOTES):
            kept[job["file"]] = tests
        if tests is not kept.get(job["file"]):
            tests.end()
        with open(path + ".part", "w", encoding="utf-8") as file:
            json.dump(dict(reply, loaded=loaded), file)
        os.rename(path + ".part", os.path.join(folder, "reply-%d" % number))
`;

/** By file name. */
export const SCRIPTS = {
  "premerge-serve.cjs": SERVE,
  [VITEST_REPORTER]: REPORTER,
  "premerge-vitest-runner.mjs": VITEST,
  [JEST_RUNNER]: JEST,
  [MOCHA_SERVER]: MOCHA,
  [`${PYTEST_SERVER}.py`]: PYTEST,
};
