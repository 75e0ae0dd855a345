import { createDemo } from "../../scripts/demo/create";
import type { Workspace } from "../../scripts/editor/harness";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";

export default function prepare(): Workspace {
  return {
    folders: [createDemo(temporaryFolder()), TestRepository.withBranch({ "notes.txt": "" }).root],
    settings: { "editor.tabSize": 7 },
    env: { FROM_WORKSPACE_FILE: "yes" },
    trust: true,
  };
}
