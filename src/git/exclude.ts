import { join } from "node:path";
import { editUserFile } from "../store/user-files";
import type { Repository } from "./repository";

/** Keeps a file out of this clone's commits, or ends that. It touches no rule that it did not write. */
export async function setExcluded({ commonDirectory }: Repository, path: string, excluded: boolean): Promise<void> {
  const rule = `# Premerge's personal hook\n/${path.replace(/[\\*?[]/g, "\\$&")}\n`;
  await editUserFile(join(commonDirectory, "info", "exclude"), (text) => {
    if (!excluded) return text.replace(rule, "");
    return text.includes(rule) ? text : text.replace(/[^\n]$/, "$&\n") + rule;
  });
}
