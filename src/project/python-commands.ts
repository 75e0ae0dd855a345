import { at, type Table } from "../signals/data";
import { foldersAround } from "./files";
import type { Command, ProjectFiles } from "./model";

const INI_FILES = ["setup.cfg", "mypy.ini", ".mypy.ini"];

/** Where a package configures or requires its tools. */
export const SETTINGS_FILES = [
  ...["pyproject.toml", "setup.py", "tox.ini", "Pipfile", "environment.yml", ...INI_FILES],
  ...["", "-dev", "_dev", "-test", "_test", "/dev", "/test", "/tests"].map((variant) => `requirements${variant}.txt`),
];

interface Subject {
  files: ProjectFiles;
  folder: string;
  manifest: Table;
  /** Of `SETTINGS_FILES`, by their paths in the repository. */
  texts: ReadonlyMap<string, string>;
  tests: readonly string[];
}

export const PYTHON = process.platform === "win32" ? "python" : "python3";
const MOST_TESTS_READ = 20;

export async function pythonCommands(subject: Subject): Promise<Command[]> {
  const { files, folder, manifest } = subject;
  const has = (...names: string[]) => names.some((name) => files.paths.has(folder + name));
  const usesRuff = at(manifest, "tool", "ruff") !== undefined || has("ruff.toml", ".ruff.toml");
  const commands: (Command | false | undefined)[] = [
    // The settings may turn fixing on.
    usesRuff && { kind: "lint", name: "Ruff", run: "ruff check --no-fix ." },
    mypyCommand(subject),
    await testCommand(subject),
  ];
  return commands.filter((command) => typeof command === "object");
}

function mypyCommand({ files, folder, manifest, texts }: Subject): Command | undefined {
  const table = at(manifest, "tool", "mypy");
  const sections = INI_FILES.map((name) => /^\[mypy\](?:\r?\n(?!\[).*)*/m.exec(texts.get(folder + name) ?? "")?.[0]);
  const section = sections.find((it) => it !== undefined);
  if (table === undefined && section === undefined) return undefined;
  const namesTargets = ["files", "packages", "modules"].some(
    (key) => at(table, key) !== undefined || new RegExp(`^${key}\\s*=`, "m").test(section ?? ""),
  );
  const targets = namesTargets ? [] : sourceFolders(files, folder);
  return { kind: "types", name: "Mypy", run: [`${PYTHON} -m mypy`, ...targets].join(" ") };
}

/** Tests and scripts are often left untyped. */
function sourceFolders({ paths }: ProjectFiles, folder: string): string[] {
  const inner = [...paths].flatMap((path) => (path.startsWith(folder) ? path.slice(folder.length) : []));
  if (inner.some((path) => /^src\/.*\.py$/.test(path))) return ["src"];
  const packages = inner.flatMap((path) => /^(?!(?:tests?|docs|examples)\/)(\w+)\/__init__\.py$/.exec(path)?.[1] ?? []);
  return packages.length > 0 ? packages : ["."];
}

async function testCommand({ files, folder, texts, tests }: Subject): Promise<Command | undefined> {
  const command = (args: string, runner?: Command["runner"]): Command => {
    return { kind: "test", name: "Python tests", run: `${PYTHON} ${args}`, runner };
  };
  // With no test file in sight, only settings of its own show that pytest would find any.
  const mention = tests.length > 0 ? /\bpytest\b/ : /^\[(?:tool[.:])?pytest/m;
  const namesPytest =
    ["pytest.ini", "pytest.toml"].some((name) => files.paths.has(folder + name)) ||
    tests.some((path) => path.endsWith("conftest.py")) ||
    SETTINGS_FILES.some((name) => mention.test(texts.get(folder + name) ?? ""));
  if (namesPytest) return command("-m pytest", "pytest");
  if (files.paths.has(`${folder}manage.py`)) return command("manage.py test");
  const named = tests.filter((path) => /(?:^|\/)test(?:s?|_[^/]*)\.py$|_test\.py$/.test(path));
  if (named.length === 0) return undefined;
  // Unittest passes over plain test functions without a word, while pytest runs both kinds.
  const sources = [...(await files.read(named.slice(0, MOST_TESTS_READ))).values()];
  const needsPytest = sources.some((text) => /\bpytest\b|^(?:async )?def test_|^class Test\w*:/m.test(text));
  const args = needsPytest ? undefined : unittestArguments(files, folder, named);
  return args === undefined ? command("-m pytest", "pytest") : command(`-m unittest${args}`, "unittest");
}

/** Discovery enters only folders with an `__init__.py`. Undefined if no one start would reach every test. */
function unittestArguments({ paths }: ProjectFiles, folder: string, tests: readonly string[]): string | undefined {
  const starts = new Set(
    tests.map((path) => foldersAround(path).find((it) => it === folder || !paths.has(`${it}__init__.py`))),
  );
  const [start = folder] = starts;
  const inner = start.slice(folder.length, -1);
  if (starts.size > 1 || !/^[\w/-]*$/.test(inner) || tests.some((path) => path.endsWith("_test.py"))) return undefined;
  return inner === "" ? "" : ` discover -s ${inner}`;
}
