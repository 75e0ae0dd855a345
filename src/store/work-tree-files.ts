import { lstatSync } from "node:fs";
import { appendFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import { codeOf } from "../errors";
import { decodeText } from "../text/decode";
import { storageFailure } from "./files";

/** The text, by path, of those paths that are files in a work tree. A binary file reads as empty. */
export async function readWorkTreeFiles(root: string, paths: readonly string[]): Promise<Map<string, string>> {
  const entries = await Promise.all(
    paths.map(async (path): Promise<[string, string][]> => {
      try {
        return [[path, decodeText(await readFile(join(root, path))) ?? ""]];
      } catch (error) {
        if (["ENOENT", "EISDIR", "ENOTDIR"].includes(codeOf(error) ?? "")) return [];
        throw storageFailure("read", path, error);
      }
    }),
  );
  return new Map(entries.flat());
}

export function absentFrom(root: string, paths: readonly string[]): string[] {
  return paths.filter((path) => !lstatSync(join(root, path), { throwIfNoEntry: false }));
}

/** Adds a paragraph to the end of a text file, in its encoding and line ends, or creates the file. */
export async function appendParagraph(file: string, paragraph: string): Promise<void> {
  const bytes = await readFile(file).catch(() => Buffer.alloc(0));
  const encoding = bytes.toString("hex", 0, 2) === "fffe" ? "utf16le" : "utf8";
  const existing = bytes.toString(encoding);
  const text = `${existing === "" ? "" : existing.endsWith("\n") ? "\n" : "\n\n"}${paragraph}`;
  await appendFile(file, existing.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text, encoding);
}
