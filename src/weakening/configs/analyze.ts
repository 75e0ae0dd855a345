import { inTimeFor } from "../../change/limits";
import { type Change, type ChangedFile, type Content, gapIn } from "../../change/model";
import type { Grammars, Parse } from "../../syntax/parser";
import { inheritFromCallers } from "./ci/callers";
import { type Document, meaningOf, NO_DOCUMENT, readDocument } from "./document";
import { identify, isFoundByName } from "./files";
import { OtherFiles } from "./other-files";
import { compareExclusions } from "./settings/exclusions";
import { compareExtras } from "./settings/extras";
import { compareGates } from "./settings/gates";
import { compareInclusions } from "./settings/inclusions";
import type { ProfilePair } from "./settings/model";
import { Surroundings } from "./settings/surroundings";
import { compareSwitches } from "./settings/switches";
import { commandProfiles, matchSteps, summarize } from "./steps/compare";
import { compareCuts } from "./steps/cuts";
import { compareLimits } from "./steps/limits";
import { comparePlatforms } from "./steps/platforms";
import { compareRemovals } from "./steps/removals";
import { compareStrictness } from "./steps/strictness";
import { compareTriggers, compareUncalled } from "./steps/triggers";
import type { Outcome } from "./verdict";

const SETTING_RULES = [compareGates, compareExclusions, compareInclusions, compareSwitches, compareExtras];

interface Sides {
  before: Document;
  after: Document;
}

/** Compares the changed configuration files among `files`, in the light of the whole change. */
export async function analyze(files: readonly ChangedFile[], change: Change, grammars: Grammars): Promise<Outcome[]> {
  const gaps: Outcome[] = [];
  const changed: Sides[] = [];
  for (const file of files.filter((each) => !gapIn(each))) {
    const before = await readSide(file.oldPath ?? file.path, file.before, grammars);
    const after = await readSide(file.path, file.after, grammars);
    const reason = after.problem ?? (before.problem && `on the base side, ${before.problem}`);
    if (reason) gaps.push({ path: file.path, reason, ...(after.problem !== undefined && { syntaxError: true }) });
    if (reason === undefined && isOnlyNews(file, change)) changed.push({ before: withDefaults(after), after });
    // The same flaws mislead the parser in the same way on both sides.
    else if (after.flaws !== undefined && after.flaws === before.flaws) changed.push({ before, after });
    // A file that was mended cannot be compared, but what it now runs still counts.
    else if (after.problem === undefined) changed.push({ before: reason ? after : before, after });
  }
  const differs = (part: "profiles" | "jobs") =>
    changed.some(({ before, after }) => meaningOf(before[part]) !== meaningOf(after[part]));
  if (!differs("profiles") && !differs("jobs")) return gaps;

  const all = [...changed, ...(await readContext(change, grammars))];
  const bash = await grammars("bash");
  return [...gaps, ...inTimeFor(change, () => compareAll(all, change, bash))];
}

function compareAll(all: readonly Sides[], change: Change, bash: Parse): Outcome[] {
  const jobs = (side: keyof Sides) => inheritFromCallers(all.flatMap((sides) => sides[side].jobs));
  const steps = matchSteps(jobs("before"), jobs("after"), change.files, bash);
  const pairs = [...all.flatMap(pairProfiles), ...commandProfiles(steps)];
  const around = new Surroundings(pairs, summarize(steps), new OtherFiles(change));
  const settings = pairs
    .filter(({ before, after }) => before !== after && !around.files.retires(before?.folder ?? ""))
    .flatMap((pair) => SETTING_RULES.flatMap((rule) => rule(pair, around)));
  const outcomes = [
    ...settings,
    ...compareLimits(steps, around.files),
    ...compareTriggers(steps),
    ...compareUncalled(steps, around.files),
    ...compareRemovals(steps, around),
    ...comparePlatforms(steps, around.files),
    ...compareStrictness(steps, around.files),
  ];
  const isExplained = outcomes.some((outcome) => "rule" in outcome && outcome.priority !== "low");
  return isExplained ? outcomes : [...outcomes, ...compareCuts(steps, around.files)];
}

/** A tool that was not set up in this change ran with its defaults until it found this file. */
function isOnlyNews(file: ChangedFile, { files }: Change): boolean {
  return (
    file.status === "added" && isFoundByName(file.path) && files.every((each) => each === file || each.class === "docs")
  );
}

function withDefaults({ profiles }: Document): Document {
  return { profiles: profiles.map((profile) => ({ ...profile, settings: [] })), jobs: [] };
}

async function readSide(path: string, content: Content, grammars: Grammars): Promise<Document> {
  if (content.kind === "text") return readDocument({ path, text: content.text }, grammars);
  return content.kind === "absent" ? NO_DOCUMENT : { ...NO_DOCUMENT, problem: "it is not a text file" };
}

async function readContext({ context }: Change, grammars: Grammars): Promise<Sides[]> {
  const sources = [...context].filter(([path]) => identify(path)).map(([path, text]) => ({ path, text }));
  const documents = await Promise.all(sources.map((source) => readDocument(source, grammars)));
  return documents
    .filter(({ problem }) => problem === undefined)
    .map((document) => ({ before: document, after: document }));
}

function pairProfiles({ before, after }: Sides): ProfilePair[] {
  const ids = new Set([...before.profiles, ...after.profiles].map(({ id }) => id));
  const find = ({ profiles }: Document, id: string) => profiles.find((profile) => profile.id === id);
  return [...ids].map((id) => ({ before: find(before, id), after: find(after, id) }));
}
