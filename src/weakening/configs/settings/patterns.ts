import picomatch from "picomatch";

const COMMON_WORDS =
  /^(?:src|main|tests?|specs?|[cm]?[jt]sx?|[jt]|s|x|py|rb|java|class|php|go|cs|true|not|config|run|com|org)$/;

const NOT_SOURCE =
  "node_modules|bower_components|vendor|third[-_]party|site-packages|venv|env|dist|build|out|target|coverage|te?mp|cache|gen|worktrees?";
const NOT_CODE =
  "website|examples?|samples?|templates?|docs?|benchmarks?|playground|sandbox|scripts|support|snapshots?|testdata";
const SUPPORT = "fixtures?|mocks?|helpers?|stubs?|bench|stories|conftest|setup|generated|gemfiles?|rakefile|appraisals";

const folder = (names: string) => String.raw`(?:^|[/*{,(|])_*(?:${names})_*(?:$|[/*},)|$])`;
const word = (names: string) => String.raw`(?<![a-z])(?:${names})(?![a-z])`;
const HIDDEN = String.raw`(?:^|/)\\?\.[a-z{]|\.d\\?\.[cm]?ts|\.egg|[.*]config\.`;
const anyOf = (...patterns: string[]) =>
  new RegExp([HIDDEN, folder(`${NOT_SOURCE}|${NOT_CODE}`), word(SUPPORT), ...patterns].join("|"), "i");

const NO_TESTS = anyOf(`^(?!.*src/).*${folder("utils?|lib|es|esm|cjs|data|resources|assets|public")}`);
const NO_PRODUCT = anyOf(
  word("tests?|specs?|e2e|testing|benchmarks?|types|migrations|pb|pb2|testutils?"),
  String.raw`\.(?:json|s?css|md|html|svg)$`,
);
const NO_SOURCE = anyOf(
  word("lock|min|pb|pb2|migrations"),
  String.raw`\.(?:json|s?css|mdx?|rst|txt|png|html|svg|ya?ml)$|^licen[cs]e|^change|^readme`,
);
const TEST_FILE = /(?:[^*][._-](?:test|spec)\\?\.\w+|test_\w{1,200}\.py|\wTests?\.\w+)\$?$|::/;

/** Leaving it out loses no test: output, dependencies, fixtures and the like. */
export function holdsNoTests(pattern: string): boolean {
  return /node_modules|\*\$\*|Abstract|test-d\./.test(pattern) || (!namesTests(pattern) && NO_TESTS.test(pattern));
}

/** Leaving it out of coverage hides no production code. */
export function holdsNoProduct(pattern: string): boolean {
  return NO_PRODUCT.test(pattern) || /Tests?\b/.test(pattern);
}

/** A linter that leaves it out misses none of the project's own code. */
export const holdsNoSource = (pattern: string) => NO_SOURCE.test(pattern);

/** One test file, or tests in one. */
export function namesTests(pattern: string): boolean {
  return TEST_FILE.test(pattern);
}

/** One test file or one folder below the folder of all tests. */
export function isPartOfSuite(pattern: string): boolean {
  return namesTests(pattern) || /^(?:tests?|specs?)\/[\w-]+(?:\/|$)/.test(normalize(pattern));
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
  if (inner === "" || isTooIntricate(outer)) return false;
  const matches = picomatch([outer, `${outer}/**`], { dot: true });
  return alternativesOf(inner).every((each) => matches(each.replaceAll("**", "any/depth").replaceAll("*", "any")));
}

/** A glob with many stars takes too long to match. */
const isTooIntricate = (glob: string) => glob.length > 200 || glob.split(/[*+]+/).length > 6;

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

export function wordsIn(text: string): string[] {
  return text
    .replace("<rootDir>", "")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

/** The words that set a pattern apart, such as `integration` in `tests/integration/**`. */
export function stemOf(pattern: string): string[] {
  return wordsIn(pattern).filter((word) => !COMMON_WORDS.test(word));
}

/**
 * Tells the paths that a pattern may stand for. Tools differ in where a pattern starts and in whether it is a glob, so
 * it is tried from its file's folder, from the root, and as a run of whole names anywhere.
 */
export function matcherOf(pattern: string, folder: string): (path: string) => boolean {
  const glob = normalize(pattern).replace(/::.*/, "");
  const prefix = folder === "" ? "" : `${folder}/`;
  if (glob === "" || isTooIntricate(glob)) return (path) => glob === "" && path.startsWith(prefix);
  const matches = picomatch([`**/${glob}`, `**/${glob}/**`], { dot: true });
  return (path) => (path.startsWith(prefix) || path.startsWith(glob)) && matches(path);
}
