export const CONFIG_PATHS = [".premerge.yml", ".premerge.yaml"];

export const TEMPLATE_PATHS = [".github/", "", "docs/"].flatMap((folder) => [
  `${folder}pull_request_template.md`,
  `${folder}PULL_REQUEST_TEMPLATE.md`,
]);

// They declare a monorepo's workspaces and its dependencies.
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
  "setup.cfg",
];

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

/** Unchanged files that the signals need for any change. */
export function contextPaths(changedPaths: readonly string[]): string[] {
  return ROOT_CONTEXT.filter((path) => !changedPaths.includes(path));
}
