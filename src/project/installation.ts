import { existsSync } from "node:fs";
import { join } from "node:path";
import { entriesAt } from "../signals/data";
import { foldersAround } from "./files";
import type { Package, PackageManager, Project } from "./model";

/** Whether a Node package asks for others and the checkout has none installed. */
export function lacksNodePackages(workTree: string, { packages }: Project, { folder, root }: Package): boolean {
  const wantsAny = packages
    .filter((it) => it.ecosystem === "node" && it.root === root)
    .some(({ manifest }) => ["dependencies", "devDependencies"].some((key) => entriesAt(manifest, key).length > 0));
  const places = foldersAround(folder).filter((it) => it.startsWith(root));
  return (
    wantsAny && !places.some((it) => ["node_modules", ".pnp.cjs"].some((name) => existsSync(join(workTree, it, name))))
  );
}

const INSTALL: Partial<Record<PackageManager, string>> = {
  uv: "uv sync",
  pipenv: "pipenv install --dev",
  conda: "conda env create",
};

/** The one thing to do to install what a package needs. */
export function installAdvice({ manager = "npm", root }: Package): string {
  const place = root === "" ? "" : ` in ${root.slice(0, -1)}`;
  if (manager === "pip") return `Install the project and its test tools into .venv${place}.`;
  return `Run ${INSTALL[manager] ?? `${manager} install`}${place}.`;
}
