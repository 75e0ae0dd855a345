import { appendFile, mkdir, open, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import stubborn from "stubborn-fs";
import { codeOf, messageOf, PremergeError } from "../errors";
import { nodeCrypto } from "./crypto";

const RENAME_PATIENCE_MS = 2000;

export function storageFailure(action: string, path: string, error: unknown): PremergeError {
  const problem = `Could not ${action} ${path} (${codeOf(error) ?? messageOf(error)}).`;
  return new PremergeError("storage", problem, "Check the folder's permissions and the free disk space.");
}

/** Windows refuses while another process, such as a virus scanner or a second window, has either file open. */
export function rename(from: string, to: string): Promise<void> {
  return stubborn.retry.rename({ timeout: RENAME_PATIENCE_MS })(from, to);
}

/** A reader sees the old content or the new, never a part. */
export async function writeAtomically(path: string, content: string | Buffer): Promise<void> {
  const temporary = `${path}.${nodeCrypto().randomUUID()}.tmp`;
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(temporary, "w", 0o600);
    try {
      await file.writeFile(content);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    throw storageFailure("write", path, error);
  }
}

/** For a file that another process waits for, and that need not outlive a crash. */
export async function writeWhole(path: string, content: string): Promise<void> {
  try {
    await writeFile(`${path}.tmp`, content);
    await rename(`${path}.tmp`, path);
  } catch (error) {
    throw storageFailure("write", path, error);
  }
}

export function appendToLog(path: string, text: string): Promise<void> {
  return appendFile(path, text, { mode: 0o600 }).catch((error: unknown) => {
    throw storageFailure("write", path, error);
  });
}

/** Undefined if the file cannot be read. */
export function readTextIfAny(path: string): Promise<string | undefined> {
  return readFile(path, "utf8").catch(() => undefined);
}

/** Empty if the folder cannot be read. */
export function namesIn(directory: string): Promise<string[]> {
  return readdir(directory).catch(() => []);
}

/** Removes what a folder holds that was last written longer ago than some days. What will not go is left. */
export async function removeOlderThan(directory: string, days: number): Promise<void> {
  const oldest = Date.now() - days * 24 * 3_600_000;
  const removeIfOld = async (path: string) => {
    if ((await stat(path)).mtimeMs < oldest) await rm(path, { recursive: true, force: true });
  };
  for (const name of await namesIn(directory)) await removeIfOld(join(directory, name)).catch(() => undefined);
}
