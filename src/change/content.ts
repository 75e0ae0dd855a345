import { decodeText } from "../text/decode";
import { LIMITS, MEGABYTE } from "./limits";
import type { Content } from "./model";
import { isBinary, isCi, isCode, isLockfile, isManifest, isTestConfig } from "./path-patterns";

export const ABSENT: Content = { kind: "absent" };

export function unread(reason: string): Content {
  return { kind: "unread", reason };
}

/** The content of something that is no regular file, going by its git mode. */
export function contentForMode(mode: string): Content | undefined {
  if (mode === "000000") return ABSENT;
  if (mode === "120000") return { kind: "symlink" };
  return mode === "160000" ? { kind: "submodule" } : undefined;
}

export function contentFromBytes(path: string, bytes: Buffer): Content {
  const text = decodeText(bytes);
  if (text !== undefined) return { kind: "text", text };
  const shouldBeText = [isCode, isManifest, isLockfile, isTestConfig, isCi].some((is) => is(path));
  return shouldBeText ? unread("holds binary data where text was expected") : { kind: "binary" };
}

/** Decides, file by file, what is worth reading within the size limits. */
export class ReadingBudget {
  private bytesLeft = LIMITS.totalBytes;
  /** Set once the change as a whole is over the limit. */
  exhausted?: string;

  /** The content to report in place of reading, or undefined if the file should be read. */
  refuse(path: string, bytes: number): Content | undefined {
    if (isBinary(path)) return { kind: "binary" };
    const limit = isLockfile(path) ? LIMITS.lockfileBytes : LIMITS.fileBytes;
    if (bytes > limit) return { kind: "unread", reason: `is over ${limit / MEGABYTE} MB`, overLimit: true };
    if (bytes <= this.bytesLeft) {
      this.bytesLeft -= bytes;
      return undefined;
    }
    this.exhausted = `The change holds over ${LIMITS.totalBytes / MEGABYTE} MB of text.`;
    return { kind: "unread", reason: "is past the size limit for one change", overLimit: true };
  }
}
