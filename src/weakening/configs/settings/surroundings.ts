import type { Side } from "../../repository";
import { identify } from "../files";
import type { OtherFiles } from "../other-files";
import type { Run, StepComparison } from "../steps/model";
import { isCheck } from "../steps/runs";
import { type Aspect, type Profile, type ProfilePair, type Setting, settingsOf } from "./model";
import { normalize } from "./patterns";

export interface Located {
  setting: Setting;
  profile: Profile;
}

/** The rest of the change, which often explains an edit to one setting. */
export class Surroundings {
  private readonly located = new Map<string, Located[]>();

  constructor(
    readonly pairs: readonly ProfilePair[],
    readonly steps: StepComparison,
    readonly files: OtherFiles,
  ) {}

  /** Test commands that are new and can fail their job. */
  get newTests(): Run[] {
    return this.steps.added.filter((run) => isCheck(run) && run.purposes.includes("test"));
  }

  /** Whether a command measures coverage. */
  measures(side: Side): boolean {
    return this.steps[side].some(({ purposes, nature }) => purposes.includes("coverage") && nature !== "incidental");
  }

  /** Whether the change brings a command or a setting, in which one that a pair lost may live on in another form. */
  mayHoldElsewhere(pair: ProfilePair): boolean {
    const path = pair.before?.place.source.path;
    const gains = (other: ProfilePair) => onlyOn("after", other, "strictness", "other").length > 0;
    if (pair.before?.isLinter)
      return this.pairs.some((other) => other !== pair && other.after?.isLinter && (!other.before || gains(other)));
    const isOtherConfig = this.files.edits(
      (file) => file.path !== path && identify(file.path) !== undefined && file.addedLines > 0,
    );
    return (
      this.steps.added.some(isCheck) || (pair.before?.run !== undefined && (gains(pair) || isOtherConfig !== undefined))
    );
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
  const identity = ({ aspect, metric, name, value }: Setting) =>
    aspect === "other" ? `${name} ${value}` : `${aspect} ${metric ?? ""} ${normalize(value)}`;
  if (pair.before === pair.after) return [];
  const others = new Set(settingsOf(side === "before" ? pair.after : pair.before, ...aspects).map(identity));
  return settingsOf(pair[side], ...aspects).filter((setting) => !others.has(identity(setting)));
}
