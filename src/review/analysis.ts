import { buildChange, type FileMeasures } from "../change/build";
import { LIMITS } from "../change/limits";
import { type Change, type Snapshot, textOf } from "../change/model";
import { CONFIG_PATHS } from "../change/related-paths";
import type { OpenSnapshot } from "../change/unchanged";
import { ConfigError } from "../config/error";
import { loadBaseConfig, loadConfig, validConfig } from "../config/load";
import type { Config } from "../config/schema";
import type { AnalyzedChange, Signal, SignalInput } from "../signals/model";
import type { WeakeningResult } from "../weakening/finding";

/** The steps of a review that can take long. The editor does all of them in a worker thread. */
export interface Analyzer {
  analyze(change: Change): Promise<WeakeningResult>;
  measureFiles?(snapshot: Snapshot, config: Config): Promise<FileMeasures[]>;
  evaluateSignals?(stages: Omit<SignalInput, "files">, analysis: Analysis): Promise<Signal[]>;
}

/** The files stage of a review: all that depends only on the two commits and the base's policy. */
export interface Analysis extends AnalyzedChange {
  /** The base branch's configuration. */
  config: Config;
  warnings: string[];
}

export async function analyzeSnapshot(
  { unchanged, ...snapshot }: OpenSnapshot,
  baseName: string,
  analyzer: Analyzer,
): Promise<Analysis> {
  const { config, warnings } = await loadBaseConfig(snapshot.policy, baseName, () => mendsConfig(snapshot));
  const change = buildChange(snapshot, config, await analyzer.measureFiles?.(snapshot, config));
  let weakening = await analyzer.analyze(unchanged.addTo(change));
  for (let round = 0; round < LIMITS.resolutionRounds; round++) {
    if (!weakening.wanted || !(await unchanged.fetch(weakening.wanted))) break;
    weakening = await analyzer.analyze(unchanged.addTo(change));
  }
  return { change, config, weakening, warnings: [...warnings, ...(await editedConfigWarnings(snapshot))] };
}

async function mendsConfig({ files, policy }: Snapshot): Promise<boolean> {
  const edited = files.filter(({ path, oldPath }) => CONFIG_PATHS.includes(oldPath ?? path));
  const after = new Map(policy);
  for (const { path, oldPath, after: content } of edited) {
    after.delete(oldPath ?? path);
    if (content.kind === "text") after.set(path, textOf(content) ?? "");
  }
  return edited.length > 0 && (await validConfig(after)) !== undefined;
}

/** The change's own configuration is not used, but once merged a broken one would stop every review. */
async function editedConfigWarnings({ files }: Snapshot): Promise<string[]> {
  const edited = files.filter((file) => CONFIG_PATHS.includes(file.path) && file.after.kind === "text");
  try {
    await loadConfig(new Map(edited.map((file) => [file.path, textOf(file.after) ?? ""])));
    return [];
  } catch (error) {
    if (error instanceof ConfigError) return [`This change breaks ${error.message}`];
    throw error;
  }
}
