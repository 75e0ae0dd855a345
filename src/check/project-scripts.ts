export interface Proposal {
  name: string;
  run: string;
  /** It also has a say on documentation. */
  everyPath?: boolean;
}

type Files = ReadonlyMap<string, string>;

const NODE_LOCKFILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };
const PYTHON_LAUNCHERS = { "uv.lock": "uv run pytest", "poetry.lock": "poetry run pytest" };
const PYTEST_FILES = ["pytest.ini", "conftest.py", "tests/conftest.py", "test/conftest.py"];
const PYTHON_MANIFESTS = [
  "pyproject.toml",
  "setup.cfg",
  "setup.py",
  "tox.ini",
  "requirements.txt",
  "requirements-dev.txt",
];
const GRADLE_FILES = ["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"];
const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];

/** The files that `proposalsFrom` looks at. */
export const PROJECT_FILES = [
  ...["package.json", "go.mod", "Cargo.toml", "pom.xml", "mvnw", "gradlew"],
  ...[Object.keys(NODE_LOCKFILES), Object.keys(PYTHON_LAUNCHERS), PYTEST_FILES, PYTHON_MANIFESTS].flat(),
  ...GRADLE_FILES,
  ...MAKEFILES,
];

/** The commands with which a project already checks itself, given the files at its root. */
export function proposalsFrom(files: Files, platform: NodeJS.Platform): Proposal[] {
  const wrapped = (wrapper: string, tool: string) =>
    files.has(wrapper) ? `${platform === "win32" ? ".\\" : "./"}${wrapper}` : tool;
  const when = (applies: boolean, ...proposals: Proposal[]) => (applies ? proposals : []);
  const proposals = [
    ...nodeScripts(files),
    ...when(usesPytest(files), { name: "Python tests", run: pytestCommand(files, platform) }),
    ...when(files.has("go.mod"), { name: "Go vet", run: "go vet ./..." }, { name: "Go tests", run: "go test ./..." }),
    ...when(files.has("Cargo.toml"), { name: "Cargo tests", run: "cargo test --workspace" }),
    ...when(files.has("pom.xml"), { name: "Maven tests", run: `${wrapped("mvnw", "mvn")} --batch-mode test` }),
    ...when(hasAny(files, GRADLE_FILES), { name: "Gradle check", run: `${wrapped("gradlew", "gradle")} check` }),
  ];
  // A Makefile beside another build tool usually wraps it.
  return proposals.some(({ name }) => /tests$|^Gradle/i.test(name)) ? proposals : [...proposals, ...makeTarget(files)];
}

const hasAny = (files: Files, paths: readonly string[]) => paths.some((path) => files.has(path));
const chosenBy = (files: Files, choices: Record<string, string>) =>
  Object.entries(choices).find(([path]) => files.has(path))?.[1];

const NODE_SCRIPTS = [
  { name: "Format", scripts: ["format:check", "check:format", "check-format", "prettier:check"], everyPath: true },
  { name: "Lint", scripts: ["lint:check", "lint"], everyPath: true },
  { name: "Types", scripts: ["typecheck", "type-check", "check-types", "check:types", "tsc"] },
  { name: "Tests", scripts: ["test", "test:unit", "test:ci"] },
];

// npm's own placeholder, a script that rewrites files, or one that never ends.
const UNSUITABLE = /no test specified|--(?:fix|write|watch(?:All)?)(?![\w=-])/;

function nodeScripts(files: Files): Proposal[] {
  const { scripts, packageManager } = manifestOf(files.get("package.json"));
  const manager = /^(pnpm|yarn|bun)@/.exec(String(packageManager))?.[1] ?? chosenBy(files, NODE_LOCKFILES) ?? "npm";
  const isUsable = (script: string) => typeof scripts?.[script] === "string" && !UNSUITABLE.test(scripts[script]);
  const commandOf = (script: string) =>
    manager === "npm" && script === "test" ? "npm test" : `${manager} run ${script}`;
  const proposals = NODE_SCRIPTS.flatMap(({ scripts: names, ...proposal }) => {
    const script = names.find(isUsable);
    return script === undefined ? [] : [{ ...proposal, run: commandOf(script) }];
  });
  const compiles = proposals.some(({ name }) => name === "Types" || name === "Tests");
  return !compiles && isUsable("build") ? [...proposals, { name: "Build", run: commandOf("build") }] : proposals;
}

function manifestOf(text = "{}"): { scripts?: Record<string, unknown>; packageManager?: unknown } {
  try {
    return { ...(JSON.parse(text) as object) };
  } catch {
    // Running it shows the user npm's own account of the mistake.
    return { scripts: { test: "" } };
  }
}

function usesPytest(files: Files): boolean {
  return hasAny(files, PYTEST_FILES) || PYTHON_MANIFESTS.some((path) => /\bpytest\b/.test(files.get(path) ?? ""));
}

function pytestCommand(files: Files, platform: NodeJS.Platform): string {
  return chosenBy(files, PYTHON_LAUNCHERS) ?? `${platform === "win32" ? "python" : "python3"} -m pytest`;
}

function makeTarget(files: Files): Proposal[] {
  const makefile = MAKEFILES.map((path) => files.get(path)).find((text) => text !== undefined) ?? "";
  const target = ["test", "check"].find((name) => new RegExp(`^${name}\\s*:(?!=)`, "m").test(makefile));
  return target === undefined ? [] : [{ name: `Make ${target}`, run: `make ${target}` }];
}
