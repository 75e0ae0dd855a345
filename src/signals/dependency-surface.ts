import { count, listSome } from "../text/format";
import type { DependencyChange } from "./dependencies/manifest-changes";
import { createMentionTest } from "./dependencies/names";
import { isRoutine } from "./dependencies/routine";
import { dependencyRow, lockfileRow, originRow, shown } from "./dependencies/rows";
import { surveyDependencies, type Survey } from "./dependencies/survey";
import { readDescription } from "./description";
import type { Evidence, Measurement, Metadata, ReadChange, Stage } from "./model";
import { attention, fact, joinClauses, type Match, measured, noMatch, type Verdict } from "./verdict";

const KINDS = ["added", "removed", "re-versioned", "moved"] as const;

/** What does the change make the project depend on? */
export async function dependencySurface(read: ReadChange, metadata: Stage<Metadata>): Promise<Verdict> {
  const survey = await surveyDependencies(read);
  const isChanged = survey.changes.length > 0 || survey.lockfiles.length > 0;
  const { unmentioned = [], routine = false } =
    isChanged && metadata.state === "read" ? compare(metadata.value, survey) : {};
  const place = metadata.state === "read" && metadata.value.source === "commits" ? "commit messages" : "description";
  const needsDescription = metadata.state === "unavailable" && survey.fresh.length > 0;
  const details = {
    measurements: measure(survey, unmentioned, place, needsDescription, isChanged && !routine),
    evidence: rowsOf(survey, new Set(unmentioned), place),
    unread: [...survey.unread, ...(needsDescription ? [{ reason: metadata.reason }] : [])],
  };
  if (isChanged && !routine) return attention(matchOf(survey, unmentioned, place), details);
  return noMatch(
    {
      clear: routine ? `Routine, and as described. ${summaryOf(survey)}` : "No dependency or lockfile changed.",
      inconclusive: "No dependency change was seen, but not every manifest could be read.",
    },
    details,
  );
}

/** What the change does, against what it says. */
function compare({ title, body }: Metadata, survey: Survey) {
  const isMentioned = createMentionTest(`${title} ${readDescription(body, undefined).text}`);
  const unmentioned = survey.fresh.filter(
    ({ dependency, manifest }) => !isMentioned(dependency.name, manifest.ecosystem),
  );
  return { unmentioned, routine: isRoutine(survey, title, isMentioned) };
}

const namesOf = (changes: DependencyChange[]) => [...new Set(changes.map(({ dependency }) => shown(dependency.name)))];
const namesByKind = ({ changes }: Survey, kind: DependencyChange["kind"]) =>
  namesOf(changes.filter((change) => change.kind === kind));

function matchOf(survey: Survey, unmentioned: DependencyChange[], place: string): Match {
  if (survey.unexplained.size > 0) {
    const names = [...new Set([...survey.unexplained].map(({ name }) => name))];
    return {
      priority: "high",
      reason: `A lockfile alone changes the source of ${listSome(names)}.`,
      caveat: "Installing through a mirror rewrites sources, and a repository can be renamed.",
      question: "Is the new source intended, and who controls it?",
    };
  }
  if (unmentioned.length > 0) {
    const names = namesOf(unmentioned);
    return {
      priority: "high",
      reason: `${count(names.length, "new dependency is", "new dependencies are")} not named in the ${place}: ${listSome(names)}.`,
      caveat: "A package may be described in other words, or be in use elsewhere in the repository.",
      question: "What is each new dependency for, and could something already installed do it?",
    };
  }
  return {
    priority: "medium",
    reason: summaryOf(survey),
    caveat: "Routine updates and regenerated lockfiles are often harmless.",
    question: "Does this change need these updates, and does any of them change behaviour?",
  };
}

function summaryOf(survey: Survey): string {
  const kinds = KINDS.map((kind) => ({ kind, amount: namesByKind(survey, kind).length })).filter(
    ({ amount }) => amount > 0,
  );
  if (kinds.length === 0) {
    const [only, another] = survey.lockfiles;
    const detail = only && !another ? `: ${lockfileRow(only).text.toLowerCase()}` : "";
    return `${listSome(survey.lockfiles.map(({ file }) => file.path))} changed${detail}.`;
  }
  const clauses = kinds.map(({ kind, amount }, index) =>
    index === 0 ? `${count(amount, "dependency was", "dependencies were")} ${kind}` : `${amount} ${kind}`,
  );
  return `${joinClauses(clauses)}: ${listSome([...new Set(KINDS.flatMap((kind) => namesByKind(survey, kind)))])}.`;
}

function measure(
  survey: Survey,
  unmentioned: DependencyChange[],
  place: string,
  unknown: boolean,
  matched: boolean,
): Measurement[] {
  const changed = (label: string, amount: number): Measurement => ({
    label,
    value: String(amount),
    threshold: "attention from 1, unless routine and described",
    crossed: matched && amount > 0,
  });
  const label = `New and not in the ${place}`;
  return [
    changed("Dependencies changed", namesOf(survey.changes).length),
    changed("Lockfiles changed", survey.lockfiles.length),
    unknown ? fact(label, "not known") : measured(label, namesOf(unmentioned).length, 1, "high"),
    measured("Sources changed by a lockfile alone", survey.unexplained.size, 1, "high"),
  ];
}

function rowsOf(survey: Survey, unmentioned: Set<DependencyChange>, place: string): Evidence[] {
  const high = (row: Evidence, note: string): Evidence => ({ ...row, priority: "high", note });
  const others = survey.changes.filter((change) => !unmentioned.has(change));
  return [
    ...[...survey.unexplained].map((origin) => high(originRow(origin), "No manifest change accounts for it.")),
    ...[...unmentioned].map((change) => high(dependencyRow(change), `Not named in the ${place}.`)),
    ...KINDS.flatMap((kind) => others.filter((change) => change.kind === kind)).map(dependencyRow),
    ...survey.origins.filter((origin) => !survey.unexplained.has(origin)).map(originRow),
    ...survey.lockfiles.map(lockfileRow),
  ];
}
