import type { Config } from "./schema";

/** Kept apart from the schema so that a review with no configuration file never loads the validator. */
export const DEFAULT_THRESHOLDS = {
  thinDescriptionCharacters: 120,
  unexplainedLines: 200,
  reviewableFiles: 12,
  topLevelPaths: 4,
  changedLines: 500,
  testAndDocLines: 2000,
  untestedLines: 100,
};

export type Thresholds = typeof DEFAULT_THRESHOLDS;

export function thresholdsOf(config: Config): Thresholds {
  return config.review?.thresholds ?? DEFAULT_THRESHOLDS;
}
