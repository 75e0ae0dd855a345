import type { Word } from "../settings/arguments";
import type { Limit, Purpose, Run } from "./model";

/** A program that checks something. Patterns are matched against the command's words, joined by spaces. */
interface Program {
  tool: string;
  /** Matches the words that name it; the rest are its arguments. */
  command: RegExp;
  purpose: Purpose;
  /** Arguments without which it checks nothing. */
  needs?: RegExp;
  /** Arguments with which it checks nothing. */
  unless?: RegExp;
  /** Arguments without which it is run for its output. */
  deliberate?: RegExp;
}

const flag = (names: string) => new RegExp(String.raw`(?:^| )(?:${names})(?:$|[ =:])`);
const program = (purpose: Purpose, tool: string, command = tool, options: Partial<Program> = {}): Program => ({
  tool,
  command: new RegExp(`^(?:${command})(?: |$)`),
  purpose,
  ...options,
});
const each = (purpose: Purpose, names: string, options: Partial<Program> = {}) =>
  names.split(",").map((name) => program(purpose, name, name, options));

const CHECK_MODE = {
  needs: flag("--check|--check-only|-c|-l|--list-different|--diff|--dry-run|--verify-no-changes|--test"),
};
const ONLY_LISTS = flag(
  "--version|--help|--listTests|--collect-only|--co|--list|--dry-run|--no-run|--list-tests|--watch|--watchAll(?!=false)",
);
const MAVEN_SKIP = String.raw`-DskipTests(?!=false)|-Dmaven\.test\.skip(?!=false)`;
const MAVEN_GOAL = String.raw`(?:^| )(?:clean|compile|test-compile|validate|site|[a-z][\w.-]*:\S+|-v|--version)(?= |$)`;
const MAVEN_TESTS = String.raw`(?:^| )(?:test|package|verify|install|integration-test|deploy|surefire:test)(?= |$)`;
const CARGO = String.raw`(?:cargo|cross)(?: \+\S+)?(?: hack| miri| careful| minimal-versions)?`;

export const COVERAGE_SERVICE = "a coverage service";

/** The first that matches and whose conditions hold wins. */
const PROGRAMS: Program[] = [
  program("test", "jest", "jest|(?:react-scripts|craco) test"),
  program("test", "vitest", "vitest(?: run)?", { unless: flag("bench|list|watch") }),
  program("test", "mocha", "_?mocha|ts-mocha|electron-mocha"),
  program("test", "tap", "tap", { unless: /^(?:report\b|--coverage-report=\S+$)/ }),
  program("test", "karma", "karma start"),
  program("test", "web-test-runner", "wtr|web-test-runner"),
  program("test", "playwright", "playwright test"),
  program("test", "cypress", "cypress run"),
  program("test", "node --test", "node|tsx", { needs: /(?:^| )--test(?: |$)/ }),
  program("test", "pytest", String.raw`py\.?test|hatch test`),
  program("test", "unittest", String.raw`unittest|nosetests|nose2|(?:manage|setup)\.py test|django(?:-admin)? test`),
  program("test", "go test", "(?:go|richgo) test|gotestsum|gotest", {
    unless: flag(String.raw`-c|-i|-run[= ](?:\^?\$+|\^\$+|NONE|XXX)`),
  }),
  program("test", "nextest", `${CARGO} nextest run`),
  program("test", "tarpaulin", `${CARGO} tarpaulin`),
  program("test", "llvm-cov", `${CARGO} llvm-cov(?: nextest| test)?`, { unless: flag("report|clean|show-env") }),
  program("test", "cargo test", `${CARGO} t(?:est)?`),
  program("test", "mvn", "mvnw?|mvnd", {
    needs: new RegExp(`${MAVEN_TESTS}|^(?!.*${MAVEN_GOAL})`),
    unless: flag(MAVEN_SKIP),
  }),
  program("test", "gradle", "gradlew?", {
    needs: /(?:^| )(?:\S*:)?(?:build|check|test\w*|\w+Tests?|\w+Check)(?<!(?:spotless|ktlint|api)Check)(?= |$)/,
    unless: flag("(?:-x|--exclude-task) :?(?:test|check)"),
  }),
  program("test", "phpunit", "(?:simple-)?phpunit|paratest|artisan test"),
  program("test", "dotnet test", "dotnet (?:test|vstest)"),
  program("test", "ant", "ant", { needs: flag(String.raw`test\S*|junit|check`) }),
  ...each(
    "test",
    "ava,lab,tape,jasmine,uvu,qunit,borp,wdio,testcafe,ginkgo,rspec,cucumber,pest,phpspec run,behat,bats,ctest",
  ),
  ...each(
    "test",
    "deno test,bun test,ng test,rails test,swift test,mix test,flutter test,dart test,bazel test,sbt test,mdbook test",
  ),

  program("lint", "clippy", `${CARGO} clippy`),
  program("lint", "rustfmt", `${CARGO} fmt|rustfmt`, CHECK_MODE),
  program("lint", "ruff format", "ruff format", CHECK_MODE),
  program("lint", "ruff", "ruff(?! format)(?: check)?"),
  program("lint", "gofmt", "gofmt|gofumpt|goimports", { needs: flag("-l|-d"), unless: flag("-w") }),
  program("lint", "npm audit", "(?:npm|pnpm|yarn) audit", { unless: flag("fix|--fix") }),
  program("lint", "git diff", "git (?:diff|diff-index|status)", {
    needs: flag("--exit-code|--quiet|--porcelain"),
    deliberate: flag("--exit-code"),
  }),
  program("lint", "biome", "biome (?:check|lint|ci)"),
  program("lint", "pre-commit", "(?:pre-commit|prek) run"),
  program("lint", "golangci-lint", "golangci-lint run"),
  program("lint", "mvn lint", "mvnw?", { needs: /(?:checkstyle|pmd|spotbugs|spotless):check/ }),
  program("lint", "gradle lint", "gradlew?", { needs: /spotlessCheck|ktlintCheck|checkstyle|detekt|\blint/ }),
  ...each("lint", "prettier,black,isort,oxfmt,dotnet format,php-cs-fixer,pint,deno fmt", CHECK_MODE),
  ...each("lint", "eslint,xo,standard,oxlint,stylelint,tslint,jshint,next lint,ng lint,deno lint,dprint check,knip"),
  ...each("lint", "flake8,pylint,pyflakes,pycodestyle,bandit,go vet,staticcheck,golint,revive,shellcheck"),
  ...each("lint", "errcheck,gosimple,ineffassign,gosec,govulncheck,cargo deny,cargo audit,cargo semver-checks"),
  ...each("lint", "pep8,pydocstyle,vulture,jscs,publint,attw,rubocop,standardrb,reek,brakeman,phpcs,phpmd"),
  program("types", "flow", "flow(?: check|$)"),
  program("types", "tsc", "tsc|vue-tsc|tsgo", { deliberate: flag("--noEmit") }),
  ...each(
    "types",
    "tsd,tstyche,mypy,pyright,basedpyright,ty check,pyrefly check,svelte-check,phpstan,psalm,srb tc,steep check",
  ),

  program("coverage", "coverage", "coverage (?:report|xml|json|html)", { deliberate: flag("--fail-under") }),
  program("coverage", "nyc", "nyc (?=check-coverage|report)\\S+", { deliberate: /--(?:check|lines|branches)/ }),
  program("coverage", "c8", "c8 (?=check-coverage|report)\\S+", { deliberate: /--(?:check|lines|branches)/ }),
  program("coverage", COVERAGE_SERVICE, "codecov|codecovcli|coveralls|goveralls", { deliberate: /(?!)/ }),
  ...each("coverage", "diff-cover,go-test-coverage"),
];

