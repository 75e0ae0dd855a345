import type { FileKind } from "../files";
import type { Vocabulary } from "./model";

/** Where a tool's settings stand in a file, and what its keys mean. Paths are those of `select`. */
export interface Section extends Vocabulary {
  file: FileKind;
  tool: string;
  at?: string;
}

const METRICS = "lines|branches|functions|statements";

const JEST: Vocabulary = {
  minimum: "coverageThreshold/*/*",
  include: "**/testMatch|testRegex|roots projects",
  filter: "testNamePattern",
  exclude: "**/testPathIgnorePatterns|modulePathIgnorePatterns",
  measured: "**/collectCoverageFrom",
  unmeasured: "**/coveragePathIgnorePatterns",
  emptyPasses: "passWithNoTests",
  measuring: "collectCoverage",
  other: "/",
};

const VITEST: Vocabulary = {
  minimum: `**/coverage/**/${METRICS} **/coverage/thresholds/100`,
  include: "**/test/include|projects|workspace",
  filter: "**/test/testNamePattern",
  exclude: "**/test/exclude",
  measured: "**/coverage/include",
  unmeasured: "**/coverage/exclude",
  gateOn: "**/coverage/thresholds/perFile",
  measuring: "**/coverage/enabled",
  emptyPasses: "**/test/passWithNoTests",
  ignoresFailures: "**/test/dangerouslyIgnoreUnhandledErrors",
  retries: "**/test/retry",
  other: "**/test",
};

const MOCHA: Vocabulary = {
  include: "spec",
  filter: "grep|fgrep",
  exclude: "ignore|exclude",
  retries: "retries",
  skipsTests: "dry-run|dryRun",
  ignoresFailures: "pass-on-failing-test-suite|passOnFailingTestSuite",
  other: "/",
};

const AVA: Vocabulary = { include: "files", filter: "match", other: "/" };

const NYC: Vocabulary = {
  minimum: `${METRICS}|100`,
  gateOn: "check-coverage|checkCoverage|per-file|perFile|all",
  measured: "include",
  unmeasured: "exclude",
};

const TAP: Vocabulary = {
  minimum: `${METRICS}|100`,
  include: "files|include",
  filter: "grep",
  exclude: "exclude|test-ignore",
  gateOff: "allow-incomplete-coverage|allow-empty-coverage|disable-coverage",
  "!gateOff": "check-coverage|coverage",
  other: "/",
};

const PYTEST: Vocabulary = {
  arguments: "addopts",
  include: "testpaths|python_files",
  exclude: "norecursedirs",
  extra: "filterwarnings|xfail_strict",
  retries: "reruns|retries",
  other: "*",
};

const COVERAGE_PY: Vocabulary = {
  minimum: "report|coverage:report/fail_under",
  measured: "run|report|coverage:run|coverage:report/source|source_pkgs|include",
  unmeasured: "run|report|coverage:run|coverage:report/omit|exclude_lines|exclude_also",
  gateOn: "run|coverage:run/branch",
};

const SIMPLECOV: Vocabulary = {
  minimum: "minimum_coverage|minimum_coverage_by_file",
  slack: "maximum_coverage_drop",
  unmeasured: "add_filter",
};

const RSPEC: Vocabulary = {
  arguments: "rspec_opts",
  include: "pattern|test_files",
  exclude: "filter_run_excluding|exclude_pattern",
  retries: "default_retry_count run_with_retry/retry use!/retry_count",
  "!ignoresFailures": "fail_on_error",
};

export const MAVEN_PROPERTIES: Vocabulary = {
  skipsTests: "skipTests|skipITs|maven.test.skip",
  ignoresFailures: "maven.test.failure.ignore|testFailureIgnore",
  exclude: "excludedGroups",
  gateOff: "jacoco.skip",
  "!gateOff": "jacoco.haltOnFailure",
  retries: "surefire.rerunFailingTestsCount|failsafe.rerunFailingTestsCount",
};

const GRADLE_TEST = "**/test|Test|integrationTest|unitTests";

