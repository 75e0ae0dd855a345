import { type Context, createContext, Script } from "node:vm";
import { PremergeError } from "../errors";

export class TimeLimitError extends PremergeError {
  constructor(problem = "That took too long to read.", remedy = "Make it smaller or simpler.") {
    super("time-limit", problem, remedy);
  }
}

const CALL = new Script("work()");
let context: Context | undefined;

/**
 * Stops synchronous work that runs too long, even in the middle of a regular expression. No `finally` of the work
 * runs then, so it must hold nothing that needs release. Each call starts a timer thread: wrap a loop, not its body.
 */
export function withinTime<T>(milliseconds: number, work: () => T): T {
  context ??= createContext();
  context.work = work;
  try {
    return CALL.runInContext(context, { timeout: Math.ceil(milliseconds) }) as T;
  } catch (error) {
    // This error comes from the other context, where `instanceof Error` does not hold.
    throw (error as { code?: string }).code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? new TimeLimitError() : error;
  } finally {
    context.work = undefined;
  }
}

const READING_MS = 5000;
const CHARACTERS_EACH_MS = 200;

/** The time allowed for reading a text: many times what an honest one of that size needs. */
export function timeToRead(characters: number): number {
  return READING_MS + characters / CHARACTERS_EACH_MS;
}

/** Why a text was not read, if an error is one of the limits. Any other is thrown again. */
export function limitBehind(error: unknown): string {
  if (error instanceof RangeError) return "it is nested too deeply to be read";
  if (error instanceof TimeLimitError) return "it takes too long to read";
  throw error;
}
