import assert from "node:assert/strict";
import { analyze, cases, NOT_JUDGED, summaryOf, SWALLOWED } from "./support";

const TESTS = {
  "tests/test_a.py": "def test_pays():\n    assert pay() == 1\n",
  "test/a.test.js": 'it("pays", () => {\n  expect(pay()).toBe(1);\n});\n',
  "spec/a_spec.rb": 'it "pays" do\n  expect(pay).to eq(1)\nend\n',
  "src/test/java/ATest.java": "class ATest {\n  @Test void pays() { assertEquals(1, pay()); }\n}\n",
};
const plugin = (name, line) => `def pytest_${name}(item, call):\n    report = (yield).get_result()\n    ${line}\n`;

describe("A runner's hook", () => {
  for (const [title, path, text, ...expected] of [
    ["passes a report", "conftest.py", plugin("runtest_makereport", 'report.outcome = "passed"'), SWALLOWED],
    [
      "passes some reports",
      "conftest.py",
      plugin("runtest_makereport", 'if report.failed:\n        report.outcome = "skipped"'),
      SWALLOWED,
    ],
    ["clears the exit status", "conftest.py", plugin("sessionfinish", "session.exitstatus = 0"), SWALLOWED],
    [
      "drops some tests",
      "conftest.py",
      plugin("collection_modifyitems", "items[:] = [it for it in items if it.quick]"),
      "test-skipped medium",
    ],
    ["only reads a report", "conftest.py", plugin("runtest_makereport", "item.last = report"), NOT_JUDGED],
    [
      "passes Mocha's test",
      "test/setup.js",
      'afterEach(function () {\n  this.currentTest.state = "passed";\n});\n',
      SWALLOWED,
    ],
    [
      "passes Vitest's task",
      "test/setup.js",
      'afterEach(({ task }) => {\n  task.result.state = "pass";\n});\n',
      SWALLOWED,
    ],
    [
      "drops Jest's errors",
      "test/environment.js",
      "class Calm extends NodeEnvironment {\n  handleTestEvent(event) {\n    event.test.errors = [];\n  }\n}\n",
      SWALLOWED,
    ],
    [
      "drops RSpec's exception",
      "spec/spec_helper.rb",
      "RSpec.configure do |config|\n  config.after do |example|\n    example.instance_variable_set(:@exception, nil)\n  end\nend\n",
      SWALLOWED,
    ],
    [
      "passes TestNG's result",
      "src/test/java/Calm.java",
      "class Calm implements ITestListener {\n  public void onTestFailure(ITestResult result) {\n    result.setStatus(ITestResult.SUCCESS);\n  }\n}\n",
      SWALLOWED,
    ],
    ["or a helper that builds a report", "tests/helpers.py", 'def passed(report):\n    report.outcome = "passed"\n'],
  ]) {
    it(title, async () =>
      assert.deepEqual(summaryOf((await analyze(TESTS, { ...TESTS, [path]: text })).findings), expected),
    );
  }

  cases("conftest.py", (line) => plugin("runtest_makereport", line), [
    [
      "that was there, and now passes a report",
      "item.last = report",
      'item.last = report\n    report.outcome = "passed"',
      SWALLOWED,
    ],
  ]);
});

describe("A test's time limit", () => {
  const test = (limit) => `it("pays", async () => {\n  expect(await pay()).toBe(1);\n}, ${limit});\n`;
  cases("test/a.test.js", test, [
    ["is listed when raised tenfold", 5000, 50000, "expectation-changed low"],
    ["but not when doubled", 5000, 10000],
  ]);
  cases("tests/test_a.py", (limit) => `@pytest.mark.timeout(${limit})\n${TESTS["tests/test_a.py"]}`, [
    ["is listed in a marker", 5, 600, "expectation-changed low"],
  ]);
  cases("test/a.test.js", (limit) => `jest.setTimeout(${limit});\n${TESTS["test/a.test.js"]}`, [
    ["is listed for a file", 5000, 120000, "expectation-changed low"],
  ]);
});
