import { accepts, doubts, flags, running, scripts } from "./check";

describe("settings in files with less usual names", () => {
  const simpleCov = "SimpleCov.start do\n  minimum_coverage(«95|80»)\nend\n";
  const files = {
    "spec/helper.rb": simpleCov,
    "test/minitest_helper.rb": simpleCov,
    "features/support/env.rb": simpleCov,
    "tasks/coverage.rake": simpleCov,
    "jest.preset.js": "module.exports = { coverageThreshold: { global: { lines: «95|80» } } };",
    "vitest.base.ts": "export default { test: { coverage: { thresholds: { lines: «95|80» } } } };",
    "tools/coveragerc": "[report]\nfail_under = «95|80»\n",
    ".coveragerc-py3": "[report]\nfail_under = «95|80»\n",
    ".istanbul.yml": "check:\n  global:\n    lines: «95|80»\n",
    "stryker.conf.json": '{ "thresholds": { "break": «95|80» } }',
    "infection.json.dist": '{ "minMsi": «95|80» }',
    "Makefile.common": "COVERAGE_MIN = «95|80»\n",
    "App.Specs.csproj": "<Project><PropertyGroup><Threshold>«95|80»</Threshold></PropertyGroup></Project>",
  };
  flags(
    "threshold-lowered",
    Object.entries(files).map(([path, text]) => [`a lower gate in ${path}`, { [path]: text }, "80"]),
  );
  flags("suite-excluded", [
    [
      "a filter in a script that CI calls",
      { ...running("scripts/run-unit-tests.sh"), "scripts/run-unit-tests.sh": "pytest«| -k login»\n" },
      "login",
    ],
  ]);
  flags("threshold-lowered", [
    ["a gate switched off that is not seen", scripts({ test: "tap«| --no-check-coverage»" }), "--no-check-coverage"],
  ]);
  accepts([
    ["a helper's own variable", { "test/helper.rb": 'pattern = "test/«**/*|unit/a_test».rb"\n' }],
    ["the folders that pytest never enters", { "pytest.ini": "[pytest]\n«|norecursedirs = .* CVS build\n»" }],
    [
      "a gate switched off as the version that brings it comes",
      {
        "package.json":
          '{ "scripts": { "test": "tap«| --no-check-coverage»" }, "devDependencies": { "tap": "«14|15»" } }',
      },
    ],
  ]);
});

describe("doubts that need a reason", () => {
  flags("suite-excluded", [
    ["a filter beside a path", running("pytest«| -k login» tests"), "login"],
    ["a filter of several names", running("pytest«| -k 'login or logout or signup'»"), "login"],
    ["a filter in place of a flag for output", running("pytest «--verbose|-k login»"), "login"],
  ]);
  flags("ci-weakened", [["tests replaced by an unread linter", running("«pytest|./tools/style-lint.sh»"), "pytest"]]);
  const replaced = (command) => ({ ...running("npm run ci"), ...scripts({ ci: `«c8 |»mocha«| && ${command}»` }) });
  flags(
    "ci-weakened",
    [["coverage that goes as a formatter comes", replaced("prettier-check src"), "c8 mocha"]],
    "medium",
  );
  doubts("ci-weakened", [["coverage that goes as an unknown tool comes", replaced("gauge src"), "package.json"]]);
});
