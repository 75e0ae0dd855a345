/** Any text as exactly one argument for the platform's shell: `sh`, or `cmd.exe` on Windows. */
export function quoteArgument(text: string, platform: NodeJS.Platform = process.platform): string {
  if (platform !== "win32") return /^[\w./:@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
  // cmd.exe expands %NAME% even inside quotes, so each percent sign is escaped outside them.
  const quoted = text.split("%").map((part) => `"${part.replace(/(?<!\\)(\\*)("|$)/g, "$1$1$2$2")}"`);
  return quoted.join("^%");
}

export const quoteArguments = (words: readonly string[]) => words.map((word) => quoteArgument(word)).join(" ");

// cmd.exe reads 8,191 characters and Linux 128 KiB an argument. Launchers such as npx lengthen the line again.
const commandLimit = (platform: NodeJS.Platform) => (platform === "win32" ? 7_000 : 64_000);

/** The command with a placeholder replaced by the quoted values: several commands if one would be too long. */
export function fillInBatches(
  command: string,
  placeholder: string,
  values: readonly string[],
  platform: NodeJS.Platform = process.platform,
): string[] {
  const pieces = command.split(placeholder);
  if (pieces.length === 1) return [command];
  const room = (commandLimit(platform) - Buffer.byteLength(command)) / (pieces.length - 1);
  const batches: string[][] = [];
  let used = Infinity;
  for (const value of values) {
    const quoted = quoteArgument(value, platform);
    const size = Buffer.byteLength(quoted) + 1;
    if (used + size > room) {
      batches.push([]);
      used = 0;
    }
    batches.at(-1)?.push(quoted);
    used += size;
  }
  return batches.map((batch) => pieces.join(batch.join(" ")));
}
