import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { codeOf } from "../errors";
import { storageFailure } from "../store/files";
import { decodeText } from "../text/decode";
import type { Git } from "./git";

export async function isTracked(git: Git, path: string): Promise<boolean> {
  return (await git.text(["ls-files", "--", `:(literal)${path}`])) !== "";
}

/** The text of a file in the work tree; empty if it is binary, and undefined if it does not exist. */
export async function readWorkTreeFile(git: Git, path: string): Promise<string | undefined> {
  try {
    return decodeText(await readFile(join(git.directory, path))) ?? "";
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw storageFailure("read", path, error);
  }
}
