import * as vscode from "vscode";
import type { Repository } from "../../git/repository";
import type { Proof } from "../../prove/model";
import type { ProofDialogue } from "../../prove/prove";
import type { Commits } from "../../prove/record";
import type { ProofSubject } from "../../prove/subject";
import { plainLine } from "../../text/escape";
import { withProgress } from "../commands";
import { notify } from "../messages";
import type { Services } from "../services";
import type { Target } from "./target";

interface Job<Result> {
  /** What stands before the target's label, such as "Proving". */
  title: string;
  run(repository: Repository, subject: ProofSubject, dialogue: ProofDialogue): Promise<Result>;
  announcement(result: Result, staleness: string | undefined): [level: "info" | "warning", text: string];
}

const running = new Set<string>();

/** Runs tests with progress and Cancel, then shows the review and announces the result. */
export async function runJob<Result extends Commits & Pick<Proof, "log">>(
  services: Services,
  target: Target,
  job: Job<Result>,
): Promise<void> {
  const title = services.repositories.titled(`${job.title} ${target.label}`, target.checkout);
  const key = `${target.reviewId} ${title}`;
  if (running.has(key)) {
    notify("info", `Already under way: ${title}.`);
    return;
  }
  running.add(key);
  const result = await withProgress(title, async (signal, onProgress) => {
    const { repository, subject } = await target.locate(signal);
    return job.run(repository, subject, { consent, onProgress, onWarning: (message) => notify("warning", message) });
  }).finally(() => running.delete(key));
  const [staleness] = await Promise.all([target.staleness(result), target.showReview()]);
  const { log } = result;
  const actions =
    log === undefined ? [] : [{ label: "Show Output", command: "vscode.open", arguments: [vscode.Uri.file(log)] }];
  notify(...job.announcement(result, staleness), ...actions);
}

async function consent(question: string, detail: string): Promise<boolean> {
  const answer = await vscode.window.showWarningMessage(plainLine(question), { modal: true, detail }, "Run Tests");
  return answer !== undefined;
}
