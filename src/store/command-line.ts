import { chmod, cp, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { quoteArgument } from "../process/quote";
import { digestOf } from "./digest";
import { namesIn, readTextIfAny, storageFailure, writeAtomically } from "./files";
import { withLock } from "./lock";

const LOCK_PATIENCE_MS = 30_000;

/**
 * Keeps a copy of an extension's command line in a folder, and returns the script that starts it. The script's path
 * never changes, while the extension's own folder goes with each update.
 */
export async function keepCommandLine(extension: string, folder: string): Promise<string> {
  const source = join(extension, "dist");
  const copy = `copy-${digestOf([source, (await stat(join(source, "cli.js"))).mtimeMs]).slice(0, 8)}`;
  const path = join(folder, process.platform === "win32" ? "premerge.cmd" : "premerge");
  const script = scriptFor(join(folder, copy, "cli.js"));
  const update = async () => {
    const previous = await readTextIfAny(path);
    if (previous === script) return;
    // A hook that is running now still loads files of the previous copy.
    const unused = (await namesIn(folder)).filter((name) => name.startsWith("copy-") && !previous?.includes(name));
    try {
      for (const name of unused) await rm(join(folder, name), { recursive: true });
      if (!previous?.includes(copy)) await cp(source, join(folder, copy), { recursive: true });
      await writeAtomically(path, script);
      await chmod(path, 0o755);
    } catch (error) {
      throw storageFailure("write", folder, error);
    }
  };
  const busy = "Another window is copying Premerge's command line.";
  await withLock({ path: `${path}.lock`, busy, patienceMs: LOCK_PATIENCE_MS }, update);
  return path;
}

/** The editor's own Node runs it. If an update of the editor took that away, any other does. */
function scriptFor(cli: string): string {
  const [node, program] = [quoteArgument(process.execPath), quoteArgument(cli)];
  if (process.platform === "win32") {
    return `@chcp 65001 >nul\r\n@setlocal\r\n@set ELECTRON_RUN_AS_NODE=1\r\n@${node} ${program} %*\r\n`;
  }
  return `#!/bin/sh\nnode=${node}\n[ -x "$node" ] || node=node\nELECTRON_RUN_AS_NODE=1 exec "$node" ${program} "$@"\n`;
}
