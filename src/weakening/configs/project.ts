import type { Change, ChangedFile, Content, Gap } from "../../change/model";
import { foldersAbove } from "../../change/related-paths";
import type { Grammars } from "../../syntax/parser";
import type { RepositoryFiles, Side } from "../repository";
import { inheritFromCallers } from "./ci/callers";
import { type Document, NO_DOCUMENT, readDocument } from "./document";
import { identify, isFoundByName, isPipeline, isRunnerFile } from "./files";
import { Expander } from "./steps/expand";

export type DocumentPair = Record<Side, Document>;

const MOST_PIPELINES = 100;

/** Both sides of the changed files, by their paths on the head side. */
export async function readChanged(
  files: readonly ChangedFile[],
  change: Change,
  grammars: Grammars,
): Promise<{ documents: Map<string, DocumentPair>; unread: Gap[] }> {
  const read = async (path: string, content: Content): Promise<Document> => {
    if (content.kind === "text") return readDocument({ path, text: content.text }, grammars);
    return content.kind === "binary" ? { ...NO_DOCUMENT, problem: "it is not a text file" } : NO_DOCUMENT;
  };
  const documents = new Map<string, DocumentPair>();
  const unread: Gap[] = [];
  for (const file of files) {
    const { path, oldPath = path } = file;
    const [before, after] = [await read(oldPath, file.before), await read(path, file.after)];
    const reason = after.problem ?? (before.problem && `on the base side, ${before.problem}`);
    if (reason) unread.push({ path, reason, ...(after.problem !== undefined && { syntaxError: true }) });
    // The same flaws mislead the parser in the same way on both sides.
    const areAlike = reason === undefined || (after.flaws !== undefined && after.flaws === before.flaws);
    const sound = after.problem === undefined ? after : before;
    if (!areAlike) documents.set(path, { before: sound, after: sound });
    else documents.set(path, { before: isOnlyNews(file, change) ? withDefaults(after) : before, after });
  }
  return { documents, unread };
}

/** A tool that was not set up in this change ran with its defaults until it found this file. */
function isOnlyNews(file: ChangedFile, { files }: Change): boolean {
  return (
    file.status === "added" && isFoundByName(file.path) && files.every((each) => each === file || each.class === "docs")
  );
}

function withDefaults({ profiles }: Document): Document {
  return { profiles: profiles.map((profile) => ({ ...profile, settings: [] })), jobs: [] };
}

/** Adds unchanged files to the changed ones, as far as names and commands lead to them. */
export class Project {
  constructor(
    private readonly documents: Map<string, DocumentPair>,
    private readonly repository: RepositoryFiles,
    private readonly grammars: Grammars,
  ) {}

  /** The runners' files and scripts in the folders that hold some files. */
  async readSettingsAbove(files: readonly ChangedFile[]): Promise<void> {
    const folders = new Set(files.flatMap(({ path }) => foldersAbove(path)));
    const isNear = (path: string) => folders.has(path.slice(0, path.lastIndexOf("/") + 1));
    await this.read([...this.repository.paths("after")].filter((path) => isNear(path) && isRunnerFile(path)));
  }

  /** Follows CI and the conventional scripts of each side to the programs that they run. */
  async runs(): Promise<Record<Side, Expander>> {
    await this.read([...this.repository.paths("after")].filter(isPipeline).slice(0, MOST_PIPELINES));
    const bash = await this.grammars("bash");
    const expand = (side: Side) =>
      new Expander(inheritFromCallers([...this.documents.values()].flatMap((pair) => pair[side].jobs)), bash);
    for (;;) {
      const [before, after] = [expand("before"), expand("after")];
      if (!(await this.read([...before.named, ...after.named]))) return { before, after };
    }
  }

  /** False if none of the paths is a new file that is understood. */
  private async read(paths: readonly string[]): Promise<boolean> {
    const known = this.documents.size;
    for (const path of paths) {
      // Without an ending, only its first line tells whether a file is a script.
      const mayBeKnown = identify(path, "#!/bin/sh") && !this.documents.has(path) && !this.repository.isChanged(path);
      const text = mayBeKnown ? this.repository.text(path, "after") : undefined;
      const document = text === undefined ? undefined : await readDocument({ path, text }, this.grammars);
      if (document && document.problem === undefined) this.documents.set(path, { before: document, after: document });
    }
    return this.documents.size > known;
  }
}
