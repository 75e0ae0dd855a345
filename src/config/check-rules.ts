// Kept apart from the schema so that code which only applies the rules never loads the validator.
import type { CheckConfig, Profile } from "./check";
import { watched, withPatternLimit } from "./patterns";

export const TEST_INTEGRITY = "Test integrity";
export const UP_TO_DATE = "Up to date";
export const CHECKOUT = "Sparse checkout";

/** The two regular expressions of `include &! exclude`. Throws if one is not valid. */
export function parseMatch(match: string): { include: RegExp; exclude?: RegExp } {
  const [include = "", ...excludes] = match.split("&!").map((part) => part.trim());
  if (excludes.includes("")) throw new Error("Nothing follows &!");
  return { include: new RegExp(include), exclude: excludes.length > 0 ? new RegExp(excludes.join("|")) : undefined };
}

/** The first profile whose pattern matches the URL of the base's remote. */
export function profileFor(check: CheckConfig | undefined, remoteUrl: string | undefined): Profile | undefined {
  if (remoteUrl === undefined || !check?.profiles.length) return undefined;
  const fits = ({ remote }: Profile) => watched([remote], (url) => new RegExp(remote).test(url))(remoteUrl);
  return withPatternLimit(1, () => check.profiles.find(fits));
}

const UNIT_MS = { s: 1_000, m: 60_000, h: 3_600_000 };
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Of `90s`, `10m`, `1h` or a number of minutes; undefined for anything else. */
export function durationMs(duration: string | number): number | undefined {
  const [, amount, unit = "m"] = /^((?:\d*\.)?\d+) ?([smh])?$/.exec(String(duration)) ?? [];
  const ms = Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS];
  return ms > 0 ? Math.min(ms, LONGEST_TIMER_MS) : undefined;
}
