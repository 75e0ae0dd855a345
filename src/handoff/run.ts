import { cancelled, PremergeError } from "../errors";
import { joinClauses } from "../signals/verdict";
import { plainLine } from "../text/escape";
import type { Ending, HandoffResult, Question, Run, World } from "./model";

/** Something about the branch, the issue or the draft that its author must mend first. */
export class Blocked extends PremergeError {
  constructor(
    code: string,
    problem: string,
    remedy: string,
    readonly details: string[] = [],
  ) {
    super(code, problem, remedy);
  }
}

const nothingDone = (): Run["result"] => ({ followUps: [], written: [], notes: [] });

/** Gives work a named outcome, whichever way it ends. Only a bug in Premerge is thrown. */
export async function toOutcome(world: World, work: (run: Run) => Promise<Ending>): Promise<HandoffResult> {
  const run: Run = { ...world, result: nothingDone() };
  try {
    return resultOf(await work(run), run.result);
  } catch (error) {
    if (error instanceof PremergeError) return stoppedBy(error, run.result);
    throw error;
  }
}

export function stoppedBy(error: PremergeError, done = nothingDone()): HandoffResult {
  const blocks = error instanceof Blocked;
  const reason = { code: error.code, blocks, details: blocks ? error.details.map(plainLine) : [] };
  const sent = done.written.length > 0 ? ` Before it stopped, it ${joinClauses(done.written)}.` : "";
  return resultOf({ outcome: "stopped", message: error.message + sent }, { ...done, reason });
}

function resultOf({ outcome, message }: Ending, done: Run["result"]): HandoffResult {
  return { version: 1, outcome, message: plainLine(message), ...done, notes: [...new Set(done.notes)].map(plainLine) };
}

export async function decide({ operator }: World, question: Question): Promise<boolean> {
  if (operator === "autonomous") return question.byDefault;
  if (operator === "nobody") {
    const problem = `There is no terminal to confirm this: ${question.title}`;
    throw new PremergeError("unconfirmed", problem, "Pass --yes, or set PREMERGE_AUTONOMOUS=1.");
  }
  return operator.confirm({ ...question, title: plainLine(question.title), details: question.details.map(plainLine) });
}

export async function requireConsent(world: World, question: Pick<Question, "title" | "details" | "yes">) {
  if (!(await decide(world, { ...question, byDefault: true }))) throw cancelled();
}

/** Runs a later write. If it fails, the error also says what is done already and how to finish. */
export async function finishing<T>(done: string, finish: string, write: () => Promise<T>): Promise<T> {
  try {
    return await write();
  } catch (error) {
    if (!(error instanceof PremergeError)) throw error;
    throw new PremergeError(error.code, `${done} ${error.message}`, finish);
  }
}
