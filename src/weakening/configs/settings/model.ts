import type { Place } from "../place";

/** A setting that holds a number. */
type Amount =
  | "minimum" // coverage that must be reached
  | "slack" // coverage that may be missing or lost
  | "retries";

/** A setting that holds one pattern. */
type Pattern =
  | "include" // paths in which tests are looked for
  | "filter" // names or tags that a test must have
  | "exclude"
  | "measured" // code that counts towards coverage
  | "unmeasured"
  | "extra" // something checked on top: a browser, a linted path or a strict option
  | "variant"; // another configuration of the same runner, such as a feature or a build tag

/** A setting that exists only while it is on. */
export const SWITCHES = [
  "measuring",
  "gateOn",
  "gateOff",
  "emptyPasses",
  "skipsTests",
  "ignoresFailures",
  "flakyFails",
] as const;

export type Aspect = Amount | Pattern | (typeof SWITCHES)[number];

export interface Setting {
  aspect: Aspect;
  /** As the tool calls it: a key or a flag. */
  name: string;
  value: string;
  /** `value` is the source of an expression. */
  unknown?: boolean;
  /** For a gate: what it counts, and where, such as `branches` or `src/core lines`. */
  metric?: string;
  place: Place;
}

/** The settings of one tool in one file or one command. */
export interface Profile {
  tool: string;
  /** Tells apart the profiles of one file, such as Maven's executions. */
  id: string;
  folder: string;
  settings: Setting[];
  /** What it takes from files that are not read: presets, parents and spread objects. */
  inherits: string[];
  /** It is a command that lost flags of unknown meaning. */
  isRewritten?: boolean;
  /** It is a command of a script that is deleted whole, in a project that has CI. */
  isSpare?: boolean;
  place: Place;
}

/** A profile on both sides of the change. One side is absent if the profile came or went. */
export interface ProfilePair {
  before?: Profile;
  after?: Profile;
}

export type Sides = Required<ProfilePair>;

export function settingsOf(profile: Profile | undefined, ...aspects: Aspect[]): Setting[] {
  return profile?.settings.filter(({ aspect }) => aspects.includes(aspect)) ?? [];
}

/**
 * How a key or flag is read: as an aspect; as a switch that is on when its value is false (`!`); as an expression over
 * names or tags; or as more command-line arguments.
 */
export type Reading = Aspect | `!${(typeof SWITCHES)[number]}` | "expression" | "arguments";

/** For each way of reading, the keys or flags that are read so, separated by spaces. */
export type Vocabulary = Partial<Record<Reading, string>>;

export function entriesOf(vocabulary: Vocabulary): [Reading, string][] {
  const isReading = (name: string): name is Reading => name in vocabulary;
  const readings = Object.keys(vocabulary).filter(isReading);
  return readings.flatMap((reading) =>
    (vocabulary[reading] ?? "").split(" ").map((key): [Reading, string] => [reading, key]),
  );
}
