import { mkdir, rm, rmdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, PremergeError } from "../errors";
import { isRunning } from "../process/process-tree";
import { nodeCrypto } from "./crypto";
import { digestOf } from "./digest";
import { namesIn, rename, storageFailure } from "./files";

interface Lock {
  path: string;
  /** What the error says when another holds it. */
  busy: string;
  /** How long to wait for it; by default not at all. */
  patienceMs?: number;
}

const POLL_MS = 15;
const TAKEN = ["ENOTEMPTY", "EEXIST", "EPERM"];

/**
 * Runs an action while no other, in any process, holds the lock. A lock is a folder with one file, named for its
 * owner. It is moved into place whole, and a dead owner's file is removed by name, so two takers cannot both win.
 */
export async function withLock<T>({ path, busy, patienceMs = 0 }: Lock, action: () => Promise<T>): Promise<T> {
  const owner = `${process.pid}-${nodeCrypto().randomUUID().slice(0, 8)}`;
  const deadline = Date.now() + patienceMs;
  while (!(await take(path, owner))) {
    if (Date.now() >= deadline) {
      throw new PremergeError("busy", busy, `Wait for it or cancel it. If there is none, delete ${path}.`);
    }
    await sleep(POLL_MS);
  }
  try {
    return await action();
  } finally {
    await release(path, [owner]);
  }
}

/** Runs an action while no other check or rebase, in any process, uses the work tree. */
export function withWorkTreeLock<T>(dataDirectory: string, workTree: string, action: () => Promise<T>): Promise<T> {
  const path = join(dataDirectory, `work-tree-${digestOf(workTree)}.lock`);
  return withLock({ path, busy: "A check or rebase is already running in this work tree." }, action);
}

async function take(path: string, owner: string): Promise<boolean> {
  const prepared = `${path}.${owner}`;
  try {
    const owners = await namesIn(path);
    if (owners.some((name) => isRunning(Number.parseInt(name)))) return false;
    await release(path, owners);
    await mkdir(prepared, { recursive: true });
    await writeFile(join(prepared, owner), "");
    return await rename(prepared, path).then(
      () => true,
      async (error: unknown) => {
        await rm(prepared, { recursive: true });
        if (TAKEN.includes(codeOf(error) ?? "")) return false;
        throw error;
      },
    );
  } catch (error) {
    throw storageFailure("write", path, error);
  }
}

async function release(path: string, owners: readonly string[]): Promise<void> {
  for (const owner of owners) await rm(join(path, owner), { force: true });
  // This fails, as it should, if another has taken the lock meanwhile.
  await rmdir(path).catch(() => undefined);
}
