import picomatch from "picomatch";

const COMMON_WORDS =
  /^(?:rootdir|src|main|tests?|specs?|[cm]?[jt]sx?|[jt]|s|x|py|rb|java|class|php|go|cs|true|not|config|run|com|org)$/;

const NOT_SOURCE = String.raw`node_modules|bower_components|vendor|third[-_]party|site-packages|venv|env|dist|build|out|target|coverage|te?mp|cache|generated|gen|worktrees?`;
const SUPPORT = String.raw`fixtures?|mocks?|helpers?|support|snapshots?|testdata|stubs?|examples?|samples?|templates?|docs?|benchmarks?|bench|playground|stories|conftest|setup|scripts`;
const folderNamed = (names: string) => new RegExp(String.raw`(?:^|[/.*{,(|_-])(?:${names})(?:$|[/.\\},)|_-])`, "i");
const HIDDEN = /(?:^|\/)\\?\.[a-z{]|\.d\\?\.[cm]?ts|\.egg|[.*]config\./;
const NO_TESTS = folderNamed(`${NOT_SOURCE}|${SUPPORT}|utils?|lib|es|esm|cjs|data|resources|assets|public`);
const NO_PRODUCT = folderNamed(`${NOT_SOURCE}|${SUPPORT}|tests?|specs?|e2e|testing|types|migrations|pb|test-?utils?`);
const TEST_FILE = /(?:[^*][._-](?:test|spec)\\?\.\w+|test_\w+\.py|\wTests?\.\w+)\$?$|::/;

/** Leaving it out loses no test: output, dependencies, fixtures and the like. */
export function holdsNoTests(pattern: string): boolean {
  if (/node_modules|\*\$\*|Abstract/.test(pattern)) return true;
  return !TEST_FILE.test(pattern) && (HIDDEN.test(pattern) || NO_TESTS.test(pattern));
}

/** Leaving it out of coverage hides no production code. */
export function holdsNoProduct(pattern: string): boolean {
  return HIDDEN.test(pattern) || NO_PRODUCT.test(pattern) || /\.(?:json|s?css|md|html|svg)$|Tests?\b/.test(pattern);
}

/** One test file or one folder below the folder of all tests. */
export function isPartOfSuite(pattern: string): boolean {
  return TEST_FILE.test(pattern) || /^(?:tests?|specs?)\/[\w-]+(?:\/|$)/.test(normalize(pattern));
}

/** Globs, regular expressions and Go's `./...` in one spelling. */
export function normalize(pattern: string): string {
  return pattern
    .replace(/^(?:<rootDir>|\{toxinidir\}|\.)(?:\/|$)|^\^|\$$/g, "")
    .replace(/\\(?=\.)/g, "")
    .replace(/\.\.\.$|(?<=^|\/)\.\*$/, "**")
    .replace(/(?:^|\/)\*\*(?:\/\*)?$/, "")
    .replace(/^\/|\/$/g, "");
}

/** Whether all that `narrow` matches is matched by `wide`, as far as their spelling tells. */
export function subsumes(wide: string, narrow: string): boolean {
  const [outer, inner] = [normalize(wide), normalize(narrow)];
  if (outer === "" || outer === inner || inner.startsWith(`${outer}/`) || inner.startsWith(`${outer}::`)) return true;
  if (inner === "" || outer.length > 200) return false;
  const matches = picomatch([outer, `${outer}/**`], { dot: true });
  return alternativesOf(inner).every((each) => matches(each.replaceAll("**", "any/depth").replaceAll("*", "any")));
}

/** `*.{js,ts}` as `*.js` and `*.ts`. */
function alternativesOf(glob: string, depth = 3): string[] {
  const [group, options] = /\{([^{}]*)\}/.exec(glob) ?? [];
  if (group === undefined || options === undefined || depth === 0) return [glob];
  return options.split(",").flatMap((option) =>
    alternativesOf(
      glob.replace(group, () => option),
      depth - 1,
    ),
  );
}

function wordsIn(text: string): string[] {
  return text
    .replace(/([a-z])([A-Z])/g, (pair, a: string, b: string) => (pair === "tD" ? pair : `${a} ${b}`))
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

/** The words that set a pattern apart, such as `integration` in `tests/integration/**`. */
export function stemOf(pattern: string): string[] {
  return wordsIn(pattern).filter((word) => !COMMON_WORDS.test(word));
}

/** Whether a path, command or other pattern speaks of what a pattern stands for. */
export function mentions(text: string, pattern: string): boolean {
  const [stem, words] = [stemOf(pattern), new Set(wordsIn(text))];
  return stem.length > 0 && stem.every((word) => words.has(word));
}
