import { PremergeError } from "../errors";
import type { Stage } from "../signals/model";

const FATAL = ["cancelled", "bad-config"];

/** Turns a failure to read into a reason, so that the rest of the comparison survives it. */
export async function attempt<T>(read: () => Promise<T>): Promise<Stage<T>> {
  try {
    return { state: "read", value: await read() };
  } catch (error) {
    if (!(error instanceof PremergeError) || FATAL.includes(error.code)) throw error;
    return { state: "unavailable", reason: error.message };
  }
}
