import type { Change, ChangedFile } from "../../change/model";
import type { Grammars } from "../../syntax/parser";
import { readDocument } from "./document";
import { nameOf } from "./settings/describe";
import { type Profile, settingsOf } from "./settings/model";
import { holdsNoTests, subsumes } from "./settings/patterns";
import { type Outcome, quote } from "./verdict";

const SELECTING = /^(?:pom\.xml|package\.json|pyproject\.toml|setup\.cfg|tox\.ini|pytest\.ini)$/;
/** Suites that are usually left out because another command runs them. */
const OWN_RUN = /integration|e2e|functional|acceptance|browser|smoke|system|perf|\bit\b|itcase/i;

/** Test files that move to where the unchanged configuration leaves them out. */
export async function compareMoves(
  moved: readonly ChangedFile[],
  change: Change,
  grammars: Grammars,
): Promise<Outcome[]> {
  const sources = [...change.context].filter(([path]) => SELECTING.test(path)).map(([path, text]) => ({ path, text }));
  const documents = await Promise.all(sources.map((source) => readDocument(source, grammars)));
  const profiles = documents.flatMap((document) => document.profiles);
  return moved.flatMap((file) => profiles.flatMap((profile) => movedOut(file, profile, profiles)));
}

function movedOut({ path, oldPath = path, after }: ChangedFile, profile: Profile, all: Profile[]): Outcome[] {
  const exclusions = settingsOf(profile, "exclude").filter(({ value, unknown }) => !unknown && /\w/.test(value));
  const exclusion = exclusions.find(({ value }) => subsumes(value, path));
  if (!exclusion || after.kind !== "text" || holdsNoTests(exclusion.value)) return [];
  const picks = (other: Profile) => settingsOf(other, "include").some(({ value }) => subsumes(value, path));
  const runsElsewhere = all.some((other) => other !== profile && picks(other));
  if (runsElsewhere || OWN_RUN.test(exclusion.value) || exclusions.some(({ value }) => subsumes(value, oldPath)))
    return [];
  const message = `The file moves to where ${nameOf(profile, exclusion)} leaves it out: ${quote(exclusion.value)}.`;
  const start = { source: { path, text: after.text }, start: 0, end: after.text.length };
  return [{ rule: "suite-excluded", priority: "high", message, after: start }];
}
