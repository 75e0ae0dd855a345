import { leaf } from "../data/tree";
import { folderOf, narrow } from "../place";
import type { Word } from "../settings/arguments";
import type { Setting } from "../settings/model";
import { mentions, subsumes } from "../settings/patterns";
import { settingsFrom } from "../settings/values";
import type { Job, Run } from "./model";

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

/** Tells the scripts of packages that CI runs on both sides, through a call such as `lerna run test:browser`. */
export function workspaceScripts(before: readonly Run[], after: readonly Run[]): (job: Job) => boolean {
  const sides = [before, after].map((runs) => runs.filter((run) => run.job.runner === "ci" && isAcrossPackages(run)));
  const tests = after.filter(({ job, purposes }) => job.runner === "ci" && purposes.includes("test"));
  return ({ runner, name, place }) => {
    const folder = folderOf(place.source.path);
    const asks = (run: Run) => run.tool === `npm ${name}` && takesIn(run, folder);
    // Where CI starts no runner that could find them, it reaches the tests of packages in a way that is not seen.
    const isUnseen =
      name === "test" && tests.length > 0 && tests.every(({ nature, folder }) => nature !== "known" && folder === "");
    return runner === "npm" && folder !== "" && (isUnseen || sides.every((calls) => calls.some(asks)));
  };
}

/** It stands for the scripts of one name in many packages. */
export const isAcrossPackages = ({ folder, nature }: Run) => folder.endsWith("*") && nature === "unread";

function takesIn({ scopes = [] }: Run, folder: string): boolean {
  const names = ({ value }: Setting) => subsumes(value, folder) || mentions(folder, value) || value === "*";
  const picks = scopes.filter(({ aspect }) => aspect === "filter");
  return (picks.length === 0 || picks.some(names)) && !scopes.some((each) => each.aspect === "exclude" && names(each));
}
