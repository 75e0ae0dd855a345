import { mkdir, mkdtemp, open, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { decodeText } from "../text/decode";
import { removeOlderThan, storageFailure } from "./files";

const DAYS_KEPT = 14;
const MOST_BYTES_SEARCHED = 8_000_000;

/** The logs, patches and declared results of one run, in a new folder. */
export class RunFolder {
  private files = 0;

  private constructor(private readonly directory: string) {}

  /** Also removes the folders of runs that are two weeks old. */
  static async create(dataDirectory: string): Promise<RunFolder> {
    const logs = join(dataDirectory, "logs");
    await removeOlderThan(logs, DAYS_KEPT);
    try {
      await mkdir(logs, { recursive: true });
      return new RunFolder(await mkdtemp(join(logs, `${new Date().toISOString().replace(/:|\.\d+/g, "")}-`)));
    } catch (error) {
      throw storageFailure("write", logs, error);
    }
  }

  /** Unused file names for one command. */
  filesFor(name: string): CommandFiles {
    const readable = name.toLowerCase().match(/[a-z\d]+/g) ?? [];
    const stem = join(this.directory, [String(++this.files).padStart(2, "0"), ...readable].join("-").slice(0, 60));
    return { log: `${stem}.log`, patch: `${stem}.patch`, result: `${stem}.json` };
  }
}

export interface CommandFiles {
  log: string;
  patch: string;
  /** Where the command may declare its result. */
  result: string;
}

/** The text of a log, or the end of a huge one, with the number of lines before that. */
export async function readLog(file: string): Promise<{ text: string; linesBefore: number }> {
  const handle = await open(file);
  let [text, linesBefore] = ["", 0];
  for await (const chunk of handle.createReadStream({ encoding: "utf8", highWaterMark: MOST_BYTES_SEARCHED })) {
    const cut = Math.max(0, text.length - MOST_BYTES_SEARCHED / 2);
    linesBefore += text.slice(0, cut).match(/\r\n|\r|\n/g)?.length ?? 0;
    text = text.slice(cut) + String(chunk);
  }
  return { text, linesBefore };
}

/** Reads a file that a command may have written, and removes it. */
export async function takeText(file: string): Promise<string | undefined> {
  const bytes = await readFile(file).catch(() => undefined);
  await rm(file, { force: true, recursive: true });
  return bytes && (decodeText(bytes) ?? bytes.toString());
}
