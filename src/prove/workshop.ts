import { join } from "node:path";
import { durationMs } from "../config/check-rules";
import type { ProveConfig } from "../config/prove";
import { authorshipOf, restrictionNotice } from "../git/authors";
import type { Repository } from "../git/repository";
import { resetFolder } from "../store/folders";
import { type ScratchFolder, withScratchFolder } from "../store/scratch";
import { SCRIPTS } from "./runners/scripts";
import type { ProofSubject } from "./subject";

/** What the scratch trees of one run share. */
export interface Workshop {
  repository: Repository;
  config: ProveConfig;
  /** Holds the scratch trees, and is kept for the next run. */
  folder: ScratchFolder;
  /** A folder for this run alone: the runners' reports, and the scripts that write them. */
  temporary: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  log: string;
  onProgress: (message: string) => void;
}

interface WorkshopRequest extends Pick<Workshop, "repository" | "config" | "log" | "onProgress"> {
  subject: ProofSubject;
  onWarning: (message: string) => void;
}

const DEFAULT_TIMEOUT_MS = 600_000;

export async function withWorkshop<T>(
  { subject: { base, head, stranger }, onWarning, ...shared }: WorkshopRequest,
  work: (workshop: Workshop) => Promise<T>,
): Promise<T> {
  const { repository, config, onProgress } = shared;
  const opener = { viewerDidAuthor: !stranger, author: stranger?.author ?? null };
  const { otherAuthor, env } = await authorshipOf(repository.git, base.sha, head.sha, opener);
  if (otherAuthor !== undefined) onProgress(restrictionNotice(otherAuthor));
  const timeoutMs = durationMs(config.timeout ?? "") ?? DEFAULT_TIMEOUT_MS;
  const checkout = repository.workTree ?? repository.commonDirectory;
  // What one author's code leaves among the packages must not run with another's, or with the user's environment.
  const key = [checkout, ...(otherAuthor === undefined ? [] : [otherAuthor])];
  return withScratchFolder({ key, outside: checkout, warn: onWarning }, async (folder) => {
    const temporary = join(folder.path, "run");
    await resetFolder(temporary, SCRIPTS);
    return work({ ...shared, folder, temporary, env: environmentFor(env), timeoutMs });
  });
}

function environmentFor(allowed: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = {
    ...allowed,
    // Runners then neither watch nor write snapshots.
    CI: "true",
    // Python trusts its cache by size and second, and would run the other side's version of a test.
    PYTHONDONTWRITEBYTECODE: "1",
    YARN_NODE_LINKER: "node-modules",
    // Copied packages look outdated to pnpm, which would install before each script.
    pnpm_config_verify_deps_before_run: "false",
  };
  // These would tie a run to the test runner that started us, or to the user's own Go workspace.
  delete env.NODE_TEST_CONTEXT;
  if (env.GOWORK !== "off") delete env.GOWORK;
  return env;
}
