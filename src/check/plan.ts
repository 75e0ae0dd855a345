import { posix } from "node:path";
import { isDocs, isGenerated, isProduction } from "../change/path-patterns";
import { foldersAbove } from "../change/related-paths";
import type { Profile, Setup, Validation } from "../config/check";
import { withPatternLimit } from "../config/patterns";
import type { ChangedPath, PathChanges } from "../git/changed-paths";
import { globTest, type PathTest, selectionTest } from "../config/globs";
import type { Rule, RuleSet } from "./rules";

export interface PlanInput extends PathChanges {
  rules: RuleSet;
  profile?: Profile;
  /** The files at HEAD, or at least those that are named like a module marker. */
  markers: readonly string[];
  /** By validation name: paths that another validation handed over to it. */
  handedOver?: ReadonlyMap<string, ReadonlySet<string>>;
}

/** One run of a validation's command. */
export interface Job {
  /** Stays the same when the plan is made again. */
  id: string;
  name: string;
  validation: Rule;
  setups: Setup[];
  /** Where it runs: a folder with its final `/`, or the empty string for the root. */
  folder: string;
  /** The changed paths that it selected, relative to the root. */
  paths: string[];
  /** What `{files}` or `{modules}` becomes, if the command has one of them. */
  placeholder?: { text: string; values: string[] };
  /** There is nothing to run the command on, or nowhere to run it. */
  empty: boolean;
  /** The base runs this script, and the branch made it one that must be left out. */
  withdrawn?: boolean;
}

export interface Plan {
  /** In the declared order. */
  jobs: Job[];
  /** All that are declared, needed or not. */
  setups: Setup[];
  /** Changed paths that no enabled scope covers. */
  unchecked: string[];
  /** The changed code, which some validation must see. */
  sources: ChangedPath[];
  hints: string[];
}

interface Located extends ChangedPath {
  /** With its final `/`; the empty string outside every workspace. */
  workspace: string;
  /** The path inside that workspace. */
  inner: string;
  generated: boolean;
}

const IN_SCOPE: Record<Validation["scope"], (path: Located) => boolean> = {
  branch: () => true,
  root: ({ workspace }) => workspace === "",
  workspace: ({ workspace }) => workspace !== "",
};

/** Which validations a change calls for, and on what. */
export function planCheck(input: PlanInput): Plan {
  return withPatternLimit(input.changed.length, () => planOf(input));
}

function planOf(input: PlanInput): Plan {
  const { rules, profile } = input;
  const located = locate(input);
  const tree = new Tree(input, located);
  const enabled = rules.validations.filter(({ scope }) => profile?.scopes?.includes(scope) ?? true);
  const scopes = [...new Set(enabled.map(({ scope }) => scope))];
  const uncovered = located.filter((path) => !scopes.some((scope) => IN_SCOPE[scope](path)));
  const paths = located.map(({ path }) => path);
  return {
    jobs: enabled
      .filter(({ name }) => !profile?.skip.includes(name))
      .flatMap((validation) => jobsOf(validation, select(validation, located, input), tree, rules.setup)),
    setups: rules.setup,
    unchecked: rules.validations.length > 0 ? uncovered.map(({ path }) => path) : [],
    sources: located.filter(({ path, generated }) => !generated && isSource(path)),
    hints: rules.after.filter((hint) => paths.some(selectionTest(hint))).map(({ hint }) => hint),
  };
}

const TOOL_SETTINGS = /(?:^|\/)\.|\.config\.\w+$/;
const isSource = (path: string) =>
  isProduction(path) && !isGenerated(path) && !isDocs(path) && !TOOL_SETTINGS.test(path);

export const hasWork = ({ empty, validation }: Job) => !empty && validation.leftOut === undefined;

/** The same command under the same name is one setup, whichever side declares it. */
export const setupKey = ({ name, run }: Setup) => `${name}\0${run}`;

/** The setups that some jobs need, in the declared order. */
export function setupsFor(declared: readonly Setup[], jobs: readonly Job[]): Setup[] {
  const needed = new Set(jobs.filter(hasWork).flatMap(({ setups }) => setups.map(setupKey)));
  return declared.filter((setup) => needed.delete(setupKey(setup)));
}

export function estimateMinutes(declared: readonly Setup[], jobs: readonly Job[]): number {
  const steps = [...setupsFor(declared, jobs), ...jobs.filter(hasWork).map((job) => job.validation)];
  return Math.round(steps.reduce((total, { minutes }) => total + minutes, 0) * 100) / 100;
}

