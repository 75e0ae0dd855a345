import type { Grammars } from "../../syntax/parser";
import { TimeLimitError, timeToRead, withinTime } from "../../text/time-limit";
import { appveyorJobs } from "./ci/appveyor";
import { azureJobs } from "./ci/azure";
import { circleJobs } from "./ci/circleci";
import { compositeAction, githubJobs } from "./ci/github";
import { gitlabJobs } from "./ci/gitlab";
import { otherJobs } from "./ci/others";
import { travisJobs } from "./ci/travis";
import { parseData } from "./data/parse";
import { type Data, Flawed, Malformed } from "./data/tree";
import { type FileKind, identify } from "./files";
import type { Source } from "./place";
import { flagsInInputs, flagsInMatrices, flagsInVariables, gatesInMatrices } from "./settings/handed";
import { mavenProfiles } from "./settings/maven";
import type { Profile } from "./settings/model";
import { namedGatesOf, profilesIn } from "./settings/read";
import { skipListOf } from "./settings/skip-lists";
import { readRecipes } from "./steps/make";
import type { Job } from "./steps/model";
import { noxSessions, packageScripts, rakeTasks, shellScript } from "./steps/scripts";
import { hatchScripts, pythonTasks, taskfileTasks } from "./steps/tasks";
import { toxEnvironments } from "./steps/tox";

/** What one side of a configuration file means. */
export interface Document {
  profiles: Profile[];
  jobs: Job[];
  /** Why it could not be read. */
  problem?: string;
  /** The lines that are not valid, if the rest was read all the same. */
  flaws?: string;
}

export const NO_DOCUMENT: Document = { profiles: [], jobs: [] };

const JOB_READERS: Partial<Record<FileKind, (root: Data) => Job[]>> = {
  github: githubJobs,
  action: compositeAction,
  gitlab: gitlabJobs,
  travis: travisJobs,
  circleci: circleJobs,
  azure: azureJobs,
  appveyor: appveyorJobs,
  npm: (root) => packageScripts("npm", root),
  composer: (root) => packageScripts("composer", root),
  pythonIni: toxEnvironments,
  pyproject: (root) => [...toxEnvironments(root), ...pythonTasks(root)],
  hatch: hatchScripts,
  taskfile: taskfileTasks,
  otherCi: otherJobs,
  nox: noxSessions,
  rake: rakeTasks,
  shell: shellScript,
};

// The editor compares at every pause in typing, when all texts but one are as they were.
const MOST_CACHED = 200;
const cache = new Map<string, Document>();

export async function readDocument(source: Source, grammars: Grammars): Promise<Document> {
  const key = `${source.path}\0${source.text}`;
  const document = cache.get(key) ?? (await read(source, grammars));
  cache.delete(key);
  cache.set(key, document);
  if (cache.size > MOST_CACHED) cache.delete(cache.keys().next().value ?? "");
  return document;
}

async function read(source: Source, grammars: Grammars): Promise<Document> {
  const identity = identify(source.path, source.text);
  if (!identity) return NO_DOCUMENT;
  const { kind, format } = identity;
  try {
    const { root, ...faults } = await parseData(source, format, grammars).then((root) => ({ root }), recover);
    return { ...withinTime(timeToRead(source.text.length), () => documentOf(kind, source, root)), ...faults };
  } catch (error) {
    if (error instanceof Malformed) return { ...NO_DOCUMENT, problem: error.message };
    if (error instanceof RangeError) return { ...NO_DOCUMENT, problem: "it is nested too deeply" };
    if (error instanceof TimeLimitError) return { ...NO_DOCUMENT, problem: "it takes too long to read" };
    throw error;
  }
}

function recover(error: unknown) {
  if (!(error instanceof Flawed)) throw error;
  return { root: error.recovered, problem: error.message, flaws: error.flaws };
}

function documentOf(kind: FileKind, source: Source, root: Data): Document {
  if (kind === "make" || kind === "just") {
    const { jobs, variables } = readRecipes(kind, source);
    return { profiles: [namedGatesOf(variables, root)], jobs };
  }
  if (kind === "skipList") return { profiles: [skipListOf(root)], jobs: [] };
  const jobs = JOB_READERS[kind]?.(root) ?? [];
  const profiles = [
    ...profilesIn(kind, root),
    ...(kind === "maven" ? mavenProfiles(root) : []),
    ...(kind === "github" ? [...flagsInInputs(root), ...flagsInMatrices(root, jobs), ...gatesInMatrices(root)] : []),
    ...flagsInVariables(jobs.filter(({ runner }) => runner === "ci" || runner === "tox" || runner === "sh")),
  ];
  return { profiles, jobs };
}

/** Equal for two readings that differ only in where things are written. */
export function meaningOf(reading: Profile[] | Job[]): string {
  return JSON.stringify(reading, (key, value: unknown) => {
    if (key === "place" || key === "entry" || key === "caller") return undefined;
    return value instanceof Map ? [...value] : value;
  });
}
