import { isUtf8 } from "node:buffer";
import { chmod, readFile, realpath, rm, stat } from "node:fs/promises";
import { codeOf, PremergeError } from "../errors";
import { storageFailure, writeAtomically } from "./files";

/**
 * Edits a text file of the user's, and keeps its BOM, its permissions and any link to it. Empty text stands for no
 * file. Returns whether it changed.
 */
export async function editUserFile(
  path: string,
  edit: (text: string) => string,
  { executable = false } = {},
): Promise<boolean> {
  const target = await realpath(path).catch(() => path);
  const [bytes, { mode }] = await Promise.all([readFile(target), stat(target)]).catch((error: unknown) => {
    if (codeOf(error) !== "ENOENT") throw storageFailure("read", path, error);
    return [Buffer.alloc(0), { mode: 0o644 }] as const;
  });
  if (!isUtf8(bytes)) {
    throw new PremergeError("bad-settings", `${path} is not UTF-8 text.`, "Save it as UTF-8 and run this again.");
  }
  const [, bom = "", before = ""] = /^(\ufeff?)(.*)$/s.exec(bytes.toString()) ?? [];
  const after = edit(before);
  if (after === "" && before !== "") await rm(target);
  else if (after !== before) await writeAtomically(target, bom + after);
  if (after !== "" && (after !== before || executable)) await chmod(target, executable ? mode | 0o111 : mode);
  return after !== before;
}
