import { isCheckScript, isCi, isManifest, isTestConfig } from "./path-patterns";

export const CONFIG_PATHS = [".premerge.yml", ".premerge.yaml"];

export const TEMPLATE_PATHS = [".github/", "", "docs/"].flatMap((folder) => [
  `${folder}pull_request_template.md`,
  `${folder}PULL_REQUEST_TEMPLATE.md`,
]);

// They declare a monorepo's workspaces, or define the scripts that CI steps call.
const ROOT_CONTEXT = [
  "package.json",
  "pnpm-workspace.yaml",
  "lerna.json",
  "Cargo.toml",
  "go.work",
  "pyproject.toml",
  "pom.xml",
  "settings.gradle",
  "settings.gradle.kts",
  "composer.json",
  "Makefile",
  "tox.ini",
  "noxfile.py",
  "setup.cfg",
  "pytest.ini",
  ".coveragerc",
  "Rakefile",
  ".circleci/config.yml",
  ".gitlab-ci.yml",
  ".travis.yml",
  "appveyor.yml",
  ".appveyor.yml",
  "azure-pipelines.yml",
  ".azure-pipelines.yml",
  "justfile",
  "Justfile",
  ".pre-commit-config.yaml",
];

export const WORKFLOW_FOLDER = ".github/workflows/";
const MOST_WORKFLOWS = 50;

/** The folders that hold a path, outermost first, each ending in `/`; the root is the empty string. */
export function foldersAbove(path: string): string[] {
  const folders = [""];
  for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1)) folders.push(path.slice(0, end + 1));
  return folders;
}

/** Files that decide how a change is reviewed. They are read from the base branch, out of the change's reach. */
export function policyPaths(changedPaths: readonly string[]): string[] {
  const folders = new Set(["", ...changedPaths.flatMap(foldersAbove)]);
  return [...CONFIG_PATHS, ...TEMPLATE_PATHS, ...[...folders].map((folder) => `${folder}.gitattributes`)];
}

/** Whether the change could have moved a CI step, so that the files of `WORKFLOW_FOLDER` are worth listing. */
export function needsWorkflows(changedPaths: readonly string[]): boolean {
  return changedPaths.some((path) => isCi(path) || isCheckScript(path) || isTestConfig(path) || isManifest(path));
}

/** Unchanged files that help to understand a change. `workflows` lists the head's `WORKFLOW_FOLDER`, if needed. */
export function contextPaths(changedPaths: readonly string[], workflows: readonly string[] = []): string[] {
  const changed = new Set(changedPaths);
  const definitions = workflows.filter((path) => /\.ya?ml$/.test(path)).slice(0, MOST_WORKFLOWS);
  return [...ROOT_CONTEXT, ...definitions].filter((path) => !changed.has(path));
}
