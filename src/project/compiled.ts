import { at, entriesAt, parseToml, stringAt, stringsAt, type Table } from "../signals/data";
import { foldersAround, foldersWith, parsed, workspaceRoots } from "./files";
import { linked, type Use, useOfPath } from "./graph";
import type { Command, Ecosystem, Package, ProjectFiles } from "./model";

const captures = (text: string | undefined, pattern: RegExp) =>
  [...(text ?? "").matchAll(pattern)].map(([, captured = ""]) => captured);

const GO_COMMANDS: Command[] = [
  { kind: "lint", name: "Go vet", run: "go vet ./..." },
  { kind: "test", name: "Go tests", run: "go test ./...", runner: "go" },
];

export async function goPackages(files: ProjectFiles): Promise<Package[]> {
  const [folders, workspaces] = [foldersWith(files, ["go.mod"]), foldersWith(files, ["go.work"])];
  const texts = await files.read([...folders.map((it) => `${it}go.mod`), ...workspaces.map((it) => `${it}go.work`)]);
  const membersOf = (folder: string) => captures(texts.get(`${folder}go.work`), /^[ \t]*(?:use\s+)?"?(\.\/[^\s"]+)/gm);
  const roots = workspaceRoots(folders, new Map(workspaces.map((folder) => [folder, membersOf(folder)])));
  return linked(
    folders.map((folder) => {
      const text = texts.get(`${folder}go.mod`);
      const uses = [
        ...captures(text, /^[ \t]*(?:require[ \t]+)?(\S+) v\d/gm).map((name) => ({ name })),
        ...captures(text, /=>[ \t]*(\.\S*)/g).map((path) => useOfPath(folder, path)),
      ];
      const [name] = captures(text, /^module[ \t]+"?([^\s"]+)/gm);
      const root = roots.get(folder) ?? folder;
      return { ecosystem: "go", folder, name, root, uses, commands: GO_COMMANDS, manifest: {} };
    }),
  );
}

export async function cargoPackages(files: ProjectFiles): Promise<Package[]> {
  const folders = foldersWith(files, ["Cargo.toml"]);
  const texts = await files.read(folders.map((folder) => `${folder}Cargo.toml`));
  const manifests = new Map<string, Table>();
  for (const folder of folders) manifests.set(folder, await parsed(texts.get(`${folder}Cargo.toml`), parseToml));
  return linked(
    [...manifests].map(([folder, manifest]) => {
      const root =
        foldersAround(folder).find((it) => isWorkspaceOf(manifests.get(it), folder.slice(it.length))) ?? folder;
      const isVirtual = "workspace" in manifest && !("package" in manifest);
      const run = isVirtual ? "cargo test --workspace" : "cargo test";
      return {
        ecosystem: "cargo",
        folder,
        name: stringAt(manifest, "package", "name"),
        root,
        lockfile: files.paths.has(`${root}Cargo.lock`) ? `${root}Cargo.lock` : undefined,
        uses: cargoUses(folder, manifest),
        commands: [{ kind: "test", name: "Cargo tests", run, runner: "cargo", builds: true, delegates: isVirtual }],
        manifest,
      };
    }),
  );
}

/** Cargo refuses a crate inside a workspace that is neither a member nor excluded. */
function isWorkspaceOf(manifest: Table | undefined, inner: string): boolean {
  const excluded = stringsAt(manifest, "workspace", "exclude").some((path) => inner.startsWith(path));
  return at(manifest, "workspace") !== undefined && !excluded;
}

function cargoUses(folder: string, manifest: Table): Use[] {
  const tables = [manifest, ...entriesAt(manifest, "target").map(([, table]) => table)];
  const keys = ["dependencies", "dev-dependencies", "build-dependencies"];
  return tables
    .flatMap((table) => keys.flatMap((key) => entriesAt(table, key)))
    .map(([name, source]) => {
      const path = stringAt(source, "path");
      return path === undefined ? { name: stringAt(source, "package") ?? name } : useOfPath(folder, path);
    });
}

const GRADLE_FILES = ["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"];

/** Maven and Gradle order their own modules, so each outermost build is one package. */
export function jvmPackages(files: ProjectFiles): Package[] {
  const builds = (ecosystem: Ecosystem, names: string[], wrapper: string, command: (program?: string) => Command) => {
    const folders = foldersWith(files, names);
    const outermost = folders.filter((folder) => !folders.some((it) => it !== folder && folder.startsWith(it)));
    const program = `${process.platform === "win32" ? ".\\" : "./"}${wrapper}`;
    return outermost.map((folder): Package => {
      const commands = [command(files.paths.has(folder + wrapper) ? program : undefined)];
      return { ecosystem, folder, root: folder, dependsOn: [], commands, manifest: {} };
    });
  };
  const test = (name: string, run: string): Command => ({ kind: "test", name, run, builds: true });
  return [
    ...builds("maven", ["pom.xml"], "mvnw", (mvn = "mvn") => test("Maven tests", `${mvn} --batch-mode test`)),
    ...builds("gradle", GRADLE_FILES, "gradlew", (gradle = "gradle") => test("Gradle check", `${gradle} check`)),
  ];
}
