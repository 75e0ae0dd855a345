import { createDemo } from "../../scripts/demo/create";
import { hostDemo } from "../../scripts/demo/github";
import type { Workspace } from "../../scripts/editor/harness";
import { temporaryFolder } from "../support/temporary";

export default async function prepare(): Promise<Workspace> {
  const root = createDemo(temporaryFolder());
  const github = await hostDemo(root);
  return { folders: [root], env: github.env, dispose: () => github.stop() };
}
