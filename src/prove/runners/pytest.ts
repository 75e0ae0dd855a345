import { basename } from "node:path";
import { XMLParser } from "fast-xml-parser";
import { HOOK_FAILED, testFailure, TIMED_OUT } from "./failure";
import type { Failure, Runner, TestFile, TestResult } from "./model";

interface Problem {
  message?: string;
  text?: string;
}

interface Case {
  classname: string;
  name: string;
  failure?: Problem[];
  error?: Problem[];
  skipped?: unknown;
}

interface Report {
  testsuites: { testsuite: { testcase?: Case[] }[] };
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
const decode = (text: string) =>
  text.replace(/&(#?)(\w+);/g, (all, numeric, name: string) =>
    numeric ? String.fromCharCode(Number(name)) : (ENTITIES[name] ?? all),
  );

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "",
  textNodeName: "text",
  parseTagValue: false,
  // The parser's own decoding leaves numeric references, which pytest writes for the line breaks in a message.
  processEntities: false,
  tagValueProcessor: (_name, text) => decode(text),
  attributeValueProcessor: (_name, text) => decode(text),
  isArray: (name, _path, _isLeaf, isAttribute) => !isAttribute && /^(testsuite|testcase|failure|error)$/.test(name),
});

const NO_TESTS_COLLECTED = 5;
const INTERRUPTED = 2;

/** Loaded into each run. It lists the modules that were imported, and lifts a coverage floor that one file cannot meet. */
export const PYTEST_PLUGIN = {
  name: "premerge_plugin",
  listVariable: "PREMERGE_MODULE_LIST",
  source: `import os, sys, sysconfig

def pytest_sessionstart(session):
    coverage = session.config.pluginmanager.getplugin("_cov")
    if coverage:
        coverage.options.cov_fail_under = 0

def pytest_sessionfinish():
    standard = os.path.realpath(sysconfig.get_path("stdlib"))
    with open(LIST, "a", encoding="utf-8") as listing:
        for name, module in list(sys.modules.items()):
            try:
                path = os.path.realpath(object.__getattribute__(module, "__dict__")["__file__"])
            except Exception:
                continue
            if not path.startswith(standard) or "-packages" in path:
                listing.write(name + "\\t" + path + "\\n")

LIST = os.environ.get("PREMERGE_MODULE_LIST", os.devnull)
`,
};

export const pytest: Runner = {
  arguments: (files, report) => [
    ...["-p", PYTEST_PLUGIN.name, `--junitxml=${report}`, "--tb=short", "--maxfail=0"],
    ...files.map((file) => file.relative),
  ],

  read({ report, exitCode, printed }, file) {
    if (report === undefined) return undefined;
    const cases = (parser.parse(report) as Report).testsuites.testsuite.flatMap((suite) => suite.testcase ?? []);
    const uncollected = cases.flatMap((it) => it.error ?? []).find(({ message }) => message === "collection failure");
    if (uncollected) return { tests: [], failure: { kind: "load", output: errorFirst(uncollected.text ?? "") } };
    const tests = cases.filter((it) => it.name).flatMap((it) => resultOf(it, file) ?? []);
    if (exitCode >= INTERRUPTED && exitCode !== NO_TESTS_COLLECTED) {
      return { tests, failure: { kind: "other", why: "pytest stopped early", output: printed } };
    }
    return { tests, exitExplained: exitCode === NO_TESTS_COLLECTED || cases.some((it) => it.failure ?? it.error) };
  },
};

function resultOf({ classname, name, failure, error, skipped }: Case, file: TestFile): TestResult | undefined {
  // A module that skips itself is reported as one case with no class.
  if (classname === "") return { names: [], status: "skipped" };
  const module = `.${basename(file.relative, ".py")}.`;
  const dotted = `.${classname}.`;
  if (!dotted.includes(module)) return undefined;
  const classes = dotted.slice(dotted.lastIndexOf(module) + module.length).split(".");
  const names = [...classes.filter(Boolean), name];
  if (failure?.[0]) return { names, status: "failed", failure: failureOf(failure[0], file) };
  if (!error?.[0]) return { names, status: skipped === undefined ? "passed" : "skipped" };
  return {
    names,
    status: "failed",
    failure: { kind: "other", why: HOOK_FAILED, output: errorFirst(error[0].text ?? "") },
  };
}

function failureOf({ message = "", text = "" }: Problem, file: TestFile): Failure {
  const output = `${message}\n\n${text}`;
  if (/^Failed: Timeout\b/.test(message)) return { kind: "other", why: TIMED_OUT, output };
  const isAssertion = /^(?:AssertionError\b|assert |Failed: )/.test(message);
  const raisedIn = [...text.matchAll(/^(\S.*?):\d+: in /gm)].at(-1)?.[1];
  return testFailure({ output, isAssertion, raisedIn }, file);
}

/** A traceback names its error last; a summary needs it first. */
function errorFirst(traceback: string): string {
  const error = [...traceback.matchAll(/^E {3}(\w.*)/gm)].at(-1)?.[1];
  return error === undefined ? traceback : `${error}\n\n${traceback}`;
}
