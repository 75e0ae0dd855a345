import { PremergeError } from "../errors";

export class ConfigError extends PremergeError {
  constructor(
    /** The file, with the branch that it was read from if that is not the work tree. */
    source: string,
    readonly line: number,
    readonly problem: string,
    readonly remedy: string,
  ) {
    super("bad-config", `${source}, line ${line}: ${problem}`, remedy);
  }
}
