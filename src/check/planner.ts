import { CONFIG_PATHS } from "../change/related-paths";
import { profileFor } from "../config/check-rules";
import { type PathChanges, pathChanges } from "../git/changed-paths";
import type { Git } from "../git/git";
import { trackedFilesEndingIn } from "../git/status";
import type { Project } from "../project/model";
import { projectAt } from "../project/read";
import { combinePlans } from "./combine";
import { type Plan, planCheck, type PlanInput } from "./plan";
import type { Comparison } from "./rebase-check";
import { type RuleSet, ruleSetsOf } from "./rules";

/** Reads what a branch changed and which rules apply to it, and plans for its head, also after an autocommit. */
export class Planner {
  private constructor(
    private readonly git: Git,
    private readonly comparison: Comparison,
    private readonly sets: [RuleSet, RuleSet?],
    readonly change: PathChanges,
    /** The branch's own, read on first use. */
    readonly project: () => Promise<Project>,
  ) {}

  static async create(git: Git, comparison: Comparison): Promise<Planner> {
    const { mergeBase, head } = comparison.status;
    const change = await pathChanges(git, mergeBase, head);
    let read: Promise<Project> | undefined;
    const project = () => (read ??= projectAt(git, head));
    const editsConfiguration = policyEditsOf(change).length > 0;
    const sets = await ruleSetsOf(comparison.rules, {
      base: () => projectAt(git, mergeBase),
      head: project,
      editsConfiguration,
    });
    return new Planner(git, comparison, sets, change, project);
  }

  /** Neither side has a `check` section. */
  get proposed(): boolean {
    const { ofBase, own, rulesFrom } = this.comparison.rules;
    return own === undefined && (ofBase === undefined || rulesFrom === "head");
  }

  get names(): string[] {
    return [
      ...new Set(
        this.sets.flatMap((set) => set?.validations.flatMap(({ name, family }) => [family ?? name, name]) ?? []),
      ),
    ];
  }

  get profile(): string | undefined {
    return this.sets.map((set) => this.profileOf(set)).find(Boolean)?.name;
  }

  get policyEdits(): string[] {
    return policyEditsOf(this.change);
  }

  async plan(head: string, handedOver?: PlanInput["handedOver"]): Promise<Plan> {
    const { status } = this.comparison;
    const [change, markers] = await Promise.all([
      head === status.head ? this.change : pathChanges(this.git, status.mergeBase, head),
      trackedFilesEndingIn(
        this.git,
        this.sets.flatMap((set) => set?.moduleMarkers ?? []),
      ),
    ]);
    const planOf = (rules: RuleSet) =>
      planCheck({ rules, profile: this.profileOf(rules), handedOver, markers, ...change });
    const [required, added] = this.sets;
    return added ? combinePlans(planOf(required), planOf(added)) : planOf(required);
  }

  private profileOf(rules: RuleSet | undefined) {
    return profileFor(rules, this.comparison.fetched.refs.remote?.url);
  }
}

const policyEditsOf = ({ changed }: PathChanges) =>
  changed.map(({ path }) => path).filter((it) => CONFIG_PATHS.includes(it));
