import type { Workspace } from "../../scripts/editor/harness";
import { project } from "../hooks/support";

export default function prepare(): Workspace {
  return { folders: [project().root], trust: true };
}
