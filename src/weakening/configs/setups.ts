import { type ChangedFile, type Content, textOf } from "../../change/model";
import type { Grammars } from "../../syntax/parser";
import { readDocument } from "./document";
import type { Job } from "./steps/model";

const RUNS_SETUPS: Job["runner"][] = ["ci", "tox", "nox"];

/** Whether CI gains a job, an environment or a value in a matrix: somewhere that no test has run before. */
export async function addsSetup(files: readonly ChangedFile[], grammars: Grammars): Promise<boolean> {
  const jobsIn = async (path: string, content: Content) => {
    const text = textOf(content);
    const jobs = text === undefined ? [] : (await readDocument({ path, text }, grammars)).jobs;
    return jobs.filter(({ runner }) => RUNS_SETUPS.includes(runner));
  };
  const before: Job[] = [];
  const after: Job[] = [];
  for (const file of files) {
    before.push(...(await jobsIn(file.oldPath ?? file.path, file.before)));
    after.push(...(await jobsIn(file.path, file.after)));
  }
  const known = new Set(before.flatMap(valuesOf));
  return runsIn(after) > runsIn(before) || after.flatMap(valuesOf).some((value) => !known.has(value));
}

const valuesOf = ({ variants }: Job) => variants.flatMap((name) => name.split(", ")).filter(Boolean);
const runsIn = (jobs: Job[]) => jobs.reduce((total, { variants }) => total + variants.length, 0);
