import { setImmediate } from "node:timers/promises";
import type { Git } from "./git";

export type Setting = [key: string, value: string];

const KEYS = String.raw`^(remote\..*\.(url|gh-resolved)|url\..*\.insteadof|branch\..*\.premergebase|premerge\.repository)$`;

const asked = new WeakMap<Git, Promise<Setting[]>>();

/** Git's settings about remotes and bases, in its order. Those who ask in one turn of the event loop share a process. */
export function readSettings(git: Git): Promise<Setting[]> {
  const read = async () => {
    await setImmediate();
    asked.delete(git);
    const { stdout } = await git.run(["config", "-z", "--get-regexp", KEYS]);
    return [...stdout.toString().matchAll(/([^\n\0]+)\n([^\0]*)\0/g)].map(([, key = "", value = ""]): Setting => [
      key,
      value,
    ]);
  };
  const settings = asked.get(git) ?? read();
  asked.set(git, settings);
  return settings;
}
