import { type Change, type ChangedFile, type Gap, gapIn, textOf } from "../../change/model";
import type { Grammars } from "../../syntax/parser";
import type { RepositoryFiles } from "../repository";
import { findSuppressions } from "../suppressions";
import type { Verdict } from "../verdict";
import { identify, isNamedAsTests, isPolicy, isUnknownPipeline, isUnreadSettings, mayRunChecks } from "./files";

export interface ConfigComparison {
  verdicts: Verdict[];
  /** Files that could not be read or parsed. */
  unread: Gap[];
  compared: number;
}

const isConfig = ({ path, oldPath = path, before, after, oldClass }: ChangedFile) =>
  oldClass !== "generated" && (identify(path, textOf(after)) ?? identify(oldPath, textOf(before)));

/**
 * Judges a change's edits to runner, lint, coverage, build and CI configuration, and the comments by which code
 * overrides it. Loads only the readers it needs.
 */
export async function compareConfigs(
  change: Change,
  repository: RepositoryFiles,
  grammars: Grammars,
): Promise<ConfigComparison> {
  const policies = change.files.filter(({ path, oldPath = path }) => isPolicy(path) || isPolicy(oldPath));
  const configs = change.files.filter(isConfig);
  const scripts = change.files.filter(
    (file) =>
      file.status === "modified" &&
      (mayRunChecks(file.path) || isUnknownPipeline(file.path) || isUnreadSettings(file.path)) &&
      !isConfig(file),
  );
  const moved = change.files.filter((file) => file.oldPath && file.oldClass === "test" && isNamedAsTests(file.path));
  const files = [...new Set([...policies, ...configs])];
  const suppressions = await findSuppressions(change, grammars);
  if (files.length + scripts.length + moved.length === 0) return { verdicts: suppressions, unread: [], compared: 0 };

  const { analyze } = await import("./analyze");
  const { verdicts, unread } = await analyze({ policies, configs, scripts, moved }, change, repository, grammars);
  return {
    verdicts: [...verdicts, ...suppressions],
    unread: [...files.flatMap((file) => gapIn(file) ?? []), ...unread],
    compared: files.length,
  };
}
