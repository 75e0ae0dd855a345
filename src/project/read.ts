import type { Git } from "../git/git";
import { cargoPackages, goPackages, jvmPackages } from "./compiled";
import { filesOfCommit, filesOfWorkTree } from "./files";
import { inDependencyOrder } from "./graph";
import { withMakeTargets } from "./make";
import type { Project, ProjectFiles } from "./model";
import { nodePackages } from "./node";
import { pythonPackages } from "./python";

export async function projectAt(git: Git, commit: string): Promise<Project> {
  return readProject(await filesOfCommit(git, commit));
}

export async function projectInWorkTree(git: Git): Promise<Project> {
  return readProject(await filesOfWorkTree(git));
}

/** It depends on the files alone. What is installed on this machine is in `python-environment.ts`. */
export async function readProject(files: ProjectFiles): Promise<Project> {
  const readers = [nodePackages, pythonPackages, goPackages, cargoPackages];
  const found = await Promise.all(readers.map((reader) => reader(files)));
  const packages = await withMakeTargets(files, [...found.flat(), ...jvmPackages(files)]);
  return { paths: files.paths, packages: inDependencyOrder(packages) };
}
