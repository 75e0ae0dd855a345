import type { Vocabulary } from "./model";

const NYC: Vocabulary = {
  minimum: "--lines --branches --functions --statements --100",
  gateOn: "--check-coverage --per-file --all",
  measured: "--include -n",
  unmeasured: "--exclude -x",
};

const CARGO: Vocabulary = {
  filter: "--package -p --doc --test --lib",
  exclude: "--skip --exclude",
  variant:
    "--features -F --all-features --each-feature --feature-powerset --no-default-features --manifest-path --target --release",
  extra: "--workspace --all",
};

const PHPUNIT: Vocabulary = {
  minimum: "--min",
  filter: "--filter --group --testsuite",
  exclude: "--exclude-group --exclude-filter --exclude-testsuite",
  variant: "--configuration -c",
  emptyPasses: "--do-not-fail-on-empty-test-suite",
};

/** What each tool's command-line flags mean. */
export const FLAGS: Record<string, Vocabulary> = {
  jest: {
    include: "--testPathPattern --testPathPatterns --testMatch",
    filter: "--testNamePattern -t --selectProjects --onlyChanged --changedSince",
    exclude: "--testPathIgnorePatterns --modulePathIgnorePatterns --ignoreProjects",
    measured: "--collectCoverageFrom",
    unmeasured: "--coveragePathIgnorePatterns",
    gateOff: "--coverageThreshold --no-coverage",
    "!gateOff": "--coverage --collectCoverage",
    variant: "--config -c",
    emptyPasses: "--passWithNoTests",
    ignoresFailures: "--updateSnapshot -u",
  },
  vitest: {
    minimum: ["lines", "branches", "functions", "statements", "100"].map((m) => `--coverage.thresholds.${m}`).join(" "),
    gateOff: "--no-coverage",
    "!gateOff": "--coverage --coverage.enabled",
    include: "--dir",
    filter: "--testNamePattern -t --project --changed",
    exclude: "--exclude",
    measured: "--coverage.include",
    unmeasured: "--coverage.exclude",
    variant: "--config -c --root",
    emptyPasses: "--passWithNoTests",
    ignoresFailures: "--dangerouslyIgnoreUnhandledErrors --update -u",
    retries: "--retry",
  },
  mocha: {
    include: "--spec",
    filter: "--grep -g --fgrep -f",
    exclude: "--ignore --exclude",
    variant: "--config",
    ignoresFailures: "--pass-on-failing-test-suite",
    retries: "--retries",
  },
  lab: {
    minimum: "--threshold -t",
    filter: "--grep -g --id -i",
    unmeasured: "--coverage-exclude",
    retries: "--retries -R",
  },
  "bun test": {
    filter: "--test-name-pattern -t",
    exclude: "--path-ignore-patterns",
    emptyPasses: "--pass-with-no-tests",
    retries: "--retry",
  },
  "web-test-runner": { include: "--files", filter: "--group", variant: "--config" },
  "deno test": { filter: "--filter", exclude: "--ignore", emptyPasses: "--permit-no-files" },
  wdio: { filter: "--spec --suite", exclude: "--exclude", retries: "--specFileRetries" },
  cucumber: { expression: "--tags -t", exclude: "--exclude", retries: "--retry" },
  behat: { expression: "--tags", variant: "--suite --profile" },
  ctest: { filter: "-R --tests-regex -L", exclude: "-E --exclude-regex -LE --label-exclude" },
  "rails test": { filter: "--name -n", exclude: "--exclude" },
  borp: { minimum: NYC.minimum, gateOn: "--check-coverage", include: "--pattern -p", exclude: "--ignore -i" },
  ava: { filter: "--match -m", variant: "--config" },
  tap: {
    minimum: NYC.minimum,
    filter: "--grep -g",
    exclude: "--exclude --test-ignore",
    gateOff: "--no-check-coverage --no-coverage --allow-incomplete-coverage --allow-empty-coverage --disable-coverage",
  },
  jasmine: { filter: "--filter", variant: "--config" },
  karma: { emptyPasses: "--no-fail-on-empty-test-suite", ignoresFailures: "--no-fail-on-failing-test-suite" },
  playwright: {
    filter: "--grep -g --project --only-changed",
    exclude: "--grep-invert",
    variant: "--config -c",
    emptyPasses: "--pass-with-no-tests",
    flakyFails: "--fail-on-flaky-tests",
    skipsTests: "--ignore-snapshots",
    retries: "--retries",
  },
  cypress: { filter: "--spec -s", variant: "--component --config-file" },
  "node --test": {
    minimum: "--test-coverage-lines --test-coverage-branches --test-coverage-functions",
    filter: "--test-name-pattern --test-only",
    exclude: "--test-skip-pattern",
    measured: "--test-coverage-include",
    unmeasured: "--test-coverage-exclude",
  },
  nyc: NYC,
  c8: NYC,
  pytest: {
    minimum: "--cov-fail-under",
    measuring: "--cov",
    gateOff: "--no-cov",
    expression: "-k -m",
    exclude: "--ignore --ignore-glob --deselect",
    variant: "--doctest-modules",
    extra: "-W --cov-branch",
    emptyPasses: "--suppress-no-test-exit-code",
    ignoresFailures: "--suppress-tests-failed-exit-code --snapshot-update",
    retries: "--reruns --retries --force-flaky",
  },
  unittest: {
    filter: "-k --tag",
    exclude: "--exclude --exclude-tag --exclude-dir --ignore-files -I",
    minimum: "--cover-min-percentage",
  },
  coverage: { minimum: "--fail-under", measured: "--include", unmeasured: "--omit" },
  "diff-cover": { minimum: "--fail-under", unmeasured: "--exclude" },
  "go test": {
    filter: "-run",
    exclude: "-skip -short -test.skip -test.short",
    variant: "-tags -race",
    retries: "--rerun-fails",
  },
  ginkgo: {
    filter: "--focus",
    exclude: "--skip --skip-package -skip -skip-package -skipPackage --skipPackage",
    expression: "--label-filter",
    retries: "--flake-attempts -flake-attempts -flakeAttempts --flakeAttempts",
  },
  "cargo test": CARGO,
  nextest: { ...CARGO, expression: "-E --filterset --filter-expr", retries: "--retries" },
  tarpaulin: { ...CARGO, minimum: "--fail-under", unmeasured: "--exclude-files" },
  "llvm-cov": {
    ...CARGO,
    minimum: "--fail-under-lines --fail-under-functions --fail-under-regions",
    slack: "--fail-uncovered-lines --fail-uncovered-functions --fail-uncovered-regions",
    unmeasured: "--ignore-filename-regex",
    ignoresFailures: "--ignore-run-fail",
  },
  mvn: {
    expression: "-Dtest -Dit.test -Dgroups -pl --projects",
    exclude: "-DexcludedGroups -Dsurefire.excludes",
    gateOff: "-Djacoco.skip",
    "!gateOff": "-Djacoco.haltOnFailure",
    skipsTests: "-DskipTests -Dmaven.test.skip -DskipITs -Dcheckstyle.skip -Dpmd.skip -Dspotbugs.skip",
    ignoresFailures: "-Dmaven.test.failure.ignore -DtestFailureIgnore --fail-never -fn",
    retries: "-Dsurefire.rerunFailingTestsCount -Dfailsafe.rerunFailingTestsCount",
  },
  clippy: { extra: "-D --deny -Dwarnings --workspace --all --all-targets --all-features", disabled: "-A --allow" },
  eslint: { allowance: "--max-warnings", ignoredPaths: "--ignore-pattern" },
  mypy: { extra: "--strict", disabled: "--disable-error-code", ignoredPaths: "--exclude" },
  ruff: { extra: "--select --extend-select", disabled: "--ignore", ignoredPaths: "--exclude" },
  flake8: { extra: "--select", disabled: "--ignore --extend-ignore", ignoredPaths: "--exclude" },
  pylint: { level: "--fail-under", disabled: "--disable" },
  phpstan: { level: "-l --level" },
  gradle: { filter: "--tests" },
  rspec: { expression: "--tag -t", include: "--pattern -P", filter: "--example -e", exclude: "--exclude-pattern" },
  phpunit: PHPUNIT,
  pest: PHPUNIT,
  "dotnet test": {
    minimum: "-p:Threshold --threshold",
    expression: "--filter",
    exclude: "--filter-not-trait --filter-not-class --filter-not-method",
    unmeasured: "-p:Exclude -p:ExcludeByFile",
    retries: "--retry-failed-tests",
  },
};

