import type { TriageConfig } from "../config/triage";
import { defaultBranch } from "../git/base";
import { configAt } from "../git/config-at";
import { readRefs } from "../git/refs";
import type { Repository } from "../git/repository";

/** The bot lists on the clone's default branch, out of any pull request's reach. */
export async function readTriageConfig(repository: Repository | undefined): Promise<TriageConfig> {
  const trunk = repository && defaultBranch(await readRefs(repository.git));
  if (!trunk) return {};
  return (await configAt(repository.git, trunk)).triage ?? {};
}
