import type { Workspace } from "../../scripts/editor/harness";
import { TestRepository } from "../support/repository";

/** The suite runs the stand-in itself, so that it can change pull requests between comparisons. */
export default function prepare(): Workspace {
  const folders = [TestRepository.withBranch({ "README.md": "Shop\n" }).root];
  return { folders, settings: { "premerge.pullRequests.refreshSeconds": 0 } };
}
