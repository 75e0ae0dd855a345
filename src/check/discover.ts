import { posix } from "node:path";
import { isCode, isTest } from "../change/path-patterns";
import { commandOf, dependenciesOf, membersOf, packageOf } from "../project/graph";
import type { Command, CommandKind, Package, Project } from "../project/model";
import { needsBuilding } from "../project/node-builds";
import type { Rule } from "./rules";

/** Changed paths: those that one of `include` starts, unless one of `exclude` does. Both hold regular expressions. */
interface Reach {
  include: string[];
  exclude: string[];
}

// Prose rarely breaks a build, and a first run should not test a typo fix for ten minutes.
const PROSE = String.raw`\.(md|rst|adoc)$`;
const SAMPLES =
  /(?:^|\/)_?(?:examples?|samples?|demos?|playgrounds?|templates?|bench(?:es|marks?)?|docs?|website|scripts|\.[^/]+)\//i;
const NOT_SHARED = [".github/", ".changeset/", ".vscode/", "docs/"];

/** The validations of a repository with no `check` section: what each package, and those that depend on it, need. */
export function discoverValidations(project: Project): Rule[] {
  // Nobody installs an example that is no member of the workspace.
  const packages = project.packages.filter((it) => it.root !== it.folder || !isAside(it));
  const discovery = new Discovery({ ...project, packages });
  return [...packages.flatMap((it) => discovery.buildOf(it)), ...packages.flatMap((it) => discovery.checksOf(it))];
}

const isAside = ({ folder }: Package) => SAMPLES.test(folder) || isTest(`${folder}file`);
const literal = (path: string) => path.replace(/[\\^$.*+?()[\]{}|&]/g, "\\$&");
const anyOf = (patterns: readonly string[]) => (patterns.length > 1 ? `(${patterns.join("|")})` : patterns.join(""));
const lastName = (folder: string) => posix.basename(folder);

function runnable(it: Package, kind: CommandKind): Command | undefined {
  const command = commandOf(it, kind);
  return command?.unsuitable === undefined ? command : undefined;
}

class Discovery {
  private readonly dependencies: ReadonlyMap<Package, Package[]>;
  private readonly members: ReadonlyMap<Package, Package[]>;

  constructor(private readonly project: Project) {
    this.dependencies = new Map(project.packages.map((it) => [it, dependenciesOf(project, it)]));
    this.members = new Map(project.packages.map((it) => [it, membersOf(project, it)]));
  }

  checksOf(it: Package): Rule[] {
    const checks = it.commands.filter((command) => command.kind !== "build" && !this.isLeftToMembers(it, command));
    // At a workspace's root, the script that calls another may not fire for the same paths.
    const isDoneBy = (command: Command, other: Command) =>
      other.unsuitable === undefined && other.includes?.includes(command.kind) && this.members.get(it)?.length === 0;
    return checks
      .filter((command) => checks.findLast(({ run }) => run === command.run) === command)
      .filter((command) => !checks.some((other) => isDoneBy(command, other)))
      .map((command) => this.ruleOf(it, command, this.reachOf(it, command.kind)));
  }

  /** A build runs before the packages that load its output, and where nothing else would compile the code. */
  buildOf(it: Package): Rule[] {
    const build = runnable(it, "build");
    if (!build || this.isLeftToMembers(it, build)) return [];
    const users = needsBuilding(this.project, it)
      ? this.project.packages.filter((user) => user.commands.length > 0 && this.dependencies.get(user)?.includes(it))
      : [];
    if (users.length === 0 && !this.needsOwnBuild(it, build)) return [];
    const reaches = [it, ...users].map((user) => this.reachOf(user, "build"));
    const include = [...new Set(reaches.flatMap((reach) => reach.include))];
    return [this.ruleOf(it, build, { include, exclude: users.length > 0 ? [] : (reaches[0]?.exclude ?? []) })];
  }

