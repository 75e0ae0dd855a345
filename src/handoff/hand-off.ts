import { join } from "node:path";
import { currentBranch } from "../git/repository";
import { digestOf } from "../store/digest";
import { withLock } from "../store/lock";
import { repositoryDataDirectory } from "../store/records";
import { shortSha } from "../text/format";
import { type Authored, readAuthored } from "./authored";
import { type Branch, readBranch, withTracker } from "./branch";
import { commentOf, draftOf } from "./comment";
import type { Evidence } from "./evidence";
import { passGate, review } from "./gate";
import { halt } from "./halt";
import type { Ending, HandoffRequest, HandoffResult, Run, World } from "./model";
import { readCheck, requireCleanTree, requireExpectedState, requireNoFailure } from "./preconditions";
import { publish } from "./publish";
import { Blocked, decide, toOutcome } from "./run";
import { runSteps } from "./steps";
import { newTodos } from "./todos";

/** The whole sequence, for the editor and the command line alike. It is safe to repeat after a failure anywhere. */
export function handOff(world: World, request: HandoffRequest): Promise<HandoffResult> {
  return toOutcome(world, async (run) => {
    // Two at once would each find no comment, and both post one.
    const name = digestOf((await currentBranch(run.repository.git)) ?? "");
    const path = join(repositoryDataDirectory(run.repository), `handoff-${name}.lock`);
    return withLock({ path, busy: "A handoff of this branch is already running." }, () => runSequence(run, request));
  });
}

async function runSequence(run: Run, request: HandoffRequest): Promise<Ending> {
  const authored = request.body === undefined ? undefined : readAuthored(request.body);
  const branch = await withTracker(run, await readBranch(run.repository, request), request);
  requireExpectedState(branch);
  await requireCleanTree(run, branch);
  const check = await readCheck(run, branch);
  requireNoFailure(check);

  const stepRemarks = await runSteps(run, branch);
  run.result.notes.push(...stepRemarks);
  const report = await review(run, branch);
  const { blocking, advisory, remarks } = await passGate(run, branch, report);
  if (blocking.length > 0) return halt(run, branch.tracker, report, blocking);

  const unpushed = unpushedRemarks(branch, report.head);
  const evidence = { report, check, advisory, remarks: [...stepRemarks, ...remarks, ...unpushed] };
  run.result.notes.push(...unpushed);
  const withEvidence = (written: Authored) => {
    const { draftedAt = report.head } = written;
    if (draftedAt !== report.head) run.result.notes.push(headMovedNote(draftedAt, report.head));
    return commentOf(written, evidence);
  };
  const fresh = async () => withEvidence(authored ?? (await completeDraft(run, branch, evidence)));
  const compose = async (earlier?: string) => {
    if (authored || earlier === undefined) return fresh();
    const written = await reviseDraft(run, branch, earlier);
    return written && withEvidence(written);
  };
  const { tracker, destination } = branch;
  if (tracker) return publish(run, { tracker, destination, revision: report.head, compose });
  run.result.comment = { body: await fresh() };
  return { outcome: "handed-off", message: `The comment for ${shortSha(report.head)} is ready to paste.` };
}

/** With no draft, the posted comment serves as one. Undefined if it was rewritten into another form. */
async function reviseDraft(run: Run, branch: Branch, posted: string): Promise<Authored | undefined> {
  const person = typeof run.operator === "object" ? run.operator : undefined;
  const question = { title: "The comment is posted. Edit it?", details: [], yes: "Edit", no: "Keep", byDefault: false };
  if (person?.edit && (await decide(run, question))) return readAuthored(await person.edit(posted, branch.name));
  try {
    return readAuthored(posted);
  } catch (error) {
    if (!(error instanceof Blocked)) throw error;
    run.result.notes.push(
      "The posted comment was rewritten, so its evidence is not renewed. Post a draft to replace it.",
    );
    return undefined;
  }
}

async function completeDraft(run: Run, branch: Branch, evidence: Evidence): Promise<Authored> {
  const draft = draftOf(evidence, await newTodos(run.repository.git, evidence.report), branch.tracker?.issue);
  const edited = typeof run.operator === "object" ? await run.operator.edit?.(draft, branch.name) : undefined;
  if (edited !== undefined) return readAuthored(edited);
  run.result.comment = { body: draft };
  const remedy = "Save the output of --dry-run, replace its [Fill in: …], and pass the file as --body-file.";
  throw new Blocked("incomplete-draft", "The comment needs what only its author knows.", remedy);
}

function headMovedNote(from: string, to: string): string {
  return `HEAD moved from ${shortSha(from)} to ${shortSha(to)} since the draft. Only the evidence is renewed.`;
}

function unpushedRemarks({ tracker }: Branch, head: string): string[] {
  const pushed = tracker?.issue.pullRequest?.head ?? head;
  return pushed === head ? [] : [`The pull request is at ${shortSha(pushed)}: ${shortSha(head)} is not pushed yet.`];
}
