import * as vscode from "vscode";
import type { Repository } from "../../git/repository";
import type { Proof } from "../../prove/model";
import { type ProofSubject, prove } from "../../prove/prove";
import { VERDICT_LABELS } from "../../prove/wording";
import { withProgress } from "../commands";
import { notify } from "../messages";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";

interface ProofRequest {
  /** A branch, or "#12". */
  label: string;
  /** Undefined if the user declined. */
  subject(repository: Repository): Promise<ProofSubject | undefined>;
  /** Shows the review, read again with the stored proof. */
  showReview(): unknown;
}

const running = new Set<string>();

export async function runProof(services: Services, repository: WorkspaceRepository, request: ProofRequest) {
  const key = `${repository.root.toString()} ${request.label}`;
  if (running.has(key)) {
    notify("info", `The tests of ${request.label} are already being proved.`);
    return;
  }
  running.add(key);
  const proof = await withProgress(`Proving ${request.label}`, async (signal, onProgress) => {
    const opened = await repository.open(signal);
    const subject = await request.subject(opened);
    const onWarning = (message: string) => notify("warning", message);
    return subject && prove(opened, services.analyzer, subject, { onProgress, onWarning });
  }).finally(() => running.delete(key));
  if (!proof) return;
  await request.showReview();
  announce(proof);
}

function announce({ verdict, summary, log }: Proof): void {
  const level = verdict === "proven" || verdict === "unproven" ? "info" : "warning";
  const actions =
    log === undefined ? [] : [{ label: "Show Output", command: "vscode.open", arguments: [vscode.Uri.file(log)] }];
  notify(level, `${VERDICT_LABELS[verdict]}: ${summary}`, ...actions);
}
