import { inTimeFor } from "../../change/limits";
import { type Change, type ChangedFile, type Gap, gapIn } from "../../change/model";
import type { Grammars } from "../../syntax/parser";
import type { RepositoryFiles } from "../repository";
import type { Verdict } from "../verdict";
import { anchor } from "./anchor";
import { meaningOf } from "./document";
import { OtherFiles } from "./other-files";
import type { Draft } from "./outcomes";
import { comparePolicy } from "./policy";
import { type DocumentPair, Project, readChanged } from "./project";
import { compareGates } from "./settings/gates";
import type { Profile, ProfilePair } from "./settings/model";
import { compareMoves } from "./settings/moves";
import { compareRest } from "./settings/rest";
import { compareSelection } from "./settings/selection";
import { compareStrictness } from "./settings/strictness";
import { Surroundings } from "./settings/surroundings";
import { compareSwitches } from "./settings/switches";
import { compareBlocking } from "./steps/blocking";
import { commandProfiles, editedUnread, keptSteps, matchSteps } from "./steps/compare";
import { comparePlatforms } from "./steps/platforms";
import { compareRemovals } from "./steps/removals";
import { compareTriggers } from "./steps/triggers";

const SETTING_RULES = [compareGates, compareSelection, compareSwitches, compareStrictness, compareRest];
const STEP_RULES = [compareBlocking, compareRemovals, compareTriggers, comparePlatforms, keptSteps];
const NOTHING = { jobs: [], runs: [], holds: () => true };

/** The changed files that may matter, by kind. `scripts` have no reader. */
type Candidates = Record<"policies" | "configs" | "scripts" | "moved", ChangedFile[]>;

export async function analyze(
  { policies, configs, scripts, moved }: Candidates,
  change: Change,
  repository: RepositoryFiles,
  grammars: Grammars,
): Promise<{ verdicts: Verdict[]; unread: Gap[] }> {
  const readable = configs.filter((file) => !gapIn(file));
  const { documents, unread } = await readChanged(readable, change, grammars);
  const ofRunners = (profiles: Profile[]) => meaningOf(profiles.filter(({ isLinter }) => !isLinter));
  const actsOnRuns = ({ before, after }: DocumentPair) =>
    meaningOf(before.jobs) !== meaningOf(after.jobs) || ofRunners(before.profiles) !== ofRunners(after.profiles);
  const needsSteps = scripts.length > 0 || [...documents.values()].some(actsOnRuns);

  const project = new Project(documents, repository, grammars);
  if (needsSteps || moved.length > 0) await project.readSettingsAbove([...configs, ...moved]);
  const runs = needsSteps ? await project.runs() : { before: NOTHING, after: NOTHING };
  const drafts = inTimeFor(change, (): Draft[] => {
    const steps = matchSteps(runs, change.files);
    const pairs = [...[...documents.values()].flatMap(pairProfiles), ...commandProfiles(steps)];
    const around = new Surroundings(pairs, steps, new OtherFiles(change.files, repository));
    const edited = pairs.filter(({ before, after }) => before !== after && !around.files.isGone("", before?.folder));
    return [
      ...STEP_RULES.flatMap((rule) => rule(around)),
      ...edited.flatMap((pair) => SETTING_RULES.flatMap((rule) => rule(pair, around))),
      ...editedUnread(scripts, around),
      ...compareMoves(moved, around),
    ];
  });
  return { verdicts: anchor([...(await comparePolicy(policies)), ...drafts], change.files), unread };
}

function pairProfiles({ before, after }: DocumentPair): ProfilePair[] {
  const ids = new Set([...before.profiles, ...after.profiles].map(({ id }) => id));
  const find = (profiles: Profile[], id: string) => profiles.find((profile) => profile.id === id);
  return [...ids].map((id) => ({ before: find(before.profiles, id), after: find(after.profiles, id) }));
}