const MEASURES =
  /(?:^| )(?:--cov(?:[ =]|$)|--coverage(?![=-](?:false|provider|dir))|-cover|--with-coverage|--100\b|--check-coverage(?!=false)|--experimental-test-coverage|--collect[ :=]|.p:CollectCoverage=true)|jacoco(?!\.skip)|kover|-P\S{0,80}cov/i;

const NEVER_FAILS = /^--(?:exit-zero|issues-exit-code[= ]0|no-fail|no-exit-on-warn|ignore-violations-on-exit)(?= |$)/;

/** The flags with which make only prints its commands, or passes over their failures. */
export function limitsOfMake(words: readonly Word[]): Limit[] {
  return words
    .filter(({ text }) => /^(?:-[in]|--ignore-errors|--dry-run|--just-print)$/.test(text))
    .map(({ text, place }) => ({ effect: /^-+i/.test(text) ? "tolerated" : "off", reason: text, place }));
}

/** The flags that make a linter succeed whatever it finds. */
export function limitsInFlags(words: readonly Word[]): Limit[] {
  return words.flatMap(({ text, place }, index) => {
    const reason = NEVER_FAILS.exec(`${text} ${words[index + 1]?.text ?? ""}`)?.[0];
    return reason === undefined ? [] : { effect: "tolerated", reason, place };
  });
}

/** `length` is how many words name the program. */
export function recognize(words: readonly string[]) {
  const line = words.join(" ");
  for (const { tool, command, purpose, needs, unless, deliberate } of PROGRAMS) {
    const name = command.exec(line)?.[0];
    if (name === undefined) continue;
    const rest = line.slice(name.length);
    const isIdle = purpose === "test" ? ONLY_LISTS.test(rest) : rest.startsWith("--version");
    if (isIdle || needs?.test(rest) === false || unless?.test(rest)) continue;
    const measures = purpose === "test" && (MEASURES.test(rest) || /tarpaulin|llvm-cov/.test(tool));
    const nature: Run["nature"] = deliberate?.test(rest) === false ? "incidental" : "known";
    const purposes: Purpose[] = measures ? [purpose, "coverage"] : [purpose];
    return { tool, purposes, nature, length: name.trim().split(" ").length };
  }
  return undefined;
}

/** Whether an unrecognized command is a checker told not to check. Node and build tools may run anything instead. */
export function isIdleChecker(words: readonly string[]): boolean {
  const line = words.join(" ");
  return PROGRAMS.some(({ tool, command }) => !/^(?:node|mvn|gradle|ant)\b/.test(tool) && command.test(line));
}
