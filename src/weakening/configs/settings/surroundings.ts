import type { Side } from "../../repository";
import type { OtherFiles } from "../other-files";
import { REASONS } from "../outcomes";
import type { Run, StepComparison } from "../steps/model";
import { COVERAGE_SERVICE } from "../steps/programs";
import { isReworded, matters } from "../steps/runs";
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

  /** The change is small, and commands only go: none is new, edited or moved. */
  get onlyCuts(): boolean {
    const { added, pairs } = this.steps;
    const isNew = ({ nature }: Run) => nature === "known" || nature === "unread";
    return this.files.isSmall && !added.some(isNew) && pairs.every((pair) => pair.sameJob && !isReworded(pair));
  }

  /** Whether a command measures coverage. */
  measures(side: Side): boolean {
    return this.steps[side].some(({ purposes, nature }) => purposes.includes("coverage") && nature !== "incidental");
  }

  /**
   * Why a setting that a pair lost may live on in another form: the change brings a command, a preset, or a setting of
   * these aspects, in another profile or on a command line. It never clears the loss.
   */
  replacementFor(pair: ProfilePair, ...aspects: Aspect[]): string | undefined {
    const { before, after } = pair;
    const name =
      this.steps.added.find((run) => matters(run) || run.tool === COVERAGE_SERVICE)?.tool ??
      after?.inherits.find((each) => !before?.inherits.includes(each)) ??
      this.only("after", ...aspects).find(({ profile }) => profile !== after || profile.run)?.setting.name;
    return name === undefined ? undefined : REASONS.replaced(name);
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
