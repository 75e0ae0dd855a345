import * as vscode from "vscode";
import { type CheckOutcome, type CheckRequest, runCheck } from "../../check/check";
import type { CheckRun } from "../../check/model";
import { createConfiguration } from "../../check/init";
import { requireLatestRun } from "../../check/record";
import { summaryOf } from "../../check/summary";
import { doubtOf, isBlocking, verdictOf, verdictText } from "../../check/verdict";
import { codeOf } from "../../errors";
import { listSome, shortSha } from "../../text/format";
import { withProgress } from "../commands";
import { githubSettings } from "../github/settings";
import { type Action, notify, quickPickText } from "../messages";
import { noteSaves } from "../saves";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";
import { branchContext, reportProblem, warn } from "./branch-commands";
import type { CheckOutput } from "./output";
import { approvePlan, askSkipReason, offerToSave } from "./prompts";
import { openAt } from "./rows";
import type { Activity, CheckSession } from "./session";
import { CHECK_VIEW } from "./view";

export interface CheckFront {
  services: Services;
  session: CheckSession;
  output: CheckOutput;
}

export async function runCheckCommand(front: CheckFront, failedOnly: boolean, skips: [string, string][] = []) {
  const { services, session } = front;
  const { repository } = session;
  if (!(await offerToSave(repository))) return;
  await vscode.commands.executeCommand(`${CHECK_VIEW}.focus`, { preserveFocus: true });
  const settings = vscode.workspace.getConfiguration("premerge.check", repository.root);
  // A rebase would make a new commit, on which nothing has passed yet.
  const rebase = settings.get<boolean>("offerRebase") && !failedOnly ? "ask" : "never";
  const result = await session.perform("Reading the tree", (activity) => {
    for (const [name, reason] of skips) activity.skips.set(name, reason);
    return performCheck(front, activity, { rebase, failedOnly, strict: settings.get<boolean>("strict") });
  });
  services.branchReviews.get(repository)?.refresh();
  if (result.outcome === "stopped") await reportProblem(session, result.problem);
  if (result.outcome === "no-changes") notify("info", result.message);
  if (result.outcome === "finished") announce(repository, result.run, result.proposed);
}

async function performCheck(front: CheckFront, activity: Activity, request: CheckRequest): Promise<CheckOutcome> {
  const { services, session, output } = front;
  const saves = noteSaves(session.repository);
  output.clear();
  try {
    const context = await branchContext(session, activity);
    return await runCheck(
      {
        ...context,
        analyzer: services.analyzer,
        github: githubSettings(session.repository.root),
        warn,
        approve(plan) {
          context.progress("Planning");
          return approvePlan(plan, activity);
        },
        onUpdate(run, running) {
          Object.assign(activity, { run, running });
          session.changed();
        },
        onOutput: (name, text) => output.append(name, text),
        skips: activity.skips,
        savedPaths: saves.paths,
      },
      request,
    );
  } finally {
    saves.dispose();
  }
}

function announce({ root }: WorkspaceRepository, run: CheckRun, proposed: boolean): void {
  const verdict = verdictOf(run);
  const failed = run.rows.filter(({ result }) => result === "FAIL");
  const action = (label: string, command: string): Action => ({ label, command, arguments: [root] });
  const log = failed.find((row) => row.log)?.log;
  const actions = [
    ...(log ? [{ label: "Show Log", ...openAt(vscode.Uri.file(log.file), log.line) }] : []),
    action("Copy Summary", "premerge.copySummary"),
    ...(proposed ? [action("Save as Configuration", "premerge.createConfiguration")] : []),
  ];
  const unfinished = run.rows.some(({ result }) => result === "NOT RUN") ? " It did not finish." : "";
  const doubt = verdict.state === "PASS" ? doubtOf(run) : undefined;
  const names = failed.length > 0 ? ` in ${listSome(failed.map(({ name }) => name))}` : "";
  const level = verdict.state === "FAIL" ? "error" : verdict.incomplete.length > 0 ? "warning" : "info";
  notify(
    level,
    `Premerge check: ${verdictText(verdict)}${names}.${doubt === undefined ? unfinished : ` ${doubt}`}`,
    ...actions,
  );
}

/** Skips a validation that is waiting, or runs what failed again without it. */
export async function skipValidation(front: CheckFront, clicked: string | undefined): Promise<void> {
  const name = clicked ?? (await pickSkippable(front.session));
  if (name === undefined) return;
  const reason = await askSkipReason(name);
  if (reason === undefined) return;
  if (!front.session.activity) {
    await runCheckCommand(front, true, [[name, reason]]);
    return;
  }
  front.session.activity.skips.set(name, reason);
  front.session.changed();
}

async function pickSkippable({ activity, lastRun }: CheckSession): Promise<string | undefined> {
  const rows = activity
    ? activity.run?.rows.filter(({ name, result }) => result === "NOT RUN" && !activity.running.includes(name))
    : lastRun?.rows.filter(isBlocking);
  const items = (rows ?? []).map(({ name }) => ({ name, label: quickPickText(name) }));
  const placeHolder = items.length > 0 ? "Choose the validation to skip" : "No validation is waiting or has failed";
  return (await vscode.window.showQuickPick(items, { placeHolder }))?.name;
}

export async function copySummary({ repository }: CheckSession): Promise<void> {
  const run = await requireLatestRun(await repository.open(), warn);
  await vscode.env.clipboard.writeText(summaryOf(run));
  if (run.head === repository.head) vscode.window.setStatusBarMessage("Copied the check summary", 3000);
  else warn(`Copied the summary of ${shortSha(run.head)}. HEAD has moved since that check.`);
}

export async function publishSummary({ repository }: CheckSession): Promise<void> {
  const { publishRun } = await import("../../check/publish");
  const { pullRequest, url, status } = await withProgress("Publishing the check summary", async (signal) => {
    const opened = await repository.open(signal);
    return publishRun(opened, await requireLatestRun(opened, warn), githubSettings(repository.root));
  });
  const uri = vscode.Uri.parse(url);
  const actions = /^https?$/.test(uri.scheme) ? [{ label: "Open", command: "vscode.open", arguments: [uri] }] : [];
  notify("info", `Published the summary on #${pullRequest}, with the commit status ${status}.`, ...actions);
}

export async function createConfigurationCommand({ repository }: CheckSession): Promise<void> {
  try {
    await vscode.window.showTextDocument(vscode.Uri.file(await createConfiguration(await repository.open())));
    notify("info", "These validations come from the repository's own scripts. Look them over and commit the file.");
  } catch (error) {
    if (codeOf(error) !== "config-exists") throw error;
    await vscode.commands.executeCommand("premerge.openConfiguration", repository.root);
    notify("info", "The configuration exists already. Edit its check section here.");
  }
}
