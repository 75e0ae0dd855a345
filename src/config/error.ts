import { PremergeError } from "../errors";
import type { Config } from "./schema";

export class ConfigError extends PremergeError {
  constructor(
    /** The file, with the branch that it was read from if that is not the work tree. */
    readonly source: string,
    readonly line: number,
    readonly problem: string,
    readonly remedy: string,
    /** The top-level keys that have no mistake. */
    readonly soundSections: Config = {},
  ) {
    super("bad-config", `${source}, line ${line}: ${problem}`, remedy);
  }
}
