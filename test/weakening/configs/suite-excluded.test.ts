import assert from "node:assert/strict";
import { accepts, compareMarked, flags, job, pom, running, scripts, step, workflow } from "./check";

const config = (tool, body) => ({ [`${tool}.config.js`]: `export default {\n  ${body}\n};\n` });
const surefire = (configuration, properties?) => pom("maven-surefire-plugin", configuration, properties);
const gradle = (body) => ({
  "build.gradle": `plugins { id 'java' }\n// tests {\ntasks.named('test') {\n  ${body}\n}\n`,
});
const phpunit = (body) => ({
  "phpunit.xml.dist": `<phpunit><testsuites><testsuite name="all">\n<directory>tests/Unit</directory>\n${body}\n</testsuite></testsuites></phpunit>`,
});

describe("suite-excluded", () => {
  flags("suite-excluded", [
    [
      "a path that Jest ignores",
      config("jest", 'testPathIgnorePatterns: ["/node_modules/"«|, "billing.test.js"»]'),
      "billing.test.js",
    ],
    ["a Jest root that is gone", config("jest", 'roots: ["api"«, "web"|»]'), "web"],
    ["passing with no tests", scripts({ test: "jest«| --passWithNoTests»" }), "--passWithNoTests"],
    ["a filter handed to a script", { ...scripts({ test: "jest" }), ...running("npm test«| -- -t smoke»") }, "smoke"],
    [
      "a Vitest exclusion",
      config("vitest", 'test: { exclude: [...configDefaults.exclude«|, "src/sync/**"»] }'),
      "src/sync/**",
    ],
    [
      "a narrower Vitest include",
      config("vitest", 'test: { include: ["«test|test/unit»/**/*.test.ts"] }'),
      "test/unit/**/*.test.ts",
    ],
    ["Mocha's ignore", { ".mocharc.yml": "spec: test\n«|ignore: test/slow.js\n»" }, "test/slow.js"],
    ["an inverted grep", scripts({ test: "mocha«| --grep flaky --invert»" }), "flaky"],
    ["mocha.opts", { "test/mocha.opts": "--recursive\n«|--grep fast\n»" }, "fast"],
    [
      "a negated AVA glob",
      { "package.json": '{ "ava": { "files": ["test/*"«|, "!test/cache.js"»] } }' },
      "test/cache.js",
    ],
    [
      "Jasmine",
      { "spec/support/jasmine.json": '{ "spec_files": ["**/*Spec.js"«|, "!**/orderSpec.js"»] }' },
      "**/orderSpec.js",
    ],
    ["Playwright", config("playwright", "«|grepInvert: /@checkout/»"), "@checkout"],
    ["Cypress", config("cypress", 'e2e: { «|excludeSpecPattern: "**/login.cy.js"» }'), "**/login.cy.js"],
    ["node:test", scripts({ test: "node --test«| --test-skip-pattern=upload»" }), "upload"],
    ["a pytest marker", running("pytest -m 'not slow«| and not db»'"), "db"],
    [
      "pytest's addopts",
      {
        "pyproject.toml": '[tool.pytest.ini_options]\naddopts = [\n  "-q",\n«|  "--ignore", "tests/test_db.py",\n»]\n',
      },
      "tests/test_db.py",
    ],
    ["a test path that is gone", { "tox.ini": "[pytest]\ntestpaths = tests/unit« tests/api|»\n" }, "tests/api"],
    ["a run narrowed to one folder", running("uv run --group dev python -m pytest«| tests/unit»"), "tests/unit"],
    [
      "collect_ignore",
      { "conftest.py": 'collect_ignore = []\n«|collect_ignore.append("test_db.py")\n»' },
      "test_db.py",
    ],
    ["go test -short", { Makefile: "GO ?= go\ntest:\n\t$(GO) test«| -short» ./...\n" }, "-short"],
    ["fewer Go packages", running("go test «./...|./parser/...»"), "./parser/..."],
    ["cargo's --skip", running("cargo test«| -- --skip network»"), "network"],
    [
      "a nextest filter",
      { ".config/nextest.toml": "[profile.ci]\n«|default-filter = 'not test(network)'\n»" },
      "network",
    ],
    [
      "one more name in its pattern",
      { ".config/nextest.toml": "[profile.ci]\ndefault-filter = 'not test(/slow|memory«¦|scaling»/)'\n" },
      "scaling",
    ],
    [
      "a Surefire exclusion",
      surefire("<excludes>«|<exclude>**/OrderTest.java</exclude>»</excludes>"),
      "**/OrderTest.java",
    ],
    ["skipTests", surefire("", "«|<skipTests>true</skipTests>»"), "<skipTests>true</skipTests>"],
    ["-Dtest", running("mvn -B verify«| -Dtest=!OrderTest»"), "OrderTest"],
    ["a Gradle tag", gradle("useJUnitPlatform { «|excludeTags 'slow'» }"), "slow"],
    ["a disabled Gradle task", gradle("«|enabled = false»"), "enabled = false"],
    [
      "Ant",
      {
        "build.xml":
          '<project><junit><batchtest><fileset>«|<exclude name="**/OrderTest.java"/>»</fileset></batchtest></junit></project>',
      },
      "**/OrderTest.java",
    ],
    [
      "TestNG",
      {
        "testng.xml": '<suite><classes><class name="app.CartTest"/>«<class name="app.OrderTest"/>|»</classes></suite>',
      },
      "app.OrderTest",
    ],
    ["an RSpec tag", { ".rspec": "--color\n«|--tag ~slow\n»" }, "slow"],
    [
      "an RSpec filter",
      { "spec/spec_helper.rb": "RSpec.configure do |config|\n«|  config.filter_run_excluding :network\n»end\n" },
      "network",
    ],
    ["PHPUnit", phpunit("«|<exclude>tests/Unit/OrderTest.php</exclude>»"), "tests/Unit/OrderTest.php"],
    ["a PHPUnit folder that is gone", phpunit("«<directory>tests/Feature</directory>|»"), "tests/Feature"],
    ["a dotnet filter", running("dotnet test«| --filter Category!=Database»"), "Database"],
    [
      "runsettings",
      {
        "ci.runsettings":
          "<RunSettings><RunConfiguration>«|<TestCaseFilter>Category!=Slow</TestCaseFilter>»</RunConfiguration></RunSettings>",
      },
      "Slow",
    ],
    [
      "a new file that only excludes",
      { "pytest.ini": "«|[pytest]\naddopts = --ignore=tests/test_db.py\n»" },
      "tests/test_db.py",
    ],
  ]);

  accepts([
    [
      "output and fixtures left out",
      config("jest", 'testPathIgnorePatterns: [«|"/dist/", "__fixtures__", "<rootDir>/.cache"»]'),
    ],
    ["a narrower exclusion", config("vitest", 'test: { exclude: ["test/sync/«**|old.test.ts»"] }')],
    ["a wider include", config("vitest", 'test: { include: ["«test/unit/*.test.ts|test/**/*.test.{ts,tsx}»"] }')],
    [
      "new tests kept for another runner",
      { ...config("vitest", 'test: { exclude: [«|"visual/**"»] }'), "visual/a.test.ts": "«|test()»" },
    ],
    [
      "a folder deleted with its pattern",
      { ...config("jest", 'roots: ["api"«, "web"|»]'), "web/a.test.js": "«test()|»" },
    ],
    [
      "an exclusion that moves",
      { ...running("pytest« --ignore=tests/live|»"), "pytest.ini": "[pytest]\n«|addopts = --ignore=tests/live\n»" },
    ],
    [
      "a suite split by marker",
      workflow(job("test", step("pytest«| -m 'not slow'»")) + `«|${job("more", step("pytest -m slow"))}»`),
    ],
    [
      "a suite split by folder",
      workflow(job("test", `«${step("pytest")}|${step("pytest tests/unit")}${step("pytest tests/api")}»`)),
    ],
    ["the folder of all tests spelled out", running("pytest«| tests/»")],
    ["a filter in a script for development", scripts({ test: "jest", "test:one": "jest«| -t parser»" })],
    [
      "a Maven profile that skips on request",
      {
        "pom.xml":
          "<project>«|<profiles><profile><id>fast</id><properties><skipTests>true</skipTests></properties></profile></profiles>»</project>",
      },
    ],
    [
      "an excluded dependency",
      { "build.gradle": "dependencies {\n  testImplementation('a:b:1') { «|exclude group: 'junit'» }\n}\n" },
    ],
    [
      "a new package",
      {
        "web/package.json": '«|{ "scripts": { "test": "jest --passWithNoTests" } }»',
        "web/jest.config.js": "«|module.exports = { passWithNoTests: true };»",
      },
    ],
  ]);

  it("does not guess whether a variable switches an exclusion on", async () => {
    const helper = 'x = 1\n«|if ENV["OFFLINE"]\n  config.filter_run_excluding :network\nend\n»';
    const { findings } = await compareMarked({ "spec/spec_helper.rb": helper });
    assert.deepEqual(
      findings.map(({ path, unconfirmed }) => [path, unconfirmed]),
      [["spec/spec_helper.rb", true]],
    );
  });

  it("does not guess about patterns that cannot be compared", async () => {
    const { findings } = await compareMarked(config("jest", 'testMatch: ["«api/**|web/**»"]'));
    assert.deepEqual(
      findings.map(({ path, unconfirmed }) => [path, unconfirmed]),
      [["jest.config.js", true]],
    );
  });
});

describe("retries", () => {
  flags(
    "failure-swallowed",
    [
      ["Vitest", config("vitest", "test: { «|retry: 3» }"), "3"],
      ["Playwright on CI", config("playwright", "retries: process.env.CI ? «1|4» : 0"), "4"],
      ["Cypress", config("cypress", "retries: { runMode: «0|2», openMode: 0 }"), "2"],
      ["pytest", running("pytest«| --reruns 2»"), "2"],
      ["nextest", { ".config/nextest.toml": "[profile.ci]\n«|retries = 2\n»" }, "2"],
      ["Surefire", surefire("«|<rerunFailingTestsCount>2</rerunFailingTestsCount>»"), "2"],
      ["Gradle", gradle("«|retry { maxRetries.set(3) }»"), "3"],
      ["a command that is run again", running("«pytest¦pytest || pytest»"), "|| pytest"],
    ],
    "medium",
  );

  accepts([["fewer retries", config("playwright", "retries: «3|1»")]]);
});