function locate({ rules, changed }: PlanInput): Located[] {
  const isWorkspace = globTest(rules.workspaces.map((glob) => glob.replace(/(?<!\/)\/+$/, "")));
  const isDeclaredGenerated = globTest(rules.generated);
  return changed.map(({ path, deleted }) => {
    const workspace = foldersAbove(path).find((folder) => folder !== "" && isWorkspace(folder.slice(0, -1))) ?? "";
    const inner = path.slice(workspace.length);
    return { path, deleted, workspace, inner, generated: workspace !== "" && isDeclaredGenerated(inner) };
  });
}

function select(validation: Validation, located: readonly Located[], { handedOver }: PlanInput): Located[] {
  const matches: PathTest = validation.handOverOnly ? () => false : selectionTest(validation);
  const handed = handedOver?.get(validation.name);
  const inScope = IN_SCOPE[validation.scope];
  return located.filter((it) => {
    if (!inScope(it)) return false;
    if (handed?.has(it.path)) return true;
    if (it.generated && !validation.includeGenerated) return false;
    return matches(validation.scope === "workspace" ? it.inner : it.path);
  });
}

function jobsOf(validation: Rule, selected: readonly Located[], tree: Tree, setups: readonly Setup[]): Job[] {
  const { scope, directory = "" } = validation;
  const fixed = posix.join(directory.replaceAll("\\", "/"), "/").replace(/^\.?\//, "");
  const byFolder = new Map<string, Located[]>();
  for (const path of selected) {
    const folder = scope === "workspace" ? path.workspace : fixed;
    if (!byFolder.has(folder)) byFolder.set(folder, []);
    byFolder.get(folder)?.push(path);
  }
  return [...byFolder].map(([folder, paths]) => {
    const placeholder = placeholderOf(validation.run, folder, paths, tree);
    return {
      id: `${validation.name}\0${folder}`,
      name: scope !== "workspace" ? validation.name : `${validation.name} (${tree.nameOf(folder)})`,
      validation,
      setups: setups.filter(({ name }) => validation.needs.includes(name)),
      folder,
      paths: paths.map(({ path }) => path),
      placeholder,
      empty: placeholder?.values.length === 0 || tree.deletedFolders.has(folder),
    };
  });
}

function placeholderOf(run: string, folder: string, paths: readonly Located[], tree: Tree): Job["placeholder"] {
  // The prefix keeps a name such as `-rf` from being read as an option.
  const relative = (path: string) =>
    `./${path.startsWith(folder) ? path.slice(folder.length).replace(/\/$/, "") : posix.relative(`/${folder}`, `/${path}`)}`;
  if (run.includes("{files}")) {
    return { text: "{files}", values: paths.filter(({ deleted }) => !deleted).map(({ path }) => relative(path)) };
  }
  if (!run.includes("{modules}")) return undefined;
  const modules = new Set(paths.flatMap((path) => tree.moduleOf(path) ?? []));
  return { text: "{modules}", values: [...modules].map(relative) };
}

const lastName = (folder: string) => folder.split("/").at(-2) ?? "";

/** What the planner needs to know of the files at HEAD. */
class Tree {
  private readonly marked = new Set<string>();
  private readonly modules = new Map<Located, string | undefined>();
  private readonly workspacesByName = new Map<string, number>();
  readonly deletedFolders: ReadonlySet<string>;

  constructor({ rules, markers, deletedFolders }: PlanInput, located: readonly Located[]) {
    this.deletedFolders = deletedFolders;
    for (const path of markers) {
      const marker = rules.moduleMarkers.find((name) => `/${path}`.endsWith(`/${name}`));
      if (marker !== undefined) this.marked.add(path.slice(0, -marker.length));
    }
    for (const name of [...new Set(located.map(({ workspace }) => workspace))].map(lastName)) {
      this.workspacesByName.set(name, (this.workspacesByName.get(name) ?? 0) + 1);
    }
  }

  /** A workspace's last name, or its whole path if another changed one ends the same way. */
  nameOf(workspace: string): string {
    return this.workspacesByName.get(lastName(workspace)) === 1 ? lastName(workspace) : workspace.slice(0, -1);
  }

  /** The outermost marked folder. The root or workspace around it counts only if nothing inside it is marked. */
  moduleOf(located: Located): string | undefined {
    if (!this.modules.has(located)) {
      const { path, workspace } = located;
      const inner = foldersAbove(path).find((folder) => folder.length > workspace.length && this.marked.has(folder));
      this.modules.set(located, inner ?? (this.marked.has(workspace) ? workspace : undefined));
    }
    return this.modules.get(located);
  }
}
