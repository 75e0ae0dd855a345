import { GATES } from "./gates/list";
import { type Candidate, type Comparison, competes, holds, type Verdict } from "./model";
import { type Choice, choose, MERIT, rank, READINESS } from "./ranking";

export function isEligible(candidate: Candidate): boolean {
  return competes(candidate) && GATES.every(({ key }) => holds(candidate.gates[key]));
}

export function mayBeClosest(candidate: Candidate): boolean {
  return competes(candidate) && candidate.open && holds(candidate.gates.contributor_compliance);
}

/**
 * Derives the mode, and the winner or the closest candidate. `preferred` stands in for the ranking, and only among
 * those that qualify.
 */
export function decide(all: readonly Candidate[], preferred?: number): Pick<Comparison, "candidates" | "verdict"> {
  const eligible = all.filter(isEligible);
  const nearly = all.filter((candidate) => mayBeClosest(candidate) && !isEligible(candidate));
  const [field, criteria] = eligible.length > 0 ? [eligible, MERIT] : [nearly, READINESS];
  const named = field.length > 1 ? field.find(({ number }) => number === preferred) : undefined;
  const choice = named ? { best: named } : choose(field, criteria);
  const { best } = choice;
  const ranked = [...rank(eligible, MERIT), ...rank(nearly, READINESS), ...all.filter(competes), ...all];
  const candidates = [...new Set(best ? [best, ...ranked] : ranked)];

  const decidedBy = named ? "the file's own choice" : choice.decider?.criterion.name;
  const reasoning = [
    standing(all, eligible, nearly),
    ...(decidedBy === undefined ? [] : [`Decided by ${decidedBy}${valuesOf(choice)}.`]),
    ...(eligible.length > 0 ? candidates.filter(isUndetermined).map(undeterminedNote) : []),
  ];
  const outcome: Verdict =
    best && eligible.includes(best)
      ? { mode: "happy", winner: best.number, decidedBy, reasoning }
      : { mode: "degraded", closest: best?.number, decidedBy, reasoning };
  return { candidates, verdict: outcome };
}

const numbersOf = (candidates: readonly Candidate[]) =>
  new Intl.ListFormat("en-GB").format(
    candidates.toSorted((a, b) => a.number - b.number).map(({ number }) => `#${number}`),
  );

function standing(all: readonly Candidate[], eligible: readonly Candidate[], nearly: readonly Candidate[]): string {
  if (eligible.length > 1) return `${numbersOf(eligible)} pass all seven gates.`;
  if (eligible.length === 1) return `Only ${numbersOf(eligible)} passes all seven gates.`;
  if (all.length === 0) return "No pull request closes or mentions the issue, or looks related to it.";
  if (!all.some(competes)) return "No candidate closes the issue, so none takes part in the verdict.";
  const none = "No candidate passes all seven gates";
  return nearly.length > 0 ? `${none}.` : `${none}, and none is known to be both open and compliant.`;
}

function valuesOf({ best, decider }: Choice): string {
  if (!best || !decider || decider.criterion.show(best, decider.field) === "") return "";
  const { criterion, field } = decider;
  const ordered = field.toSorted((a, b) => criterion.score(a, field) - criterion.score(b, field));
  return `: ${ordered.map((it) => `#${it.number} ${criterion.show(it, field)}`).join(", ")}`;
}

/** Nothing is known against it, so it might have won. */
function isUndetermined(candidate: Candidate): boolean {
  const failed = Object.values(candidate.gates).some(({ state }) => state === "failed");
  return competes(candidate) && !failed && !isEligible(candidate);
}

function undeterminedNote({ number }: Candidate): string {
  return `#${number} failed no gate, but not all could be established; it may rank higher once they can.`;
}
