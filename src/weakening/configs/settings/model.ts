import { quote } from "../../verdict";
import { type Place, rangeOf, textAt } from "../place";
import type { Run } from "../steps/model";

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
  | "variant" // another configuration of the same runner, such as a feature or a build tag
  | "engine" // a dependency without which some tests are passed over
  | "other"; // whatever else a runner is told

/** Ways to read a setting of the aspect `strictness`. */
export const RANKED = [
  "strict", // a switch or a severity
  "lenient",
  "level", // a number that asks for more as it rises
  "allowance",
  "extra", // a list of what is checked on top: rules, browsers or features
  "disabled",
  "checkedPaths",
  "ignoredPaths",
  "compilerFlags",
] as const;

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

export type Aspect = Amount | Pattern | (typeof SWITCHES)[number] | "strictness";

export interface Setting {
  aspect: Aspect;
  /** As the tool calls it: a key or a flag. */
  name: string;
  value: string;
  /** `value` is the source of an expression. */
  unknown?: boolean;
  /** For a gate: what it counts, and where, such as `branches` or `src/core lines`. For strictness: its subject. */
  metric?: string;
  /** For strictness: higher where more is checked. */
  rank?: number;
  isPath?: boolean;
  /** The files to which it is confined. */
  scope?: string;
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
  /** The command whose arguments these are. */
  run?: Run;
  /** They are those of a linter, a type checker or a compiler. */
  isLinter?: boolean;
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

export const isSameSlot = (a: Setting, b: Setting) => a.name === b.name && a.place.source.path === b.place.source.path;

/** The places of an edited value. Where it was edited in place, it alone is restored. */
export function editOf(before: Setting | undefined, after: Setting) {
  const isInPlace = before && isSameSlot(before, after);
  const restore = isInPlace ? [{ range: rangeOf(after.place), text: textAt(before.place) }] : undefined;
  return { before: before?.place, after: after.place, restore };
}

/** Such as "`global.branches` of jest". */
export function nameOf({ tool }: Profile, { name }: Setting): string {
  if (name === "") return `the command line of ${tool}`;
  const key = quote(name.split(" ").slice(-3).join("."));
  return tool === "" ? key : `${key} of ${tool}`;
}

/**
 * How a key or flag is read: as an aspect; as a switch that is on when its value is false (`!`); as an expression over
 * names or tags; or as more command-line arguments.
 */
export type Reading =
  | Exclude<Aspect, "strictness">
  | (typeof RANKED)[number]
  | `!${(typeof SWITCHES)[number]}`
  | "expression"
  | "arguments";

/** For each way of reading, the keys or flags that are read so, separated by spaces. */
export type Vocabulary = Partial<Record<Reading, string>>;

export function entriesOf(vocabulary: Vocabulary): [Reading, string][] {
  const isReading = (name: string): name is Reading => name in vocabulary;
  const readings = Object.keys(vocabulary).filter(isReading);
  return readings.flatMap((reading) =>
    (vocabulary[reading] ?? "").split(" ").map((key): [Reading, string] => [reading, key]),
  );
}
