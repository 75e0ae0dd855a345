import { randomUUID } from "node:crypto";
import { mkdir, realpath, rm } from "node:fs/promises";
import { hostname, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { codeOf, messageOf, PremergeError } from "../errors";
import { isRunning } from "../process/process-tree";
import { namesIn } from "./files";
import { type RecordFormat, RecordStore } from "./records";

interface Claim {
  pid: number;
  host: string;
  /** The system's temporary folder at the time. */
  parent: string;
}

const FORMAT: RecordFormat<Claim> = {
  version: 1,
  parse(data) {
    const claim = data as Claim;
    if (!Number.isInteger(claim.pid) || typeof claim.parent !== "string") throw new Error("Not a claim");
    return claim;
  },
};

const NAME = /^premerge-[0-9a-f]{8}$/;

/**
 * Lends a temporary folder, and removes it however `work` ends. A claim in `claimDirectory` is written first, so that
 * after a crash the next call finds the folder and removes it. `warn` is told of one that could not be removed.
 */
export async function withScratchFolder<T>(
  claimDirectory: string,
  warn: (message: string) => void,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const claims = new RecordStore(claimDirectory, warn);
  const release = async (name: string, { parent }: Claim) => {
    try {
      await rm(join(parent, name), { recursive: true, force: true, maxRetries: 3 });
      await claims.remove([name]);
    } catch (error) {
      warn(`Could not remove ${join(parent, name)} (${codeOf(error) ?? messageOf(error)}); the next run tries again.`);
    }
  };
  for (const name of (await namesIn(claimDirectory)).map((file) => basename(file, ".json"))) {
    const claim = NAME.test(name) ? await claims.read([name], FORMAT) : undefined;
    if (claim?.host === hostname() && !isRunning(claim.pid)) await release(name, claim);
  }

  const name = `premerge-${randomUUID().slice(0, 8)}`;
  const claim = { pid: process.pid, host: hostname(), parent: await realpath(tmpdir()).catch(noTemporaryFolder) };
  await claims.write([name], FORMAT, claim);
  try {
    await mkdir(join(claim.parent, name), { mode: 0o700 }).catch(noTemporaryFolder);
    return await work(join(claim.parent, name));
  } finally {
    await release(name, claim);
  }
}

function noTemporaryFolder(error: unknown): never {
  const problem = `Could not make a folder in ${tmpdir()} (${codeOf(error) ?? messageOf(error)}).`;
  throw new PremergeError("storage", problem, "Point TMPDIR, or TEMP on Windows, at a folder that you can write.");
}
