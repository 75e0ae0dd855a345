/** A problem that the developer can mend. Its message says how, so it is shown without a stack. */
export class SetupError extends Error {}

export function describeFailure(error) {
  const explained = error instanceof SetupError || String(error?.code).startsWith("ERR_PARSE_ARGS");
  return explained ? error.message : (error?.stack ?? String(error));
}
