import { nodeCrypto } from "./crypto";

/** A short name for some plain data, to tell whether it changed. */
export function digestOf(value: unknown): string {
  return nodeCrypto().createHash("sha256").update(JSON.stringify(value)).digest("base64url");
}
