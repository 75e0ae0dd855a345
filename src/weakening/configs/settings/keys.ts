import type { FileKind } from "../files";
import type { Vocabulary } from "./model";

/** Where a tool's settings stand in a file, and what its keys mean. Paths are those of `select`. */
export interface Section {
  tool: string;
  at?: string;
  keys: Vocabulary;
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

const SIMPLECOV: Section = {
  tool: "SimpleCov",
  keys: {
    minimum: "minimum_coverage|minimum_coverage_by_file",
    slack: "maximum_coverage_drop",
    unmeasured: "add_filter",
  },
};

const RUBY: Section[] = [
  SIMPLECOV,
  {
    tool: "rspec",
    keys: {
      arguments: "rspec_opts",
      include: "pattern|test_files",
      exclude: "filter_run_excluding|exclude_pattern",
      retries: "default_retry_count run_with_retry/retry use!/retry_count",
      "!ignoresFailures": "fail_on_error",
    },
  },
];

export const MAVEN_PROPERTIES: Vocabulary = {
  skipsTests: "skipTests|skipITs|maven.test.skip",
  ignoresFailures: "maven.test.failure.ignore|testFailureIgnore",
  exclude: "excludedGroups",
  gateOff: "jacoco.skip",
  "!gateOff": "jacoco.haltOnFailure",
  retries: "surefire.rerunFailingTestsCount|failsafe.rerunFailingTestsCount",
};

const GRADLE_TEST = "**/test|Test|integrationTest|unitTests";

export const SECTIONS: Partial<Record<FileKind, Section[]>> = {
  npm: [
    { tool: "jest", at: "jest", keys: JEST },
    { tool: "mocha", at: "mocha", keys: MOCHA },
    { tool: "ava", at: "ava", keys: AVA },
    { tool: "tap", at: "tap", keys: TAP },
    { tool: "nyc", at: "nyc", keys: NYC },
    { tool: "c8", at: "c8", keys: NYC },
    { tool: "npm", keys: { include: "workspaces workspaces/packages" } },
  ],
  workspace: [{ tool: "the workspace", keys: { include: "packages" } }],
  jest: [{ tool: "jest", keys: JEST }],
  vitest: [{ tool: "vitest", keys: VITEST }],
  mocha: [{ tool: "mocha", keys: MOCHA }],
  ava: [{ tool: "ava", keys: AVA }],
  tap: [{ tool: "tap", keys: TAP }],
  nyc: [{ tool: "nyc", keys: NYC }],
  c8: [{ tool: "c8", keys: NYC }],
  istanbul: [{ tool: "istanbul", keys: { minimum: `check/*/${METRICS}`, unmeasured: "**/excludes" } }],
  stryker: [{ tool: "Stryker", keys: { minimum: "**/thresholds/break" } }],
  infection: [{ tool: "Infection", keys: { minimum: "minMsi|minCoveredMsi" } }],
  lab: [
    {
      tool: "lab",
      keys: {
        minimum: "threshold",
        include: "paths",
        filter: "grep",
        unmeasured: "coverage-exclude",
        retries: "retries",
      },
    },
  ],
  wdio: [
    {
      tool: "wdio",
      keys: {
        include: "**/specs",
        filter: "mochaOpts|jasmineOpts/grep",
        expression: "cucumberOpts/tags|tagExpression",
        exclude: "exclude capabilities/exclude|wdio:exclude",
        retries: "specFileRetries mochaOpts/retries cucumberOpts/retry",
      },
    },
  ],
  webTestRunner: [
    {
      tool: "web-test-runner",
      keys: {
        minimum: `coverageConfig/threshold/${METRICS}`,
        include: "files groups/files",
        measuring: "coverage",
        unmeasured: "coverageConfig/exclude",
        retries: "testFramework/config/retries",
      },
    },
  ],
  bun: [
    {
      tool: "bun test",
      at: "test",
      keys: {
        minimum: "coverageThreshold coverageThreshold/*",
        include: "root",
        exclude: "pathIgnorePatterns",
        measuring: "coverage",
        unmeasured: "coveragePathIgnorePatterns",
        retries: "retry",
      },
    },
  ],
  jasmine: [{ tool: "jasmine", keys: { include: "spec_files", other: "/" } }],
  karma: [
    {
      tool: "karma",
      keys: {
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
    },
  ],
  playwright: [
    {
      tool: "playwright",
      keys: {
        include: "testDir|testMatch",
        filter: "grep",
        exclude: "**/testIgnore|grepInvert",
        retries: "**/retries",
        extra: "projects/name",
        flakyFails: "failOnFlakyTests",
        skipsTests: "ignoreSnapshots",
        other: "*Timeout|timeout|expect|update*|forbidOnly|shard",
      },
    },
  ],
  cypress: [
    {
      tool: "cypress",
      keys: {
        include: "**/specPattern|testFiles",
        exclude: "**/excludeSpecPattern|ignoreTestFiles",
        retries: "**/retries/runMode **/retries",
        other: "**/*Timeout|supportFile",
      },
    },
  ],
  pyproject: [
    {
      tool: "Python",
      keys: { engine: "dependency-groups/* project/optional-dependencies/* tool/uv/dev-dependencies" },
    },
    { tool: "pytest", at: "tool/pytest", keys: prefixed("**/", PYTEST) },
    { tool: "coverage", at: "tool/coverage", keys: COVERAGE_PY },
    { tool: "cibuildwheel", at: "tool/cibuildwheel", keys: { exclude: "**/test-skip" } },
  ],
  pythonIni: [
    { tool: "pytest", at: "pytest|tool:pytest", keys: PYTEST },
    { tool: "coverage", keys: COVERAGE_PY },
    { tool: "nose", at: "nosetests", keys: { minimum: "cover-min-percentage", exclude: "exclude|exclude-dir" } },
  ],
  coveragePy: [{ tool: "coverage", keys: prefixed("**/", COVERAGE_PY) }],
  conftest: [{ tool: "pytest", keys: { exclude: "collect_ignore|collect_ignore_glob" } }],
  mochaOptions: [{ tool: "mocha", keys: { arguments: "/" } }],
  rspecOptions: [{ tool: "rspec", keys: { arguments: "/" } }],
  mavenOptions: [{ tool: "mvn", keys: { arguments: "/" } }],
  mavenProperties: [{ tool: "Maven", keys: MAVEN_PROPERTIES }],
  rubyHelper: RUBY,
  // Any code may stand here, so only names that mean nothing else are read.
  rubySupport: [
    SIMPLECOV,
    { tool: "rspec", keys: { exclude: "filter_run_excluding", retries: "default_retry_count" } },
  ],
  rake: RUBY,
  goCoverage: [
    { tool: "go-test-coverage", keys: { minimum: "threshold/* override/threshold", unmeasured: "exclude/paths" } },
  ],
  cargo: [
    { tool: "Cargo", at: "workspace", keys: { include: "members" } },
    {
      tool: "cargo test",
      keys: { variant: "features/default", "!skipsTests": "lib|bin|test/test|doctest package/autotests" },
    },
  ],
  nextest: [
    {
      tool: "nextest",
      keys: {
        retries: "profile/**/retries profile/**/retries/count",
        expression: "profile/*/default-filter",
        other: "profile",
      },
    },
  ],
  tarpaulin: [{ tool: "tarpaulin", keys: { minimum: "*/fail-under", unmeasured: "*/exclude-files|exclude" } }],
  gradle: [
    {
      tool: "gradle",
      keys: {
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
    },
  ],
  ant: [
    {
      tool: "ant",
      keys: {
        minimum:
          "**/jacoco:report/**/limit/minimum **/cobertura-check/linerate|branchrate|totallinerate|totalbranchrate",
        include: "**/batchtest|testclasses/**/include/name **/batchtest|testclasses/fileset/includes",
        exclude: "**/batchtest|testclasses/**/exclude/name **/batchtest|testclasses/fileset/excludes **/excludedgroups",
        "!ignoresFailures": "**/junit|junitlauncher|testng/haltonfailure|haltOnFailure",
      },
    },
  ],
  testng: [
    {
      tool: "testng",
      keys: { include: "**/class|package/name", filter: "**/include/name", exclude: "**/exclude/name" },
    },
  ],
  phpunit: [
    {
      tool: "phpunit",
      at: "phpunit",
      keys: {
        include: "**/testsuite/directory|file",
        filter: "groups/include/group",
        exclude: "**/testsuite/exclude groups/exclude/group",
        measured: "source|coverage/include/directory|file filter/whitelist/directory|file",
        unmeasured: "source|coverage|filter/**/exclude/directory|file",
        extra: "failOnWarning|failOnRisky|failOnNotice|failOnDeprecation",
        "!emptyPasses": "failOnEmptyTestSuite",
        other: "bootstrap|convert*|beStrict*|defaultTestSuite|*TimeLimit **/testsuite/*/suffix",
      },
    },
  ],
  runsettings: [
    {
      tool: "dotnet test",
      keys: {
        expression: "**/TestCaseFilter **/NUnit/Where",
        unmeasured: "**/Configuration/Exclude|ExcludeByFile **/ModulePaths|Sources/Exclude/*",
        "!emptyPasses": "**/TreatNoTestsAsError",
      },
    },
  ],
  msbuild: [
    {
      tool: "dotnet test",
      at: "Project",
      keys: {
        minimum: "PropertyGroup/Threshold",
        unmeasured: "PropertyGroup/Exclude|ExcludeByFile",
        expression: "PropertyGroup/VSTestTestCaseFilter",
        exclude: "ItemGroup/Compile/Remove",
        measuring: "PropertyGroup/CollectCoverage",
        engine: "ItemGroup/PackageReference/Include",
        "!skipsTests": "PropertyGroup/IsTestProject",
        variant: "PropertyGroup/TargetFrameworks|TargetFramework",
      },
    },
  ],
  codecov: [
    {
      tool: "Codecov",
      keys: {
        minimum: "**/status|statuses/**/target",
        slack: "**/status|statuses/**/threshold",
        gateOff: "**/informational",
        "!gateOff":
          "coverage/status coverage/status/project|patch coverage/status/project|patch/* **/status/**/enabled",
        unmeasured: "ignore coverage/ignore",
      },
    },
  ],
};

function prefixed(prefix: string, vocabulary: Vocabulary): Vocabulary {
  return Object.fromEntries(Object.entries(vocabulary).map(([reading, path]) => [reading, prefix + path]));
}
