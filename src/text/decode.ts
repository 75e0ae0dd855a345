import { isUtf8 } from "node:buffer";
import { PremergeError } from "../errors";

/** Drops a BOM and makes every line end an LF, so that how a file was saved never changes a result. */
export function normalizeText(text: string): string {
  const withoutBom = text.startsWith("\ufeff") ? text.slice(1) : text;
  return withoutBom.includes("\r") ? withoutBom.replace(/\r\n?/g, "\n") : withoutBom;
}

/**
 * The normalized text of a file, or undefined if it is binary. Bytes that are neither UTF-16 with a BOM nor UTF-8
 * are read as Latin-1, which keeps the ASCII that carries a program's structure.
 */
export function decodeText(bytes: Buffer): string | undefined {
  const utf16 = utf16Mark(bytes);
  if (utf16 === "fffe") return normalizeText(bytes.toString("utf16le"));
  if (utf16 === "feff") return normalizeText(Buffer.from(bytes).swap16().toString("utf16le"));
  if (bytes.subarray(0, 8000).includes(0) && !isTextWithStrayNul(bytes)) return undefined;
  return normalizeText(bytes.toString(isUtf8(bytes) ? "utf8" : "latin1"));
}

/** The normalized text of what a person wrote for others to read, where a guessed encoding would garble words. */
export function decodeProse(bytes: Buffer, name: string): string {
  const text = isUtf8(bytes) || utf16Mark(bytes) ? decodeText(bytes) : undefined;
  if (text === undefined) throw new PremergeError("bad-encoding", `${name} is not UTF-8 text.`, "Save it as UTF-8.");
  return text;
}

function utf16Mark(bytes: Buffer): string | undefined {
  return bytes.length % 2 === 0 ? /^(?:fffe|feff)$/.exec(bytes.toString("hex", 0, 2))?.[0] : undefined;
}

// Git calls any file with a NUL binary, so one NUL in a comment would hide a test file from review.
function isTextWithStrayNul(bytes: Buffer): boolean {
  const sample = bytes.subarray(0, 8000);
  const controls = sample.reduce((total, byte) => total + Number(byte < 9), 0);
  return controls * 50 < sample.length && isUtf8(bytes);
}
