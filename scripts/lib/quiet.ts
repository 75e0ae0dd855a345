/** vsce and test-electron have no quiet mode, and their chatter would bury the results. Errors still show. */
export async function withoutLogging(action) {
  const { log } = console;
  console.log = () => {};
  try {
    return await action();
  } finally {
    console.log = log;
  }
}
