import { commandOf } from "./graph";
import type { Command, CommandKind, Package, ProjectFiles } from "./model";
import { whyUnsuitable } from "./unsuitable";

const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];
const TARGETS: [CommandKind, string[]][] = [
  ["lint", ["lint"]],
  ["types", ["typecheck", "type-check", "mypy"]],
  ["test", ["test", "tests", "check"]],
];

/** A Makefile beside another build tool usually wraps it, so it gives only the kinds of command that the folder lacks. */
export async function withMakeTargets(files: ProjectFiles, packages: readonly Package[]): Promise<Package[]> {
  const folders = [...new Set(["", ...packages.map(({ folder }) => folder)])];
  const texts = await files.read(folders.flatMap((folder) => MAKEFILES.map((name) => folder + name)));
  const made = folders.flatMap((folder): Package[] => {
    const makefile = MAKEFILES.map((name) => texts.get(folder + name)).find((text) => text !== undefined) ?? "";
    const isLacking = (kind: CommandKind) => !packages.some((it) => it.folder === folder && commandOf(it, kind));
    const commands = TARGETS.flatMap(([kind, names]) => (isLacking(kind) ? targetIn(makefile, kind, names) : []));
    return commands.length > 0
      ? [{ ecosystem: "make", folder, root: folder, dependsOn: [], commands, manifest: {} }]
      : [];
  });
  return [...packages, ...made];
}

function targetIn(makefile: string, kind: CommandKind, names: readonly string[]): Command[] {
  for (const target of names) {
    const rule = new RegExp(`^${target}[ \\t]*:(?!=).*(?:\\r?\\n\\t.*)*`, "m").exec(makefile)?.[0];
    if (rule === undefined) continue;
    return [
      { kind, name: `Make ${target}`, run: `make ${target}`, builds: true, unsuitable: whyUnsuitable(rule, kind) },
    ];
  }
  return [];
}
