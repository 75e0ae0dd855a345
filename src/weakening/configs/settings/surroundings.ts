import type { OtherFiles } from "../other-files";
import { type Aspect, type Profile, type ProfilePair, type Setting, settingsOf } from "./model";
import { normalize } from "./patterns";

export interface Located {
  setting: Setting;
  profile: Profile;
}

/** What the commands of the head side do. */
export interface Commands {
  /** Test commands that are new and can fail their job, with the names of the scripts that lead to them. */
  added: string[];
  /** The new ones that cannot. */
  idle: string[];
  measureCoverage: boolean;
  /** They do, and those of the base side did not. */
  startsMeasuring: boolean;
  /** A new command that sends coverage to a service, which may have gates of its own. */
  coverageService: string | undefined;
  /** A command that cannot be read and may enforce a gate that a file has lost. */
  successorIn: (path: string) => string | undefined;
}

/** The rest of the change, which often explains an edit to one setting. */
export class Surroundings {
  private readonly located = new Map<string, Located[]>();

  constructor(
    readonly pairs: readonly ProfilePair[],
    readonly commands: Commands,
    readonly files: OtherFiles,
  ) {}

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