  private needsOwnBuild(it: Package, build: Command): boolean {
    const root = this.project.packages.find(
      ({ ecosystem, folder }) => ecosystem === it.ecosystem && folder === it.root,
    );
    const rootTest = root && root !== it ? commandOf(root, "test") : undefined;
    // The root's script would have built it before running its tests.
    if (rootTest?.delegates && rootTest.builds) return true;
    // An app among the tests may be broken on purpose.
    if (isTest(`${it.folder}file`)) return false;
    const test = runnable(it, "test");
    if (it.testsLoadBuild && !test?.includes?.includes("build")) return true;
    if (runnable(it, "types") ?? test?.includes?.some((kind) => kind === "types" || kind === "build")) return false;
    return !test || (build.includes?.includes("types") ?? false);
  }

  private isLeftToMembers(it: Package, { kind, delegates }: Command): boolean {
    return delegates === true && (this.members.get(it) ?? []).some((member) => commandOf(member, kind));
  }

  private reachOf(it: Package, kind: CommandKind): Reach {
    const own = literal(it.folder);
    if (it.root !== it.folder && isAside(it)) return { include: [own], exclude: [] };
    const used = kind === "format" || kind === "lint" ? [] : (this.dependencies.get(it) ?? []);
    const include = [own, ...used.map(({ folder }) => literal(folder))];
    if (it.root !== it.folder) return { include: [...include, this.sharedFiles(it)], exclude: [] };
    return { include, exclude: this.selfSufficient(it, kind).map(({ folder }) => literal(folder)) };
  }

  /** What a workspace holds beside its packages, such as the lockfile. */
  private sharedFiles({ ecosystem, root }: Package): string {
    const members = this.project.packages.filter((it) => it.ecosystem === ecosystem && it.root === root);
    const tops = members.flatMap(({ folder }) => /^[^/]+\//.exec(folder.slice(root.length)) ?? []);
    return `${literal(root)}(?!${[...new Set([...tops, ...NOT_SHARED])].map(literal).join("|")})`;
  }

  /** The packages inside this one whose changes its own command need not see. */
  private selfSufficient(it: Package, kind: CommandKind): Package[] {
    const { packages, paths } = this.project;
    const inner = packages.filter(
      (one) => one !== it && one.ecosystem === it.ecosystem && one.folder.startsWith(it.folder),
    );
    const isOwnTest = (path: string) =>
      isCode(path) && isTest(path) && packageOf(this.project, path, it.ecosystem) === it;
    const members = this.members.get(it) ?? [];
    const testsMembers = kind === "test" && members.length > 0 && [...paths].some(isOwnTest);
    const served = [it, ...inner.filter((one) => !runnable(one, kind) && !isAside(one))];
    const needed = new Set([
      ...served.flatMap((one) => this.dependencies.get(one) ?? []),
      ...(testsMembers ? members : []),
    ]);
    return inner.filter((one) => runnable(one, kind) && !needed.has(one));
  }

  private ruleOf({ folder }: Package, { kind, name, run, builds, unsuitable }: Command, reach: Reach): Rule {
    const isAmbiguous = this.project.packages.some(
      (it) => it.folder !== folder && lastName(it.folder) === lastName(folder),
    );
    const directory = folder.slice(0, -1);
    const include = reach.include.includes("") ? "." : `^${anyOf(reach.include)}`;
    const exclude = [
      ...(reach.exclude.length > 0 ? [`^${anyOf(reach.exclude)}`] : []),
      ...(kind === "format" || name === "Lint" ? [] : [PROSE]),
    ];
    const match = [include, ...exclude].join(" &! ");
    return {
      name: folder === "" ? name : `${name} (${isAmbiguous ? directory : lastName(folder)})`,
      run,
      ...(folder !== "" && { directory, family: name }),
      ...(match !== "." && { match }),
      ...(unsuitable !== undefined && { leftOut: unsuitable }),
      readOnly: !builds,
      scope: "branch",
      minutes: 0,
      needs: [],
      writes: [],
      includeGenerated: false,
      handOverOnly: false,
    };
  }
}
