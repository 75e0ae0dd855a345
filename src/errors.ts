/** A failure that the user can act on. Its message is one line: the cause, then the remedy. */
export class PremergeError extends Error {
  constructor(
    /** Stable name for fronts that offer a matching action, such as `no-base`. */
    readonly code: string,
    problem: string,
    remedy: string,
  ) {
    super(`${problem} ${remedy}`.trim());
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a `PremergeError`, or of a Node system error such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export function cancelled(): PremergeError {
  return new PremergeError("cancelled", "Cancelled.", "Run it again to finish.");
}