export const SECTIONS: Section[] = [
  { file: "npm", tool: "jest", at: "jest", ...JEST },
  { file: "npm", tool: "mocha", at: "mocha", ...MOCHA },
  { file: "npm", tool: "ava", at: "ava", ...AVA },
  { file: "npm", tool: "tap", at: "tap", ...TAP },
  { file: "npm", tool: "nyc", at: "nyc", ...NYC },
  { file: "npm", tool: "c8", at: "c8", ...NYC },
  { file: "npm", tool: "npm", include: "workspaces workspaces/packages" },
  { file: "workspace", tool: "the workspace", include: "packages" },
  { file: "jest", tool: "jest", ...JEST },
  { file: "vitest", tool: "vitest", ...VITEST },
  { file: "mocha", tool: "mocha", ...MOCHA },
  { file: "ava", tool: "ava", ...AVA },
  { file: "tap", tool: "tap", ...TAP },
  { file: "nyc", tool: "nyc", ...NYC },
  { file: "c8", tool: "c8", ...NYC },
  { file: "istanbul", tool: "istanbul", minimum: `check/*/${METRICS}`, unmeasured: "**/excludes" },
  { file: "stryker", tool: "Stryker", minimum: "**/thresholds/break" },
  { file: "infection", tool: "Infection", minimum: "minMsi|minCoveredMsi" },
  {
    file: "lab",
    tool: "lab",
    minimum: "threshold",
    include: "paths",
    filter: "grep",
    unmeasured: "coverage-exclude",
    retries: "retries",
  },
  {
    file: "wdio",
    tool: "wdio",
    include: "**/specs",
    filter: "mochaOpts|jasmineOpts/grep",
    expression: "cucumberOpts/tags|tagExpression",
    exclude: "exclude capabilities/exclude|wdio:exclude",
    retries: "specFileRetries mochaOpts/retries cucumberOpts/retry",
  },
  {
    file: "webTestRunner",
    tool: "web-test-runner",
    minimum: `coverageConfig/threshold/${METRICS}`,
    include: "files groups/files",
    measuring: "coverage",
    unmeasured: "coverageConfig/exclude",
    retries: "testFramework/config/retries",
  },
  {
    file: "bun",
    tool: "bun test",
    at: "test",
    minimum: "coverageThreshold coverageThreshold/*",
    include: "root",
    exclude: "pathIgnorePatterns",
    measuring: "coverage",
    unmeasured: "coveragePathIgnorePatterns",
    retries: "retry",
  },
  { file: "jasmine", tool: "jasmine", include: "spec_files", other: "/" },
  {
    file: "karma",
    tool: "karma",
    minimum: `**/check|thresholds/global|each/${METRICS}`,
    exclude: "exclude",
    extra: "browsers",
    unmeasured: "**/check/*/excludes **/coverageOptions/exclude",
    measuring: "reporters",
    retries: "client/mocha/retries",
    gateOff: "**/thresholds/emitWarning",
    "!emptyPasses": "failOnEmptyTestSuite",
    "!ignoresFailures": "failOnFailingTestSuite",
  },
  {
    file: "playwright",
    tool: "playwright",
    include: "testDir|testMatch",
    filter: "grep",
    exclude: "**/testIgnore|grepInvert",
    retries: "**/retries",
    extra: "projects/name",
    flakyFails: "failOnFlakyTests",
    skipsTests: "ignoreSnapshots",
    other: "*Timeout|timeout|expect|update*|forbidOnly|shard",
  },
  {
    file: "cypress",
    tool: "cypress",
    include: "**/specPattern|testFiles",
    exclude: "**/excludeSpecPattern|ignoreTestFiles",
    retries: "**/retries/runMode **/retries",
    other: "**/*Timeout|supportFile",
  },
  {
    file: "pyproject",
    tool: "Python",
    engine: "dependency-groups/* project/optional-dependencies/* tool/uv/dev-dependencies",
  },
  { file: "pyproject", tool: "pytest", at: "tool/pytest", ...prefixed("**/", PYTEST) },
  { file: "pyproject", tool: "coverage", at: "tool/coverage", ...COVERAGE_PY },
  { file: "pyproject", tool: "cibuildwheel", at: "tool/cibuildwheel", exclude: "**/test-skip" },
  { file: "pythonIni", tool: "pytest", at: "pytest|tool:pytest", ...PYTEST },
  { file: "pythonIni", tool: "coverage", ...COVERAGE_PY },
  { file: "pythonIni", tool: "nose", at: "nosetests", minimum: "cover-min-percentage", exclude: "exclude|exclude-dir" },
  { file: "coveragePy", tool: "coverage", ...prefixed("**/", COVERAGE_PY) },
  { file: "conftest", tool: "pytest", exclude: "collect_ignore|collect_ignore_glob" },
  { file: "mochaOptions", tool: "mocha", arguments: "/" },
  { file: "rspecOptions", tool: "rspec", arguments: "/" },
  { file: "mavenOptions", tool: "mvn", arguments: "/" },
  { file: "mavenProperties", tool: "Maven", ...MAVEN_PROPERTIES },
  { file: "rubyHelper", tool: "SimpleCov", ...SIMPLECOV },
  { file: "rubyHelper", tool: "rspec", ...RSPEC },
  // Any code may stand here, so only names that mean nothing else are read.
  { file: "rubySupport", tool: "SimpleCov", ...SIMPLECOV },
  { file: "rubySupport", tool: "rspec", exclude: "filter_run_excluding", retries: "default_retry_count" },
  { file: "rake", tool: "SimpleCov", ...SIMPLECOV },
  { file: "rake", tool: "rspec", ...RSPEC },
  {
    file: "goCoverage",
    tool: "go-test-coverage",
    minimum: "threshold/* override/threshold",
    unmeasured: "exclude/paths",
  },
  { file: "cargo", tool: "Cargo", at: "workspace", include: "members" },
  {
    file: "cargo",
    tool: "cargo test",
    variant: "features/default",
    "!skipsTests": "lib|bin|test/test|doctest package/autotests",
  },
  {
    file: "nextest",
    tool: "nextest",
    retries: "profile/**/retries profile/**/retries/count",
    expression: "profile/*/default-filter",
    other: "profile",
  },
  { file: "tarpaulin", tool: "tarpaulin", minimum: "*/fail-under", unmeasured: "*/exclude-files|exclude" },
  {
    file: "gradle",
    tool: "gradle",
    minimum: "**/violationRules|verify/**/minimum|minBound|minValue",
    unmeasured: "**/violationRules|jacocoTestCoverageVerification|kover/**/exclude|excludes",
    "!gateOff": "**/violationRules|jacocoTestCoverageVerification/**/failOnViolation|isFailOnViolation|enabled",
    filter: `${GRADLE_TEST}/**/includeTestsMatching|includeTags|includeGroups|includeCategories`,
    exclude: `${GRADLE_TEST}/**/exclude|excludes **/excludeTestsMatching|excludeTags|excludeGroups|excludeCategories`,
    "!skipsTests": `${GRADLE_TEST}/enabled|isEnabled ${GRADLE_TEST}/configureEach/enabled|isEnabled`,
    "!emptyPasses": "**/failOnNoMatchingTests|isFailOnNoMatchingTests|failOnNoDiscoveredTests",
    ignoresFailures: "**/ignoreFailures|isIgnoreFailures",
    retries: "**/retry|testRetry/maxRetries",
    flakyFails: "**/retry|testRetry/failOnPassedAfterRetry",
    engine: "**/dependencies/*",
    other: `${GRADLE_TEST}/**/onlyIf|use*|testClassesDirs|scanForTestClasses|include|timeout`,
  },
  {
    file: "ant",
    tool: "ant",
    minimum: "**/jacoco:report/**/limit/minimum **/cobertura-check/linerate|branchrate|totallinerate|totalbranchrate",
    include: "**/batchtest|testclasses/**/include/name **/batchtest|testclasses/fileset/includes",
    exclude: "**/batchtest|testclasses/**/exclude/name **/batchtest|testclasses/fileset/excludes **/excludedgroups",
    "!ignoresFailures": "**/junit|junitlauncher|testng/haltonfailure|haltOnFailure",
  },
  {
    file: "testng",
    tool: "testng",
    include: "**/class|package/name",
    filter: "**/include/name",
    exclude: "**/exclude/name",
  },
  {
    file: "phpunit",
    tool: "phpunit",
    at: "phpunit",
    include: "**/testsuite/directory|file",
    filter: "groups/include/group",
    exclude: "**/testsuite/exclude groups/exclude/group",
    measured: "source|coverage/include/directory|file filter/whitelist/directory|file",
    unmeasured: "source|coverage|filter/**/exclude/directory|file",
    extra: "failOnWarning|failOnRisky|failOnNotice|failOnDeprecation",
    "!emptyPasses": "failOnEmptyTestSuite",
    other: "bootstrap|convert*|beStrict*|defaultTestSuite|*TimeLimit **/testsuite/*/suffix",
  },
  {
    file: "runsettings",
    tool: "dotnet test",
    expression: "**/TestCaseFilter **/NUnit/Where",
    unmeasured: "**/Configuration/Exclude|ExcludeByFile **/ModulePaths|Sources/Exclude/*",
    "!emptyPasses": "**/TreatNoTestsAsError",
  },
  {
    file: "msbuild",
    tool: "dotnet test",
    at: "Project",
    minimum: "PropertyGroup/Threshold",
    unmeasured: "PropertyGroup/Exclude|ExcludeByFile",
    expression: "PropertyGroup/VSTestTestCaseFilter",
    exclude: "ItemGroup/Compile/Remove",
    measuring: "PropertyGroup/CollectCoverage",
    engine: "ItemGroup/PackageReference/Include",
    "!skipsTests": "PropertyGroup/IsTestProject",
    variant: "PropertyGroup/TargetFrameworks|TargetFramework",
  },
  {
    file: "codecov",
    tool: "Codecov",
    minimum: "**/status|statuses/**/target",
    slack: "**/status|statuses/**/threshold",
    gateOff: "**/informational",
    "!gateOff": "coverage/status coverage/status/project|patch coverage/status/project|patch/* **/status/**/enabled",
    unmeasured: "ignore coverage/ignore",
  },
];

function prefixed(prefix: string, vocabulary: Vocabulary): Vocabulary {
  return Object.fromEntries(Object.entries(vocabulary).map(([reading, path]) => [reading, prefix + path]));
}
