import { shortSha } from "../text/format";

/** What a result is about. A part that one side cannot name is not compared. */
export interface Revision {
  /** The base branch, by name. New commits on it leave the change what it was; another branch does not. */
  base?: string;
  head?: string;
  /** Stands for the uncommitted work. */
  tree?: string;
}

export const CLEAN_TREE = "";

/** Why a result about `then` is stale, as a clause; undefined while it holds. Every view asks this. */
export function movement(then: Revision, now: Revision): string | undefined {
  const moved = (part: keyof Revision) =>
    then[part] !== undefined && now[part] !== undefined && then[part] !== now[part];
  if (moved("head")) return `the head moved from ${shortSha(then.head ?? "")} to ${shortSha(now.head ?? "")}`;
  if (moved("base")) return `the base changed from ${then.base ?? ""} to ${now.base ?? ""}`;
  return moved("tree") ? "files have changed since" : undefined;
}
