// Small programs that the runners load, so that they report what their own formats leave out.

export const PYTEST_PLUGIN = "premerge_pytest";
export const UNITTEST_MAIN = "premerge_unittest";
export const NODE_LISTER = "premerge-list.mjs";

// Tests may replace the file system, so nothing is written until they have ended.
const PYTHON_REPORT = String.raw`import json, os, sys, sysconfig

results = []

def add(file, names, status, kind=None, message="", trace=""):
    results.append(dict(file=file, names=names, status=status, kind=kind, message=message, trace=trace))

def write(report):
    with open(report, "w", encoding="utf-8") as file:
        json.dump(results, file)

def list_modules(report):
    standard = os.path.realpath(sysconfig.get_path("stdlib"))
    with open(report + ".modules", "a", encoding="utf-8") as listing:
        for name, module in list(sys.modules.items()):
            try:
                path = object.__getattribute__(module, "__dict__")["__file__"]
                if path.startswith(standard) and "-packages" not in path:
                    continue
                path = os.path.realpath(path)
            except Exception:
                continue
            if not path.startswith(standard) or "-packages" in path:
                listing.write(name + "\t" + path + "\n")
`;

const PYTEST = String.raw`import os
from premerge_report import add, list_modules, write

def pytest_addoption(parser):
    parser.addoption("--premerge-report")

def pytest_sessionstart(session):
    global root, lists
    root = str(getattr(session.config, "rootpath", None) or session.config.rootdir)
    lists = session.config.getoption("setupplan", False)
    coverage = session.config.pluginmanager.getplugin("_cov")
    if coverage:
        # A few files cannot meet the floor of the whole suite.
        coverage.options.cov_fail_under = 0

def record(report, kind):
    path, _, rest = report.nodeid.partition("::")
    plain, bracket, parameters = rest.partition("[")
    names = plain.split("::") if rest else []
    if names:
        names[-1] += bracket + parameters
    file = os.path.normpath(os.path.join(root, path))
    if report.failed:
        trace = report.longreprtext
        add(file, names, "failed", kind, getattr(getattr(report.longrepr, "reprcrash", None), "message", ""), trace)
    elif report.passed or report.skipped:
        add(file, names, report.outcome)

def pytest_collectreport(report):
    if not report.passed:
        record(report, "load")

def pytest_runtest_logreport(report):
    if report.when == ("setup" if lists else "call") or not report.passed:
        record(report, "test" if report.when == "call" else "hook")

def pytest_sessionfinish(session):
    report = session.config.getoption("--premerge-report")
    list_modules(report)
    if not hasattr(session.config, "workerinput"):
        write(report)
`;

const UNITTEST = String.raw`import importlib, os, sys, traceback, unittest
from premerge_report import add, list_modules, write

def fail(names, kind, error):
    message = "".join(traceback.format_exception_only(*error[:2])).strip()
    frames = [it for it in traceback.extract_tb(error[2]) if it.filename != __file__ and not it.filename.startswith(OWN)]
    trace = "".join("%s:%d: in %s\n    %s\n" % tuple(it) for it in frames)
    if any(it.name in ("setUp", "tearDown", "asyncSetUp", "asyncTearDown") for it in frames):
        kind = "hook"
    add(file, names, "failed", kind, message, trace)

def names_of(test):
    test = getattr(test, "test_case", test)
    if isinstance(test, unittest.TestCase):
        return test.id().split(".")[-2:]
    # A class or a module whose set-up failed or skipped, as "setUpClass (tests.test_a.TestA)".
    return [test.id().rstrip(")").split(".")[-1]] if "Class (" in test.id() else []

class Result(unittest.TextTestResult):
    def addSuccess(self, test):
        super().addSuccess(test)
        add(file, names_of(test), "passed")

    def addSkip(self, test, reason):
        super().addSkip(test, reason)
        add(file, names_of(test), "skipped")

    def addExpectedFailure(self, test, error):
        super().addExpectedFailure(test, error)
        add(file, names_of(test), "skipped")

    def addFailure(self, test, error):
        super().addFailure(test, error)
        fail(names_of(test), "test", error)

    def addError(self, test, error):
        super().addError(test, error)
        fail(names_of(test), "test" if isinstance(test, unittest.TestCase) else "hook", error)

    def addSubTest(self, test, subtest, error):
        super().addSubTest(test, subtest, error)
        if error:
            fail(names_of(test), "test", error)

def load():
    # As discovery does, import the file from the nearest folder that is no package.
    folder, name = os.path.split(os.path.splitext(file)[0])
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        name = package + "." + name
    sys.path.insert(0, folder)
    return unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module(name))

OWN = (os.path.dirname(unittest.__file__), os.path.dirname(importlib.__file__), "<frozen")
report, file = sys.argv[1], os.path.abspath(sys.argv[2])
del sys.argv[1:]
passed = True
try:
    suite = load()
except unittest.SkipTest:
    add(file, [], "skipped")
except Exception:
    fail([], "load", sys.exc_info())
    passed = False
else:
    passed = unittest.TextTestRunner(resultclass=Result).run(suite).wasSuccessful()
list_modules(report)
write(report)
sys.exit(not passed)
`;

// TAP does not say which file a test is in.
const NODE = String.raw`export default async function* (events) {
  const stacks = new Map();
  for await (const { type, data } of events) {
    if (!["test:start", "test:pass", "test:fail"].includes(type) || !data.file) continue;
    const names = [...(stacks.get(data.file) ?? []).slice(0, data.nesting), data.name];
    if (type === "test:start") stacks.set(data.file, names);
    else if (data.details?.type !== "suite" && !data.skip && !data.todo) {
      yield JSON.stringify({ file: data.file, names, failed: type === "test:fail" }) + "\n";
    }
  }
}
`;

/** By file name. They are written beside the reports. */
export const SCRIPTS = {
  "premerge_report.py": PYTHON_REPORT,
  [`${PYTEST_PLUGIN}.py`]: PYTEST,
  [`${UNITTEST_MAIN}.py`]: UNITTEST,
  [NODE_LISTER]: NODE,
};
