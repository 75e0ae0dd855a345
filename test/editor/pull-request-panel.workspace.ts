import type { Workspace } from "../../scripts/editor/harness";
import { TestRepository } from "../support/repository";

export default function prepare(): Workspace {
  return { folders: [TestRepository.withBranch({ "README.md": "Shop\n" }).root] };
}
