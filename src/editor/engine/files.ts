import type { ExtensionContext } from "vscode";
import { readApiSnapshot } from "../../github/snapshot";
import { type Analyzer, analyzeSnapshot } from "../../review/analysis";
import { cachingAnalyzer, findingsCache } from "../../review/pull-request-cache";
import { type FilesReader, filesOf, readFromClone } from "../../review/pull-request-files";
import { recordsOf } from "../records";
import type { Engine } from "./client";

/**
 * Reads a pull request that the clone has in an engine's thread, where its text stays. Collecting the garbage of a
 * large change would freeze the extension host.
 */
export function filesReaderOn(engine: Engine, analyzer: Analyzer, context: ExtensionContext): FilesReader {
  const store = recordsOf({ context });
  return async ({ reader, clone }, pull, { fetch }) => {
    const cache = { directory: store.directory, repository: reader.repository, number: pull.number };
    const held = await readFromClone(clone, pull, fetch, async ({ git }, request) => {
      const commits = { root: git.directory, gitBinary: git.options.binary, request, cache };
      await engine.run("holdCommits", commits);
      return commits;
    });
    if (held) {
      return {
        report: (subject, stages) => engine.run("reportOnCommits", { commits: held, subject, stages }),
        textAt: (sha, path) => engine.run("textAtCommit", { commits: held, sha, path }),
      };
    }
    const caching = cachingAnalyzer(analyzer, findingsCache(store, reader.repository, pull.number));
    return filesOf(await analyzeSnapshot(await readApiSnapshot(reader, pull), pull.baseBranch, caching), caching);
  };
}