/** Flags that stand alone for a value other than their own name. */
export const IMPLIED_VALUES = new Map([
  ["--100", "100"],
  ["--coverage.thresholds.100", "100"],
  ["--each-feature", "--all-features"],
  ["--feature-powerset", "--all-features"],
  ["--rerun-fails", "2"],
  ["--force-flaky", "1"],
]);

/** Other common flags that take no value, so that the word after one is a path. */
export const VALUELESS = new RegExp(
  `^(?:${[
    String.raw`-[vqsx]+|-[a-zA-Z]\d+|-[DPW]\S+|-[BeUV]|-ntp|--|-cover|-failfast|-race|-(?:test\.)?short`,
    "--(?:verbose|quiet|silent|ci|run|coverage|recursive|exit|bail|parallel|runInBand|forceExit|check-leaks|locked|frozen)",
    "--(?:onlyChanged|(?:only-)?changed|test-only|doc|lib|component|doctest-modules|release|workspace|cov-branch)",
    String.raw`--(?:noEmit|check|test|color|all(?:-features|-targets)?|no-[\w-]+|strict[\w-]*)`,
  ].join("|")})$`,
);

/** Tools whose other arguments are the paths of tests. */
export const TAKES_PATHS =
  /^(?:jest|vitest|mocha|ava|tape?|borp|uvu|web-test-runner|bats|bun test|deno test|jasmine|playwright|node --test|pytest|go test|rspec|phpunit|pest|dotnet test)$/;

/** Linters whose other arguments are the paths that they check. */
export const CHECKS_PATHS = /^(?:eslint|oxlint|flake8|pylint|mypy|pyright|ruff|black|rubocop|phpcs|go vet)$/;
