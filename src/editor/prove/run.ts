import * as vscode from "vscode";
import type { Repository } from "../../git/repository";
import type { Proof } from "../../prove/model";
import { prove } from "../../prove/prove";
import type { ProofSubject } from "../../prove/subject";
import { testedLabel, VERDICT_LABELS } from "../../prove/wording";
import { plainLine } from "../../text/escape";
import { withProgress } from "../commands";
import { notify } from "../messages";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";

interface ProofRequest {
  /** A branch, or "#12". */
  label: string;
  locate(signal: AbortSignal): Promise<{ repository: Repository; subject: ProofSubject }>;
  /** Why the result no longer holds, if the code moved while the tests ran. */
  staleness?(proof: Proof): Promise<string | undefined>;
  /** Shows the review, read again with the stored proof. */
  showReview(): void;
}

const running = new Set<string>();

export async function runProof(services: Services, checkout: WorkspaceRepository, request: ProofRequest) {
  const key = `${checkout.root.toString()} ${request.label}`;
  if (running.has(key)) {
    notify("info", `The tests of ${request.label} are already being proved.`);
    return;
  }
  running.add(key);
  const proof = await withProgress(
    services.repositories.titled(`Proving ${request.label}`, checkout),
    async (signal, onProgress) => {
      const { repository, subject } = await request.locate(signal);
      const onWarning = (message: string) => notify("warning", message);
      return prove(repository, services.analyzer, subject, { consent, onProgress, onWarning });
    },
  ).finally(() => running.delete(key));
  request.showReview();
  announce(proof, await request.staleness?.(proof));
}

export async function consent(question: string, detail: string): Promise<boolean> {
  const answer = await vscode.window.showWarningMessage(plainLine(question), { modal: true, detail }, "Run Tests");
  return answer !== undefined;
}

function announce(proof: Proof, staleness: string | undefined): void {
  const { verdict, summary, log } = proof;
  const level = staleness === undefined && (verdict === "proven" || verdict === "unproven") ? "info" : "warning";
  const actions =
    log === undefined ? [] : [{ label: "Show Output", command: "vscode.open", arguments: [vscode.Uri.file(log)] }];
  const text =
    staleness === undefined
      ? `${VERDICT_LABELS[verdict]}: ${summary} Tested: ${testedLabel(proof)}.`
      : `Stale: ${staleness}. The result for ${testedLabel(proof)} was "${VERDICT_LABELS[verdict]}". Prove the tests again.`;
  notify(level, text, ...actions);
}
