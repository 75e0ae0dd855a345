import { type ChangedFile, textOf } from "../../../change/model";
import { folderOf, isWithin } from "../place";
import { type Aspect, type Profile, type ProfilePair, type Setting, settingsOf } from "./model";
import { mentions, normalize, subsumes } from "./patterns";

export interface Located {
  setting: Setting;
  profile: Profile;
}

/** What the commands of the head side do. */
export interface Commands {
  /** Test commands that are new, with the names of the scripts that lead to them. */
  added: string[];
  measureCoverage: boolean;
  /** A command that cannot be read and may enforce a gate that a file has lost. */
  successorIn: (path: string) => string | undefined;
}

/** The rest of the change, which often explains an edit to one setting. */
export class Surroundings {
  private readonly arrived: string[];
  private readonly departed: string[];
  private readonly retired: string[];
  private readonly located = new Map<string, Located[]>();

  constructor(
    readonly pairs: readonly ProfilePair[],
    readonly commands: Commands,
    private readonly files: readonly ChangedFile[],
  ) {
    this.arrived = files.filter(({ status }) => status === "added" || status === "renamed").map(({ path }) => path);
    this.departed = files.flatMap(({ status, path, oldPath }) => (status === "deleted" ? path : (oldPath ?? [])));
    const manifests = files.filter((file) => file.class === "manifest");
    const kept = new Set(manifests.filter(({ status }) => status !== "deleted").map(({ path }) => folderOf(path)));
    const emptied = new Set(
      files.filter((file) => file.status === "deleted" && file.class === "source").map(({ path }) => path),
    );
    this.retired = manifests
      .map(({ path }) => folderOf(path))
      .filter((folder) => !kept.has(folder) && [...emptied].some((path) => isWithin(path, folder)) && folder !== "");
  }

  /** Whether the change adds files that a pattern stands for, or moves files there. */
  adds(pattern: string, folder: string): boolean {
    return standsForAny(pattern, folder, this.arrived);
  }

  /** Whether the change deletes files that a pattern stands for, or moves them away. */
  drops(pattern: string, folder: string): boolean {
    return standsForAny(pattern, folder, this.departed);
  }

  /** Whether the change deletes or moves files whose path has a name's telling words. */
  dropsNamed(name: string): boolean {
    return this.departed.some((path) => !/\.ya?ml$/.test(path) && mentions(path, name));
  }

  /** Whether a crate no longer defines a feature of this name. */
  dropsFeature(name: string): boolean {
    const defines = (text = "") => text.split("\n").some((line) => line.startsWith(`${name} = [`));
    return this.files.some(
      ({ path, before, after }) => path.endsWith("Cargo.toml") && defines(textOf(before)) && !defines(textOf(after)),
    );
  }

  /** Whether a folder lies in a package that the change deletes. */
  retires(folder: string): boolean {
    return this.retired.some((retired) => isWithin(folder, retired));
  }

  /** Settings on one side, anywhere in the change. */
  all(side: keyof ProfilePair, ...aspects: Aspect[]): Located[] {
    return this.collect(`all ${side} ${aspects.join()}`, side, (pair) => settingsOf(pair[side], ...aspects));
  }

  /** Settings that only one side of their profile has, anywhere in the change. */
  only(side: keyof ProfilePair, ...aspects: Aspect[]): Located[] {
    return this.collect(`only ${side} ${aspects.join()}`, side, (pair) => onlyOn(side, pair, ...aspects));
  }

  /** What a profile had on the base side, with what any other profile lost and may have handed to it. */
  former(profile: Profile, ...aspects: Aspect[]): Setting[] {
    return [...settingsOf(profile, ...aspects), ...this.only("before", ...aspects).map(({ setting }) => setting)];
  }

  private collect(key: string, side: keyof ProfilePair, pick: (pair: ProfilePair) => Setting[]): Located[] {
    const located =
      this.located.get(key) ??
      this.pairs.flatMap((pair) => {
        const profile = pair[side];
        return profile ? pick(pair).map((setting) => ({ setting, profile })) : [];
      });
    this.located.set(key, located);
    return located;
  }
}

/** The settings of one side of a pair that the other side lacks. */
export function onlyOn(side: keyof ProfilePair, pair: ProfilePair, ...aspects: Aspect[]): Setting[] {
  const identity = ({ aspect, metric, value }: Setting) => `${aspect} ${metric ?? ""} ${normalize(value)}`;
  const others = new Set(settingsOf(side === "before" ? pair.after : pair.before, ...aspects).map(identity));
  return settingsOf(pair[side], ...aspects).filter((setting) => !others.has(identity(setting)));
}

function standsForAny(pattern: string, folder: string, paths: readonly string[]): boolean {
  const prefix = folder === "" ? "" : `${folder}/`;
  const relative = paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  return relative.some((path) => mentions(path, pattern) || subsumes(pattern, path));
}
