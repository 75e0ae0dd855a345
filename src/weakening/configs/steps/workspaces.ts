import { leaf } from "../data/tree";
import { folderOf, narrow } from "../place";
import type { Word } from "../settings/arguments";
import type { Setting } from "../settings/model";
import { matcherOf } from "../settings/patterns";
import { settingsFrom } from "../settings/values";
import type { Job } from "./model";

/** For each tool that runs a script in many packages, the flags that pick packages and that leave them out. */
const SCOPE_FLAGS = new Map([
  ["npm", { picks: ["--workspace", "-w"], drops: [] }],
  ["yarn", { picks: ["--include", "--from"], drops: ["--exclude"] }],
  ["pnpm", { picks: ["--filter", "-F"], drops: [] }],
  ["bun", { picks: ["--filter", "-F"], drops: [] }],
  ["turbo", { picks: ["--filter", "-F", "--scope"], drops: [] }],
  ["lerna", { picks: ["--scope"], drops: ["--ignore"] }],
  ["nx", { picks: ["--projects", "-p"], drops: ["--exclude"] }],
]);

/** `[origin/main]` picks the packages that a change affects. */
const BY_CHANGE = /\[.*\]/;

/** The packages that a command picks or leaves out, by their names without `@owner/`. */
export function scopesIn(program: string, words: readonly Word[]): Setting[] {
  const { picks = [], drops = [] } = SCOPE_FLAGS.get(program) ?? {};
  const end = words.findIndex(({ text }) => text === "--");
  return words.slice(0, end < 0 ? undefined : end).flatMap((word, index) => {
    const [flag = "", attached] = word.text.split("=", 2);
    const given = attached === undefined ? words[index + 1] : { ...word, text: attached };
    if (!given || ![...picks, ...drops].includes(flag) || BY_CHANGE.test(given.text)) return [];
    return namesIn(given.text).flatMap((name) =>
      settingsFrom(picks.includes(flag) ? "filter" : "exclude", flag, leaf("scalar", name, narrow(given.place, name))),
    );
  });
}

function namesIn(selector: string): string[] {
  const bare = selector.replace(/@[\w.-]+\/|\^?\.\.\.\^?/g, "");
  const [, not = "", list] = /^(!?)\{([^{}]*)\}$/.exec(bare) ?? [];
  return list?.split(",").map((name) => not + name) ?? [bare];
}

/** Whether a call across packages takes in the package that holds a job. */
export function takesIn(scopes: readonly Setting[], { place }: Job): boolean {
  const folder = folderOf(place.source.path);
  const names = ({ value }: Setting) => matcherOf(value, "")(place.source.path) || value === "*";
  const picks = scopes.filter(({ aspect }) => aspect === "filter");
  const isDropped = scopes.some((each) => each.aspect === "exclude" && names(each));
  return folder !== "" && (picks.length === 0 || picks.some(names)) && !isDropped;
}
