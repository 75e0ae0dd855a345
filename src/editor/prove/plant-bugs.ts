import * as vscode from "vscode";
import type { Mutant } from "../../mutate/model";
import { mutate } from "../../mutate/mutate";
import { missedRow } from "../../mutate/overlay";
import { missedByLine } from "../../mutate/wording";
import { stalenessOf } from "../../prove/subject";
import { createGrammars, type Grammars } from "../../syntax/parser";
import { offerToSave } from "../check/prompts";
import { withProgress } from "../commands";
import { notify } from "../messages";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";
import { locateBranch, showBranchReview } from "./branch";
import type { MissedBugs } from "./missed-bugs";
import { consent } from "./run";

const running = new Set<WorkspaceRepository>();
let loaded: Grammars | undefined;

/** Plants bugs in the changed lines of the work tree as it stands. */
export async function plantBugs(services: Services, checkout: WorkspaceRepository, missed: MissedBugs): Promise<void> {
  if (!(await offerToSave(checkout, "The tests run on what is saved."))) return;
  if (running.has(checkout)) {
    notify("info", "Bugs are already being planted in this branch.");
    return;
  }
  running.add(checkout);
  const grammars = (loaded ??= createGrammars(services.context.asAbsolutePath("dist/grammars")));
  const arrivals = showArrivals(checkout, services.branchReviews.get(checkout)?.id ?? "", missed);
  const result = await withProgress(`Planting bugs in ${checkout.branch ?? "HEAD"}`, async (signal, onProgress) => {
    const { repository, subject } = await locateBranch(checkout, true, signal);
    const onWarning = (message: string) => notify("warning", message);
    const request = { grammars, consent, onProgress, onWarning, onMutant: arrivals.add };
    const mutation = await mutate(repository, services.analyzer, subject, request);
    showBranchReview(services, checkout);
    await services.branchReviews.get(checkout)?.current();
    return mutation;
  }).finally(() => {
    running.delete(checkout);
    arrivals.end();
  });
  const { outcome, summary, log } = result;
  const staleness = await stalenessOf(await checkout.open(), result, true);
  const actions =
    log === undefined ? [] : [{ label: "Show Output", command: "vscode.open", arguments: [vscode.Uri.file(log)] }];
  if (staleness !== undefined) notify("warning", `Stale: ${staleness}. Plant the bugs again.`, ...actions);
  else if (outcome === "inconclusive") notify("warning", `Inconclusive: ${summary}`, ...actions);
  else notify("info", summary, ...actions);
}

/** Shows survivors as they are found, until the code moves. */
function showArrivals(checkout: WorkspaceRepository, id: string, missed: MissedBugs) {
  const { head } = checkout;
  let mutants: Mutant[] | undefined = [];
  const show = () => missed.showArriving(id, missedByLine(mutants ?? []).map(missedRow));
  const drop = () => {
    mutants = undefined;
    show();
  };
  const watching = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0 && checkout.pathOf(document.uri) !== undefined) drop();
    }),
    checkout.onDidChange(() => {
      if (checkout.head !== head) drop();
    }),
  );
  show();
  return {
    add: (mutant: Mutant) => {
      mutants?.push(mutant);
      show();
    },
    end() {
      watching.dispose();
      missed.showArriving(id, undefined);
    },
  };
}
