import { dirname } from "node:path";
import type { Workspace } from "../../scripts/editor/harness";
import { CACHE } from "../../scripts/lib/paths";
import { project } from "../hooks/support";
import { temporaryFolder } from "../support/temporary";

export default function prepare(): Workspace {
  // Cursor's personal hooks go in the home folder.
  const home = temporaryFolder();
  return {
    folders: [project().root],
    trust: true,
    env: { HOME: home, USERPROFILE: home, XDG_CACHE_HOME: dirname(CACHE) },
  };
}
