import { quote } from "../verdict";
import type { Job, Purpose } from "./model";

const NOUNS: Record<Purpose, string> = { test: "Test", lint: "Lint", types: "Type-check", coverage: "Coverage" };

/** Such as "Test step `npm test` in job `build`". */
export function nameStep(purpose: Purpose, command: string, job: Job): string {
  return `${NOUNS[purpose]} step ${quote(command)} in ${job.runner === "ci" ? "job" : "script"} ${quote(job.name === "" ? job.place.source.path : job.name)}`;
}
